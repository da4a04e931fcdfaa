import { andMore, truncate } from '../../core/text/format.js';
import { listNames } from '../../core/text/message.js';
import { inRepository } from '../../core/text/paths.js';
import { codeSpan, markdown, tableRow } from '../escape.js';
import { imagesInChange, type RunImages } from '../images.js';
import type { Page } from './blocks.js';
import { taskCell } from './blocks.js';
import { resultCell } from './evidence-tables.js';
import { addressesOf } from './links.js';

/** A comment is about 800 pixels wide. Many pictures are shown smaller, and each links to its full size. */
const FEW = { columns: 2, width: 360 };
const MANY = { columns: 4, width: 168 };
const MAX_FEW = 6;

interface Picture {
  caption: string;
  html: string;
}

/** The images of the runs in the pull request, each under its task and its result. */
export function gallery(page: Page): string[] {
  const runs = imagesInChange(page.report, page.rows);
  const shown = runs.flatMap((run) => run.shown);
  const size = shown.length + shown.filter(({ before }) => before).length > MAX_FEW ? MANY : FEW;
  const total = runs.reduce((sum, run) => sum + run.total, 0);
  const cut = runs.filter((run) => run.shown.length < run.total).map(({ status }) => status.task.id);
  const rest = `… ${andMore(total, shown.length)}, of ${markdown(listNames(cut, page.names))}.`;
  return [
    ...runs.flatMap((run) => (run.shown.length > 0 ? runSection(page, run, size) : [])),
    ...(cut.length > 0 ? [rest] : []),
  ];
}

function runSection(page: Page, run: RunImages, { columns, width }: typeof FEW): string[] {
  const [pairs, singles, notes]: [Picture[], Picture[], string[]] = [[], [], []];
  const picture = (caption: string, path: string, side: 'head' | 'base'): Picture | undefined => {
    const urls = addressesOf(page, path, side);
    const alt = side === 'head' ? 'Image of this run' : 'Image at the base';
    return (
      urls && { caption, html: `<a href="${urls.page}"><img src="${urls.raw}" alt="${alt}" width="${width}"></a>` }
    );
  };
  for (const { name, path, before } of run.shown) {
    const label = codeSpan(truncate(name, 200));
    const file = codeSpan(inRepository(page.directory, path));
    const now = picture(label, path, 'head');
    const earlier = before && picture('At the base', before, 'base');
    if (!now) notes.push(`- ${label} is stored as ${file}.`);
    else if (!page.intactImages?.has(path))
      notes.push(`- ${label} is missing. Commit ${file} as it was recorded, or record the task again.`);
    else if (earlier) pairs.push(earlier, now);
    else singles.push(now);
  }
  // Pairs go first, so that no row ends between the two.
  const pictures = [...pairs, ...singles];
  const tables = Array.from({ length: Math.ceil(pictures.length / columns) }, (_, row) => {
    const cells = pictures.slice(row * columns, (row + 1) * columns);
    return [cells.map(({ caption }) => caption), cells.map(() => ':--'), cells.map(({ html }) => html)]
      .map(tableRow)
      .join('\n');
  });
  return [
    `**Images of** ${taskCell(run.status)}: ${resultCell(run)}`,
    ...tables,
    ...(notes.length > 0 ? [notes.join('\n')] : []),
  ];
}
