import { join } from 'node:path';
import { fail } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { inRepository } from '../core/text/paths.js';
import { lstatIfPresent } from './disk.js';
import type { Listing } from './git/listing.js';
import type { Repository } from './git/run.js';
import type { Project } from './project.js';

/** Whether the repository's disk takes `a` and `A` for one name, as is usual on Windows and macOS. */
export function ignoresCase({ root, inGit }: Repository): boolean {
  return inGit && lstatIfPresent(join(root, '.GIT')) !== undefined;
}

/**
 * Fails if the project's folder is `Api` on disk but `api` in git. No pattern would match a tracked file,
 * and `git add` in that folder would miss the state, so recording again could never help.
 */
export function requireGitSpelling({ repository, prefix, layout }: Project, { entries }: Listing): void {
  if (prefix === '' || !ignoresCase(repository)) return;
  const plan = entries.get(inRepository(prefix, layout.plan));
  if (plan && !plan.untracked) return;
  const folder = `${prefix}/`;
  for (const [path, { untracked }] of entries) {
    const start = path.slice(0, folder.length);
    if (untracked || start === folder || start.toLowerCase() !== folder.toLowerCase()) continue;
    const inGit = quoted(start.slice(0, -1));
    fail(
      'CHECKOUT',
      `The project's folder is ${quoted(prefix)} on disk, but git tracks it as ${inGit}. Rename it on disk to ${inGit}.`,
    );
  }
}
