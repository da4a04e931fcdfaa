import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Glob, matches, reachesInto } from '../core/patterns/patterns.js';
import type { Plan } from '../core/plan/plan.js';
import { Checkout, inputGlobs } from './checkout.js';
import { preciseStats, stampOf } from './disk.js';
import { listFiles } from './git/listing.js';
import { gitDirectory } from './git/refs.js';
import type { Project } from './project.js';

/**
 * Lists a checkout many times over, as recording does, mostly without starting git. Git's last answer is used
 * again while its index is unchanged and the folders in question hold no file that the answer lacks.
 */
export class ReusableListing {
  private last: { indexStamp: string | undefined; plan: Plan; checkout: Checkout } | undefined;

  constructor(private readonly project: Project) {}

  /** Always asks git. */
  async whole(plan: Plan): Promise<Checkout> {
    const indexStamp = await this.indexStamp();
    const checkout = new Checkout(this.project, plan, await listFiles(this.project.repository));
    this.last = { indexStamp, plan, checkout };
    return checkout;
  }

  /** A checkout that is right about the inputs of `part`, which is some of the tasks of `plan`. */
  async covering(plan: Plan, part: Plan): Promise<Checkout> {
    const { project, last } = this;
    const globs = inputGlobs(part);
    if (last && last.indexStamp === (await this.indexStamp()) && hasEveryFile(last.checkout, globs)) {
      const checkout = new Checkout(
        project,
        plan,
        last.checkout.listing,
        last.plan === plan ? last.checkout : undefined,
      );
      this.last = { ...last, plan, checkout };
      return checkout;
    }
    return new Checkout(project, part, await listFiles(project.repository, globs));
  }

  /** The next listing comes from git. */
  forget(): void {
    this.last = undefined;
  }

  private async indexStamp(): Promise<string | undefined> {
    const { repository } = this.project;
    const stats = repository.inGit ? preciseStats(join(await gitDirectory(repository), 'index')) : undefined;
    return stats && stampOf(stats);
  }
}

/** False at the first file or folder that the listing lacks, since only git knows whether it is ignored. */
function hasEveryFile({ listing, index, coverage, disk }: Checkout, globs: readonly Glob[]): boolean {
  if (listing.nested.length > 0 || listing.unreadable.length > 0) return false;
  const isKnown = (glob: Glob, folder: string): boolean =>
    readdirSync(disk.locate(folder), { withFileTypes: true }).every((entry) => {
      const path = folder === '' ? entry.name : `${folder}/${entry.name}`;
      if (!entry.isDirectory())
        return listing.entries.has(path) || !matches(glob, path.normalize('NFC')) || coverage.isOutput(path);
      if (path === '.git' || listing.submodules.has(path) || !reachesInto(glob, path.normalize('NFC'))) return true;
      return index.within(path).some((known) => known !== path) && isKnown(glob, path);
    });
  try {
    const distinct = new Map(globs.map((glob) => [[glob.base, ...glob.rest].join('/'), glob]));
    return [...distinct.values()].every(
      (glob) => (glob.rest.length === 0 && listing.entries.has(glob.base)) || isKnown(glob, glob.base),
    );
  } catch {
    return false;
  }
}
