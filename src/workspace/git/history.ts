import { readBlobs } from './objects.js';
import { askGit, git, type Repository, splitNul } from './run.js';

const MAX_COMMITS = 2000;
const AT_ONCE = 10;

/**
 * Each version that a file has had in the commits that lead to HEAD, newest first. It is followed across a move. A path
 * that ends with a slash stands for the JSON files in that folder.
 */
export async function* versionsOf(repository: Repository, path: string): AsyncGenerator<Buffer> {
  const isFolder = path.endsWith('/');
  const pathspec = isFolder ? `:(glob)${asGlob(path)}*.json` : `:(literal)${path}`;
  const log = (flags: string[]) => rawLog(repository, [...flags, '-n', String(MAX_COMMITS), 'HEAD', '--', pathspec]);
  // Git can follow a move, or show both sides of a merge, but not reliably both at once.
  const logs = [log(['--full-history', '--date-order', '-m', '--no-renames']), isFolder ? '' : log(['--follow'])];
  const rows = (await Promise.all(logs)).join('\n');
  const ids = blobIds(rows);
  while (ids.length > 0) {
    for (const blob of await readBlobs(repository, ids.splice(0, AT_ONCE))) if (blob) yield blob;
  }
}

/** The latest versions of every file with this name, in any folder, on any branch or in the reflog. */
export async function versionsOfName(repository: Repository, name: string): Promise<(Buffer | undefined)[]> {
  const pathspec = `:(glob)**/${asGlob(name)}`;
  const flags = ['--all', '--reflog', '--full-history', '-m', '--no-renames', '-n', '200'];
  return readBlobs(repository, blobIds(await rawLog(repository, [...flags, '--', pathspec])));
}

/** Every path that any of the commits has. */
export async function pathsInCommits(repository: Repository, commits: Iterable<string>): Promise<Set<string>> {
  const paths = new Set<string>();
  for (const commit of commits) {
    for (const path of splitNul(await git(repository, ['ls-tree', '-r', '-z', '--name-only', commit])))
      paths.add(path.normalize('NFC'));
  }
  return paths;
}

async function rawLog(repository: Repository, args: readonly string[]): Promise<string> {
  const flags = ['--format=', '--raw', '--root', '--no-abbrev', '--no-show-signature'];
  return (await askGit(repository, ['log', ...flags, ...args])) ?? '';
}

/** The new side of each row, each once. */
function blobIds(rows: string): string[] {
  return [...new Set(rows.match(/(?<=^:\d+ \d+ [0-9a-f]+ )(?!0+ )[0-9a-f]+/gm))];
}

function asGlob(path: string): string {
  return path.replace(/[\\*?[]/g, '\\$&');
}
