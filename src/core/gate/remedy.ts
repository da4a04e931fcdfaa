import { RUNS_FOLDER } from '../plan/layout.js';
import { isBranchTask } from '../plan/plan.js';
import type { Fix, Note } from '../text/errors.js';
import { inRepository, isBelow } from '../text/paths.js';
import { adviceFor } from './advice.js';
import type { Facts, Reconciled } from './facts.js';
import { type Finding, type Gate, isAboutRecord, isDueForRelease, isStaleOrLapsed } from './findings.js';
import { type CheckpointRequest, isPlannedOnly, TaskSelection } from './run-plan.js';
import {
  acceptFix,
  type Step,
  stepsForKeptRuns,
  stepsToRecord,
  stepToRecord,
  tasksToRecord,
  waiveFix,
  withTasksLosingWaiver,
} from './steps.js';
import {
  canBeWaived,
  expiringTasks,
  idsOf,
  onlyNeedsSignature,
  type TaskStatus,
  type TaskStatuses,
} from './task-status.js';

/** Some tasks with all that they wait for, in order, and the commands that record them. */
export interface Recording {
  tasks: TaskStatus[];
  steps: Step[];
}

/** What to do about a report's findings. */
export interface Remedy {
  /** What a reader should know before running `gate`. */
  advice: Note[];
  /** For what is stale or lapsed, and whatever else about a record fails the gate. */
  gate: Recording;
  /** The commands that get past a red in the open: accepting a weakening, or waiving a task. */
  waysOut: Fix[];
  /** So that no task needs its waiver. */
  waivers: Recording;
  /** What is left to record for a release once `gate` is done. */
  release: Recording;
  /** For the work that has not passed yet, and that no other part covers. */
  unstarted: Step[];
  /** For what is about to expire. */
  renewal: Step[];
  /** For any tasks. With `byName`, it does not use `--stale`. */
  forTasks(ids: readonly string[], options?: { byName?: boolean }): Recording;
}

const MAX_UNSTARTED = 5;
const MAX_WAIVABLE = 20;

export function isInRemedy(finding: Finding): boolean {
  return isAboutRecord(finding) && (finding.fails || (isStaleOrLapsed(finding) && !isDueForRelease(finding)));
}

/** `local` has the tasks as `checkpoint` would see them. */
export function remedyFor(
  { facts, statuses }: Reconciled,
  findings: readonly Finding[],
  { release: forRelease }: Gate,
  local: TaskStatuses,
): Remedy {
  const { plan, base } = facts;
  const onHead = [...headOf(statuses)].filter(([, { task }]) => isBranchTask(task));
  const seen = onHead.length > 0 ? new Map([...local, ...onHead]) : local;
  const takenBy = (request: CheckpointRequest) => {
    const selection = new TaskSelection(plan, local, request);
    return (status: TaskStatus) => selection.takes(local.get(status.task.id) ?? status);
  };
  const matters = ({ task }: TaskStatus) => forRelease || task.gate !== 'release';
  const toRecord = (ids: readonly string[]) =>
    withTasksLosingWaiver(plan, statuses, tasksToRecord(plan, statuses, ids), matters);
  const hopeless = hopelessTasks(statuses);
  const runs = inRepository(plan.layout.prefix, RUNS_FOLDER);
  const hasTidiedRuns =
    base.kind === 'compared' && [...(base.incoming ?? [])].some((path) => isBelow(runs, path) && !facts.tree.has(path));
  const recording = (tasks: TaskStatus[], byName = true): Recording => ({
    tasks,
    steps: stepsToRecord(
      tasks.filter((status) => !hopeless.has(status)),
      {
        local: seen,
        hasTidiedRuns,
        base: base.kind === 'compared' ? base.ref : undefined,
        isTakenByStale: byName ? undefined : takenBy({ stale: true }),
      },
    ),
  });
  const tasksOf = (isWanted: (finding: Finding) => boolean) =>
    toRecord(findings.filter(isWanted).flatMap(({ task }) => task ?? []));

  const gate = recording(asOnHead(statuses, tasksOf(isInRemedy), findings), false);
  const waivers = recording(tasksOf(({ kind }) => kind === 'waived'));
  // A repeated `attest` would be refused.
  const done = new Set(idsOf(gate.tasks.length > 0 ? gate.tasks : waivers.tasks));
  const due = tasksOf(isDueForRelease).filter((status) => !done.has(status.task.id));
  // `checkpoint` refuses the whole call if it names a task whose files are yet to be written.
  const planned = new Set<TaskStatus>();
  for (const one of due) if (isPlannedOnly(one) || one.waitsFor.some((other) => planned.has(other))) planned.add(one);
  const release = { ...recording(due.filter((status) => !planned.has(status))), tasks: due };

  const putOff = new Set([...waivers.tasks, ...release.tasks]);
  const ready = [...statuses.values()].filter((one) => one.ready && !putOff.has(one) && !isPlannedOnly(one));
  // `--all` would also run what is put off.
  const isTakenByAll = putOff.size > 0 ? () => false : takenBy({ all: true });
  const unstarted: Step[] = [
    ...stepsForKeptRuns(ready),
    ...(ready.some(isTakenByAll) ? [{ run: 'all' as const }] : []),
    ...ready
      .filter((status) => !isTakenByAll(status))
      .slice(0, MAX_UNSTARTED)
      .map(stepToRecord),
  ];

  const expiring = expiringTasks(statuses);
  const isRenewed = takenBy({ expiring: true });
  const [passes, waived] = [expiring.filter(({ current }) => current), toRecord(idsOf(expiring))];
  const named = waived.every(isRenewed) ? [] : waived;
  const renewal: Step[] = [
    ...(passes.some(isRenewed) || named.length < waived.length ? [{ run: 'expiring' as const }] : []),
    ...passes.filter((status) => !isRenewed(status)).map(stepToRecord),
    ...recording(named).steps,
  ];

  return {
    advice: adviceFor({ facts, statuses }, gate.tasks, findings),
    gate,
    waysOut: waysOut(facts, statuses, findings, hopeless),
    waivers,
    release,
    unstarted,
    renewal,
    forTasks: (ids, { byName = false } = {}) => recording(toRecord(ids), byName),
  };
}

