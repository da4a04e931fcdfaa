import type { Tree } from '../core/gate/facts.js';
import { PathIndex } from '../core/patterns/path-index.js';
import { type Glob, includingGlobs, reachesInto } from '../core/patterns/patterns.js';
import { Coverage } from '../core/plan/coverage.js';
import type { Plan } from '../core/plan/plan.js';
import { Disk } from './disk.js';
import { addEntry, diskPathOf, type Listing } from './git/listing.js';
import { requireGitSpelling } from './letter-case.js';
import type { Project } from './project.js';

export function inputGlobs(plan: Plan): Glob[] {
  const globs: Glob[] = [];
  for (const { patterns } of plan.tasks.values()) globs.push(...includingGlobs(patterns));
  return globs;
}

/** The candidate files at one moment, indexed for a plan. */
export class Checkout implements Tree {
  readonly disk: Disk;
  readonly index: PathIndex;
  readonly coverage: Coverage;

  constructor(
    readonly project: Project,
    plan: Plan,
    readonly listing: Listing,
    /** An earlier checkout with the same plan and listing, whose index is used again. */
    earlier?: Checkout,
  ) {
    this.disk = new Disk(project.repository.root);
    if (earlier) {
      [this.index, this.coverage] = [earlier.index, earlier.coverage];
      return;
    }
    requireGitSpelling(project, listing);
    // Git hides what is inside an untracked repository. Listing it lets a pattern that would cover it fail loudly.
    const globs = listing.nested.length > 0 ? inputGlobs(plan) : [];
    for (const directory of listing.nested) {
      if (!globs.some((glob) => reachesInto(glob, directory.normalize('NFC')))) continue;
      for (const path of this.disk.walk(directory, (unreadable) => listing.unreadable.push(unreadable))) {
        addEntry(listing, path, { untracked: true, obstacle: 'nested-repository' });
      }
    }
    this.index = new PathIndex(listing.entries.keys(), listing.submodules);
    this.coverage = new Coverage(plan, this.index);
  }

  diskPath(path: string): string {
    return diskPathOf(this.listing, path);
  }

  readonly has = (path: string): boolean => {
    const entry = this.listing.entries.get(path);
    if (!entry) return false;
    if (entry.skipped || entry.submodule) return true;
    const stats = this.disk.stat(this.diskPath(path));
    return Boolean(stats?.isFile() || stats?.isSymbolicLink());
  };

  /** Undefined unless the path is a regular file. */
  sizeOfFile(path: string): number | undefined {
    try {
      const stats = this.disk.stat(this.diskPath(path));
      return stats?.isFile() ? stats.size : undefined;
    } catch {
      return undefined;
    }
  }

  /** Tracked, but not on disk because the checkout is sparse. */
  isLeftOut(path: string): boolean {
    return Boolean(this.listing.entries.get(path)?.skipped) && !this.disk.stat(this.diskPath(path));
  }
}
