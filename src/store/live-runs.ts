import type { Project } from '../workspace/project.js';
import { livingFiles, runPurpose } from './locks.js';
import { scratchFolders } from './scratch.js';

/** Those of the tasks that a live process is running. Unlike `Locks`, this writes and deletes nothing. */
export async function liveRuns(project: Project, ids: readonly string[]): Promise<Set<string>> {
  if (ids.length === 0) return new Set();
  const purposes = new Set(livingFiles(scratchFolders(project)).map(({ purpose }) => purpose));
  return new Set(ids.filter((id) => purposes.has(runPurpose(id))));
}
