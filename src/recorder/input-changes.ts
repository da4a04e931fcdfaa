import { dirname } from 'node:path';
import { NO_INPUTS } from '../core/gate/facts.js';
import { PathIndex } from '../core/patterns/path-index.js';
import { Coverage } from '../core/plan/coverage.js';
import type { Plan } from '../core/plan/plan.js';
import { messageOf } from '../core/text/errors.js';
import { listNames, type Message, msg } from '../core/text/message.js';
import { inProject } from '../core/text/paths.js';
import type { Checkout } from '../workspace/checkout.js';
import { changedSince, preciseStats } from '../workspace/disk.js';
import { commitsVisitedSince, type GitActivity, gitActivitySince } from '../workspace/git/head.js';
import { pathsInCommits } from '../workspace/git/history.js';
import { listFiles } from '../workspace/git/listing.js';
import type { Repository } from '../workspace/git/run.js';
import { dirtySubmodules } from './obstacles.js';
import type { Recorder } from './recorder.js';
import type { TaskSnapshot } from './snapshots.js';

/** Where things stood when a check started. */
interface RunStart {
  /** On the file system's clock. */
  timeNs: bigint;
  commit: string | undefined;
  reflogSize: number;
}

const MAX_COMMITS_VISITED = 50;

/** The record vouches for its dependencies' bytes too, so their files count as much as the task's own. */
export async function findInputChanges(
  recorder: Recorder,
  before: TaskSnapshot,
  start: RunStart,
): Promise<Message | undefined> {
  try {
    const { facts, statuses } = before.projectStatus;
    const { plan } = facts;
    const { tree, hashes } = await recorder.snapshots.inputsNow(before);
    const changed = new Set(await dirtySubmodules({ tree }, before.status.task));
    for (const [id, { inputs }] of statuses) {
      const now = (hashes.inputs.get(id) ?? NO_INPUTS).files;
      for (const [path, hash] of inputs.files) if (now.get(path) !== hash) changed.add(path);
      for (const path of now.keys()) if (!inputs.files.has(path)) changed.add(path);
    }
    if (changed.size > 0) return msg`${listNames([...changed].sort(), 5)} changed during the run`;
    const rewritten = (await rewrittenByGit(plan, tree, start)).map((path) => inProject(plan.layout.prefix, path));
    if (rewritten.length === 0) return undefined;
    return msg`git rewrote ${listNames(rewritten, 5)} during the run, as a stash or a checkout does, so the check may have seen other contents`;
  } catch (error) {
    return msg`its inputs could not be read after the run: ${messageOf(error)}`;
  }
}

/** Inputs that are the same as before the run, but that git changed and put back. By repository path. */
async function rewrittenByGit(plan: Plan, tree: Checkout, start: RunStart): Promise<string[]> {
  const { repository } = tree.project;
  const inputs = (coverage: Coverage) =>
    [...plan.tasks.values()].flatMap(({ patterns }) => coverage.select(patterns).paths);
  const locate = (path: string) => tree.disk.locate(tree.diskPath(path));
  const rewritten: string[] = [];
  for (const path of tree.listing.submodules.size > 0 ? inputs(tree.coverage) : []) {
    const isCheckedOut = tree.listing.submodules.has(path) && tree.disk.stat(`${tree.diskPath(path)}/.git`);
    if (isCheckedOut && (await wasSubmoduleRewritten({ ...repository, root: locate(path) }, start)))
      rewritten.push(path);
  }
  const activity = await gitActivitySince(repository, start.timeNs);
  if (!activity.moved && !activity.indexLock) return rewritten;

  const visited = activity.switched
    ? inputs(new Coverage(plan, new PathIndex(await pathsVisited(repository, start))))
    : [];
  const files = [...new Set([...inputs(tree.coverage), ...visited])].filter(
    (path) => !tree.listing.submodules.has(path),
  );
  return [...rewritten, ...files.filter((path) => wasWrittenByGit(locate(path), activity, start))].sort();
}

/** The commit at the start counts too, since a stash brings back the files that were deleted from it. */
async function pathsVisited(repository: Repository, { commit, reflogSize }: RunStart): Promise<Set<string>> {
  const visited = (await commitsVisitedSince(repository, reflogSize)).slice(0, MAX_COMMITS_VISITED);
  return pathsInCommits(repository, new Set(commit ? [commit, ...visited] : visited));
}

/**
 * Git never writes into a file: it deletes it and makes a new one. That tells it apart from a check that touches an
 * input.
 */
function wasWrittenByGit(file: string, { switched, moved, indexLock }: GitActivity, { timeNs }: RunStart): boolean {
  const stats = preciseStats(file);
  // A file that came and went leaves only the change time of its folder.
  if (!stats) return switched && changedSince(nearestFolder(file), timeNs);
  const { birthtimeNs, ctimeNs } = stats;
  // Some file systems keep no creation time, and Windows gives a new file that of the one it replaces.
  if (birthtimeNs <= 0n || process.platform === 'win32') return moved && ctimeNs >= timeNs;
  if (moved) return birthtimeNs >= timeNs;
  return indexLock !== undefined && birthtimeNs >= indexLock.fromNs && birthtimeNs <= indexLock.toNs;
}

function nearestFolder(file: string): string {
  const folder = dirname(file);
  return preciseStats(folder) ? folder : nearestFolder(folder);
}

async function wasSubmoduleRewritten(submodule: Repository, start: RunStart): Promise<boolean> {
  const activity = await gitActivitySince(submodule, start.timeNs);
  if (!activity.moved && !activity.indexLock) return false;
  const paths = [...(await listFiles(submodule)).entries.keys()];
  return paths.some((path) => wasWrittenByGit(`${submodule.root}/${path}`, activity, start));
}
