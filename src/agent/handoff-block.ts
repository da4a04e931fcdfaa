import { BLOCK_BEGIN, BLOCK_END } from '../agent-files/handoff-note.js';
import { differingInputs } from '../core/gate/causes.js';
import { explainWithChain } from '../core/gate/explain.js';
import type { TaskStatus, TaskStatuses } from '../core/gate/task-status.js';
import { isPass } from '../core/state/record.js';
import { firstLines } from '../core/text/format.js';
import { listNames } from '../core/text/message.js';
import { shellLine } from '../core/text/shell.js';
import { formatTime } from '../core/text/time.js';
import { codeSpan, markdown } from '../report/escape.js';
import {
  asStopped,
  canWaitForRelease,
  commandForAgent,
  helpOf,
  isLongRun,
  lastDuration,
  whyPersonIsNeeded,
} from './advice.js';

const MAX_ITEMS = 50;
/** The chain is listed whole, unless that would swamp the note. */
const MAX_CANDIDATES = 1000;

/** Only current tasks are ticked, and ticks are all that the claim detector reads here. */
export function handoffBlock(
  statuses: TaskStatuses,
  running: ReadonlySet<string>,
  uncommitted: readonly string[],
): string {
  const all = [...statuses.values()];
  const open = all.filter(({ current }) => !current);
  const sinceRecorded = open.flatMap(({ causes }) => differingInputs(causes));
  const changed = new Map(uncommitted.map((path) => [path, 'not committed']));
  for (const path of new Set(sinceRecorded))
    changed.set(path, `${changed.has(path) ? 'not committed; ' : ''}differs from a record`);
  const hasResult = all.filter(({ record }) => record.result !== undefined);
  const sections = [
    section('Changed files', [...changed].sort(), ([path, how]) => `- ${codeSpan(path)}: ${how}`),
    section('Commands run and results', hasResult, resultLine),
    section(
      'Failures',
      hasResult.filter(({ record }) => !isPass(record)),
      failureLine,
    ),
    section(
      'Unverified',
      open,
      (status) =>
        `- ${codeSpan(status.task.id)}: ${running.has(status.task.id) ? 'it is running now' : markdown(explainWithChain(asStopped(status)))}`,
    ),
    // The plan's order puts each task after its dependencies.
    section(
      'Next candidates, in order',
      open,
      (status, index) => `${index + 1}. ${candidateLine(status, running.has(status.task.id))}`,
      MAX_CANDIDATES,
    ),
  ];
  return [BLOCK_BEGIN, ...sections, BLOCK_END].join('\n\n');
}

function section<T>(
  title: string,
  items: readonly T[],
  line: (item: T, index: number) => string,
  limit = MAX_ITEMS,
): string {
  return `## ${title}\n\n${firstLines(items, limit, line, '\n').join('\n') || 'None.'}`;
}

function resultLine({ task, record, current }: TaskStatus): string {
  const how = record.argv?.length ? codeSpan(shellLine(record.argv)) : 'by hand';
  const outcome = current
    ? record.result
    : isPass(record)
      ? 'no longer current; last run'
      : codeSpan(record.result ?? '');
  return `- [${current ? 'x' : ' '}] ${codeSpan(task.id)}: ${how}, ${outcome} ${formatTime(record.checkedAt)}`;
}

function failureLine({ task, record }: TaskStatus): string {
  const exit = record.exitCode === undefined ? '' : ` (exit code ${record.exitCode})`;
  const inputs = markdown(listNames(Object.keys(record.files ?? {}), 10));
  return `- ${codeSpan(task.id)}: ${codeSpan(record.result ?? '')}${exit}. Inputs: ${inputs}. Log: ${codeSpan(record.log ?? 'none')}`;
}

function candidateLine(status: TaskStatus, isRunning: boolean): string {
  const { task, waiver, reason } = status;
  if (isRunning) return `${codeSpan(task.id)} is running now.`;
  const [help, job] = [helpOf(status), whyPersonIsNeeded(status)];
  const remarks = [
    reason === 'interrupted' && 'interrupted, so check for side effects first',
    waiver && `waived until ${formatTime(waiver.until)}`,
    canWaitForRelease(status) && 'due before the next release',
    isLongRun(status) && `took ${lastDuration(status)}, so best run in the background`,
  ].filter(Boolean);
  return [
    (help || job) && `${codeSpan(task.id)}:`,
    help && codeSpan(help),
    job ?? `${help ? 'To record it: ' : ''}${codeSpan(commandForAgent(status, 'stillgreen'))}`,
    remarks.length > 0 && `(${remarks.join('; ')})`,
  ]
    .filter(Boolean)
    .join(' ');
}
