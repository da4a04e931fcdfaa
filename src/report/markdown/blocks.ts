import type { Report } from '../../core/gate/judge.js';
import type { TaskStatus } from '../../core/gate/task-status.js';
import { andMore } from '../../core/text/format.js';
import { codeSpan, tableRow } from '../escape.js';
import type { Site } from './links.js';

/** Lists are shortened to `rows` items, so that a page fits its limit. */
export interface Page extends MarkdownContext {
  report: Report;
  rows: number;
  /** The most names in a sentence. */
  names: number;
}

export interface MarkdownContext {
  /** The project, if it is not where the reader stands. */
  directory: string;
  cli: string;
  commit?: string;
  /** The files on disk differ from `commit`. */
  isModified?: boolean;
  /** The time at which ages and waivers were judged, if not now. */
  asOf?: number;
  /** The commit that was verified, if it is neither `commit` nor its test merge. */
  otherCheckout?: string;
  /** The plan and the checks are a stranger's. */
  isFromFork?: boolean;
  /** The command that installs the CLI. */
  install?: string;
  /** Without it, files are named and not linked. */
  site?: Site;
  /** The paths of the recorded images that are committed, and have the hash in their name. */
  intactImages?: ReadonlySet<string>;
}

export const FORK_CAUTION =
  "> This pull request is from a fork, and these commands run the fork's code. Read it first, above all on a machine that holds a key.";

export type Columns<T> = Record<string, (item: T) => string>;

/** Nothing if there are no items. A column that is empty in every row is left out. */
export function table<T>(items: readonly T[], rows: number, columns: Columns<T>): string | undefined {
  if (items.length === 0) return undefined;
  const shown = items.slice(0, rows);
  const filled = Object.entries(columns)
    .map(([name, cell]) => [name, ':--', ...shown.map(cell)])
    .filter((column) => column.slice(2).some(Boolean));
  const lines = Array.from({ length: shown.length + 2 }, (_, at) => tableRow(filled.map((column) => column[at] ?? '')));
  return lines.join('\n') + (items.length > rows ? `\n\n… ${andMore(items.length, rows)}.` : '');
}

const OPEN_ROWS = 8;

/** The remedy has to stay on the first screen, so a long table above it folds after its first rows. */
export function shortTable<T>(items: readonly T[], rows: number, columns: Columns<T>): string | undefined {
  if (items.length <= OPEN_ROWS || rows <= OPEN_ROWS) return table(items, rows, columns);
  const rest = table(items.slice(OPEN_ROWS), rows - OPEN_ROWS, columns);
  return `${table(items.slice(0, OPEN_ROWS), OPEN_ROWS, columns)}\n\n${folded(`… ${andMore(items.length, OPEN_ROWS)}`, rest)}`;
}

export function folded(summary: string, body: string | undefined, open = false): string | undefined {
  return body && `<details${open ? ' open' : ''}><summary>${summary}</summary>\n\n${body}\n\n</details>`;
}

export function titled(title: string, body: string | undefined): string | undefined {
  return body && `**${title}**\n\n${body}`;
}

export function taskCell({ task }: TaskStatus, ...more: (string | false)[]): string {
  const tags = [task.advisory && 'advisory', task.sideEffects && 'side effects', ...more].filter(Boolean);
  return [codeSpan(task.id), task.title && `· ${codeSpan(task.title)}`, tags.length > 0 && `(${tags.join(', ')})`]
    .filter(Boolean)
    .join(' ');
}
