import type { Digest } from '../json/digest.js';
import type { Plan, Task } from '../plan/plan.js';
import { fingerprint, fingerprintOf, hasFailed, type RunInputs, type TaskRecord } from '../state/record.js';
import type { Message } from '../text/message.js';
import type { BranchVerdict } from './branch-verdict.js';
import type { Cause } from './causes.js';
import type { Inputs } from './facts.js';
import type { SignatureStatus } from './signatures.js';
import type { Waiver } from './waivers.js';

export const REASONS = ['interrupted', 'dependency', 'current', 'recheck'] as const;

export interface TaskStatus {
  task: Task;
  /** The record that decides, with the waiver that counts. */
  record: TaskRecord;
  /** All of the task's records, as they are stored. */
  records: readonly TaskRecord[];
  /** A failure on today's inputs that no pass has cleared. */
  failure?: TaskRecord;
  /** Set for a branch task that is not current, if it is judged as one. */
  branch?: BranchVerdict;
  inputs: Inputs;
  causes: readonly Cause[];
  reason: (typeof REASONS)[number];
  current: boolean;
  /** Not current, though all its direct dependencies are. */
  ready: boolean;
  dependencies: readonly TaskStatus[];
  /** The direct dependencies that are not current. */
  waitsFor: readonly TaskStatus[];
  /** Set if the record needs a signature. */
  signature?: SignatureStatus;
  /** Set if the task is not current, and a result waits in git's directory for `resolve`. */
  keptRun?: true;
  /** A failure at the base that the change may not delete, but does. */
  lostFailure?: { path: string };
  /** Set while the task is waived. A waived task is never current. */
  waiver?: Waiver;
  /** Why the waiver in its record no longer holds. */
  waiverProblem?: Message;
  /** When its pass or its own waiver ends, if four fifths of that time are over. */
  expiresAt?: number;
}

/** By task id, in the plan's order. */
export type TaskStatuses = ReadonlyMap<string, TaskStatus>;

export function isStale({ record, current }: TaskStatus): boolean {
  return record.status === 'verified' && !current;
}

export function isSuperseded({ causes }: TaskStatus): boolean {
  return causes.some(({ code }) => code === 'superseded');
}

/** Nothing is wrong with the task but its dependencies, so recording those may be enough. */
export function onlyWaits({ causes }: TaskStatus): boolean {
  return causes.every(({ code }) => code === 'dependency' || code === 'upstream-changed');
}

/** Some of its side effects may have happened, so it is not run again without `--force`. */
export function needsForce({ task, reason }: TaskStatus): boolean {
  return task.sideEffects === true && reason === 'interrupted';
}

export function lacksFiles({ files, unmatched }: Inputs): boolean {
  return unmatched.length > 0 || files.size === 0;
}

/** Only its signature is missing or does not count, so `sign` is enough. */
export function onlyNeedsSignature({ record, causes }: TaskStatus): boolean {
  return record.run !== undefined && causes.length > 0 && causes.every(({ code }) => code === 'unsigned');
}

/** The tasks that cannot be recorded yet, because a pattern of theirs or of a dependency matches nothing. */
export function plannedWork(statuses: TaskStatuses): Set<string> {
  const planned = new Set<string>();
  for (const { task, inputs } of statuses.values()) {
    if (inputs.unmatched.length > 0 || task.dependsOn.some((id) => planned.has(id))) planned.add(task.id);
  }
  return planned;
}

export function idsWhere(statuses: TaskStatuses, test: (status: TaskStatus) => boolean): string[] {
  return [...statuses.values()].filter(test).map(({ task }) => task.id);
}

export function idsOf(statuses: Iterable<TaskStatus>): string[] {
  return Array.from(statuses, ({ task }) => task.id);
}

/** What a run of the task would record now, given the fingerprint of each dependency. */
export function runInputsOf(
  { task, inputs, dependencies }: Subject,
  upstreamOf: (dependency: TaskStatus) => string | undefined,
): RunInputs {
  return {
    definition: task.definition,
    argv: task.argv,
    upstream: Object.fromEntries(dependencies.map((dependency) => [dependency.task.id, upstreamOf(dependency)])),
    files: Object.fromEntries(inputs.files),
  };
}

/** All that decides what a run would be run on. */
export type Subject = Pick<TaskStatus, 'task' | 'inputs' | 'dependencies'>;

const expectedFingerprints = new WeakMap<Subject, Digest>();

/** The fingerprint that the task will have once it and all its dependencies have passed on today's files. */
export function expectedFingerprint(status: Subject): Digest {
  // No recursion, since chains can be 20,000 long.
  const stack = [status];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const unknown = top.dependencies.filter((dependency) => !expectedFingerprints.has(dependency));
    for (const dependency of unknown) stack.push(dependency);
    if (unknown.length > 0) continue;
    if (!expectedFingerprints.has(top)) {
      expectedFingerprints.set(
        top,
        fingerprintOf(runInputsOf(top, (dependency) => expectedFingerprints.get(dependency))),
      );
    }
    stack.pop();
  }
  return expectedFingerprints.get(status) as Digest;
}

/**
 * A task that only waits is current again once its dependencies pass on today's files, if they are what it ran against.
 */
export function staysValid(status: TaskStatus): boolean {
  return expectedFingerprint(status) === fingerprint(status.record);
}

export function expiringTasks(statuses: TaskStatuses): TaskStatus[] {
  return [...statuses.values()]
    .filter(({ expiresAt }) => expiresAt !== undefined)
    .sort((a, b) => (a.expiresAt ?? 0) - (b.expiresAt ?? 0));
}

export function canBeWaived(status: TaskStatus): boolean {
  return status.task.maxWaiver !== undefined && !status.current && !status.waiver && !isSuperseded(status);
}

/** Whether a record is of a run on the inputs that a run would have now. */
export function hasTodaysInputs({ version }: Plan, subject: Subject, record: TaskRecord): boolean {
  if (String(record.planVersion) !== String(version)) return false;
  // Most of a task's run files differ in some file, and finding one is far cheaper than a fingerprint.
  return hasEveryInput(record, subject.inputs) && fingerprint(record) === expectedFingerprint(subject);
}

/** The records known to differ from some inputs. A report with a base asks about each record twice. */
const differing = new WeakMap<TaskRecord, Inputs>();

function hasEveryInput(record: TaskRecord, inputs: Inputs): boolean {
  if (differing.get(record) === inputs) return false;
  for (const [path, hash] of inputs.files) {
    if (record.files?.[path] === hash) continue;
    differing.set(record, inputs);
    return false;
  }
  return true;
}

/** After a failure, who can run the check matters less than what went wrong. */
export function leadsWithHelp({ task, record }: TaskStatus): boolean {
  return task.help !== undefined && !hasFailed(record);
}
