import { staysValid } from '../core/gate/remedy.js';
import { idsOf, leftOutBecause, needsForce, onlyWaits, type TaskStatus } from '../core/gate/task-status.js';
import { canLapse } from '../core/state/record.js';
import { fail } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { listNames, type Message, msg, verbatim } from '../core/text/message.js';
import { formatTime } from '../core/text/time.js';
import { commandToRecord } from '../report/commands.js';
import type { ProjectStatus } from '../verify/project-status.js';
import { describeCannotRun, failCannotRun, whyNoTerminal } from './can-run.js';
import { failNotReady, whyNoFiles } from './preflight.js';

export interface Request {
  /** Empty if flags choose the tasks. */
  ids: readonly string[];
  stale: boolean;
  all: boolean;
  expiring: boolean;
  release: boolean;
  force: boolean;
  jobs: number;
}

/** Which tasks a `checkpoint` is about, and which of those it leaves out. */
export class TaskSelection {
  private readonly named: ReadonlySet<string>;

  constructor(
    private readonly atStart: ProjectStatus,
    private readonly request: Request,
    private readonly cli: string,
  ) {
    this.named = new Set(request.ids);
  }

  get isByName(): boolean {
    return this.named.size > 0;
  }

  includes(id: string): boolean {
    const status = this.atStart.statuses.get(id);
    if (!status) return false;
    const { all, stale } = this.request;
    return (
      all || this.named.has(id) || this.isExpiring(status) || (stale && !status.current && canLapse(status.record))
    );
  }

  /** Selected, and not current or wanted even so. */
  isDue(status: TaskStatus): boolean {
    const isRenewal = this.request.expiring && status.expiresAt !== undefined;
    return this.includes(status.task.id) && (!status.current || this.request.force || isRenewal);
  }

  /** Why flags do not run a task that they select. A named task is never left out. */
  async whyLeftOut(projectStatus: ProjectStatus, status: TaskStatus): Promise<Message | undefined> {
    if (this.isByName) return undefined;
    const { task } = status;
    const command = commandToRecord(status, this.cli);
    const help = task.help === undefined ? [] : msg` ${task.help}`;
    const first = this.atStart.statuses.get(task.id) ?? status;
    if (this.request.stale && !this.isExpiring(first)) {
      if (first.waiver)
        return msg`it is waived until ${verbatim(formatTime(first.waiver.until))}. To record it anyway, run: ${command}`;
      if (task.gate === 'release' && !this.request.release)
        return msg`it is due only before a release. Add --release to record it now.`;
    }
    switch (leftOutBecause(status)) {
      case 'manual':
        return msg`it is manual (${task.manual ?? ''}).${help} When it is done, run: ${command}`;
      case 'side-effects':
        return status.reason === 'interrupted'
          ? msg`it was interrupted.${help} Check for side effects, then run: ${command}`
          : msg`it has side effects, so it runs only when named.${help} Run: ${command}`;
      case 'no-files':
        return msg`it has never run, and ${await whyNoFiles(projectStatus, status)}`;
      case undefined: {
        const why = whyNoTerminal(task);
        return why && describeCannotRun(task, why);
      }
    }
  }

  /** The tasks that may run, in order, as far as can be told without starting anything. */
  async forecast(): Promise<{ mayRun: TaskStatus[]; leftOut: LeftOut[] }> {
    const [mayRun, leftOut]: [TaskStatus[], LeftOut[]] = [[], []];
    const willBeCurrent = new Set<TaskStatus>();
    for (const status of this.atStart.statuses.values()) {
      const { task, waitsFor } = status;
      const blockers = waitsFor.filter((dependency) => !willBeCurrent.has(dependency));
      if (this.named.has(task.id)) this.failIfSureToFail(status, blockers);
      if (onlyWaits(status) && blockers.length === 0 && staysValid(status)) willBeCurrent.add(status);
      if (!this.isDue(status)) continue;
      const why =
        (await this.whyLeftOut(this.atStart, status)) ?? (blockers.length > 0 ? waitingMessage(blockers) : undefined);
      const noTerminal = why ? undefined : whyNoTerminal(task);
      if (noTerminal) failCannotRun(this.atStart.plan, task, noTerminal);
      if (why) leftOut.push({ task: task.id, why });
      else {
        mayRun.push(status);
        willBeCurrent.add(status);
      }
    }
    return { mayRun, leftOut };
  }

  /** A task that only waits for a waived one is renewed with it, or it would fail the gate once the waiver is gone. */
  private isExpiring({ task, waiver }: TaskStatus): boolean {
    return this.request.expiring && this.atStart.statuses.get(waiver?.task ?? task.id)?.expiresAt !== undefined;
  }

  /** What is sure to be refused later is refused now, before anything runs. */
  failIfSureToFail(status: TaskStatus, blockers: readonly TaskStatus[]): void {
    const { task } = status;
    const command = commandToRecord(status, this.cli);
    if (task.kind === 'manual') {
      fail(
        'USAGE',
        `Task ${quoted(task.id)} is manual, so there is no check to run. Do what it says, then run: ${command}`,
      );
    }
    if (blockers.length > 0) failNotReady(this.atStart, { ...status, waitsFor: blockers }, this.cli);
    if (needsForce(status) && !this.request.force) {
      fail('USAGE', `The last run of ${quoted(task.id)} was interrupted. Check for side effects, then run: ${command}`);
    }
  }
}

export interface LeftOut {
  task: string;
  why: Message;
}

export function waitingMessage(blockers: readonly TaskStatus[]): Message {
  return msg`it waits for ${listNames(idsOf(blockers))}`;
}
