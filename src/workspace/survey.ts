import type { Reconciled } from '../core/judge.js';
import type { Plan } from '../core/plan.js';
import { reconcile } from '../core/reconcile.js';
import { recordOf, type State } from '../core/state.js';
import { Checkout } from './checkout.js';
import { loadPlanAndState } from './documents.js';
import { type Listing, listFiles } from './listing.js';
import { observe } from './observe.js';
import type { Project } from './project.js';
import { respellChangedFiles } from './respellings.js';

export interface Survey extends Reconciled {
  tree: Checkout;
}

/** Reads a project and holds its state against its files. */
export async function surveyProject(project: Project): Promise<Survey> {
  // Git lists the files while we parse. If parsing throws, nobody awaits the listing.
  const listing = listFiles(project.repository);
  listing.catch(() => {});
  const { plan, state } = loadPlanAndState(project);
  return surveyWith(project, plan, state, await listing);
}

/** `plan` may be a part of the project's plan, and `listing` a part of the tree that holds its files. */
export async function surveyWith(project: Project, plan: Plan, state: State, listing: Listing): Promise<Survey> {
  const tree = new Checkout(project, plan, listing);
  const records = [...plan.tasks.keys()].map((id) => recordOf(state, id));
  const observed = await observe(tree, plan, records);
  const now = Date.now();
  const standings = reconcile(plan, state, observed, now);
  const respellings = respellChangedFiles(tree, standings);
  if (respellings.size === 0) return { plan, state, tree, standings };
  return { plan, state, tree, standings: reconcile(plan, state, { ...observed, respellings }, now) };
}
