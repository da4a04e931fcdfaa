import { NO_BASE } from '../core/gate/base.js';
import type { Facts } from '../core/gate/facts.js';
import { reconcile } from '../core/gate/reconcile.js';
import { failIfNoApprover } from '../core/gate/signatures.js';
import type { TaskStatuses } from '../core/gate/task-status.js';
import type { Plan } from '../core/plan/plan.js';
import { recordsOf, type State } from '../core/state/state.js';
import { Checkout } from '../workspace/checkout.js';
import {
  estimateFileCount,
  loadAcceptances,
  loadPlanOrFail,
  loadProjectState,
  loadSigners,
} from '../workspace/documents.js';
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

export interface CompareOptions {
  /** Only for callers that are not a gate. */
  scanCache?: ScanCache;
  /** These tasks are taken as they are, and their files are not read. */
  known?: TaskStatuses;
  /** The results that wait for `resolve`. The Action has none. */
  keptRuns?(state: State, plan: Plan): Facts['keptRuns'];
}

/** Reads a project and compares its recorded results with its current files. */
export async function loadProjectStatus(
  project: Project,
  options: Omit<CompareOptions, 'known'> = {},
): Promise<ProjectStatus> {
  // Git lists the files while we parse the plan. If parsing throws, nobody awaits the listing.
  const listing = listFiles(project.repository);
  listing.catch(() => {});
  expectFiles(estimateFileCount(project));
  const plan = loadPlanOrFail(project);
  // The state is large where the files are many, so it is parsed while other threads hash them.
  let state: State | undefined;
  const getState = () => (state ??= loadProjectState(project, plan));
  return compareWithFiles(new Checkout(project, plan, await listing), plan, getState, options);
}

/**
 * `plan` may be a part of the project's plan, and `tree` a part of the checkout that holds its files.
 */
export async function compareWithFiles(
  tree: Checkout,
  plan: Plan,
  getState: () => State,
  { scanCache, known, keptRuns }: CompareOptions = {},
): Promise<ProjectStatus> {
  const tasks = known ? new Map([...plan.tasks].filter(([id]) => !known.has(id))) : plan.tasks;
  const getRecords = () => [...tasks.keys()].flatMap((id) => recordsOf(getState(), id));
  const hashes = await hashInputs(tree, { ...plan, tasks }, getRecords, scanCache);
  const signers = loadSigners(tree.project);
  failIfNoApprover(plan, signers);
  const [state, acceptances] = [getState(), loadAcceptances(tree.project)];
  const facts = {
    plan,
    state,
    tree,
    hashes,
    now: Date.now(),
    signers,
    base: NO_BASE,
    acceptances,
    keptRuns: keptRuns?.(state, plan),
  };
  return { facts, statuses: reconcile(facts, known) };
}
