import type { Stats } from 'node:fs';
import { inRepository } from '../core/text/paths.js';
import type { Checkout } from './checkout.js';
import { gitConfig } from './git/config.js';
import type { Repository } from './git/run.js';
import type { ScanCache } from './hash/scan-cache.js';

const honoursModes = new WeakMap<Repository, Promise<boolean>>();

/** Those of a project's paths that git would store with the mode 100755. `cache` must have just scanned them. */
export async function executableAmong(
  checkout: Checkout,
  paths: Iterable<string>,
  cache?: ScanCache,
): Promise<string[]> {
  const { repository, prefix } = checkout.project;
  const executable: string[] = [];
  for (const path of paths) {
    const inGit = inRepository(prefix, path);
    const entry = checkout.listing.entries.get(inGit);
    if (!entry) continue;
    const diskPath = checkout.diskPath(inGit);
    const mode = cache?.modes.get(checkout.disk.locate(diskPath)) ?? modeOfFile(checkout.disk.stat(diskPath));
    const [onDisk, inIndex] = [(mode & 0o100) !== 0, entry.executable === true];
    if (onDisk === inIndex ? onDisk : (await goesByDisk(repository)) === onDisk) executable.push(path);
  }
  return executable;
}

const modeOfFile = (stats: Stats | undefined) => (stats?.isFile() ? stats.mode : 0);

/** Where `core.fileMode` is false, as on Windows, the disk's modes mean nothing and git keeps those of its index. */
function goesByDisk(repository: Repository): Promise<boolean> {
  const answer =
    honoursModes.get(repository) ??
    gitConfig(repository, 'core.fileMode', 'bool-or-str').then((set) => set !== 'false');
  honoursModes.set(repository, answer);
  return answer;
}
