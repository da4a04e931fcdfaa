import type { TaskStatus } from '../core/gate/task-status.js';
import { sameJson } from '../core/json/digest.js';
import { isBranchTask, type Plan, type Task } from '../core/plan/plan.js';
import { latestRun, waivedAt } from '../core/state/choose-record.js';
import { wasUndone } from '../core/state/contenders.js';
import {
  type Contents,
  filesOf,
  isInterrupted,
  NEVER_RUN,
  sameRun,
  type TaskRecord,
  withFields,
} from '../core/state/record.js';
import { EMPTY_STATE, recordOf, recordsOf, runFilesOf, type State } from '../core/state/state.js';
import { interrupted, replacing, running } from '../core/state/transitions.js';
import { fail, problemsOf, StillgreenError, unlessItFails } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { currentBranch } from '../workspace/git/head.js';
import { ownFiles, readFiles } from './record-files.js';
import { newRunFile, placeRecords, type Tracked, trackedRunFiles } from './record-places.js';
import type { Store } from './store.js';

interface Result {
  task: Task;
  record: TaskRecord;
  contents: Contents;
  /** The task's record when the run started. */
  before: TaskRecord;
}

/**
 * Saves the results of one call. Git does not stand still while checks run: the branch can change, the state can be
 * in conflict, and a later check can reset the working tree. None of those may lose a result or put it in the wrong
 * place.
 */
export class ResultWriter {
  private readonly saved = new Map<string, Result>();
  private readonly planAtStart: Plan;
  private lastWritten: State | undefined;
  private tracked: Tracked = { paths: new Set(), areFolded: true };

  static async open(store: Store): Promise<ResultWriter> {
    return new ResultWriter(store, await currentBranch(store.project.repository));
  }

  private constructor(
    private readonly store: Store,
    readonly branch: string | undefined,
  ) {
    this.planAtStart = store.plan;
  }

  get records(): TaskRecord[] {
    return [...this.saved.values()].map(({ record }) => record);
  }

  /** Undefined while the branch is the one that the call started on. */
  async describeBranchChange(): Promise<string | undefined> {
    const now = await currentBranch(this.store.project.repository);
    return now === this.branch ? undefined : `The checkout moved from ${nameOf(this.branch)} to ${nameOf(now)}`;
  }

  /**
   * Gives the record as it was stored, and throws if it cannot be saved here. It is then kept for `resolve`, unless it
   * says nothing about any files.
   */
  async save(result: Result): Promise<TaskRecord> {
    const { id } = result.task;
    const moved = await this.describeBranchChange();
    if (moved) {
      const isKept = result.record.result !== 'inputs-changed' && !isInterrupted(result.record) && this.keep(result);
      const message = `${moved} while ${quoted(id)} ran, so nothing was recorded here.`;
      const fixes = [
        { purpose: `The result was kept. To record it, back on ${nameOf(this.branch)}`, args: ['resolve'] },
      ];
      if (isKept) fail('CHECKOUT', message, { fixes });
      fail('CHECKOUT', `${message} Go back, and run it again.`);
    }
    try {
      await this.locked([result.task], () => {
        if (this.hasLeft(result.task) && !isInterrupted(result.record))
          throw new TaskLeftError([{ code: 'PLAN', message: `Task ${quoted(id)} left the plan while it ran.` }]);
        this.write([result]);
      });
    } catch (error) {
      if (!this.keep(result)) throw error;
      const when = error instanceof TaskLeftError ? 'the plan has that task, under any id' : 'the state can be written';
      const fixes = [{ purpose: `The result of ${quoted(id)} was kept. To record it once ${when}`, args: ['resolve'] }];
      throw new StillgreenError(
        problemsOf(error).map((problem) => ({ ...problem, fixes })),
        { cause: error },
      );
    }
    const { keptRuns, plan } = this.store;
    for (const run of keptRuns.list(this.branch, plan, EMPTY_STATE)) if (run.task === id) keptRuns.remove(run);
    return (this.saved.get(id) ?? result).record;
  }

  /** Turns the `running` mark of a run that was stopped into an interruption. */
  async saveInterruption({ task, record: before }: TaskStatus, startedAt: string): Promise<void> {
    const mark = unlessItFails(() =>
      recordsOf(this.store.read(), task.id).find((record) => record.startedAt === startedAt),
    );
    const record = interrupted(mark ?? running(before, startedAt));
    await this.save({
      task,
      record,
      contents: isBranchTask(task) ? readFiles(this.store.project, record) : new Map(),
      before,
    });
  }

  /** Adds a signature to a result that was saved without, unless something has replaced the result since. */
  async amend(id: string, record: TaskRecord): Promise<TaskRecord> {
    const saved = this.saved.get(id);
    if (!saved || (await this.describeBranchChange())) return record;
    const { task } = saved;
    return this.locked([task], () => {
      const onDisk = this.onDisk(task, record);
      const signed = withFields(onDisk, { run: record.stored.run });
      const [stored = record] = sameRun(onDisk, record)
        ? placeRecords(this.store, [{ task, record: signed }], this.tracked)
        : [];
      this.saved.set(id, { ...saved, record: stored });
      return stored;
    });
  }

