import { explainWithChain } from '../core/explain.js';
import { grouped, listed, spell } from '../core/phrase.js';
import type { Standings } from '../core/reconcile.js';
import type { Tally } from '../recorder/checkpoint.js';
import { plain, printable } from '../report/escape.js';
import { outcomeOf } from './live-output.js';
import type { Session } from './session.js';

const MAX_LISTED = 20;

/** How a checkpoint ends. `after` is how the tasks stand now; `shown` turns a project path into one to type. */
export function checkpointSummary(
  { runs, skipped, leftOut }: Tally,
  after: Standings | undefined,
  { colours }: Session,
  shown: (path: string) => string,
): string[] {
  const passed = runs.filter(({ result }) => result === 'passed').map(({ task }) => task);
  const failed = runs.filter(({ result }) => result !== 'passed');
  const undone = [...passed, ...skipped].flatMap((id) => after?.get(id) ?? []).filter(({ current }) => !current);
  const names = (ids: string[]) => spell(listed(ids, MAX_LISTED));
  const lines = [
    passed.length > 0 && `${colours.green('Passed:')} ${names(passed)}`,
    ...failed.map(
      (run) =>
        `${colours.red('Failed:')} ${run.task} ${outcomeOf(run)}.${run.log ? ` Log: ${printable(shown(run.log))}` : ''}`,
    ),
    failed.some(({ result }) => result === 'inputs-changed') &&
      '  If the check itself writes those files, have git ignore them or subtract them with "!" in the plan. Then run it again.',
    skipped.length > 0 && `Current, so not run: ${names(skipped)}`,
    ...leftOut.slice(0, MAX_LISTED).map(({ task, why }) => `${colours.yellow('Left out:')} ${task}: ${plain(why)}`),
    leftOut.length > MAX_LISTED &&
      `… and ${grouped(leftOut.length - MAX_LISTED)} more (${grouped(leftOut.length)} left out in all)`,
    ...undone
      .slice(0, MAX_LISTED)
      .map(
        (standing) =>
          `${colours.yellow('No longer current:')} ${standing.task.id}: ${plain(explainWithChain(standing))}`,
      ),
  ].filter((line) => typeof line === 'string');
  if (lines.length === 0) return ['Nothing to run: no task is stale or lapsed.'];
  return runs.length > 0 ? ['', ...lines] : lines;
}
