import { posix } from 'node:path';
import { fail } from '../core/text/errors.js';
import { inProject } from '../core/text/paths.js';
import { Disk } from '../workspace/disk.js';
import { followLinks } from '../workspace/links.js';
import type { Location } from '../workspace/project.js';
import { explainWriteError, writeAtomically } from './atomic-write.js';
import { discardScratch, scratchFor } from './scratch.js';

const MAX_EDITED_MIB = 8;

/** Where a repository path leads, and what is there. A link is followed, but not out of the repository. */
export function openForEditing(
  { repository, prefix }: Location,
  path: string,
): { file: string; bytes: Buffer | undefined } {
  const disk = new Disk(repository.root);
  const real = followLinks(disk, path);
  const place = { path: inProject(prefix, path) };
  if (real.kind === 'file') {
    if ((disk.stat(real.path)?.size ?? 0) > MAX_EDITED_MIB * 2 ** 20) {
      fail(
        'LIMIT',
        `The file is over ${MAX_EDITED_MIB} MiB, so it was not changed. Shorten it, then try again.`,
        place,
      );
    }
    return { file: disk.locate(real.path), bytes: disk.read(real.path) };
  }
  if (real.kind === 'missing' && !disk.stat(path)) return { file: disk.locate(path), bytes: undefined };
  const message = 'This is not a regular file inside the repository, so it was not changed. Replace it with one.';
  return fail('CHECKOUT', message, place);
}

/** Writes files that people also edit, by absolute path: each one whole, or not at all. */
export async function saveFiles(location: Location, files: ReadonlyMap<string, string | Uint8Array>): Promise<void> {
  if (files.size === 0) return;
  const scratch = await scratchFor(location, location.directory);
  try {
    writeAtomically(scratch, files);
  } catch (error) {
    const cause = explainWriteError(error);
    if (cause === undefined) throw error;
    fail('CHECKOUT', `A file could not be written. ${cause}`);
  } finally {
    if (scratch.inWorkTree) discardScratch(scratch.directory);
  }
}

function obstacleTo({ directory }: Location, folder: string): string | undefined {
  const disk = new Disk(directory);
  return [posix.dirname(folder), folder].find((part) => part !== '.' && disk.stat(part)?.isDirectory() === false);
}

/** One of our folders may not exist yet, but a link on the way to it would lead our writes out of the repository. */
export function isPlainFolder(location: Location, folder: string): boolean {
  return obstacleTo(location, folder) === undefined;
}

export function failUnlessPlainFolder(location: Location, folder: string): void {
  const path = obstacleTo(location, folder);
  if (path)
    fail('STATE', 'Stillgreen keeps files in this folder, but it is a file or a symbolic link. Move it away.', {
      path,
    });
}
