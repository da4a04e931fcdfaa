import type { Task } from '../plan/plan.js';
import { supersedes } from '../state/choose-record.js';
import { isInterrupted, type TaskRecord } from '../state/record.js';
import { recordOf } from '../state/state.js';
import { durationMs, parseTime } from '../text/time.js';
import { type Facts, NO_INPUTS } from './facts.js';
import { ownCauses } from './find-causes.js';
import { signatureOfRecord } from './signatures.js';
import type { TaskStatus, TaskStatuses } from './task-status.js';
import { isSuperseded } from './task-status.js';
import { waiverOf } from './waivers.js';

/** The tasks in `known` keep the status that they have there. */
export function reconcile(facts: Facts, known?: TaskStatuses): TaskStatuses {
  const statuses = new Map<string, TaskStatus>();
  for (const task of facts.plan.tasks.values()) {
    const dependencies = task.dependsOn.flatMap((id) => statuses.get(id) ?? []);
    statuses.set(task.id, known?.get(task.id) ?? statusOf(task, recordOf(facts.state, task.id), dependencies, facts));
  }
  return statuses;
}

export function statusOf(
  task: Task,
  record: TaskRecord,
  dependencies: readonly TaskStatus[],
  facts: Facts,
): TaskStatus {
  const waitsFor = dependencies.filter(({ current }) => !current);
  const signature = signatureOfRecord(task, record, facts);
  const causes = ownCauses(task, record, facts);
  if (signature?.problem) causes.push({ code: 'unsigned' });
  const kept = facts.keptRuns?.get(task.id);
  const atBase = facts.base.kind === 'compared' ? recordOf(facts.base.state, task.id) : undefined;
  if ([kept, atBase].some((other) => other && supersedes(other, record, facts.now)))
    causes.push({ code: 'superseded' });
  for (const { task: dependency } of waitsFor) causes.push({ code: 'dependency', task: dependency.id });
  const current = record.status === 'verified' && causes.length === 0;
  const status: TaskStatus = {
    task,
    record,
    inputs: facts.hashes.inputs.get(task.id) ?? NO_INPUTS,
    causes,
    reason: reasonFor(record, waitsFor.length > 0, current),
    current,
    ready: !current && waitsFor.length === 0,
    dependencies,
    waitsFor,
    signature,
  };
  if (!current && kept) status.keptRun = true;
  // A waiver must not help an older pass into the base, where it would count as current.
  if (!current && !isSuperseded(status)) Object.assign(status, waiverOf(status, facts));
  status.expiresAt = endIfNear(status, facts.now);
  return status;
}

function reasonFor(record: TaskRecord, waiting: boolean, current: boolean): TaskStatus['reason'] {
  if (isInterrupted(record)) return 'interrupted';
  if (waiting) return 'dependency';
  return current ? 'current' : 'recheck';
}

function endIfNear({ task, record, current, waiver }: TaskStatus, now: number): number | undefined {
  const ifNear = (start: number, end: number) => (end - now <= (end - start) / 5 ? end : undefined);
  if (waiver?.task === task.id) return ifNear(waiver.at, waiver.until);
  if (!current || task.maxAge === undefined) return undefined;
  const checkedAt = parseTime(record.checkedAt) ?? now;
  return ifNear(checkedAt, checkedAt + durationMs(task.maxAge));
}
