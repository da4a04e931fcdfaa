import { withDependencies } from '../../core/plan/graph.js';
import type { Plan, Task } from '../../core/plan/plan.js';
import { inProject } from '../../core/text/paths.js';
import type { Checkout } from '../../workspace/checkout.js';
import type { Listing } from '../../workspace/git/listing.js';
import type { Reads } from './read-collector.js';
import { foldersAbove, patternFor, suggestPatterns } from './suggest-patterns.js';

/** What a check read, compared with the plan. Paths are relative to the project, and sorted. */
export interface ReadReport {
  /** How many of the files that it read are covered. */
  covered: number;
  uncovered: string[];
  /** The uncovered files that one of the task's own `!` patterns takes away, so that no added pattern can help. */
  subtracted: string[];
  suggest: string[];
  /** The number of ignored files that it read, by folder. */
  ignored: Map<string, number>;
}

/** `before` is the checkout at the start of the run, since a file that the check made is not an input. */
export function compareReads(plan: Plan, task: Task, reads: Reads, before: Checkout, after: Listing): ReadReport {
  const { coverage, index, listing } = before;
  const { prefix } = plan.layout;
  const { inputs, unlisted } = classify(reads, before, after);
  const covered = new Set(
    withDependencies(plan.tasks, [task.id]).flatMap(({ patterns }) => coverage.select(patterns).paths),
  );
  const uncovered = [...inputs].filter((path) => !covered.has(path));
  const coverable = new Set(index.subtract(uncovered, task.patterns));

  const fitsWildcard = (path: string) => coverage.isOrdinary(path) && !listing.submodules.has(path);
  const unread = [...listing.entries.keys()].filter(
    (path) => !inputs.has(path) && !covered.has(path) && coverage.isOrdinary(path),
  );
  const suggest = [
    ...suggestPatterns(prefix, [...coverable].filter(fitsWildcard).sort(), index.subtract(unread, task.patterns)),
    ...[...coverable].filter((path) => !fitsWildcard(path)).map((path) => patternFor(prefix, path)),
  ];
  const shown = (paths: string[]) => paths.map((path) => inProject(prefix, path)).sort();
  return {
    covered: inputs.size - uncovered.length,
    uncovered: shown(uncovered),
    subtracted: shown(uncovered.filter((path) => !coverable.has(path))),
    suggest: suggest.sort(),
    ignored: countByFolder(prefix, unlisted, after),
  };
}

/** Sorts reads into possible inputs, and files that exist although git does not list them: the ignored ones. */
function classify(reads: Reads, before: Checkout, after: Listing): { inputs: Set<string>; unlisted: string[] } {
  const { listing, coverage, disk } = before;
  const nested = new Set([...listing.nested, ...after.nested].map((folder) => folder.normalize('NFC')));
  const isFile = (diskPath: string) => disk.stat(diskPath)?.isDirectory() === false;
  const inputs = new Set<string>();
  const unlisted: string[] = [];
  for (const diskPath of reads.files) {
    const path = diskPath.normalize('NFC');
    if (coverage.isOutput(path)) continue;
    const entry = listing.entries.get(path);
    const folders = foldersAbove(path);
    const submodule = folders.find((folder) => listing.submodules.has(folder));
    if (entry) {
      const leftByEarlierRun = entry.untracked && reads.overwritten.has(diskPath);
      if (!entry.submodule && !leftByEarlierRun) inputs.add(path);
    } else if (after.entries.has(path) || !isFile(diskPath)) continue;
    else if (submodule !== undefined) inputs.add(submodule);
    else if (!folders.some((folder) => nested.has(folder))) unlisted.push(path);
    else if (!reads.overwritten.has(diskPath)) inputs.add(path);
  }
  return { inputs, unlisted };
}

/** Counts each file under its outermost folder that holds nothing git lists, such as node_modules, or else its own. */
function countByFolder(prefix: string, paths: readonly string[], { entries }: Listing): Map<string, number> {
  const listed = new Set<string>();
  for (const path of entries.keys()) for (const folder of foldersAbove(path)) listed.add(folder);
  const counts = new Map<string, number>();
  for (const path of paths) {
    const folders = foldersAbove(path);
    const folder = inProject(prefix, folders.find((one) => !listed.has(one)) ?? folders.at(-1) ?? '') || '.';
    counts.set(folder, (counts.get(folder) ?? 0) + 1);
  }
  return new Map([...counts].sort(([a], [b]) => (a < b ? -1 : 1)));
}
