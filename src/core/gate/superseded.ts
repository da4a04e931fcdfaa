// An older pass never replaces a later failure.

import { isBranchTask, type Plan, type Task } from '../plan/plan.js';
import { failureKey, supersedes } from '../state/choose-record.js';
import { mayBeDeleted, type RecordTests } from '../state/deciding-record.js';
import { hasFailed, isInterrupted, type TaskRecord } from '../state/record.js';
import { recordOf, runFilesOf } from '../state/state.js';
import type { ComparedBase } from './base.js';
import type { Facts } from './facts.js';

/** Whether the base, or a run that waits for `resolve`, has a later failure on the inputs of a pass. */
export function hasLaterFailure(task: Task, pass: TaskRecord, { plan, base, keptRuns, now }: Facts): boolean {
  const kept = keptRuns?.get(task.id);
  if (kept && supersedes(kept, pass, now)) return true;
  if (base.kind !== 'compared' || isBranchTask(task)) return false;
  return idsAtBase(task, plan, base).some((id) => supersedes(recordOf(base.state, id), pass, now));
}

/** The file of a failure on today's inputs that the base has, and that the change deletes although it still stands. */
export function deletedFailure(
  task: Task,
  records: readonly TaskRecord[],
  deciding: TaskRecord,
  tests: RecordTests,
  { plan, base }: Facts,
): { path: string } | undefined {
  if (base.kind !== 'compared' || !base.plan) return undefined;
  const { state, plan: former } = base;
  const stored = idsAtBase(task, plan, base).flatMap((id) => [
    ...runFilesOf(state, id),
    ...([task, former.tasks.get(id)].some(isBranchTask)
      ? [{ path: former.layout.state, record: recordOf(state, id) }]
      : []),
  ]);
  return stored.find(
    ({ record }) =>
      hasFailed(record) &&
      !records.includes(record) &&
      tests.hasTodaysInputs(record) &&
      !mayBeDeleted(record, deciding, tests) &&
      !records.some((other) => isCopyOf(other, record, tests)),
  );
}

function isCopyOf(other: TaskRecord, failure: TaskRecord, tests: RecordTests): boolean {
  return (
    hasFailed(other) &&
    isInterrupted(other) === isInterrupted(failure) &&
    failureKey(other) === failureKey(failure) &&
    tests.hasTodaysInputs(other)
  );
}

/** A task that the base lacks may be a removed one under a new id. Equal inputs then show which. */
function idsAtBase({ id }: Task, plan: Plan, { plan: former }: ComparedBase): string[] {
  if (!former || former.tasks.has(id)) return [id];
  return [id, ...[...former.tasks.keys()].filter((other) => !plan.tasks.has(other))];
}
