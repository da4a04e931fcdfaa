import { pluralize } from '../../core/text/format.js';
import { listNames } from '../../core/text/message.js';
import { inRepository } from '../../core/text/paths.js';
import { commandLine } from '../commands.js';
import { codeSpan, markdown, tableRow } from '../escape.js';
import { imagesInChange, type RunImages } from '../images.js';
import type { Page } from './blocks.js';
import { taskCell } from './blocks.js';
import { resultCell } from './evidence-tables.js';
import { addressesOf } from './links.js';

/** In pixels: about what a comment has for a table, and what a cell takes beside its picture. */
const TABLE_WIDTH = 780;
const CELL_PADDING = 28;
/** More pictures of a kind than this are shown smaller. Each links to its full size. */
const MAX_LARGE = 4;

interface Picture {
  caption: string;
  urls: { page: string; raw: string };
}

/** The images of the runs in the pull request, each under its task and its result. */
export function gallery(page: Page): string[] {
  const runs = imagesInChange(page.report, page.rows);
  const shown = runs.flatMap((run) => run.shown);
  const pairs = shown.filter(({ before }) => before).length;
  const columns = { pairs: pairs > MAX_LARGE ? 4 : 2, singles: shown.length - pairs > MAX_LARGE ? 3 : 2 };
  const sections = runs.flatMap((run) => (run.shown.length > 0 ? runSection(page, run, columns) : []));
  const more = runs.reduce((sum, { total }) => sum + total, 0) - shown.length;
  if (more === 0) return sections;
  const ids = runs.filter((run) => run.shown.length < run.total).map(({ status }) => status.task.id);
  const rest = `${pluralize(more, 'more image')} of ${markdown(listNames(ids, page.names))} ${more === 1 ? 'is' : 'are'} not shown.`;
  return [
    ...sections,
    `${rest} ${codeSpan(commandLine(['show', ...ids.slice(0, 1)], page.cli))} lists a task's images.`,
  ];
}

function runSection(page: Page, run: RunImages, columns: { pairs: number; singles: number }): string[] {
  const [pairs, singles, notes]: [Picture[], Picture[], string[]] = [[], [], []];
  // Long captions would squeeze the pictures of a full row.
  const folder = run.shown.length > 2 ? sharedFolder(run.shown.map(({ name }) => name)) : '';
  for (const { name, path, before, isUnchanged } of run.shown) {
    const label = codeSpan(name.slice(folder.length));
    const file = codeSpan(inRepository(page.directory, path));
    const urls = addressesOf(page, path, 'head');
    const earlier = before && addressesOf(page, before, 'base');
    if (!urls) notes.push(`- ${label} is stored as ${file}.`);
    else if (!page.intactImages?.has(path))
      notes.push(`- ${label} is missing. Commit ${file} as it was recorded, or record the task again.`);
    else if (earlier) pairs.push({ caption: `${label} before`, urls: earlier }, { caption: `${label} now`, urls });
    else singles.push({ caption: isUnchanged ? `${label} unchanged` : label, urls });
  }
  return [
    `**Images of** ${taskCell(run.status)}${folder && ` in ${codeSpan(folder)}`}: ${resultCell(run)}`,
    ...rowsOf(pairs, columns.pairs),
    ...rowsOf(singles, columns.singles),
    ...(notes.length > 0 ? [notes.join('\n')] : []),
  ];
}

/** With its last slash, or empty. */
function sharedFolder(names: readonly string[]): string {
  let folder = names[0] ?? '';
  do folder = folder.slice(0, folder.slice(0, -1).lastIndexOf('/') + 1);
  while (!names.every((name) => name.startsWith(folder)));
  return folder;
}

/** Each row is a table, whose head has the captions. */
function rowsOf(pictures: readonly Picture[], columns: number): string[] {
  const width = TABLE_WIDTH / columns - CELL_PADDING;
  const html = ({ urls }: Picture) =>
    `<a href="${urls.page}"><img src="${urls.raw}" alt="Recorded image" width="${width}"></a>`;
  return Array.from({ length: Math.ceil(pictures.length / columns) }, (_, row) => {
    const cells = pictures.slice(row * columns, (row + 1) * columns);
    return [cells.map(({ caption }) => caption), cells.map(() => ':--'), cells.map(html)].map(tableRow).join('\n');
  });
}
