import { chmodSync, closeSync, fsyncSync, mkdirSync, openSync, statSync, writeFileSync, writevSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errnoOf } from '../core/text/errors.js';
import { lstatIfPresent } from '../workspace/disk.js';
import { discardFile, moveFile, PATIENCE_MS } from './held-files.js';
import { ownedName } from './owner.js';
import { discardScratch, type Scratch, selfIgnoringScratch } from './scratch.js';

/** Replaces files in the given order. All are written in full before any is moved, so a full disk changes none. */
export function writeAtomically(
  scratch: Pick<Scratch, 'directory' | 'prepare'>,
  files: ReadonlyMap<string, Content>,
  modeIfNew?: number,
): void {
  const temporaries = new Set<string>();
  const extraFolders = new Set<string>();
  const stage = (target: string, data: Content, beside: boolean) => {
    // It is deleted afterwards, so it must not be the folder where another process keeps its locks and runs.
    const place = beside ? selfIgnoringScratch(dirname(target), '.stillgreen-new') : scratch;
    const temporary = join(place.directory, ownedName('write'));
    temporaries.add(temporary);
    if (place.directory !== scratch.directory) extraFolders.add(place.directory);
    place.prepare();
    writeNewFile(temporary, data, modeIfNew);
    const earlier = lstatIfPresent(target);
    if (earlier?.isFile()) chmodSync(temporary, earlier.mode & 0o777);
    return temporary;
  };
  try {
    scratch.prepare();
    const staged = [...files].map(([target, data]) => {
      mkdirSync(dirname(target), { recursive: true });
      const elsewhere = statSync(dirname(target)).dev !== statSync(scratch.directory).dev;
      return { target, data, temporary: stage(target, data, elsewhere) };
    });
    const deadline = Date.now() + PATIENCE_MS;
    for (const { target, data, temporary } of staged) {
      try {
        moveFile(temporary, target, deadline);
        temporaries.delete(temporary);
      } catch (error) {
        // Two mounts of one device look alike, but no rename crosses them.
        if (errnoOf(error) !== 'EXDEV') throw error;
        moveFile(stage(target, data, true), target, deadline);
      }
    }
  } finally {
    for (const temporary of temporaries) discardFile(temporary);
    for (const folder of extraFolders) discardScratch(folder);
  }
}

const DENIED =
  process.platform === 'win32'
    ? 'Permission is denied, or another program has the file open. Close that program or make the file writable'
    : 'Permission is denied. Make the folder writable';
/** A list is written piece by piece, which spares copying a large state. */
export type Content = string | Uint8Array | readonly Uint8Array[];

function writeNewFile(file: string, content: Content, mode?: number): void {
  const descriptor = openSync(file, 'wx', mode);
  try {
    if (typeof content === 'string' || content instanceof Uint8Array) writeFileSync(descriptor, content);
    else {
      const written = writevSync(descriptor, content);
      // A short write hides its cause, such as a full disk. Writing the rest brings it out.
      if (written < byteLengthOf(content)) writeFileSync(descriptor, Buffer.concat(content).subarray(written));
    }
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function byteLengthOf(pieces: readonly Uint8Array[]): number {
  return pieces.reduce((sum, { length }) => sum + length, 0);
}

const WRITE_ERRORS: Record<string, string> = {
  ENOSPC: 'The disk is full. Free some space',
  EDQUOT: 'The disk quota is used up. Free some space',
  EFBIG: 'The file is larger than this system allows. Raise the limit',
  EROFS: 'The file system is read-only. Use a writable checkout',
  EBUSY: 'Another program has the file open. Close that program',
  EACCES: DENIED,
  EPERM: DENIED,
};

/** The cause of a failed write and the next step, or nothing if the error is not from the file system. */
export function explainWriteError(error: unknown): string | undefined {
  if (!(error instanceof Error && 'syscall' in error)) return undefined;
  return `${WRITE_ERRORS[errnoOf(error) ?? ''] ?? 'Check the folder'}, then try again (${error.message}).`;
}
