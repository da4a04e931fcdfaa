import { posix } from 'node:path';
import {
  atCommit,
  type Base,
  BaseUnavailable,
  type Changes,
  ifUnavailable,
  loadBase,
  NO_BASE,
  notCompared,
} from '../../core/gate/base.js';
import { fail, StillgreenError } from '../../core/text/errors.js';
import { quoted } from '../../core/text/format.js';
import type { Checkout } from '../checkout.js';
import { gitPath, type Location } from '../project.js';
import { changesSince } from './changes.js';
import { objectsAt, readBlobs } from './objects.js';
import { branchPoint, defaultBase, resolveCommit } from './refs.js';
import { askGit, type Repository } from './run.js';

/** A shallow clone lacks old commits. */
export async function isShallow(repository: Repository): Promise<boolean> {
  return (await askGit(repository, ['rev-parse', '--is-shallow-repository'])) === 'true';
}

/** A partial clone, made with `--filter`, lacks the files of commits that it has not checked out. */
export async function isPartial(repository: Repository): Promise<boolean> {
  const keys = '^(remote\\..*\\.promisor|extensions\\.partialclone)$';
  return (await askGit(repository, ['config', '--get-regexp', keys])) !== undefined;
}

/** Never fetches. `whyMissing` explains an object that the clone does not have. */
export async function baseFromGit(
  location: Location,
  commit: string,
  listChanges: () => Promise<Changes>,
  whyMissing: () => Promise<BaseUnavailable>,
): Promise<Base> {
  const { repository, prefix } = location;
  const missing = async (error: unknown): Promise<never> => {
    throw error instanceof StillgreenError ? await whyMissing() : error;
  };
  const changes = await listChanges().catch(missing).catch(ifUnavailable);
  const readAll = (paths: readonly string[]) =>
    readFiles(
      repository,
      commit,
      paths.map((path) => gitPath(location, path)),
    ).catch(missing);
  return atCommit(await loadBase(prefix, changes, async (path) => (await readAll([path]))[0], readAll), commit);
}

/** The files must be in one folder. */
async function readFiles(
  repository: Repository,
  commit: string,
  paths: readonly string[],
): Promise<(Buffer | undefined)[]> {
  const [first] = paths;
  if (first === undefined) return [];
  // The tree is asked first, because `cat-file` also calls a blob "missing" when it was only not fetched.
  const ids = await objectsAt(repository, commit, paths.length > 1 ? `${posix.dirname(first)}/` : first);
  const present = paths.filter((path) => ids.has(path));
  const blobs = await readBlobs(
    repository,
    present.map((path) => ids.get(path) ?? ''),
  );
  const byPath = new Map(present.map((path, at) => [path, blobs[at] ?? fail('CHECKOUT', `${path} was not fetched.`)]));
  return paths.map((path) => byPath.get(path));
}

async function commitOfBaseFlag(repository: Repository, ref: string): Promise<string> {
  if (!repository.inGit) fail('USAGE', '--base needs a git repository. Leave the flag out.');
  return (
    (await resolveCommit(repository, ref)) ??
    fail('USAGE', `--base names ${quoted(ref)}, which is not a commit in this clone. Fetch it, or check the spelling.`)
  );
}

/** The base branch that `ref` names, or else the default base, and where the checkout left it if git can tell. */
export async function findBranchPoint(
  repository: Repository,
  ref: string | undefined,
): Promise<{ name: string; tip: string; commit: string | undefined } | undefined> {
  const tip =
    ref === undefined ? await defaultBase(repository) : { name: ref, commit: await commitOfBaseFlag(repository, ref) };
  return tip && { name: tip.name, tip: tip.commit, commit: await branchPoint(repository, tip.commit) };
}

/** Compares the files on disk with the merge base of HEAD and `ref`, or else the default base if there is one. */
export async function localBase(checkout: Checkout, ref: string | undefined): Promise<Base> {
  const { repository } = checkout.project;
  const point = await findBranchPoint(repository, ref);
  if (!point) return NO_BASE;
  const { commit } = point;
  if (!commit) return notCompared(await whyNoMergeBase(repository, point.name));
  const base = await baseFromGit(
    checkout.project,
    commit,
    () => changesSince(checkout, commit),
    () => whyFilesAreMissing(repository, commit),
  );
  // The files on disk are the branch's own, so nothing has come in from the base.
  return base.kind === 'compared' ? { ...base, incoming: new Set(), ref } : base;
}

async function whyNoMergeBase(repository: Repository, ref: string): Promise<BaseUnavailable> {
  return (await isShallow(repository))
    ? new BaseUnavailable(
        `this shallow clone has no merge base of ${quoted(ref)} and HEAD`,
        'Run "git fetch --unshallow", or set "fetch-depth: 0" in actions/checkout.',
      )
    : new BaseUnavailable(
        `${quoted(ref)} and HEAD have no commit in common`,
        'Give --base the branch that this one started from.',
      );
}

async function whyFilesAreMissing(repository: Repository, commit: string): Promise<BaseUnavailable> {
  // A diff makes git download exactly the files that differ, and the clone has the others already.
  return (await isPartial(repository))
    ? new BaseUnavailable(
        'this partial clone has not downloaded its files',
        `Run "git diff --shortstat ${commit}" to download them, or clone without --filter.`,
      )
    : new BaseUnavailable('git cannot read some of its files', 'Run "git fsck" to find the damage, or clone again.');
}
