import { isAscii } from 'node:buffer';
import type { Glob } from '../../core/patterns/patterns.js';
import { Disk } from '../disk.js';
import { checked, git, type Repository, splitNul, splitRow, tryGit } from './run.js';

/** What git knows of a candidate file. */
export interface Entry {
  untracked?: true;
  /** Sparse, or marked skip-worktree. */
  skipped?: true;
  /** The blob in the index, for a file whose edits git does not look for (assume-unchanged or skip-worktree). */
  unwatchedBlob?: string;
  link?: true;
  executable?: true;
  /** The commit that the index has for a submodule. */
  submodule?: string;
  /** Its name on disk, where that is not in NFC. */
  diskPath?: string;
  /** Why it cannot be an input. */
  obstacle?: 'nested-repository' | 'twin';
}

export interface Listing {
  /** By repository path, in NFC. */
  entries: Map<string, Entry>;
  submodules: Set<string>;
  /** Untracked repositories, whose contents git hides. */
  nested: string[];
  unreadable: string[];
}

/** Git runs in the C locale, so these are never translated. */
const ABSENT = /^(?:No such file or directory|Not a directory|File ?name too long)/;

const TRACKED: Entry = {};
const UNTRACKED: Entry = { untracked: true };

/** The candidates: tracked files and untracked ones that are not ignored. `within` may narrow the search. */
export async function listFiles(repository: Repository, within?: readonly Glob[]): Promise<Listing> {
  const listing: Listing = { entries: new Map(), submodules: new Set(), nested: [], unreadable: [] };
  if (!repository.inGit) {
    const files = new Disk(repository.root).walk('', (directory) => listing.unreadable.push(directory));
    for (const path of files) addEntry(listing, path, TRACKED);
    return listing;
  }
  const args = ['--literal-pathspecs', 'ls-files', '-z', '-c', '-o', '-s', '-v', '--exclude-standard'];
  const { stdout, stderr } = checked(await tryGit(repository, [...args, '--', ...pathspecs(within)]));
  const normalised = isAscii(stdout);
  const add = (path: string, entry: Entry) =>
    normalised ? listing.entries.set(path, entry) : addEntry(listing, path, entry);
  for (const row of splitNul(stdout)) {
    // Nearly every row is a plain tracked file.
    if (row.startsWith('H 100644')) {
      add(row.slice(row.indexOf('\t') + 1), TRACKED);
      continue;
    }
    const [path, entry] = parseRow(row);
    if (path.endsWith('/')) listing.nested.push(path.slice(0, -1));
    else add(path, entry);
    if (entry.submodule) listing.submodules.add(path.normalize('NFC'));
  }
  // Git only warns about these, and exits with 0. It also warns about a pathspec's folder that does not exist.
  for (const [, directory = '', reason = ''] of stderr.matchAll(/could not open directory '(.*)\/': (.*)/g)) {
    if (!ABSENT.test(reason)) listing.unreadable.push(directory.normalize('NFC'));
  }
  return listing;
}

function parseRow(row: string): [string, Entry] {
  if (row[0] === '?') return [row.slice(2), UNTRACKED];
  const [columns, path] = splitRow(row);
  const [tag, mode, id] = columns.split(' ');
  const entry: Entry = {};
  // A lower-case tag means assume-unchanged.
  if (tag === 'S' || tag === 's') entry.skipped = true;
  if ((entry.skipped || tag === 'h') && mode?.startsWith('100')) entry.unwatchedBlob = id;
  if (mode === '100755') entry.executable = true;
  if (mode === '120000') entry.link = true;
  if (mode === '160000') entry.submodule = id;
  return [path, entry];
}

/** A path's name on disk. */
export function diskPathOf({ entries }: Listing, path: string): string {
  return entries.get(path)?.diskPath ?? path;
}

export function addEntry({ entries }: Listing, diskPath: string, entry: Entry): void {
  const path = diskPath.normalize('NFC');
  const earlier = entries.get(path);
  if (earlier && (earlier.diskPath ?? path) !== diskPath) entries.set(path, { ...earlier, obstacle: 'twin' });
  else entries.set(path, path === diskPath ? entry : { ...entry, diskPath });
}

/** Git compares bytes, so a pathspec ends before the first segment that the disk may spell another way. */
export function pathspecs(globs: readonly Glob[] = []): string[] {
  const bases = new Set(globs.map(({ base }) => base.replace(/(?:^|\/)[^/]*[^ -~].*$/s, '')));
  return bases.has('') || bases.size > 50 ? [] : [...bases];
}

/** Tracked files with this name in any folder, and untracked ones that git does not ignore. */
export async function findFilesNamed(repository: Repository, name: string): Promise<string[]> {
  return splitNul(
    await git(repository, ['ls-files', '-z', '-c', '-o', '--exclude-standard', '--', `:(glob)**/${name}`]),
  );
}

/** The files below a folder that git's index has. */
export async function trackedBelow(repository: Repository, folder: string): Promise<string[]> {
  return splitNul(await git(repository, ['--literal-pathspecs', 'ls-files', '-z', '-c', '--', folder]));
}
