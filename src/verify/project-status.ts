import { NO_BASE } from '../core/gate/base.js';
import type { Facts } from '../core/gate/facts.js';
import { reconcile } from '../core/gate/reconcile.js';
import type { TaskStatuses } from '../core/gate/task-status.js';
import type { Plan } from '../core/plan/plan.js';
import { recordOf, type State } from '../core/state/state.js';
import { Checkout } from '../workspace/checkout.js';
import { estimateFileCount, loadPlanOrFail, loadProjectState, loadSigners } from '../workspace/documents.js';
import { listFiles } from '../workspace/git/listing.js';
import { hashInputs } from '../workspace/hash/inputs.js';
import type { ScanCache } from '../workspace/hash/scan-cache.js';
import { expectFiles } from '../workspace/hash/scan-pool.js';
import type { Project } from '../workspace/project.js';

export interface ProjectFacts extends Facts {
  tree: Checkout;
}

/** A project's tasks as `checkpoint` sees them: today, and without a base. */
export interface ProjectStatus {
  facts: ProjectFacts;
  statuses: TaskStatuses;
}

/** Reads a project and compares its recorded results with its current files. */
export async function loadProjectStatus(project: Project, scanCache?: ScanCache): Promise<ProjectStatus> {
  // Git lists the files while we parse the plan. If parsing throws, nobody awaits the listing.
  const listing = listFiles(project.repository);
  listing.catch(() => {});
  expectFiles(estimateFileCount(project));
  const plan = loadPlanOrFail(project);
  // The state is large where the files are many, so it is parsed while other threads hash them.
  let state: State | undefined;
  const getState = () => (state ??= loadProjectState(project, plan));
  return compareWithFiles(new Checkout(project, plan, await listing), plan, getState, { scanCache });
}

/**
 * `plan` may be a part of the project's plan, and `tree` a part of the checkout that holds its files.
 * The tasks in `known` are taken as they are, and their files are not read.
 */
export async function compareWithFiles(
  tree: Checkout,
  plan: Plan,
  getState: () => State,
  { scanCache, known }: { scanCache?: ScanCache; known?: TaskStatuses } = {},
): Promise<ProjectStatus> {
  const tasks = known ? new Map([...plan.tasks].filter(([id]) => !known.has(id))) : plan.tasks;
  const getRecords = () => [...tasks.keys()].map((id) => recordOf(getState(), id));
  const hashes = await hashInputs(tree, { ...plan, tasks }, getRecords, scanCache);
  const signers = loadSigners(tree.project);
  const facts = { plan, state: getState(), tree, hashes, now: Date.now(), signers, base: NO_BASE };
  return { facts, statuses: reconcile(facts, known) };
}