/** The branch tasks and their dependencies on the head of the change, if one of them has to be recorded there. */
function headOf(statuses: TaskStatuses): TaskStatuses {
  for (const { branch } of statuses.values()) if (branch?.because === 'unproven') return branch.onHead;
  return new Map();
}

/** A branch task is recorded on the head, so it waits for what is not current there, rather than on the merged files. */
function asOnHead(statuses: TaskStatuses, tasks: TaskStatus[], findings: readonly Finding[]): TaskStatus[] {
  const head = headOf(statuses);
  if (head.size === 0) return tasks;
  const [listed, own] = [new Set(tasks), new Set(findings.filter(isInRemedy).map(({ task }) => task))];
  const awaited = new Set(tasks.flatMap(({ task, branch }) => (branch?.because === 'unproven' ? task.id : [])));
  for (const id of awaited) for (const { task } of head.get(id)?.waitsFor ?? []) awaited.add(task.id);
  return [...statuses.values()].flatMap((status) => {
    const { id } = status.task;
    if (listed.has(status) && (own.has(id) || awaited.has(id) || !isBranchTask(status.task))) return status;
    return (awaited.has(id) && head.get(id)) || [];
  });
}

/** The tasks that a run in this checkout cannot help, and those that wait for them. The advice says what can. */
function hopelessTasks(statuses: TaskStatuses): Set<TaskStatus> {
  const hopeless = new Set<TaskStatus>();
  for (const status of statuses.values()) {
    const { task, signature, lostFailure, waitsFor } = status;
    const lacksBasesKey = signature?.atBase && (!task.signedBy || onlyNeedsSignature(status));
    if (lacksBasesKey || lostFailure || waitsFor.some((dependency) => hopeless.has(dependency))) hopeless.add(status);
  }
  return hopeless;
}

function waysOut(
  { base }: Facts,
  statuses: TaskStatuses,
  findings: readonly Finding[],
  hopeless: Set<TaskStatus>,
): Fix[] {
  const failing = findings.filter(({ fails }) => fails);
  const waivable = failing
    .filter(isAboutRecord)
    .flatMap(({ task }) => statuses.get(task ?? '') ?? [])
    .filter((status) => canBeWaived(status) && !hopeless.has(status));
  const unaccepted = failing.flatMap(({ weakenings = [], accepted }) => (accepted ? [] : weakenings));
  return [
    ...(unaccepted.length > 0 ? [acceptFix(unaccepted, base.kind === 'compared' ? base.ref : undefined)] : []),
    ...(waivable.length > 0 ? [waiveFix(idsOf(waivable).slice(0, MAX_WAIVABLE))] : []),
  ];
}
