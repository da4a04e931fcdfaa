import { rmSync } from 'node:fs';
import { followLinks } from '../agent/repository-reader.js';
import { inProject } from '../core/layout.js';
import { refuse } from '../core/problems.js';
import { explainWriteFault, writeAtomically } from '../recorder/atomic-write.js';
import { scratchFor } from '../recorder/scratch.js';
import { Disk } from '../workspace/disk.js';
import type { Location } from '../workspace/project.js';

/** Where a repository path leads, and what is there. A link is followed, but not out of the repository. */
export function openForEditing(
  { repository, prefix }: Location,
  path: string,
): { file: string; bytes: Buffer | undefined } {
  const disk = new Disk(repository.root);
  const real = followLinks(disk, path);
  if (real.kind === 'file') return { file: disk.locate(real.path), bytes: disk.read(real.path) };
  if (real.kind === 'missing' && !disk.stat(path)) return { file: disk.locate(path), bytes: undefined };
  const message = 'This is no file inside the repository, so it was left as it is. Replace it with one.';
  return refuse('CHECKOUT', message, { path: inProject(prefix, path) });
}

/** Writes files that people also edit, by absolute path: each one whole, or not at all. */
export async function saveFiles(location: Location, files: ReadonlyMap<string, string | Uint8Array>): Promise<void> {
  if (files.size === 0) return;
  const scratch = await scratchFor(location, location.directory);
  try {
    writeAtomically(scratch, files);
  } catch (error) {
    const fault = explainWriteFault(error);
    if (fault === undefined) throw error;
    refuse('CHECKOUT', `A file could not be written. ${fault}`);
  } finally {
    if (scratch.inWorkTree) rmSync(scratch.directory, { force: true, recursive: true });
  }
}
