import { existsSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { unlessItFails } from '../core/text/errors.js';
import { isBelow, withSlashes } from '../core/text/paths.js';
import { entriesOf, lstatIfPresent } from './disk.js';
import { loadPlan } from './documents.js';
import { findFilesNamed } from './git/listing.js';
import { locate, type Project, projectAt } from './project.js';

/** Outside git nothing says which folders are not worth a look, and the directory may be someone's home. */
const DEPTH_OUTSIDE_GIT = 2;
const MAX_FOLDERS_OUTSIDE_GIT = 500;

/** The projects below a directory, as at the root of a monorepo. `path` leads from the directory to each. */
export async function projectsBelow(directory: string): Promise<{ path: string; project: Project }[]> {
  const location = locate(directory);
  const { repository, prefix } = location;
  const folders = repository.inGit
    ? (await findFilesNamed(repository, 'tasks.json'))
        .filter((path) => isBelow(prefix, path.normalize('NFC')))
        .map((path) => join(repository.root, path.replace(/(?:(?<=^|\/)\.stillgreen\/)?tasks\.json$/, '')))
    : nearbyFolders(location.directory);
  return [...new Set(folders)].sort().flatMap((folder) => {
    const project =
      basename(folder) !== '.vscode' && lstatIfPresent(folder)?.isDirectory() && projectAt(locate(folder));
    if (!project || !isOurs(project) || project.directory === location.directory) return [];
    return { path: withSlashes(relative(location.directory, project.directory)), project };
  });
}

/** Other tools have a `tasks.json` too. */
function isOurs(project: Project): boolean {
  const { directory, layout } = project;
  return Boolean(
    layout.home !== '' || lstatIfPresent(join(directory, layout.state)) || unlessItFails(() => loadPlan(project)),
  );
}

function nearbyFolders(directory: string): string[] {
  const found: string[] = [];
  let level = [directory];
  for (let depth = 0; depth < DEPTH_OUTSIDE_GIT; depth++) {
    level = level.flatMap(subfolders).slice(0, MAX_FOLDERS_OUTSIDE_GIT);
    found.push(...level);
  }
  return found;
}

function subfolders(directory: string): string[] {
  return entriesOf(directory)
    .filter((entry) => entry.isDirectory() && !/^\.|^node_modules$/.test(entry.name))
    .map(({ name }) => join(directory, name))
    .filter((folder) => existsSync(`${folder}/.`));
}
