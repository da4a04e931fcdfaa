import { accessSync, constants, existsSync, mkdirSync, readdirSync, rmdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { sha256 } from '../core/json/digest.js';
import { decode } from '../core/text/encoding.js';
import { lstatIfPresent, preciseStats, readHead } from '../workspace/disk.js';
import { findFilesNamed } from '../workspace/git/listing.js';
import type { Repository } from '../workspace/git/run.js';
import type { Location, Project } from '../workspace/project.js';
import { discardFile } from './held-files.js';

const IN_GIT = 'stillgreen-';
const IN_WORK_TREE = '.stillgreen-tmp';

/** A folder for locks and temporary files that never shows in `git status`. */
export interface Scratch {
  directory: string;
  inWorkTree: boolean;
  /** Creates the folder. Call before each use, since a check may have deleted it. */
  prepare(): void;
}

/** Inside git's own directory if we may write there, which some agents' sandboxes forbid; else below `fallback`. */
export async function scratchFor(location: Location, fallback: string): Promise<Scratch> {
  const directory = folderInGit(location);
  if (directory === undefined || ![dirname(directory), directory].filter(existsSync).every(isWritable)) {
    return selfIgnoringScratch(fallback);
  }
  return { directory, inWorkTree: false, prepare: () => void mkdirSync(directory, { recursive: true }) };
}

/** Every folder where a process may have put a project's locks and kept runs. They need not exist. */
export function scratchFolders(project: Project): string[] {
  return withoutLinks([folderInGit(project), join(project.directory, project.layout.evidence, IN_WORK_TREE)]);
}

/** Like `scratchFolders`, for all the projects of the repository. It starts git. */
export async function scratchFoldersOfRepository(project: Project): Promise<string[]> {
  const { repository } = project;
  const parent = gitFolder(repository);
  if (parent === undefined) return scratchFolders(project);
  const inGit = readdirSync(parent).flatMap((name) => (name.startsWith(IN_GIT) ? join(parent, name) : []));
  const plans = await findFilesNamed(repository, 'tasks.json');
  const inWorkTree = plans.map((plan) => join(repository.root, dirname(plan), 'evidence', IN_WORK_TREE));
  return [...new Set([...scratchFolders(project), ...withoutLinks([...inGit, ...inWorkTree])])];
}

/** A commit can put a link where such a folder would be. */
function withoutLinks(folders: readonly (string | undefined)[]): string[] {
  return folders.filter((folder) => folder !== undefined).filter((folder) => !preciseStats(folder)?.isSymbolicLink());
}

function folderInGit({ repository, prefix }: Location): string | undefined {
  const parent = gitFolder(repository);
  return parent && join(parent, IN_GIT + sha256(prefix).slice(0, 8));
}

/** Found without starting git. In a linked worktree or a submodule, `.git` is a file that names the folder. */
function gitFolder({ root, inGit }: Repository): string | undefined {
  const dotGit = join(root, '.git');
  if (!inGit || !existsSync(dotGit)) return undefined;
  const named = statSync(dotGit).isFile() ? /^gitdir: (.+)/.exec(decode(readHead(dotGit, 8192)))?.[1] : dotGit;
  return named && existsSync(resolve(root, named)) ? resolve(root, named) : undefined;
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** Deletes a scratch folder and the files in it, if it can. */
export function discardScratch(directory: string): void {
  try {
    // In reverse order `.gitignore` goes last, so git never sees the others.
    for (const name of readdirSync(directory).sort().reverse()) discardFile(join(directory, name));
    rmdirSync(directory);
  } catch {
    // It is already gone, or another process is using it.
  }
}

export function selfIgnoringScratch(parent: string, name = IN_WORK_TREE): Scratch {
  const directory = join(parent, name);
  const ignoreFile = join(directory, '.gitignore');
  return {
    directory,
    inWorkTree: true,
    prepare() {
      if (lstatIfPresent(ignoreFile)?.size) return;
      mkdirSync(directory, { recursive: true });
      try {
        writeFileSync(ignoreFile, '*\n');
      } catch (error) {
        discardFile(ignoreFile);
        throw error;
      }
    },
  };
}
