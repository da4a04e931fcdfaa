import { explainWithChain } from '../core/gate/explain.js';
import { onlyWaits, staysValid, type TaskStatus, type TaskStatuses } from '../core/gate/task-status.js';
import { firstLines } from '../core/text/format.js';
import { listNames, render } from '../core/text/message.js';
import { formatDuration } from '../core/text/time.js';
import { countsAsPass, type RunSummary } from '../recorder/checkpoint.js';
import type { LeftOut } from '../recorder/forecast.js';
import { noteMessage } from '../report/commands.js';
import { plain, printable } from '../report/escape.js';
import type { Project } from '../workspace/project.js';
import { outcomeOf } from './live-output.js';
import type { Session } from './session.js';
import { typedPath } from './what-to-commit.js';

const MAX_LISTED = 20;

/** How a checkpoint ends. `after` has the tasks as they are now. */
export function checkpointSummary(
  { runs, skipped, leftOut }: RunSummary,
  after: TaskStatuses | undefined,
  session: Session,
  project: Project,
): string[] {
  const { colours } = session;
  const passed = runs.filter(countsAsPass).map(({ task }) => task);
  const failed = runs.filter(({ result }) => result !== 'passed');
  const undone = [...passed, ...skipped].flatMap((id) => after?.get(id) ?? []).filter(({ current }) => !current);
  const names = (ids: string[]) => render(listNames(ids, MAX_LISTED));
  const lines = [
    passed.length > 0 && `${colours.green('Passed:')} ${names(passed)}`,
    ...failed.map(
      (run) =>
        `${colours.red('Failed:')} ${run.task} ${outcomeOf(run)}.${run.log ? ` Log: ${printable(typedPath(project, run.log))}` : ''}`,
    ),
    failed.some(({ result }) => result === 'inputs-changed') &&
      '  If the check itself writes those files, have git ignore them or exclude them with "!" in the plan. Then run it again.',
    ...runs.flatMap(({ task, result, signingError }) =>
      signingError === undefined || result !== 'passed' ? [] : unsignedLines(task, signingError, session),
    ),
    skipped.length > 0 && `Current, so not run: ${names(skipped)}`,
    ...leftOutLines(leftOut, session),
    ...firstLines(
      undone,
      MAX_LISTED,
      (status) => `${colours.yellow('No longer current:')} ${status.task.id}: ${plain(explainWithChain(status))}`,
    ),
  ].filter((line) => typeof line === 'string');
  if (lines.length === 0) return [NOTHING_TO_RUN];
  return runs.length > 0 ? ['', ...lines] : lines;
}

const NOTHING_TO_RUN = 'Nothing to run: no task is due.';

export function unsignedLines(id: string, error: string, session: Session): string[] {
  return [
    `${session.colours.red('Saved unsigned:')} ${id}. ${printable(error)}`,
    `  ${session.suggest('To sign it without repeating the work', 'sign', id)}`,
  ];
}

function leftOutLines(leftOut: readonly LeftOut[], { colours, cli }: Session): string[] {
  return firstLines(
    leftOut,
    MAX_LISTED,
    ({ task, why }) => `${colours.yellow('Left out:')} ${task}: ${plain(noteMessage(why, cli))}`,
  );
}

export function dryRunSummary(mayRun: readonly TaskStatus[], leftOut: readonly LeftOut[], session: Session): string[] {
  const width = mayRun.reduce((widest, { task }) => Math.max(widest, task.id.length), 0);
  const times = mayRun.flatMap(({ record }) => record.durationMs ?? []);
  const total =
    times.length > 1
      ? ` (${formatDuration(times.reduce((sum, time) => sum + time))} last time${times.length < mayRun.length ? ', for those that have run' : ''})`
      : '';
  const row = (status: TaskStatus) => {
    const { task, record, ready, current } = status;
    const time = record.durationMs === undefined ? 'no earlier run' : `last took ${formatDuration(record.durationMs)}`;
    const doubt =
      !ready && !current && onlyWaits(status) && staysValid(status)
        ? ', and is skipped if its dependencies make it current again'
        : '';
    return `  ${task.id.padEnd(width)}  ${time}${doubt}`;
  };
  return [
    ...(mayRun.length > 0 ? [`Would run, in this order${total}:`, ...mayRun.map(row)] : [NOTHING_TO_RUN]),
    ...leftOutLines(leftOut, session),
  ];
}
