import { withDependencies } from '../plan/graph.js';
import type { Plan } from '../plan/plan.js';
import { isBranchTask } from '../plan/plan.js';
import type { Fix } from '../text/errors.js';
import {
  expectedFingerprint,
  idsOf,
  needsForce,
  onlyWaits,
  staysValid,
  type TaskStatus,
  type TaskStatuses,
} from './task-status.js';
import type { Weakening } from './weakenings.js';

/** One command of a remedy. */
export type Step =
  | { run: 'stale' | 'all' | 'expiring' | 'resolve' }
  | { run: 'named' | 'forced'; ids: string[]; base?: string }
  | { run: 'attest'; id: string; force?: boolean };

export const NOTE_PLACEHOLDER = 'what you checked';

export function argsFor(step: Step): string[] {
  switch (step.run) {
    case 'resolve':
      return ['resolve'];
    case 'named':
    case 'forced':
      return [
        'checkpoint',
        ...step.ids,
        ...(step.run === 'forced' ? ['--force'] : []),
        ...(step.base === undefined ? [] : ['--base', step.base]),
      ];
    case 'attest':
      return ['attest', step.id, '--note', NOTE_PLACEHOLDER, ...(step.force ? ['--force'] : [])];
    default:
      return ['checkpoint', `--${step.run}`];
  }
}

/** The step that records one task, even if it is current. */
export function stepToRecord(status: TaskStatus): Step {
  const { task, current } = status;
  if (task.kind === 'manual') return { run: 'attest', id: task.id, force: current };
  return { run: current || needsForce(status) ? 'forced' : 'named', ids: [task.id] };
}

/** These go before any run, since a kept result may make that run needless. */
export function stepsForKeptRuns(tasks: readonly TaskStatus[]): Step[] {
  return tasks.some(({ keptRun }) => keptRun) ? [{ run: 'resolve' }] : [];
}

export function argsToRecord(status: TaskStatus): string[] {
  return argsFor(stepToRecord(status));
}

export function acceptFix(weakenings: readonly Weakening[] = [], base?: string): Fix {
  const [policy] = weakenings.flatMap(({ policies }) => policies);
  const who = policy?.key === 'approvers' ? 'an approver' : "one of the task's signers";
  return {
    purpose: policy
      ? `Undo the weakening, or have ${who} accept it in the open. With their own reason`
      : 'Undo the weakening, or accept it in the open. With your own reason',
    args: ['accept', ...(base === undefined ? [] : ['--base', base]), '--reason', 'The change is intended.'],
  };
}

export function waiveFix(ids: readonly string[]): Fix {
  const purpose = 'If the check cannot be done now, a person can waive it in the open. With their own reason';
  return { purpose, args: ['waive', ...ids, '--reason', 'It cannot be checked now.'] };
}

/** The given tasks and those that they wait for, in the order in which they can be recorded. */
export function tasksToRecord(plan: Plan, statuses: TaskStatuses, ids: Iterable<string>): TaskStatus[] {
  return withDependencies(plan.tasks, ids)
    .flatMap(({ id }) => statuses.get(id) ?? [])
    .filter(({ current }) => !current);
}

/**
 * Adds the tasks that would lose a shared waiver once `wanted` is recorded. Without them, following
 * a remedy would turn the gate red. `matters` leaves out those that cannot hold up this gate.
 */
export function withTasksLosingWaiver(
  plan: Plan,
  statuses: TaskStatuses,
  wanted: TaskStatus[],
  matters: (status: TaskStatus) => boolean,
): TaskStatus[] {
  const recovering = new Set(wanted);
  const losing: TaskStatus[] = [];
  for (const status of statuses.values()) {
    const { task, record, waitsFor, waiver } = status;
    const recovered = waitsFor.filter((dependency) => recovering.has(dependency));
    if (recovered.length === 0 || recovering.has(status)) continue;
    const isFreed = recovered.length === waitsFor.length;
    if (isFreed && onlyWaits(status) && staysValid(status)) recovering.add(status);
    else if (waiver && waiver.task !== task.id && matters(status)) {
      const ranAgainstOther = recovered.some((one) => record.upstream?.[one.task.id] !== expectedFingerprint(one));
      if (!isFreed && !ranAgainstOther) continue;
      losing.push(status);
      recovering.add(status);
    }
  }
  if (losing.length === 0) return wanted;
  // They may wait for other waived tasks, whose waivers are shared in turn.
  return withTasksLosingWaiver(plan, statuses, tasksToRecord(plan, statuses, idsOf([...wanted, ...losing])), matters);
}

interface StepOptions {
  /** Whether `checkpoint --stale` runs a task. Without it, every task is named. */
  isTakenByStale?(status: TaskStatus): boolean;
  /** What `checkpoint` would see, where that differs from `wanted`. */
  local?: TaskStatuses;
  /** The base that a branch task has to be recorded against, if it is not the default one. */
  base?: string;
  /** Whether the branch has run files that the base has deleted since. One of them may be current there. */
  hasTidiedRuns?: boolean;
}

/**
 * The commands that, run in order, make `wanted` current. `--stale` does most of the work. A task that it
 * would leave out is named, and `--stale` comes again for whatever waited behind that task.
 */
export function stepsToRecord(wanted: readonly TaskStatus[], options: StepOptions = {}): Step[] {
  const local = (status: TaskStatus) => options.local?.get(status.task.id) ?? status;
  // `checkpoint` would skip it as current, although that is not enough for another time or for the base.
  const wouldBeSkipped = (status: TaskStatus) =>
    local(status).current ||
    Boolean(options.hasTidiedRuns && isBranchTask(status.task)) ||
    (!onlyWaits(status) && onlyWaits(local(status)) && staysValid(status));
  // A fork's default base may have the change already, and `--stale` would then find no branch task to run.
  const isTaken = (status: TaskStatus) =>
    !isBranchTask(status.task) && Boolean(options.isTakenByStale?.(local(status))) && !wouldBeSkipped(status);
  const rounds: { runsStale: boolean; named: TaskStatus[] }[] = [];
  const roundOf = new Map<string, number>();
  for (const status of wanted) {
    let number = 0;
    for (const dependency of status.waitsFor) {
      const comesTooLate = isTaken(status) && !isTaken(dependency);
      number = Math.max(number, (roundOf.get(dependency.task.id) ?? 0) + Number(comesTooLate));
    }
    roundOf.set(status.task.id, number);
    const round = rounds[number] ?? { runsStale: false, named: [] };
    rounds[number] = round;
    const fixesItself =
      !status.branch?.fails &&
      onlyWaits(status) &&
      (local(status).current || (status.task.kind === 'manual' && staysValid(status)));
    if (isTaken(status)) round.runsStale = true;
    else if (!fixesItself) round.named.push(status);
  }
  const steps = stepsForKeptRuns(wanted);
  for (const { runsStale, named } of rounds) {
    if (runsStale) steps.push({ run: 'stale' });
    for (const status of named) {
      const [{ task }, force] = [status, wouldBeSkipped(status)];
      const run = force || needsForce(status) ? 'forced' : 'named';
      const last = steps.at(-1);
      if (task.kind === 'manual') steps.push({ run: 'attest', id: task.id, force });
      else {
        const step: Step = last?.run === run ? last : { run, ids: [] };
        if (step !== last) steps.push(step);
        step.ids.push(task.id);
        if (isBranchTask(task)) step.base = options.base;
      }
    }
  }
  return steps;
}
