import type { TaskStatus } from '../core/gate/task-status.js';
import type { Task } from '../core/plan/plan.js';
import { fail, type Problem, problemsOf } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { listNames, type Message, msg } from '../core/text/message.js';
import type { ProjectStatus } from '../verify/project-status.js';
import { describeCannotRun, failCannotRun, whatIsMissing, whyCannotRun } from './can-run.js';
import { preflight } from './preflight.js';
import type { Interrupt } from './process/interrupt.js';
import type { OutputSink } from './process/output-reader.js';
import { type Run, recordRun } from './record-run.js';
import type { Recorder } from './recorder.js';
import { reportsCanOverlap } from './results/report-files.js';
import { type LeftOut, type Request, TaskSelection, waitingMessage } from './selection.js';
import { warningsAboutUncommittedInputs, warningsBeforeRecording } from './warnings/warnings.js';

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
  /** What stopped the work early. */
  problems: Problem[];
}

/**
 * Runs the selected checks in dependency order. It carries on after a failure, but not after an error or an
 * interruption.
 */
export class Checkpoint {
  private readonly summary: RunSummary = { runs: [], skipped: [], leftOut: [], problems: [] };
  private readonly selection: TaskSelection;
  /** Tasks known to end up not current. */
  private readonly blocked = new Set<string>();
  private total = 0;
  private started = 0;

  constructor(
    private readonly recorder: Recorder,
    private readonly atStart: ProjectStatus,
    private readonly request: Request,
    private readonly progress: Progress,
    private readonly interrupt: Interrupt,
  ) {
    this.selection = new TaskSelection(atStart, request, recorder.reporter.cli);
  }

  async run(): Promise<RunSummary> {
    await this.prepare();
    const { summary, interrupt } = this;
    const queue = new Set(this.atStart.statuses.values());
    const settled = new Set<string>();
    const active = new Map<Promise<void>, Task>();
    while (queue.size > 0 && summary.problems.length === 0 && !interrupt.aborted) {
      for (const status of queue) {
        const { task } = status;
        if (active.size >= this.request.jobs) break;
        if (!task.dependsOn.every((id) => settled.has(id))) continue;
        if ([...active.values()].some((other) => cannotRunTogether(task, other))) continue;
        queue.delete(status);
        const work: Promise<void> = this.settle(status)
          .catch((error) => void (interrupt.aborted || summary.problems.push(...problemsOf(error))))
          .then(() => {
            settled.add(task.id);
            active.delete(work);
          });
        active.set(work, task);
      }
      await Promise.race(active.keys());
    }
    await Promise.all(active.keys());
    for (const status of queue) if (this.selection.isDue(status)) this.leaveOut(status.task.id, STOPPED);
    await this.recorder.writer
      .restore()
      .catch((error) => summary.problems.length > 0 || summary.problems.push(...problemsOf(error)));
    return summary;
  }

  /** Refuses what is sure to fail, and warns, before any time is spent on a check. */
  private async prepare(): Promise<void> {
    const { store, writer, signing, reporter } = this.recorder;
    const { tree, plan, state, statuses } = this.atStart;
    for (const id of this.request.ids) store.failIfRunning(id);
    const due = (await this.selection.forecast()).mayRun.map(({ task }) => task);
    for (const task of this.selection.isByName ? due : []) {
      const why = await whatIsMissing(task, signing);
      if (why) failCannotRun(plan, task, why);
    }
    this.total = due.length;
    const parked = store.parked.list(writer.branch, state).map(({ task }) => task);
    if (parked.length > 0) {
      reporter.warn(
        msg`A finished run of ${listNames(parked)} has not been recorded yet. To record it without a re-run, run: ${`${reporter.cli} resolve`}`,
      );
    }
    const current = [...statuses.values()].flatMap((status) => (status.current ? status.task : []));
    const warnings =
      due.length > 0 ? warningsBeforeRecording(tree, store.plan, due) : warningsAboutUncommittedInputs(tree, current);
    for (const warning of await warnings) reporter.warn(warning);
  }

  private leaveOut(task: string, why: Message): void {
    this.summary.leftOut.push({ task, why });
  }

  private async settle(atStart: TaskStatus): Promise<void> {
    const { selection, blocked } = this;
    const { id } = atStart.task;
    const blockers = atStart.dependencies.filter(({ task }) => blocked.has(task.id));
    if (blockers.length > 0) {
      blocked.add(id);
      if (selection.includes(id)) this.leaveOut(id, waitingMessage(blockers));
    } else if (selection.isDue(atStart)) await this.attempt(id);
    else if (selection.includes(id)) this.summary.skipped.push(id);
  }

  /** An earlier check, or a person, may have changed anything since, so the plan and the files are read afresh. */
  private async attempt(id: string): Promise<void> {
    const { recorder, selection, summary, interrupt } = this;
    const { store, signing, reporter } = recorder;
    await this.failIfBranchChanged(id);
    const plan = store.reloadPlan();
    if (!plan.tasks.has(id)) return this.leaveOut(id, msg`it is no longer in the plan`);
    const before = await recorder.snapshots.ofTask(id);
    const { projectStatus, status } = before;
    const { task, waitsFor } = status;
    if (!selection.isDue(status)) return void summary.skipped.push(id);
    const skip = (why: Message) => {
      if (!status.current) this.blocked.add(id);
      this.leaveOut(id, why);
    };
    const why = await selection.whyLeftOut(projectStatus, status);
    if (why || (waitsFor.length > 0 && !selection.isByName)) return skip(why ?? waitingMessage(waitsFor));

    selection.failIfSureToFail(status, []);
    store.failIfRunning(id);
    await preflight(projectStatus, status, reporter.cli);
    if (task.kind === 'manual' || interrupt.aborted) return skip(STOPPED);
    recorder.snapshots.forgetSettled();
    const readiness = await whyCannotRun(task, { project: store.project, plan, interrupt, signing });
    if (interrupt.aborted) return skip(STOPPED);
    if (readiness.why)
      return selection.isByName
        ? failCannotRun(plan, task, readiness.why)
        : skip(describeCannotRun(task, readiness.why));

    if (task.precondition) await this.failIfBranchChanged(id);
    const starting = () => this.progress.starting(task, ++this.started, this.total);
    const run = await recordRun(recorder, { task, before, ranOn: readiness.ranOn, interrupt, starting });
    if ('waited' in run) {
      await run.waited;
      // The wait can take hours, so nothing that was read before it still counts.
      recorder.snapshots.forgetSettled();
      return interrupt.aborted ? skip(STOPPED) : this.attempt(id);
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

const STOPPED: Message = ['the run stopped before reaching it'];

export function countsAsPass({ result, signingError }: Run): boolean {
  return result === 'passed' && signingError === undefined;
}

function cannotRunTogether(a: Task, b: Task): boolean {
  return Boolean(a.interactive || b.interactive) || reportsCanOverlap(a, b);
}
