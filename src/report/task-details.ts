import { explainEach, explainWithChain } from '../core/gate/explain.js';
import type { Report } from '../core/gate/judge.js';
import type { TaskStatus } from '../core/gate/task-status.js';
import { leadsWithHelp } from '../core/gate/task-status.js';
import { describeWaiver } from '../core/gate/waivers.js';
import type { Task } from '../core/plan/plan.js';
import { TASK_KEYS } from '../core/plan/task-fields.js';
import { describeFigures, type Evidence, evidenceOf } from '../core/state/evidence.js';
import { formatNumber } from '../core/text/format.js';
import { joinMessages, msg, render } from '../core/text/message.js';
import { shellLine } from '../core/text/shell.js';
import { formatDuration, formatTime } from '../core/text/time.js';
import { commandLines } from './commands.js';
import { plain, printable } from './escape.js';
import { describeMachine, describeWho, failedTestLines } from './evidence.js';
import type { Palette } from './terminal.js';

interface TaskDetails {
  status: TaskStatus;
  /** The last lines of its log. */
  logTail: readonly string[];
  /** The command that shows what changed since the run. */
  diffCommand: string | undefined;
  files: readonly string[] | undefined;
  history: readonly Evidence[] | undefined;
}

const MAX_NAMES = 200;

/** Everything about one task, for a terminal. */
export function taskDetailLines(
  report: Report,
  { status, logTail, diffCommand, files, history }: TaskDetails,
  cli: string,
  { bold }: Palette,
): string[] {
  const { task, record, current, signature } = status;
  const section = (title: string, lines: readonly (string | false | undefined)[]) => {
    const shown = lines.filter((line) => typeof line === 'string');
    return shown.length > 0
      ? ['', bold(printable(title)), ...shown.map((line) => printable(`  ${line}`).trimEnd())]
      : [];
  };
  const help = task.help ? [printable(task.help)] : [];
  const evidence = evidenceOf(record, signature?.signer);
  return [
    bold(printable(`${task.id}${task.title ? ` (${task.title})` : ''}: ${stateOf(status)}`)),
    ...(leadsWithHelp(status) ? help : []),
    ...section('Definition', definitionLines(task)),
    ...section('Why it is not current', current ? [] : causeLines(status)),
    ...section('Last finished run', evidence ? evidenceLines(evidence) : []),
    ...section('Failed tests', evidence ? failedTestLines(evidence, String) : []),
    ...section('Images', aligned((evidence?.images ?? []).map(({ name, path }) => [name, path]))),
    ...section(`End of its log, ${record.log}`, logTail),
    ...section(
      `Files it covers now (${formatNumber(files?.length ?? 0)})`,
      files ? (files.length > 0 ? files : ['None.']) : [],
    ),
    ...section('Runs, newest first', history ? (history.length > 0 ? history.map(historyLine) : ['None.']) : []),
    ...section(
      'Gaps in its files',
      (report.gaps.get(task.id) ?? []).map(({ text }) => render(text)),
    ),
    ...section('Help', leadsWithHelp(status) ? [] : help),
    ...section('To see what changed since that run', [diffCommand]),
    ...section('To record it', commandLines(report.remedy.forTasks([task.id], { byName: true }).steps, cli)),
  ];
}

function stateOf(status: TaskStatus): string {
  const { current, waiver, expiresAt } = status;
  if (waiver) return `not current, but waived ${plain(describeWaiver(waiver))}`;
  if (status.branch?.because === 'passed') return 'passed on this branch, but not yet on these files';
  if (status.branch?.because === 'untouched') return 'not current, and due before the next release';
  if (!current) return 'not current';
  return expiresAt === undefined ? 'current' : `current until ${formatTime(expiresAt)}`;
}

function definitionLines(task: Task): string[] {
  const values = TASK_KEYS.filter((key) => !['id', 'title', 'help'].includes(key)).flatMap((key) => {
    const value = key === 'check' && task.kind === 'command' ? shellLine(task.argv) : task[key];
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    return value === undefined || text === '[]' ? [] : [[key, text] as const];
  });
  return aligned(values);
}

function causeLines(status: TaskStatus): string[] {
  const waits = status.waitsFor.map(
    (dependency) => msg`it waits for ${dependency.task.id}: ${explainWithChain(dependency)}`,
  );
  return [...explainEach(status, MAX_NAMES), ...waits].map((text) => `- ${render(text)}`);
}

function evidenceLines(evidence: Evidence): string[] {
  const { result, checkedAt, durationMs, commit, note } = evidence;
  return aligned(
    [
      [
        'result',
        `${result}, ${formatTime(checkedAt)}${durationMs === undefined ? '' : `, in ${formatDuration(durationMs)}`}`,
      ],
      ['by', plain(describeWho(evidence))],
      ['ran on', plain(describeMachine(evidence))],
      ['commit', commit ?? ''],
      ['figures', plain(describeFigures(evidence))],
      ['note', note ?? ''],
    ].filter(([, text]) => text !== '') as [string, string][],
  );
}

function historyLine(evidence: Evidence): string {
  const { checkedAt, result, commit, note } = evidence;
  const facts = [describeWho(evidence), describeFigures(evidence), note ? msg`${note}` : []];
  return `${formatTime(checkedAt)}  ${(commit ?? '').slice(0, 7).padEnd(7)}  ${result.padEnd(8)}  ${plain(joinMessages(facts, '; '))}`;
}

function aligned(rows: readonly (readonly [string, string])[]): string[] {
  const width = Math.max(0, ...rows.map(([name]) => name.length));
  return rows.map(([name, text]) => `${name.padEnd(width)}  ${text}`);
}
