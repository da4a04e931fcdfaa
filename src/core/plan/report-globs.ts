import { coversAllBelow, type Glob, includingGlobs, matches } from '../patterns/patterns.js';
import type { Task } from './plan.js';

export const IMAGE_NAME = /\.(?:png|jpe?g)$/i;

/** Every place from which the task reads a JUnit report, a metric's file or an image. */
export function reportGlobs(task: Task): Glob[] {
  if (task.kind === 'manual') return [];
  return includingGlobs([...task.junitPatterns, ...task.metricFiles.values(), ...task.imagePatterns]);
}

/** From a whole folder, a glob takes only the names that match `inFolders`, since other files often lie there too. */
export function takesName(glob: Glob, path: string, inFolders: RegExp): boolean {
  return path === glob.base || !coversAllBelow(glob.rest) || inFolders.test(path);
}

/** Whether the task's `tests`, `metrics` or `images` names a file, by its repository path. */
export function namesAsOutput(task: Task, path: string): boolean {
  if (task.kind === 'manual') return false;
  return (
    includingGlobs([...task.junitPatterns, ...task.metricFiles.values()]).some((glob) => matches(glob, path)) ||
    includingGlobs(task.imagePatterns).some((glob) => matches(glob, path) && takesName(glob, path, IMAGE_NAME))
  );
}
