// How a deleted record is noticed. The baseline alone would miss a failure that was recorded, objected to and then
// deleted, so each stop hands the runs that it saw on to the next. Runs are compared, not files: recording replaces
// untracked run files, and `tidy` deletes those that no longer count.

import * as z from 'zod/mini';
import { expectedFingerprint, type TaskStatus, type TaskStatuses } from '../../core/gate/task-status.js';
import { failureKey, isFailure } from '../../core/state/choose-record.js';
import { runsAmong } from '../../core/state/deciding-record.js';
import { hasFailed, type TaskRecord } from '../../core/state/record.js';
import { inRepository } from '../../core/text/paths.js';
import { parseTime } from '../../core/text/time.js';
import type { ProjectView } from '../project-view.js';

export const seenRunSchema = z.object({
  task: z.string(),
  /** When it ended, or else started. */
  at: z.string(),
  fingerprint: z.optional(z.string()),
  /** Set for a finished failure: how a pass would list it. */
  failure: z.optional(z.string()),
  runFile: z.optional(z.object({ path: z.string(), isTracked: z.boolean() })),
});
export type SeenRun = z.output<typeof seenRunSchema>;

export function runsIn({ facts, report }: ProjectView): SeenRun[] {
  const { state, tree } = facts;
  const paths = new Map(state.runFiles.map(({ record, path }) => [record, path]));
  const runFileAt = (path: string | undefined) => {
    if (path === undefined) return undefined;
    const entry = tree.listing.entries.get(inRepository(tree.project.prefix, path));
    return { path, isTracked: tree.project.repository.inGit && entry !== undefined && !entry.untracked };
  };
  return [...report.statuses.values()].flatMap(({ task, records }) =>
    runsAmong(records).map((record) => ({
      task: task.id,
      at: timeKey(record),
      fingerprint: record.run?.fingerprint,
      failure: hasFailed(record) ? (failureKey(record) ?? '') : undefined,
      runFile: runFileAt(paths.get(record)),
    })),
  );
}

/** Those of the runs seen earlier that are gone with nothing in their place. */
export function lostRuns(earlier: readonly SeenRun[], statuses: TaskStatuses): SeenRun[] {
  const present = new Set(
    [...statuses.values()].flatMap(({ task, records }) =>
      runsAmong(records).map((record) => `${task.id} ${timeKey(record)}`),
    ),
  );
  return earlier.filter((run) => {
    const status = statuses.get(run.task);
    return status !== undefined && !present.has(`${run.task} ${run.at}`) && !isReplaced(run, status);
  });
}

function timeKey({ checkedAt, startedAt }: TaskRecord): string {
  return checkedAt ?? startedAt ?? '';
}

function isReplaced({ at, fingerprint, failure, runFile }: SeenRun, status: TaskStatus): boolean {
  const left = runsAmong(status.records);
  if (left.length === 0) return false;
  if (failure !== undefined && left.some(({ run }) => run?.replaces?.includes(failure))) return true;
  const today = expectedFingerprint(status);
  const todays = left.filter(({ run }) => run?.fingerprint === today);
  const hasLaterRun = left.some((record) => (parseTime(timeKey(record)) ?? 0) > (parseTime(at) ?? 0));
  if (fingerprint !== today) {
    // A run on other inputs matters only as the run file that would be shown.
    return !runFile || todays.length > 0 || hasLaterRun || left.some(isFailure);
  }
  if (failure === undefined) return todays.length > 0 || hasLaterRun;
  // Recording never deletes a tracked file, so there a later pass that does not list the failure has not seen it.
  return todays.some(hasFailed) || (hasLaterRun && !runFile?.isTracked);
}
