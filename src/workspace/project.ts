import { realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { type Layout, layoutsOf } from '../core/plan/layout.js';
import { fail, StillgreenError } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { inRepository } from '../core/text/paths.js';
import { isAbsent, lstatIfPresent } from './disk.js';
import type { Repository } from './git/run.js';

/** A directory and the repository around it. */
export interface Location {
  /** Absolute, with no symbolic link in it, and in the letter case that it has on disk. */
  directory: string;
  repository: Repository;
  /** Its repository path. */
  prefix: string;
}

export interface Project extends Location {
  layout: Layout;
}

export function locate(directory: string, { trusted = false } = {}): Location {
  const real = realDirectory(directory);
  let root = real;
  while (!lstatIfPresent(join(root, '.git'))) {
    if (dirname(root) === root)
      return { directory: real, repository: { root: real, inGit: false, trusted }, prefix: '' };
    root = dirname(root);
  }
  const prefix = relative(root, real).split(sep).join('/').normalize('NFC');
  return { directory: real, repository: { root, inGit: true, trusted }, prefix };
}

/**
 * A project's file as git names it. Git on macOS composes names to NFC; elsewhere it takes them as they are on disk.
 */
export function gitPath({ repository, directory, prefix }: Location, path: string): string {
  const diskPath = process.platform === 'darwin' ? prefix : relative(repository.root, directory).split(sep).join('/');
  return inRepository(diskPath, path);
}

function realDirectory(directory: string): string {
  try {
    if (statSync(directory).isDirectory()) return realpathSync.native(directory);
  } catch (error) {
    if (!isAbsent(error)) throw error;
  }
  return fail('USAGE', `There is no directory ${quoted(directory)}. Name the directory that holds the project.`);
}

export function projectAt(location: Location): Project | undefined {
  const layout = layoutsOf(location.prefix).find(({ plan }) => lstatIfPresent(join(location.directory, plan)));
  return layout && { ...location, layout };
}

/** Walks up to the repository's root. An editor's `.vscode/tasks.json` is no plan. */
export function findProject(start: string): Project | undefined {
  for (let location = locate(start); ; location = locate(dirname(location.directory))) {
    const { directory, repository } = location;
    const project = basename(directory) === '.vscode' ? undefined : projectAt(location);
    if (project && basename(directory) === '.stillgreen') return projectAt(locate(dirname(directory))) ?? project;
    if (project) return project;
    if (dirname(directory) === directory || (repository.inGit && directory === repository.root)) return undefined;
  }
}

export class NoProjectError extends StillgreenError {}

export function requireProject(start: string): Project {
  const project = findProject(start);
  if (project) return project;
  const message = 'There is no .stillgreen/tasks.json or tasks.json here or further up. Name the project with -C DIR.';
  throw new NoProjectError([{ code: 'PLAN', message, fixes: [{ purpose: 'To write a plan', args: ['init'] }] }]);
}
