import { changeDigest } from '../core/gate/change-digest.js';
import type { CurrentHashes } from '../core/gate/facts.js';
import { statusOf } from '../core/gate/reconcile.js';
import { lacksFiles, type TaskStatus, type TaskStatuses } from '../core/gate/task-status.js';
import type { Digest } from '../core/json/digest.js';
import { isBranchTask, narrowTo, type Plan } from '../core/plan/plan.js';
import { recordOf, recordsOf, runFilesOf, type State } from '../core/state/state.js';
import { unlessItFails } from '../core/text/errors.js';
import { latestByTask } from '../store/kept-runs.js';
import type { Store } from '../store/store.js';
import { compareWithFiles, type ProjectStatus } from '../verify/project-status.js';
import type { Checkout } from '../workspace/checkout.js';
import { executableAmong } from '../workspace/executable.js';
import { findBranchPoint } from '../workspace/git/base.js';
import { changesSince } from '../workspace/git/changes.js';
import { hashInputs } from '../workspace/hash/inputs.js';
import { ScanCache } from '../workspace/hash/scan-cache.js';
import { ReusableListing } from '../workspace/reusable-listing.js';

/** A task and all that it depends on, at one moment. */
export interface TaskSnapshot {
  projectStatus: ProjectStatus;
  status: TaskStatus;
  /** Those of its inputs that git would store as executable. */
  executable: string[];
  /** For a branch task with a base: the digest of the change that a run would check. */
  change: string | undefined;
}

export async function snapshotOf(
  projectStatus: ProjectStatus,
  id: string,
  { base, scanCache }: { base?: string; scanCache?: ScanCache } = {},
): Promise<TaskSnapshot> {
  const status = projectStatus.statuses.get(id) as TaskStatus;
  const { plan, tree, hashes } = projectStatus.facts;
  const executable = await executableAmong(tree, status.inputs.files.keys(), scanCache);
  const point = isBranchTask(status.task) ? (await findBranchPoint(tree.project.repository, base))?.commit : undefined;
  const changes = point === undefined ? undefined : await changesSince(tree, point);
  return {
    projectStatus,
    status,
    executable,
    change: changes && changeDigest(plan, id, changes, hashes, tree.index.submodules),
  };
}

/** Looks at tasks again and again during one call, without repeating work that nothing has outdated. */
export class Snapshots {
  private readonly scanCache = new ScanCache();
  private readonly listing: ReusableListing;
  /** What was current when the last check ended. Without it, recording a chain would take quadratic time. */
  private settled: { plan: Plan; state: State; statuses: TaskStatuses } | undefined;

  constructor(
    private readonly store: Store,
    private readonly branch: string | undefined,
  ) {
    this.listing = new ReusableListing(store.project);
  }

  private readonly keptRuns = (state: State) =>
    latestByTask(this.store.keptRuns.list(this.branch, this.store.plan, state));

  /** `plan` may be a part of the project's plan. */
  async ofProject(plan: Plan, state = this.store.read()): Promise<ProjectStatus> {
    return compareWithFiles(await this.listing.whole(plan), plan, () => state, {
      scanCache: this.scanCache,
      keptRuns: this.keptRuns,
    });
  }

  async ofTask(id: string, { listAll, base }: { listAll?: boolean; base?: string } = {}): Promise<TaskSnapshot> {
    const { store, settled, scanCache } = this;
    const [plan, state] = [store.plan, store.read()];
    const known = settled?.plan === plan && settled.state === state ? settled.statuses : undefined;
    const part = narrowTo(plan, [id]);
    const list = () => (listAll ? this.listing.whole(plan) : this.listing.covering(plan, part));
    const look = async () =>
      compareWithFiles(await list(), part, () => state, { scanCache, known, keptRuns: this.keptRuns });
    let projectStatus = await look();
    // A file that has become a folder would look like no file at all.
    if ([...projectStatus.statuses.values()].some(({ inputs }) => lacksFiles(inputs))) {
      this.listing.forget();
      projectStatus = await look();
    }
    return snapshotOf(projectStatus, id, { base, scanCache });
  }

  /** The files of a snapshot's tasks, as they are now. */
  async inputsNow({ projectStatus }: TaskSnapshot): Promise<{ tree: Checkout; hashes: CurrentHashes }> {
    const [plan, part] = [this.store.plan, projectStatus.facts.plan];
    // The plan that the run started with decides what its inputs are, even if it has been edited since.
    const tree = await this.listing.covering(plan.locate === part.locate ? plan : part, part);
    return { tree, hashes: await hashInputs(tree, part, () => [], this.scanCache) };
  }

  /** Call before a check starts, since it may change anything. */
  forgetSettled(): void {
    this.settled = undefined;
  }

  /** Call after a pass was saved. Its inputs, and those of its dependencies, have just been found unchanged. */
  notePass({ projectStatus, status: { task, dependencies } }: TaskSnapshot): void {
    const { plan } = this.store;
    const state = unlessItFails(() => this.store.read());
    const { facts, statuses } = projectStatus;
    const isUntouched = (one: TaskStatus) =>
      one.task === task || (state && recordsOf(state, one.task.id).every((record, at) => record === one.records[at]));
    if (!state || plan.locate !== facts.plan.locate || ![...statuses.values()].every(isUntouched)) return;
    // Which of several records decides is left to the next look.
    if (runFilesOf(state, task.id).length > 0) return;
    const record = recordOf(state, task.id);
    const logs = new Map([[record.log ?? '', record.logHash as Digest]]);
    const passed = statusOf(task, [record], dependencies, {
      ...facts,
      state,
      hashes: { ...facts.hashes, logs, notExecutable: undefined },
      keptRuns: undefined,
      now: Date.now(),
    });
    this.settled = { plan, state, statuses: new Map([...statuses, [task.id, passed]]) };
  }
}
