import { join } from 'node:path';
import { entriesOf } from '../workspace/disk.js';
import type { Project } from '../workspace/project.js';
import { scratchFolders } from './scratch.js';

/** Locks pass over names that start with a dot. */
export const KEPT_RUN_PREFIX = '.parked-';

/** Wherever a process had to put them. */
export function keptRunFiles(project: Project): string[] {
  return scratchFolders(project).flatMap((folder) =>
    entriesOf(folder).flatMap(({ name }) => (name.startsWith(KEPT_RUN_PREFIX) ? join(folder, name) : [])),
  );
}
