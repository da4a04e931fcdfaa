import type { TaskStatus } from '../core/gate/task-status.js';
import { wasUndone } from '../core/state/contenders.js';
import { type Contents, isInterrupted, sameRun, type TaskRecord } from '../core/state/record.js';
import { recordOf, type State } from '../core/state/state.js';
import { interrupted, replacing, running, withFields } from '../core/state/transitions.js';
import { fail, problemsOf, StillgreenError, unlessItFails } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { currentBranch } from '../workspace/git/head.js';
import type { Store } from './store.js';

interface Result {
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
  private lastWritten: State | undefined;

  static async open(store: Store): Promise<ResultWriter> {
    return new ResultWriter(store, await currentBranch(store.project.repository));
  }

  private constructor(
    private readonly store: Store,
    readonly branch: string | undefined,
  ) {}

  get records(): TaskRecord[] {
    return [...this.saved.values()].map(({ record }) => record);
  }

  /** Undefined while the branch is the one that the call started on. */
  async describeBranchChange(): Promise<string | undefined> {
    const now = await currentBranch(this.store.project.repository);
    return now === this.branch ? undefined : `The checkout moved from ${nameOf(this.branch)} to ${nameOf(now)}`;
  }

  /**
   * Throws if the result cannot be saved here. It is then kept for `resolve`, unless it says nothing about any files.
   */
  async save(id: string, result: Result): Promise<void> {
    const moved = await this.describeBranchChange();
    if (moved) {
      const isKept =
        result.record.result !== 'inputs-changed' && !isInterrupted(result.record) && this.keep(id, result);
      const message = `${moved} while ${quoted(id)} ran, so nothing was recorded here.`;
      const fixes = [
        { purpose: `The result was kept. To record it, back on ${nameOf(this.branch)}`, args: ['resolve'] },
      ];
      if (isKept) fail('CHECKOUT', message, { fixes });
      fail('CHECKOUT', `${message} Go back, and run it again.`);
    }
    try {
      await this.store.locked(() => this.write(new Map([[id, result]])));
    } catch (error) {
      if (!this.keep(id, result)) throw error;
      const fixes = [
        {
          purpose: `The result of ${quoted(id)} was kept. To record it once the state can be written`,
          args: ['resolve'],
        },
      ];
      throw new StillgreenError(problemsOf(error).map((problem) => ({ ...problem, fixes })));
    }
    this.store.keptRuns.remove({ task: id, branch: this.branch });
  }

  /** Turns the `running` mark of a run that was stopped into an interruption. */
  async saveInterruption({ task, record: before }: TaskStatus, startedAt: string): Promise<void> {
    const onDisk = unlessItFails(() => recordOf(this.store.read(), task.id));
    const record = interrupted(onDisk?.startedAt === startedAt ? onDisk : running(before, startedAt));
    await this.save(task.id, { record, contents: new Map(), before });
  }

  /** Adds a signature to a result that was saved without, unless something has replaced the result since. */
  async amend(id: string, record: TaskRecord): Promise<void> {
    const saved = this.saved.get(id);
    if (!saved || (await this.describeBranchChange())) return;
    await this.store.locked(() => {
      const onDisk = recordOf(this.store.read(), id);
      this.saved.set(id, { ...saved, record });
      if (sameRun(onDisk, record)) this.store.update(new Map([[id, withFields(onDisk, { run: record.stored.run })]]));
    });
  }

  /** Puts back what has been undone since the last write. */
  async restore(): Promise<void> {
    if (this.saved.size === 0 || (await this.describeBranchChange())) return;
    this.lastWritten = undefined;
    await this.store.locked(() => this.write(new Map()));
  }

  /** Saves the `running` mark, and gives a function that takes it back. Call both inside `store.locked`. */
  markRunning({ task: { id } }: TaskStatus, startedAt: string): () => void {
    this.write(new Map());
    const takeBack = this.store.updateRevocably(id, running(recordOf(this.store.read(), id), startedAt));
    this.lastWritten = this.store.read();
    return takeBack;
  }

  private write(results: ReadonlyMap<string, Result>): void {
    const { store } = this;
    const state = store.read();
    const plan = unlessItFails(() => store.reloadPlan());
    const undone =
      state === this.lastWritten
        ? []
        : [...this.saved].filter(([id, result]) => this.wasUndone(recordOf(state, id), result));
    const changes = new Map<string, TaskRecord>();
    const files = new Map<string, Buffer>();
    for (const [id, { record, contents }] of [...undone, ...results]) {
      // The task was removed, and its record forgotten.
      if (plan && !plan.tasks.has(id) && !state.records.has(id)) continue;
      changes.set(id, isInterrupted(record) ? record : replacing(recordOf(state, id), record));
      for (const [hash, bytes] of contents) files.set(hash, bytes);
    }
    if (changes.size > 0) store.update(changes, files);
    for (const [id, result] of results) this.saved.set(id, result);
    this.lastWritten = store.read();
  }

  private wasUndone(onDisk: TaskRecord, { record, contents, before }: Result): boolean {
    if (!sameRun(onDisk, record)) return wasUndone(onDisk, record, before);
    const present = this.store.readFiles(record);
    return [...contents].some(([hash, bytes]) => !present.get(hash)?.equals(bytes));
  }

  private keep(task: string, { record, contents }: Result): boolean {
    try {
      this.store.keptRuns.add({ task, branch: this.branch, record, contents });
      return true;
    } catch {
      return false;
    }
  }
}

function nameOf(branch: string | undefined): string {
  return branch === undefined ? 'a detached HEAD' : `the branch ${quoted(branch)}`;
}