  /** Puts back what has been undone since the last write. */
  async restore(): Promise<void> {
    if (this.saved.size === 0 || (await this.describeBranchChange())) return;
    this.lastWritten = undefined;
    await this.locked(
      [...this.saved.values()].map(({ task }) => task),
      () => this.write([]),
    );
  }

  /** Saves the `running` mark, and gives a function that takes it back. Call both inside `store.locked`. */
  markRunning({ task, record: deciding }: TaskStatus, startedAt: string): () => void {
    const { store } = this;
    this.write([]);
    const state = store.read();
    const mark = running(runFilesOf(state, task.id).length > 0 ? deciding : recordOf(state, task.id), startedAt);
    const file = isBranchTask(task) ? newRunFile(task.id, mark) : undefined;
    if (file) store.edit({ addRunFiles: [file], contents: readFiles(store.project, mark) });
    const takeBack = file ? () => store.edit({ removeRunFiles: [file] }) : store.updateRevocably(task.id, mark);
    this.lastWritten = store.read();
    return takeBack;
  }

  private async locked<T>(tasks: readonly Task[], work: () => T): Promise<T> {
    this.tracked = await trackedRunFiles(this.store.project, tasks);
    return this.store.locked(work);
  }

  /** The task was removed or renamed, and its record with it. */
  private hasLeft({ id }: Task): boolean {
    const plan = unlessItFails(() => this.store.reloadPlan());
    return plan !== undefined && !plan.tasks.has(id) && !this.store.read().records.has(id);
  }

  /** The record that a result has to be compared with: its own if that is there, and otherwise the latest. */
  private onDisk(task: Task, result: TaskRecord): TaskRecord {
    const state = this.store.read();
    const records = isBranchTask(task) ? recordsOf(state, task.id) : [recordOf(state, task.id)];
    return records.find((record) => sameRun(record, result)) ?? latestRun(records);
  }

  private write(results: readonly Result[]): void {
    const { store } = this;
    const state = store.read();
    const isNew = (result: Result) => results.some(({ task }) => task.id === result.task.id);
    const undone =
      state === this.lastWritten
        ? []
        : [...this.saved.values()].filter((result) => !isNew(result) && this.wasUndone(result));
    const writing = [...undone, ...results].filter(({ task }) => !this.hasLeft(task));
    const placements = writing.map(({ task, record, contents }) => ({
      task,
      contents,
      record: isInterrupted(record) ? record : replacing(this.replaced(task), record),
    }));
    // Putting a run file back replaces nothing, and git may have begun to track the others since it was last asked.
    const spared = undone.flatMap(({ task }) => runFilesOf(state, task.id).map(({ path }) => path));
    const tracked = { ...this.tracked, paths: new Set([...this.tracked.paths, ...spared]) };
    const stored = placements.length > 0 ? placeRecords(store, placements, tracked) : [];
    for (const [at, result] of writing.entries())
      this.saved.set(result.task.id, { ...result, record: stored[at] ?? result.record });
    this.lastWritten = store.read();
  }

  /** What a result takes its waiver and unknown fields from. A waiver may have been given during the run. */
  private replaced(task: Task): TaskRecord {
    const state = this.store.read();
    if (!isBranchTask(task)) return recordOf(state, task.id);
    const untracked = runFilesOf(state, task.id).filter(({ path }) => !this.tracked.paths.has(path));
    const [latest] = untracked.map(({ record }) => record).sort((a, b) => waivedAt(b) - waivedAt(a));
    return withFields(NEVER_RUN, { waiver: latest?.stored.waiver });
  }

  private wasUndone({ task, record, contents, before }: Result): boolean {
    const onDisk = this.onDisk(task, record);
    if (!sameRun(onDisk, record)) return wasUndone(onDisk, record, before);
    const present = readFiles(this.store.project, onDisk);
    return ownFiles(this.store.project, filesOf(onDisk)).some(
      ({ hash }) => contents.has(hash) && !present.get(hash)?.equals(contents.get(hash) as Buffer),
    );
  }

  private keep({ task, record, contents }: Result): boolean {
    const twins = [...this.planAtStart.tasks.values()].filter(({ definition }) =>
      sameJson({ ...definition, dependsOn: task.definition.dependsOn }, task.definition),
    );
    try {
      this.store.keptRuns.add({
        task: task.id,
        branch: this.branch,
        twins: twins.map(({ id }) => id),
        record,
        contents,
      });
      return true;
    } catch {
      return false;
    }
  }
}

class TaskLeftError extends StillgreenError {}

function nameOf(branch: string | undefined): string {
  return branch === undefined ? 'a detached HEAD' : `the branch ${quoted(branch)}`;
}
