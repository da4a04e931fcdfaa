import { GapFinder } from '../core/gate/gaps.js';
import { type CheckpointRequest, type Decision, leftOutBecause, TaskSelection } from '../core/gate/run-plan.js';
import type { TaskStatus } from '../core/gate/task-status.js';
import type { Task } from '../core/plan/plan.js';
import { fail, failIfAny, type Problem, problemsOf } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { msg } from '../core/text/message.js';
import type { ProjectStatus } from '../verify/project-status.js';
import { whyCannotRun } from './can-run.js';
import { forecast, type LeftOut } from './forecast.js';
import { cannotRunHere, obstacleTo } from './obstacles.js';
import type { Interrupt } from './process/interrupt.js';
import type { OutputSink } from './process/output-reader.js';
import { type Run, recordRun } from './record-run.js';
import type { Recorder } from './recorder.js';
import { reportsCanOverlap } from './results/report-files.js';
import { warningsAboutUncommittedInputs, warningsBeforeRecording } from './warnings/warnings.js';
import { wastedRunWarnings } from './warnings/wasted-runs.js';

export interface Progress {
  /** Gives where the check's output is shown. */
  starting(task: Task, number: number, total: number): OutputSink;
  ended(run: Run): void;
}

export interface RunSummary {
  runs: Run[];
  /** Current, so not run. */
  skipped: string[];
  leftOut: LeftOut[];
  /** The tasks that were refused, and what stopped the work early. */
  problems: Problem[];
}

/**
 * Carries out the plan of a run, in dependency order. It goes on after a failure or a refused task, but not after any
 * other error or an interruption.
 */
export class Checkpoint {
  private readonly summary: RunSummary = { runs: [], skipped: [], leftOut: [], problems: [] };
  private readonly selection: TaskSelection;
  /** Tasks known to end up not current. */
  private readonly blocked = new Set<string>();
  private isStopped = false;
  private total = 0;
  private started = 0;

  constructor(
    private readonly recorder: Recorder,
    private readonly atStart: ProjectStatus,
    private readonly request: CheckpointRequest & { jobs: number; base?: string },
    private readonly progress: Progress,
    private readonly interrupt: Interrupt,
  ) {
    this.selection = new TaskSelection(atStart.facts.plan, atStart.statuses, request);
  }

  async run(): Promise<RunSummary> {
    await this.prepare();
    const { summary, interrupt } = this;
    const queue = new Set(this.atStart.statuses.values());
    const settled = new Set<string>();
    const active = new Map<Promise<void>, Task>();
    while (queue.size > 0 && !this.isStopped && !interrupt.aborted) {
      for (const status of queue) {
        const { task } = status;
        if (active.size >= this.request.jobs) break;
        if (!task.dependsOn.every((id) => settled.has(id))) continue;
        if ([...active.values()].some((other) => cannotRunTogether(task, other))) continue;
        queue.delete(status);
        const work: Promise<void> = this.settle(status)
          .catch((error) => void (interrupt.aborted || this.stop(error)))
          .then(() => {
            settled.add(task.id);
            active.delete(work);
          });
        active.set(work, task);
      }
      await Promise.race(active.keys());
    }
    await Promise.all(active.keys());
    for (const status of queue) if (this.selection.isDue(status)) this.settleWithoutRun(status, STOPPED);
    await this.recorder.writer.restore().catch((error) => this.isStopped || this.stop(error));
    return summary;
  }

  private stop(error: unknown): void {
    this.isStopped = true;
    this.summary.problems.push(...problemsOf(error));
  }

  /** Refuses what is sure to fail, and warns, before any time is spent on a check. */
  private async prepare(): Promise<void> {
    const { store, reporter } = this.recorder;
    const { facts, statuses } = this.atStart;
    const due = (await forecast(this.recorder, this.atStart, this.request)).mayRun.map(({ task }) => task);
    this.total = due.length;

    const current = [...statuses.values()].flatMap((status) => (status.current ? status.task : []));
    const warnings =
      due.length > 0
        ? warningsBeforeRecording(facts, store.plan, due)
        : warningsAboutUncommittedInputs(facts.tree, current);
    const wasted = wastedRunWarnings(facts, due, this.request.base);
    for (const warning of (await Promise.all([wasted, warnings])).flat()) reporter.warn(warning);
  }

