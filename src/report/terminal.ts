import { chainOf, explain } from '../core/explain.js';
import { inheritedIds, isAboutRecord } from '../core/findings.js';
import type { Report } from '../core/judge.js';
import { grouped, joined, listed, phrase } from '../core/phrase.js';
import type { Problem } from '../core/problems.js';
import { lacksFiles, leftOutBecause, type Standing } from '../core/reconcile.js';
import { minuteOf } from '../core/time.js';
import { commandToRecord, INTERRUPTED_ADVICE, remedyFor, UNMATCHED_ADVICE } from './commands.js';
import { plain, printable } from './escape.js';
import { headline } from './headline.js';

export type Palette = Record<'green' | 'yellow' | 'red' | 'dim' | 'bold', (text: string) => string>;

const asItIs = (text: string) => text;
export const NO_COLOUR: Palette = { green: asItIs, yellow: asItIs, red: asItIs, dim: asItIs, bold: asItIs };

const MAX_ROWS = 40;
const MARKS = { good: ['✓', 'green'], warning: ['!', 'yellow'], bad: ['✗', 'red'] } as const;

export function problemLine({ code, path, line, column, message }: Problem): string {
  const place = [path, line, column].filter((part) => part !== undefined).join(':');
  return printable([place, code, message].filter(Boolean).join('  '));
}

export function terminalReport(report: Report, cli: string, colours: Palette): string[] {
  const { tone, text } = headline(report);
  const [mark, colour] = MARKS[tone];
  const all = [...report.standings.values()];
  const open = all.filter(({ current }) => !current);
  const current = all.filter((standing) => standing.current);
  const inherited = inheritedIds(report.findings);
  const width = [...open, ...current]
    .slice(0, MAX_ROWS)
    .reduce((widest, { task }) => Math.max(widest, task.id.length), 0);
  const labelWidth = open.some(({ reason }) => reason === 'interrupted') ? 11 : 7;
  const row = (standing: Standing) => {
    const [label, tint] = labelOf(standing);
    const tags = [standing.task.advisory && 'advisory', inherited.has(standing.task.id) && 'inherited'].filter(Boolean);
    const suffix = tags.length > 0 ? colours.dim(` (${tags.join(', ')})`) : '';
    return `  ${colours[tint](label.padEnd(labelWidth))}  ${standing.task.id.padEnd(width)}  ${detailOf(standing)}${suffix}`;
  };
  const others = report.findings.filter((finding) => !isAboutRecord(finding));
  return [
    colours.bold(colours[colour](`${mark} ${text}`)),
    ...shortened(open, 'not current', row),
    ...shortened(current, 'current', row),
    ...shortened(others, 'findings', (finding) => {
      const place = finding.line === undefined ? '' : `${printable(finding.path ?? '')}:${finding.line}: `;
      return `  ${colours[finding.fails ? 'red' : 'yellow'](finding.kind)}  ${place}${plain(finding.text)}`;
    }),
    ...(report.base.kind === 'not-compared' ? [printable(`  The base was not compared: ${report.base.why}.`)] : []),
    ...nextSteps(report, open, cli).map((line) => `  ${printable(line)}`),
  ];
}

function shortened<T>(items: readonly T[], what: string, line: (item: T) => string): string[] {
  const lines = items.slice(0, MAX_ROWS).map(line);
  if (items.length <= MAX_ROWS) return lines;
  return [
    ...lines,
    `  … and ${grouped(items.length - MAX_ROWS)} more (${grouped(items.length)} ${what}; --json lists all)`,
  ];
}

function labelOf({ reason, causes }: Standing): [string, keyof Palette] {
  if (reason === 'current') return ['current', 'green'];
  if (reason === 'dependency') return ['waiting', 'yellow'];
  return causes[0]?.code === 'never-run' ? ['ready', 'bold'] : [reason, 'red'];
}

function detailOf(standing: Standing): string {
  if (standing.current) return `${standing.record.result} ${minuteOf(standing.record.checkedAt)}`;
  const own = explain(standing);
  if (standing.ready) return plain(own);
  const [first, ...others] = standing.waitsFor.map(({ task }) => task.id);
  const chain = chainOf(standing, { toFile: false }).slice(1).join(' ← ');
  const waits = others.length > 0 ? phrase`← ${listed([first ?? '', ...others])}` : phrase`← ${chain}`;
  return plain(joined(own.length > 0 ? [waits, own] : [waits], '; '));
}

function nextSteps(report: Report, open: Standing[], cli: string): string[] {
  const remedy = remedyFor(report, cli);
  const ready = open.filter((standing) => standing.ready);
  const lines: string[] = [];
  if (open.some(({ reason }) => reason === 'interrupted')) lines.push(INTERRUPTED_ADVICE);
  if (remedy.tasks.some(({ inputs }) => lacksFiles(inputs))) lines.push(UNMATCHED_ADVICE);
  for (const { task } of ready.filter((standing) => standing.task.manual !== undefined).slice(0, 5)) {
    lines.push(`To do by hand for ${task.id}: ${task.manual}`);
  }
  const commands = remedy.commands.length > 0 ? remedy.commands : firstCommands(ready, cli);
  return [...lines, ...commands.map((command, at) => `${at === 0 ? 'Run:' : '    '} ${command}`)];
}

/** With no claim to mend, the next step is the work that has not passed yet. */
function firstCommands(ready: Standing[], cli: string): string[] {
  const named = ready.filter((standing) => ['manual', 'side-effects'].includes(leftOutBecause(standing) ?? ''));
  const sweep = ready.some((standing) => leftOutBecause(standing) === undefined) ? [`${cli} checkpoint --all`] : [];
  return [...sweep, ...named.slice(0, 5).map((standing) => commandToRecord(standing, cli))];
}
