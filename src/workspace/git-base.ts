import { type Base, type Changes, loadBase } from '../core/base.js';
import { quoted } from '../core/phrase.js';
import { Refusal, refuse } from '../core/problems.js';
import { changesSince } from './changes.js';
import type { Checkout } from './checkout.js';
import { askGit, git, type Repository } from './git.js';
import { readBlobs } from './git-objects.js';
import { gitPath, type Location } from './project.js';

export function resolveCommit(repository: Repository, name: string): Promise<string | undefined> {
  return askGit(repository, ['rev-parse', '--quiet', '--verify', '--end-of-options', `${name}^{commit}`]);
}

/** Undefined if git does not have all of the base, as in a shallow or partial clone. */
export async function baseFromGit(
  location: Location,
  commit: string,
  changes: () => Promise<Changes>,
): Promise<Base | undefined> {
  const { repository, prefix } = location;
  try {
    return await loadBase(prefix, await changes(), async (own) => {
      const path = gitPath(location, own);
      // The tree is asked first, because `cat-file` calls a blob "missing" also when it was merely not fetched.
      const row = await git(repository, ['--literal-pathspecs', 'ls-tree', '-z', commit, '--', path]);
      if (row.length === 0) return undefined;
      const [blob] = await readBlobs(repository, [row.toString().split(/[ \t]/)[2] ?? '']);
      return blob ?? refuse('CHECKOUT', `${path} was not fetched.`);
    });
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** Compares the files on disk with the merge base of `ref` and HEAD. */
export async function baseAtRef(checkout: Checkout, ref: string): Promise<Base> {
  const { repository } = checkout.project;
  if (!repository.inGit) refuse('USAGE', '--base needs a git repository. Leave the flag out.');
  const tip =
    (await resolveCommit(repository, ref)) ??
    refuse('USAGE', `--base names ${quoted(ref)}, which is no commit in this clone. Fetch it, or check the spelling.`);
  const commit = await askGit(repository, ['merge-base', tip, 'HEAD']);
  if (!commit) return { kind: 'not-compared', why: `this clone has no merge base of ${quoted(ref)} and HEAD` };
  const base = await baseFromGit(checkout.project, commit, () => changesSince(checkout, commit));
  return base ?? { kind: 'not-compared', why: 'this clone lacks some of its files' };
}
