// How a deleted record is noticed. The baseline alone would miss a failure that was recorded, objected to and then
// deleted, so each stop hands the runs that it saw on to the next.

import * as z from 'zod/mini';
import { expectedFingerprint, type TaskStatus, type TaskStatuses } from '../../core/gate/task-status.js';
import { hasFailed, hasRun, isInterrupted } from '../../core/state/record.js';
import { parseTime } from '../../core/text/time.js';

export const seenRunSchema = z.object({
  task: z.string(),
  /** When it ended, or else started. */
  at: z.string(),
  failed: z.boolean(),
  fingerprint: z.optional(z.string()),
});
export type SeenRun = z.output<typeof seenRunSchema>;

export function runsOf(status: TaskStatus): SeenRun[] {
  return [status.record]
    .filter((record) => hasRun(record) || isInterrupted(record))
    .map((record) => ({
      task: status.task.id,
      at: record.checkedAt ?? record.startedAt ?? '',
      failed: hasFailed(record),
      fingerprint: record.run?.fingerprint,
    }));
}

export function runsIn(statuses: TaskStatuses): SeenRun[] {
  return [...statuses.values()].flatMap(runsOf);
}

/** Those of the runs seen earlier that are gone with nothing in their place. */
export function lostRuns(earlier: readonly SeenRun[], statuses: TaskStatuses): SeenRun[] {
  return earlier.filter((run) => {
    const status = statuses.get(run.task);
    return status !== undefined && isLost(run, status);
  });
}

function isLost(run: SeenRun, status: TaskStatus): boolean {
  const left = runsOf(status);
  if (left.length === 0) return true;
  if (left.some(({ at }) => at === run.at)) return false;
  // A run on other inputs says nothing about today's, so it may go.
  if (run.fingerprint !== expectedFingerprint(status)) return false;
  const isLater = ({ at }: SeenRun) => (parseTime(at) ?? 0) > (parseTime(run.at) ?? 0);
  const saysAsMuch = (other: SeenRun) => other.fingerprint === run.fingerprint && (other.failed || !run.failed);
  return !left.some((other) => isLater(other) || saysAsMuch(other));
}