  /** Notes a decision not to run a task. */
  private settleWithoutRun({ task: { id }, current }: TaskStatus, decision: Decision): void {
    if (!current) this.blocked.add(id);
    if (decision.action === 'leave-out') this.summary.leftOut.push({ task: id, why: decision.why });
    else if (decision.action !== 'refuse') this.summary.skipped.push(id);
    else if (this.selection.isByName) failIfAny([decision.problem]);
    else this.summary.problems.push(decision.problem);
  }

  private async settle(atStart: TaskStatus): Promise<void> {
    const { selection, blocked } = this;
    const { id } = atStart.task;
    const blockers = atStart.dependencies.filter(({ task }) => blocked.has(task.id));
    if (blockers.length > 0) {
      blocked.add(id);
      if (selection.includes(id)) this.settleWithoutRun(atStart, selection.decideBehind(atStart, blockers));
    } else if (selection.isDue(atStart)) await this.attempt(atStart);
    else if (selection.includes(id)) this.settleWithoutRun(atStart, { action: 'skip' });
  }

  /** An earlier check, or a person, may have changed anything since, so the plan and the files are read afresh. */
  private async attempt(atStart: TaskStatus): Promise<void> {
    const { recorder, selection, summary, interrupt } = this;
    const { store, signing } = recorder;
    const { id } = atStart.task;
    await this.failIfBranchChanged(id);
    const plan = store.reloadPlan();
    if (!plan.tasks.has(id)) return this.settleWithoutRun(atStart, leftOutBecause(msg`it is no longer in the plan`));
    // A gap lies outside the task's own patterns, so only a whole listing shows whether it is still there.
    const before = await recorder.snapshots.ofTask(id, {
      base: this.request.base,
      listAll: GapFinder.for(this.atStart.facts).of(atStart.task).length > 0,
    });
    const { projectStatus, status } = before;
    const { task, waitsFor } = status;
    const obstacle = selection.isDue(status) ? await obstacleTo(projectStatus.facts, status, signing) : undefined;
    const decision = selection.decide(status, waitsFor, obstacle);
    if (decision.action !== 'run') return this.settleWithoutRun(status, decision);

    store.failIfRunning(id);
    if (task.kind === 'manual' || interrupt.aborted) return this.settleWithoutRun(status, STOPPED);
    recorder.snapshots.forgetSettled();
    const readiness = await whyCannotRun(task, { project: store.project, plan, interrupt });
    if (interrupt.aborted) return this.settleWithoutRun(status, STOPPED);
    if (readiness.why)
      return this.settleWithoutRun(status, selection.decide(status, [], cannotRunHere(task, readiness.why)));

    if (task.precondition) await this.failIfBranchChanged(id);
    const starting = () => this.progress.starting(task, ++this.started, this.total);
    const run = await recordRun(recorder, { task, before, ranOn: readiness.ranOn, interrupt, starting });
    if ('waited' in run) {
      await run.waited;
      // The wait can take hours, so nothing that was read before it still counts.
      recorder.snapshots.forgetSettled();
      return interrupt.aborted ? this.settleWithoutRun(status, STOPPED) : this.attempt(atStart);
    }
    if (countsAsPass(run)) recorder.snapshots.notePass(before);
    else this.blocked.add(id);
    summary.runs.push(run);
    this.progress.ended(run);
  }

  private async failIfBranchChanged(id: string): Promise<void> {
    const moved = await this.recorder.writer.describeBranchChange();
    if (moved) fail('CHECKOUT', `${moved}, so ${quoted(id)} was not run. Go back, or start again here.`);
  }
}

const STOPPED = leftOutBecause(msg`the run stopped before reaching it`);

export function countsAsPass({ result, signingError }: Run): boolean {
  return result === 'passed' && signingError === undefined;
}

function cannotRunTogether(a: Task, b: Task): boolean {
  return Boolean(a.interactive || b.interactive) || reportsCanOverlap(a, b);
}
