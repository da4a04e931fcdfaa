import { differingInputs } from '../core/causes.js';
import { explain } from '../core/explain.js';
import type { Report } from '../core/judge.js';
import { inProject } from '../core/layout.js';
import { clipped, counted, grouped, listed, spell } from '../core/phrase.js';
import type { Standing } from '../core/reconcile.js';
import { hasRun } from '../core/record.js';
import { shellLine } from '../core/shell.js';
import { commandToRecord } from '../report/commands.js';
import { plain, printable } from '../report/escape.js';
import type { Disk } from '../workspace/disk.js';
import { findHandoffNotes } from './handoff-note.js';
import { rulesFiles } from './instruction-files.js';

export const MAX_BRIEF = 9000;
const MAX_LINE = 600;

/** What a newcomer to the work needs. It states facts and gives no orders, since it lands in an agent's context. */
export function brief(report: Report, disk: Disk, cli: string, invocation?: string): string {
  const paths = (files: string[]) => files.map((path) => inProject(report.plan.layout.prefix, path));
  const [rules, notes] = [paths(rulesFiles(report.plan, disk)), paths(findHandoffNotes(report.plan, disk))];
  let text = '';
  for (const rows of [20, 12, 8, 5, 3, 2, 1]) {
    const sections = [
      rulesSection(report, rules, rows),
      planSection(report),
      ...stateSections(report, cli, rows),
      report.findings.length > 0 ? invocationNote(invocation) : [],
      noteSection(report, notes, rows),
    ];
    const lines = (section: string[]) => section.map((line) => clipped(printable(line), MAX_LINE)).join('\n');
    text = sections
      .filter((section) => section.length > 0)
      .map(lines)
      .join('\n\n');
    if (text.length < MAX_BRIEF) break;
  }
  return clipped(text, MAX_BRIEF - 1);
}

export function invocationNote(invocation: string | undefined): string[] {
  return invocation === undefined ? [] : [`Here "stillgreen" stands for: ${printable(invocation)}`];
}

function rulesSection({ plan, findings }: Report, rules: string[], rows: number): string[] {
  const { prefix } = plan.layout;
  const lost = findings.flatMap(({ kind, path }) => (kind === 'instructions' && path ? path : []));
  return [
    `Stillgreen brief: recorded checks, held against the files as they are now.${prefix && ` Paths are relative to ${prefix}/.`}`,
    '',
    rules.length > 0
      ? `Rules: the working rules are in ${spell(listed(rules, rows))}.`
      : 'Rules: the plan names no rules file.',
    ...(lost.length > 0 ? [`Not re-injected after a compaction: ${spell(listed(lost, rows))}.`] : []),
  ];
}

function planSection({ plan }: Report): string[] {
  return [
    `Plan: ${plan.layout.plan}, version ${clipped(String(plan.version), 40)}, has ${counted(plan.tasks.size, 'task')}.`,
  ];
}

function stateSections({ plan, standings }: Report, cli: string, rows: number): string[][] {
  const all = [...standings.values()];
  const current = all.filter((standing) => standing.current);
  // When a list is cut, what lost its claim matters more than what was never started.
  const lostFirst = (members: Standing[]) =>
    members.length > rows ? members.toSorted((a, b) => Number(hasRun(b.record)) - Number(hasRun(a.record))) : members;
  const ids = (list: readonly Standing[]) => list.map(({ task }) => task.id);
  const group = (title: string, members: Standing[], lines: (standing: Standing) => string[]) => {
    const more =
      members.length > rows
        ? [`- … and ${grouped(members.length - rows)} more; "${cli} status --json" lists all.`]
        : [];
    return members.length === 0
      ? []
      : [`${title} (${grouped(members.length)}):`, ...lostFirst(members).slice(0, rows).flatMap(lines), ...more];
  };
  const details = (standing: Standing) => {
    const { task, record, causes } = standing;
    const log =
      record.log !== undefined && !causes.some(({ code }) => code === 'log-missing') ? ` Last log: ${record.log}` : '';
    const check =
      task.manual === undefined
        ? `Check${task.sideEffects ? ' (has side effects)' : ''}: ${shellLine(task.argv)}`
        : `By hand: ${task.manual}`;
    return [
      `- ${task.id}${task.title ? ` (${clipped(task.title, 80)})` : ''}: ${plain(explain(standing))}.${log}`,
      `  ${clipped(check, 200)}`,
      `  Command that records it: ${commandToRecord(standing, cli)}`,
    ];
  };
  const waits = (standing: Standing) => {
    const own = plain(explain(standing, 2));
    return [`- ${standing.task.id} waits for ${spell(listed(ids(standing.waitsFor)))}${own && `; also, ${own}`}.`];
  };
  const names = current.map(({ task }) => task.id + (task.manual === undefined ? '' : ' (attested)'));
  return [
    [
      `State: by ${plan.layout.state}, ${grouped(current.length)} of ${grouped(all.length)} ${all.length === 1 ? 'is' : 'are'} current. Only a recorded run or attestation makes a task current.`,
    ],
    group(
      'Ready to check',
      all.filter(({ reason }) => reason === 'recheck'),
      details,
    ),
    group(
      'Waiting',
      all.filter(({ reason }) => reason === 'dependency'),
      waits,
    ),
    group(
      'Interrupted; each may have had effects, so a re-run needs judging first',
      all.filter(({ reason }) => reason === 'interrupted'),
      details,
    ),
    current.length > 0
      ? [`Skipped, because current (${grouped(current.length)}): ${spell(listed(names, fitting(names, rows * 25)))}.`]
      : [],
  ];
}

/** How many of the names fit in so many characters; at least one. */
function fitting(names: readonly string[], characters: number): number {
  let used = 0;
  const over = names.findIndex((name) => {
    used += name.length + 2;
    return used > characters;
  });
  return over < 0 ? names.length : Math.max(1, over);
}

function noteSection({ findings }: Report, notes: string[], rows: number): string[] {
  if (notes.length === 0) return ['Handoff note: there is none.'];
  const claims = findings.filter(({ kind }) => kind === 'handoff').map(({ task, line }) => `${task} (line ${line})`);
  return [
    `Handoff note: ${notes.join(', ')}. It is prose, not evidence.`,
    ...(claims.length > 0
      ? [`It calls these done, but they are not current: ${spell(listed(claims, fitting(claims, rows * 25)))}.`]
      : []),
  ];
}

/** One line to paste before a compaction. */
export function focusLine({ standings }: Report): string {
  const ready = [...standings.values()].filter((standing) => standing.ready);
  if (ready.length === 0) return '/compact Focus on decisions and open questions; every Stillgreen task is current.';
  const named = ready.map(({ task, causes }) => {
    const changed = differingInputs(causes);
    const patterns = task.definition.files.filter((pattern) => !pattern.startsWith('!'));
    return `${task.id} (${clipped(spell(listed([...new Set([...changed, ...patterns])])), 200)})`;
  });
  return printable(`/compact Focus on the ready ${ready.length === 1 ? 'task' : 'tasks'} ${spell(listed(named, 8))}.`);
}
