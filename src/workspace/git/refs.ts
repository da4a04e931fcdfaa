import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { askGit, git, type Repository } from './run.js';

export function resolveCommit(repository: Repository, name: string): Promise<string | undefined> {
  return askGit(repository, ['rev-parse', '--quiet', '--verify', '--end-of-options', `${name}^{commit}`]);
}

/** Undefined outside git, and before the first commit. */
export async function headCommit(repository: Repository): Promise<string | undefined> {
  return repository.inGit ? resolveCommit(repository, 'HEAD') : undefined;
}

export function mergeBase(repository: Repository, a: string, b: string): Promise<string | undefined> {
  return askGit(repository, ['merge-base', a, b]);
}

const gitDirectories = new WeakMap<Repository, Promise<string>>();

export function gitDirectory(repository: Repository): Promise<string> {
  const directory =
    gitDirectories.get(repository) ??
    git(repository, ['rev-parse', '--absolute-git-dir']).then((output) => output.toString().replace(/\n$/, ''));
  gitDirectories.set(repository, directory);
  return directory;
}

const DEFAULT_BASES = [
  ...['upstream', 'origin'].flatMap((remote) =>
    ['HEAD', 'main', 'master'].map((name) => `refs/remotes/${remote}/${name}`),
  ),
  'refs/heads/main',
  'refs/heads/master',
];

/** The branch that pull requests most likely go to. Nothing is fetched. */
export async function defaultBase(repository: Repository): Promise<{ name: string; commit: string } | undefined> {
  if (!repository.inGit) return undefined;
  const rows = await askGit(repository, [
    'for-each-ref',
    '--format=%(refname) %(objectname) %(symref)',
    ...DEFAULT_BASES,
  ]);
  const refs = (rows ?? '').split('\n').map((row) => row.split(' '));
  const [ref, commit = '', target] =
    DEFAULT_BASES.flatMap((wanted) => refs.filter(([name]) => name === wanted))[0] ?? [];
  return ref === undefined ? undefined : { name: (target || ref).replace(/^refs\/\w+\//, ''), commit };
}

/** Where the checkout left `tip`. During a merge, the files on disk already have what is being merged. */
export async function branchPoint(repository: Repository, tip: string): Promise<string | undefined> {
  const merging = existsSync(join(await gitDirectory(repository), 'MERGE_HEAD')) ? ['MERGE_HEAD'] : [];
  return askGit(repository, ['merge-base', tip, 'HEAD', ...merging]);
}
