import { inRepository } from '../core/text/paths.js';
import type { Checkout } from './checkout.js';
import { gitConfig } from './git/config.js';
import type { Repository } from './git/run.js';

const honoursModes = new WeakMap<Repository, Promise<boolean>>();

/** Those of a project's paths that git would store with the mode 100755. */
export async function executableAmong(checkout: Checkout, paths: Iterable<string>): Promise<string[]> {
  const { repository, prefix } = checkout.project;
  const executable: string[] = [];
  for (const path of paths) {
    const inGit = inRepository(prefix, path);
    const entry = checkout.listing.entries.get(inGit);
    if (!entry) continue;
    const stats = checkout.disk.stat(checkout.diskPath(inGit));
    const [onDisk, inIndex] = [Boolean(stats?.isFile() && stats.mode & 0o100), entry.executable === true];
    if (onDisk === inIndex ? onDisk : (await goesByDisk(repository)) === onDisk) executable.push(path);
  }
  return executable;
}

/** Where `core.fileMode` is false, as on Windows, the disk's modes mean nothing and git keeps those of its index. */
function goesByDisk(repository: Repository): Promise<boolean> {
  const answer =
    honoursModes.get(repository) ??
    gitConfig(repository, 'core.fileMode', 'bool-or-str').then((set) => set !== 'false');
  honoursModes.set(repository, answer);
  return answer;
}
