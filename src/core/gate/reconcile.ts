import type { Task } from '../plan/plan.js';
import { isFailure } from '../state/choose-record.js';
import {
  decidingRecord,
  type RecordTests,
  recordWithWaiver,
  runsAmong,
  unbeatenPasses,
} from '../state/deciding-record.js';
import { hasFailed, isInterrupted, NEVER_RUN, type TaskRecord, withFields } from '../state/record.js';
import { recordsOf } from '../state/state.js';
import { durationMs, parseTime } from '../text/time.js';
import { type Facts, NO_INPUTS } from './facts.js';
import { ownCauses } from './find-causes.js';
import { signatureOfRecord } from './signatures.js';
import { deletedFailure, hasLaterFailure } from './superseded.js';
import type { TaskStatus, TaskStatuses } from './task-status.js';
import { hasTodaysInputs, isSuperseded, type Subject } from './task-status.js';
import { waiverInputs, waiverOf } from './waivers.js';

/** The tasks in `known` keep the status that they have there. */
export function reconcile(facts: Facts, known?: TaskStatuses): TaskStatuses {
  const statuses = new Map<string, TaskStatus>();
  for (const task of facts.plan.tasks.values()) {
    const dependencies = task.dependsOn.flatMap((id) => statuses.get(id) ?? []);
    statuses.set(task.id, known?.get(task.id) ?? statusOf(task, recordsOf(facts.state, task.id), dependencies, facts));
  }
  return statuses;
}

export function statusOf(
  task: Task,
  records: readonly TaskRecord[],
  dependencies: readonly TaskStatus[],
  facts: Facts,
): TaskStatus {
  const subject = { task, dependencies, inputs: facts.hashes.inputs.get(task.id) ?? NO_INPUTS };
  const tests = recordTests(subject, facts);
  const record = records.length > 1 ? decide(records, subject, tests, facts) : (records[0] ?? NEVER_RUN);
  const kept = facts.keptRuns?.get(task.id);
  const waitsFor = dependencies.filter(({ current }) => !current);
  const signature = signatureOfRecord(task, record, facts);
  const lostFailure = deletedFailure(task, records, record, tests, facts);

  const causes = ownCauses(task, record, facts, dependencies);
  if (signature?.problem) causes.push({ code: 'unsigned' });
  if (lostFailure || hasLaterFailure(task, record, facts)) causes.push({ code: 'superseded' });
  for (const { task: dependency } of waitsFor) causes.push({ code: 'dependency', task: dependency.id });
  const current = record.status === 'verified' && causes.length === 0;
  const status: TaskStatus = {
    task,
    dependencies,
    inputs: subject.inputs,
    record,
    records,
    causes,
    reason: reasonFor(record, waitsFor.length > 0, current),
    current,
    ready: !current && waitsFor.length === 0,
    waitsFor,
    signature,
  };
  if (!current) {
    const runs = runsAmong(kept && hasFailed(kept) ? [...records, kept] : records);
    const todays = runs.some(isFailure) ? runs.filter(tests.hasTodaysInputs) : [];
    const failure = unbeatenPasses(todays).some(tests.isSigned) ? undefined : todays.find(isFailure);
    Object.assign(status, { failure, lostFailure, keptRun: kept && true });
    // A waiver must not help an older pass into the base, where it would count as current.
    if (!isSuperseded(status)) Object.assign(status, waiverOf(status, facts));
  }
  status.expiresAt = endIfNear(status, facts.now);
  return status;
}

export function recordTests(subject: Subject, facts: Facts): RecordTests {
  const { task } = subject;
  const isSigned = (pass: TaskRecord) => !signatureOfRecord(task, pass, facts)?.problem;
  return {
    hasTodaysInputs: (record) => hasTodaysInputs(facts.plan, subject, record),
    holds: (pass) => ownCauses(task, pass, facts).length === 0 && isSigned(pass),
    isSigned,
  };
}

function decide(
  records: readonly TaskRecord[],
  subject: Subject,
  tests: RecordTests,
  { plan, now }: Facts,
): TaskRecord {
  const record = decidingRecord(records, tests);
  if (!records.some(({ waiver }) => waiver)) return record;
  const inputs = waiverInputs(plan, subject);
  const waived = recordWithWaiver(records, inputs, tests, now);
  // A waiver for other inputs stays, since it tells why the task is no longer waived.
  if (waived === record || (!waived && record.waiver?.inputs !== inputs)) return record;
  return withFields(record, { waiver: waived?.stored.waiver });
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
