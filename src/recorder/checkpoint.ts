import { listed, type Phrase, phrase } from '../core/phrase.js';
import type { Task } from '../core/plan.js';
import { type Problem, problemsOf } from '../core/problems.js';
import { leftOutBecause, type Standing } from '../core/reconcile.js';
import { commandToRecord } from '../report/commands.js';
import type { Survey } from '../workspace/survey.js';
import { preflight, whyNoFiles } from './preflight.js';
import { type Run, recordRun } from './record-run.js';
import type { Recorder } from './recorder.js';
import type { OutputSink } from './run-check.js';
import { type Request, selectTasks } from './selection.js';

export interface Progress {
  /** Gives where the check's output is shown. */
  starting(task: Task, number: number, total: number): OutputSink;
  ended(run: Run): void;
}

export interface Tally {
  runs: Run[];
  /** Current, so not run. */
  skipped: string[];
  leftOut: { task: string; why: Phrase }[];
  /** What stopped the work early. */
  problems: Problem[];
}

/** Runs the requested checks in dependency order, past failures but not past an error or an interruption. */
export class Checkpoint {
  private readonly tally: Tally = { runs: [], skipped: [], leftOut: [], problems: [] };
  private readonly selected: Set<string>;
  private readonly total: number;
  /** Tasks known to end up not current. */
  private readonly blocked = new Set<string>();
  private started = 0;

  constructor(
    private readonly recorder: Recorder,
    private readonly atStart: Survey,
    private readonly request: Request,
    private readonly progress: Progress,
    private readonly interrupt: AbortSignal,
  ) {
    this.selected = selectTasks(atStart, request, recorder);
    this.total = [...atStart.standings.values()].filter(
      (standing) => this.isDue(standing) && !this.needsNaming(standing),
    ).length;
  }

  async run(): Promise<Tally> {
    const queue = new Set(this.atStart.standings.values());
    const settled = new Set<string>();
    const active = new Set<Promise<void>>();
    while (queue.size > 0 && this.tally.problems.length === 0 && !this.interrupt.aborted) {
      for (const standing of queue) {
        if (active.size >= this.request.jobs) break;
        if (!standing.task.dependsOn.every((id) => settled.has(id))) continue;
        queue.delete(standing);
        const work: Promise<void> = this.settle(standing)
          .catch((error) => void (this.interrupt.aborted || this.tally.problems.push(...problemsOf(error))))
          .then(() => {
            settled.add(standing.task.id);
            active.delete(work);
          });
        active.add(work);
      }
      await Promise.race(active);
    }
    await Promise.all(active);
    for (const { task } of [...queue].filter((standing) => this.isDue(standing))) {
      this.leaveOut(task, phrase`the run stopped before it`);
    }
    return this.tally;
  }

  private get sweeping(): boolean {
    return typeof this.request.tasks === 'string';
  }

  private isDue({ task, current }: Standing): boolean {
    return this.selected.has(task.id) && (!current || this.request.force);
  }

  private needsNaming({ task }: Standing): boolean {
    return this.sweeping && (task.manual !== undefined || task.sideEffects);
  }

  private leaveOut({ id }: Task, why: Phrase): void {
    this.tally.leftOut.push({ task: id, why });
  }

  private async settle(atStart: Standing): Promise<void> {
    const { task } = atStart;
    const blockers = task.dependsOn.filter((id) => this.blocked.has(id));
    if (blockers.length > 0) {
      this.blocked.add(task.id);
      if (this.selected.has(task.id)) this.leaveOut(task, phrase`it waits for ${listed(blockers)}`);
    } else if (this.isDue(atStart)) await this.attempt(task);
    else if (this.selected.has(task.id)) this.tally.skipped.push(task.id);
  }

  /** Earlier checks may have made, changed or mended anything, so each task is looked at afresh. */
  private async attempt(task: Task): Promise<void> {
    const { recorder, request, tally } = this;
    const look = await recorder.look(task);
    const { survey, standing } = look;
    if (standing.current && !request.force) return void tally.skipped.push(task.id);
    const why = this.sweeping ? await this.whyLeftOut(survey, standing) : undefined;
    if (why) {
      if (!standing.current) this.blocked.add(task.id);
      return this.leaveOut(task, why);
    }
    recorder.store.refuseIfRunning(task.id);
    for (const warning of await preflight(survey, standing, recorder.voice.cli)) recorder.voice.warn(warning);
    if (this.interrupt.aborted) return this.leaveOut(task, phrase`the run stopped before it`);
    const run = await recordRun(
      recorder,
      look,
      this.progress.starting(task, ++this.started, this.total),
      this.interrupt,
    );
    if (run.result !== 'passed') this.blocked.add(task.id);
    tally.runs.push(run);
    this.progress.ended(run);
  }

  private async whyLeftOut(survey: Survey, standing: Standing): Promise<Phrase | undefined> {
    const command = commandToRecord(standing, this.recorder.voice.cli);
    if (standing.waitsFor.length > 0)
      return phrase`it waits for ${listed(standing.waitsFor.map(({ task }) => task.id))}`;
    switch (leftOutBecause(standing)) {
      case 'manual':
        return phrase`it is manual (${standing.task.manual ?? ''}). When done, run: ${command}`;
      case 'side-effects':
        return standing.reason === 'interrupted'
          ? phrase`it has side effects and was interrupted. Judge what happened, then run: ${command}`
          : phrase`it has side effects, so it runs only when named: ${command}`;
      case 'no-files':
        return phrase`it has never run, and ${await whyNoFiles(survey, standing)}`;
      case undefined:
        return undefined;
    }
  }
}
