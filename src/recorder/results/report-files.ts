import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Glob, matches, reachesInto } from '../../core/patterns/patterns.js';
import { OUT_FOLDER } from '../../core/plan/layout.js';
import type { CommandTask, Task } from '../../core/plan/plan.js';
import { reportGlobs, takesName } from '../../core/plan/report-globs.js';
import { errnoOf, fail } from '../../core/text/errors.js';
import { quoted } from '../../core/text/format.js';
import { inRepository, isBelow, withSlashes } from '../../core/text/paths.js';
import { entriesOf, lstatIfPresent, stampOf } from '../../workspace/disk.js';
import type { Project } from '../../workspace/project.js';

/** Whether one task could take the other's report or image for its own. */
export function reportsCanOverlap(a: Task, b: Task): boolean {
  return globsCanOverlap(reportGlobs(a), reportGlobs(b));
}

export function globsCanOverlap(a: readonly Glob[], b: readonly Glob[]): boolean {
  // Letter case is ignored, as it is by many file systems.
  const lower = ({ base, rest, needle }: Glob) => ({
    base: base.toLowerCase(),
    rest: rest.map((part) => part.toLowerCase()),
    needle: needle.toLowerCase(),
  });
  const [ours, theirs] = [a.map(lower), b.map(lower)];
  const reaches = (glob: Glob, { base }: Glob) => base === '' || matches(glob, base) || reachesInto(glob, base);
  return ours.some((one) => theirs.some((other) => reaches(one, other) && reaches(other, one)));
}

/** Makes `.stillgreen/out/`, if the task names a path in it. */
export function prepareOutFolder({ directory, prefix }: Project, task: CommandTask): void {
  const out = inRepository(prefix, OUT_FOLDER);
  const isNamed =
    reportGlobs(task).some(({ base }) => base === out || isBelow(out, base)) ||
    [...task.argv, ...Object.values(task.env ?? {})].some((word) => withSlashes(word).includes(OUT_FOLDER));
  if (!isNamed) return;
  try {
    mkdirSync(join(directory, OUT_FOLDER), { recursive: true });
    const ignoreFile = join(directory, OUT_FOLDER, '.gitignore');
    if (!lstatIfPresent(ignoreFile)?.size) writeFileSync(ignoreFile, '*\n');
  } catch (error) {
    const message = `This folder for the reports of ${quoted(task.id)} could not be made (${errnoOf(error)}). Move away what is in its place, or check its permissions.`;
    fail('COMMAND', message, { path: OUT_FOLDER });
  }
}

/**
 * The files that a glob matches, each with its stamp, by repository path. They are looked for on disk, since git
 * usually ignores them. From a whole folder, only the names that match `inFolders` are taken.
 */
export function findReports(
  root: string,
  glob: Glob,
  inFolders = /\.xml$/i,
): Map<string, { stamp: string; size: number }> {
  const found = new Map<string, { stamp: string; size: number }>();
  const visit = (path: string, isFolder: boolean) => {
    if (isFolder) {
      if (path !== glob.base && !reachesInto(glob, path.normalize('NFC'))) return;
      for (const entry of entriesOf(join(root, path))) {
        if (entry.name !== '.git') visit(path === '' ? entry.name : `${path}/${entry.name}`, entry.isDirectory());
      }
      return;
    }
    if (!takesName(glob, path, inFolders) || !matches(glob, path.normalize('NFC'))) return;
    const stats = attempt(() => statSync(join(root, path), { bigint: true }));
    if (stats?.isFile()) found.set(path, { stamp: stampOf(stats), size: Number(stats.size) });
  };
  visit(glob.base, attempt(() => statSync(join(root, glob.base)))?.isDirectory() ?? false);
  return found;
}

/** A path that cannot be read is skipped, so its report counts as missing. */
function attempt<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
