import { type Base, BaseUnavailable, notCompared } from '../core/gate/base.js';
import { pathsOf } from '../core/gate/causes.js';
import { branchTasksOf, hasBranchTask } from '../core/plan/plan.js';
import { StillgreenError } from '../core/text/errors.js';
import { inRepository } from '../core/text/paths.js';
import type { ProjectStatus } from '../verify/project-status.js';
import { baseFromGit, isPartial, isShallow } from '../workspace/git/base.js';
import { changesBetween } from '../workspace/git/changes.js';
import { mergeBase } from '../workspace/git/refs.js';
import type { Repository } from '../workspace/git/run.js';
import { hashesAt } from '../workspace/hash/other-commit.js';
import { baseFromApi, changesOnBranch } from './api-base.js';
import type { CheckedOut } from './checked-out.js';
import type { Connection } from './connection.js';
import type { WorkflowEvent } from './event.js';

/** From git where the checkout has the base, else from the API. */
async function readBase(
  { facts: { plan, tree }, statuses }: ProjectStatus,
  event: WorkflowEvent,
  checkedOut: CheckedOut,
  github: Connection | undefined,
): Promise<Base> {
  if (event.kind === 'other') return { kind: 'none', commit: event.isOtherBranch ? 'other-branch' : 'merged' };
  const location = tree.project;
  const { repository } = location;
  const exact = event.kind === 'merge-group' ? event.base : checkedOut.mergedInto;
  const tip = event.kind === 'merge-group' ? event.base : event.baseTip;
  const here = checkedOut.commit;
  const commit =
    exact ??
    (here && (await mergeBase(repository, tip, event.head))) ??
    (event.kind === 'pull-request' ? event.mergeBase : undefined);
  const advise = () => checkoutAdvice(repository, checkedOut.mergedInto !== undefined);
  const whyMissing = async () =>
    new BaseUnavailable('the checkout does not have it, and there is no github-token for the API', await advise());
  const fromGit =
    here && commit
      ? await baseFromGit(location, commit, () => changesBetween(repository, commit, here), whyMissing)
      : notCompared(await whyMissing());
  if (fromGit.kind !== 'not-compared' || fromGit.isBroken || !github) return fromGit;

  const causes = [...statuses.values()].flatMap((status) => status.causes);
  const fromApi = await baseFromApi(github, {
    location,
    head: event.head,
    commit: commit ?? tip,
    isTip: commit === undefined,
    testMerge: checkedOut.mergedInto && here,
    stalePaths: pathsOf(causes).map((path) => inRepository(location.prefix, path)),
    isInCheckout: (path) => {
      const entry = tree.listing.entries.get(inRepository(location.prefix, path));
      return path === plan.layout.plan || (entry !== undefined && !entry.untracked);
    },
    advice: fromGit.advice,
  });
  if (fromApi.kind !== 'not-compared') return fromApi;
  const usesSignatures = fromGit.usesSignatures ?? fromApi.usesSignatures;
  return { ...fromApi, signing: fromGit.signing ?? fromApi.signing, usesSignatures };
}

export async function findBase(
  status: ProjectStatus,
  event: WorkflowEvent,
  checkedOut: CheckedOut,
  github: Connection | undefined,
): Promise<Base> {
  const base = await readBase(status, event, checkedOut, github);
  if (base.kind !== 'compared') return base;
  if (event.kind !== 'pull-request') return { ...base, isMergeGroup: true };
  const { commit, mergedInto } = checkedOut;
  const ref = event.otherBase && `origin/${event.otherBase}`;
  if (commit === undefined || mergedInto === undefined) return { ...base, ref, incoming: new Set() };
  const { plan, tree, hashes } = status.facts;
  const head = hasBranchTask(plan)
    ? await hashesAt(tree, branchTasksOf(plan), hashes, { checkedOut: commit, other: event.head }).catch(ifNotFetched)
    : undefined;
  // What the base has changed only words the report of a task that is not current.
  if ([...status.statuses.values()].every(({ current }) => current)) return { ...base, ref, head };
  const incoming = await changesBetween(tree.project.repository, event.head, commit)
    .catch(() => github && changesOnBranch(github.client, event.head, mergedInto))
    .catch(() => undefined);
  return { ...base, ref, head, incoming: incoming && new Set(incoming.keys()) };
}

/** What to change in the workflow, so that git has the base. */
async function checkoutAdvice(repository: Repository, isTestMerge: boolean): Promise<string> {
  const deepen = `set "fetch-depth: ${isTestMerge ? 2 : 0}"`;
  if (!(await isPartial(repository))) return `In the checkout step, ${deepen}, so that git has the base.`;
  // actions/checkout makes a partial clone for a sparse checkout too.
  const unfilter = 'This is a partial clone. In the checkout step, remove "filter" and "sparse-checkout"';
  return (await isShallow(repository)) ? `${unfilter}, and ${deepen}.` : `${unfilter}.`;
}

function ifNotFetched(error: unknown): 'not-fetched' {
  if (error instanceof StillgreenError) return 'not-fetched';
  throw error;
}
