// What `checkpoint` runs. The dry run prints this plan, `checkpoint` carries it out, and remedies are made from it.

import { withDependencies } from '../plan/graph.js';
import { isBranchTask, type Plan, placeOfTask, type Task } from '../plan/plan.js';
import { canLapse, hasFailed, hasRun } from '../state/record.js';
import type { Fix, Note, Problem } from '../text/errors.js';
import { quoted } from '../text/format.js';
import { listNames, type Message, msg, render, verbatim } from '../text/message.js';
import { formatTime } from '../text/time.js';
import { explainWithChain } from './explain.js';
import { argsFor, argsToRecord, stepsToRecord, tasksToRecord, waiveFix } from './steps.js';
import {
  canBeWaived,
  idsOf,
  idsWhere,
  lacksFiles,
  needsForce,
  onlyWaits,
  staysValid,
  type TaskStatus,
  type TaskStatuses,
} from './task-status.js';

export interface CheckpointRequest {
  /** Empty if flags choose the tasks. */
  ids?: readonly string[];
  stale?: boolean;
  all?: boolean;
  expiring?: boolean;
  release?: boolean;
  force?: boolean;
  /** The branch tasks that fail against the base. Without a base, they count as merge tasks. */
  failingBranchTasks?: ReadonlySet<string>;
}

/** Why a task cannot be recorded here and now. `why` is a clause without a final full stop. */
export interface Obstacle {
  code: 'PRECONDITION' | 'NO_MATCH' | 'CHECKOUT' | 'PLAN';
  why: Message;
  /** Whole sentences on what to do. */
  advice: string;
  /** The file to blame, if it is not the plan. */
  path?: string;
}

/** What this machine lacks, by task id. */
type Obstacles = ReadonlyMap<string, Obstacle>;

export type Decision =
  | { action: 'run' | 'skip' }
  /** No error: the flags do not take it. */
  | { action: 'leave-out'; why: Note }
  | { action: 'refuse'; problem: Problem };

/** A decision for each task that the request is about, in the order in which they run. */
export function planRun(
  plan: Plan,
  statuses: TaskStatuses,
  request: CheckpointRequest,
  obstacles: Obstacles = new Map(),
): Map<TaskStatus, Decision> {
  const selection = new TaskSelection(plan, statuses, request);
  const decisions = new Map<TaskStatus, Decision>();
  const willBeCurrent = new Set<TaskStatus>();
  for (const status of statuses.values()) {
    const blockers = status.waitsFor.filter((dependency) => !willBeCurrent.has(dependency));
    if (onlyWaits(status) && blockers.length === 0 && staysValid(status)) willBeCurrent.add(status);
    if (!selection.includes(status.task.id)) continue;
    const obstacle = obstacles.get(status.task.id);
    // A dependency that runs first may yet write the files.
    const mayPass = obstacle?.code === 'NO_MATCH' && selection.isByName && status.waitsFor.length > 0;
    const decision = selection.decide(status, blockers, mayPass ? undefined : obstacle);
    if (decision.action === 'run') willBeCurrent.add(status);
    decisions.set(status, decision);
  }
  return decisions;
}

/** The tasks that a request is about. They are chosen once, at the start, but decided on again as the run goes. */
export class TaskSelection {
  readonly isByName: boolean;
  private readonly named: ReadonlySet<string>;
  /** The branch tasks that fail, and all that they depend on. */
  private readonly neededForBranch: ReadonlySet<string>;

  constructor(
    private readonly plan: Plan,
    private readonly atStart: TaskStatuses,
    private readonly request: CheckpointRequest,
  ) {
    this.named = new Set(request.ids);
    this.isByName = this.named.size > 0;
    const failing = request.failingBranchTasks ?? [];
    this.neededForBranch = new Set(withDependencies(plan.tasks, failing).map(({ id }) => id));
  }

  includes(id: string): boolean {
    const status = this.atStart.get(id);
    if (!status) return false;
    const { all, stale } = this.request;
    return Boolean(all || this.named.has(id) || this.isExpiring(status) || (stale && this.isStale(status)));
  }

  /** Included, and not current or wanted even so. */
  isDue(status: TaskStatus): boolean {
    const isRenewal = this.request.expiring && status.expiresAt !== undefined;
    return this.includes(status.task.id) && Boolean(!status.current || this.request.force || isRenewal);
  }

  /** Whether the task runs once its dependencies are current, on a machine that has what it needs. */
  takes(status: TaskStatus): boolean {
    return this.isDue(status) && !this.whyLeftOut(status) && !isPlannedOnly(status);
  }

  /** `blockers` are the dependencies that will not be current in time. */
  decide(status: TaskStatus, blockers: readonly TaskStatus[], obstacle?: Obstacle): Decision {
    const { task } = status;
    const refuse = (problem: Problem): Decision => ({ action: 'refuse', problem });

    if (this.isByName) {
      const problem = this.whyNotByName(status, blockers);
      if (problem) return refuse(problem);
    }
    if (!this.isDue(status)) return { action: 'skip' };
    if (this.isByName && !obstacle) return { action: 'run' };
    if (this.isByName && obstacle) {
      return refuse({
        ...problemOf(this.plan, task, obstacle),
        fixes: obstacle.code === 'PRECONDITION' ? waiverOffer(status) : [],
      });
    }

    const why = this.whyLeftOut(status);
    if (why) return { action: 'leave-out', why };
    if (obstacle && isPlannedOnly(status)) return leftOutBecause(msg`it has never run, and ${obstacle.why}`);
    if (blockers.length > 0) return this.decideBehind(status, blockers);
    if (obstacle?.code === 'PRECONDITION')
      return {
        action: 'leave-out',
        why: { text: msg`it cannot run here: ${obstacle.why}.${helpOn(task)}`, fixes: waiverOffer(status) },
      };
    return obstacle ? refuse(problemOf(this.plan, task, obstacle)) : { action: 'run' };
  }

  /** For a task whose dependencies did not become current during the run. */
  decideBehind(status: TaskStatus, blockers: readonly TaskStatus[]): Decision {
    const why = this.whyLeftOut(status) ?? { text: msg`it waits for ${listNames(idsOf(blockers))}` };
    return { action: 'leave-out', why };
  }

  private isStale({ task, current, record }: TaskStatus): boolean {
    // The release gate also fails on a task that has never run.
    const isWanted = this.request.release || this.neededForBranch.has(task.id);
    return !current && (canLapse(record) || hasFailed(record) || isWanted);
  }

  private isOnlyDue(task: Task): boolean {
    const { release, failingBranchTasks } = this.request;
    if (release) return false;
    return (
      task.gate === 'release' ||
      (isBranchTask(task) && failingBranchTasks !== undefined && !this.neededForBranch.has(task.id))
    );
  }

  /** A task that only waits for a waived one is renewed with it, or it would fail the gate once the waiver is gone. */
  private isExpiring({ task, waiver }: TaskStatus): boolean {
    return Boolean(this.request.expiring) && this.atStart.get(waiver?.task ?? task.id)?.expiresAt !== undefined;
  }

  /** Why flags do not run a task that they include. */
  private whyLeftOut(status: TaskStatus): Note | undefined {
    if (this.isByName) return undefined;
    const { task } = status;
    const offer = (text: Message, purpose: string): Note => ({
      text,
      fixes: [{ purpose, args: argsToRecord(status) }],
    });
    const first = this.atStart.get(task.id) ?? status;
    if (this.request.stale && !this.isExpiring(first)) {
      if (first.waiver)
        return offer(msg`it is waived until ${verbatim(formatTime(first.waiver.until))}.`, 'To record it anyway');
      if (this.isOnlyDue(task)) return { text: msg`it is due only before a release. Add --release to record it now.` };
    }
    if (task.kind === 'manual') return offer(msg`it is manual (${task.manual}).${helpOn(task)}`, 'When it is done');
    if (!task.sideEffects) return undefined;
    return status.reason === 'interrupted'
      ? offer(msg`it was interrupted.${helpOn(task)}`, 'Once you have checked for side effects')
      : offer(msg`it has side effects, so it runs only when named.${helpOn(task)}`, 'To record it');
  }

  private whyNotByName(status: TaskStatus, blockers: readonly TaskStatus[]): Problem | undefined {
    const { task } = status;
    const usage = (message: string, purpose: string): Problem => ({
      code: 'USAGE',
      message,
      fixes: [{ purpose, args: argsToRecord(status) }],
    });
    if (task.kind === 'manual')
      return usage(
        `Task ${quoted(task.id)} is manual, so there is no check to run.`,
        'Once you have done what it says',
      );
    if (blockers.length > 0) return notReady(this.plan, this.atStart, task, blockers);
    return needsForce(status) && !this.request.force
      ? usage(`The last run of ${quoted(task.id)} was interrupted.`, 'Once you have checked for side effects')
      : undefined;
  }
}

export function leftOutBecause(text: Message): Decision {
  return { action: 'leave-out', why: { text } };
}

/** It has never run, and its files do not exist yet. */
export function isPlannedOnly({ record, inputs }: TaskStatus): boolean {
  return !hasRun(record) && lacksFiles(inputs);
}

/** The tasks that `checkpoint --all` would run at once on a machine with no terminal. */
export function runnableIds(plan: Plan, statuses: TaskStatuses): string[] {
  const all = new TaskSelection(plan, statuses, { all: true });
  return idsWhere(statuses, (status) => status.ready && all.takes(status) && !status.task.interactive);
}

function waiverOffer(status: TaskStatus): Fix[] {
  return canBeWaived(status) ? [waiveFix([status.task.id])] : [];
}

function helpOn({ help }: Task): Message {
  return help === undefined ? [] : msg` ${help}`;
}

export function problemOf(plan: Plan, task: Task, { code, why, advice, path }: Obstacle): Problem {
  const what = code === 'PRECONDITION' ? 'cannot run here' : 'cannot be recorded';
  const message = `Task ${quoted(task.id)} ${what}: ${render(why, code === 'PRECONDITION' ? undefined : quoted)}. ${advice}`;
  return { code, message, ...(path ? { path } : placeOfTask(plan, task, code === 'NO_MATCH' ? 'files' : 'id')) };
}

export function notReady(plan: Plan, statuses: TaskStatuses, task: Task, blockers: readonly TaskStatus[]): Problem {
  const ids = idsOf(blockers);
  const why = blockers[0] ? render(explainWithChain(blockers[0])) : '';
  return {
    code: 'NOT_READY',
    message: `Task ${quoted(task.id)} is not ready, because it waits for ${render(listNames(ids), quoted)} (${why}).`,
    ...placeOfTask(plan, task, 'dependsOn'),
    // Each command gets a line of its own, since no way to chain them works in every shell.
    fixes: stepsToRecord(tasksToRecord(plan, statuses, ids))
      .slice(0, 5)
      .map((step, at) => ({ purpose: at === 0 ? 'First' : 'After that', args: argsFor(step) })),
  };
}
