import {
  type BigIntStats,
  closeSync,
  type Dirent,
  existsSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  type Stats,
} from 'node:fs';
import { errnoOf } from '../core/text/errors.js';

/** Far more than any log that a run writes, and more than any file that a command agrees to edit. */
export const MAX_READ_BYTES = 16 << 20;

export function isAbsent(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG'].includes(errnoOf(error) ?? '');
}

export function lstatIfPresent(file: string): Stats | undefined {
  try {
    return lstatSync(file, { throwIfNoEntry: false });
  } catch (error) {
    if (isAbsent(error)) return undefined;
    throw error;
  }
}

/** Undefined if the file is absent or cannot be reached. */
export function statsOf(file: string): Stats | undefined {
  try {
    return lstatSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Like `statsOf`, with times in nanoseconds. */
export function preciseStats(file: string): BigIntStats | undefined {
  try {
    return lstatSync(file, { bigint: true, throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Empty if the folder is absent or cannot be listed. */
export function entriesOf(folder: string): Dirent[] {
  // Many of the folders that are asked about never exist, and an exception costs far more than a look.
  if (!existsSync(folder)) return [];
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** Differs after any write to the file, or its replacement. */
export function stampOf({ dev, ino, size, mtimeNs, ctimeNs }: BigIntStats): string {
  return `${dev}:${ino}:${size}:${mtimeNs}:${ctimeNs}`;
}

/** A cheaper stamp, for looking at many files often. It may miss a write within the same tick of the clock. */
export type QuickStamp = Pick<Stats, 'dev' | 'ino' | 'size' | 'mtimeMs' | 'ctimeMs'>;

export function quickStampOf({ dev, ino, size, mtimeMs, ctimeMs }: Stats): QuickStamp {
  return { dev, ino, size, mtimeMs, ctimeMs };
}

export function sameStamp(a: QuickStamp | undefined, b: QuickStamp | undefined): boolean {
  return (
    a?.ctimeMs === b?.ctimeMs &&
    a?.mtimeMs === b?.mtimeMs &&
    a?.ino === b?.ino &&
    a?.dev === b?.dev &&
    a?.size === b?.size
  );
}

/** Whether a file was written or replaced at or after a time on the file system's clock. */
export function changedSince(file: string, sinceNs: bigint): boolean {
  return (preciseStats(file)?.ctimeNs ?? -1n) >= sinceNs;
}

/** From this many folders in one parent, listing the parent is cheaper than a look at each. */
const MANY_SIBLINGS = 16;

function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** Looks at paths below a root without following a symbolic link, not even as a parent directory. */
export class Disk {
  private readonly directories = new Map<string, boolean>([['', true]]);

  private readonly looksByParent = new Map<string, number>();

  constructor(readonly root: string) {}

  locate(path: string): string {
    return `${this.root}/${path}`;
  }

  isDirectory(path: string): boolean {
    let known = this.directories.get(path);
    if (known === undefined) {
      known = this.stat(path)?.isDirectory() ?? false;
      this.directories.set(path, known);
      if (known) this.noteSibling(parentOf(path));
    }
    return known;
  }

  isReachable(path: string): boolean {
    return this.isDirectory(parentOf(path));
  }

  private noteSibling(parent: string): void {
    const looks = (this.looksByParent.get(parent) ?? 0) + 1;
    this.looksByParent.set(parent, looks);
    for (const entry of looks === MANY_SIBLINGS ? entriesOf(this.locate(parent)) : []) {
      if (entry.isDirectory()) this.directories.set(parent === '' ? entry.name : `${parent}/${entry.name}`, true);
    }
  }

  stat(path: string): Stats | undefined {
    return this.isReachable(path) ? lstatIfPresent(this.locate(path)) : undefined;
  }

  /** Undefined unless the path is a regular file of 16 MiB at most. */
  read(path: string): Buffer | undefined {
    const stats = this.stat(path);
    return stats?.isFile() && stats.size <= MAX_READ_BYTES ? readFileSync(this.locate(path)) : undefined;
  }

  /** Every file and link below a directory. Directories that cannot be listed go to `onUnreadable`. */
  walk(directory: string, onUnreadable: (directory: string) => void): string[] {
    const files: string[] = [];
    const pending = this.isDirectory(directory) ? [directory] : [];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      try {
        for (const entry of readdirSync(this.locate(next), { withFileTypes: true })) {
          const path = next === '' ? entry.name : `${next}/${entry.name}`;
          if (entry.name !== '.git') (entry.isDirectory() ? pending : files).push(path);
        }
      } catch {
        onUnreadable(next);
      }
    }
    return files;
  }
}

/** At most the first `limit` bytes of a regular file. */
export function readHead(file: string, limit: number): Buffer {
  const descriptor = openSync(file, 'r');
  try {
    const buffer = Buffer.allocUnsafe(limit);
    let length = 0;
    for (let read = -1; read !== 0 && length < limit; length += read) {
      read = readSync(descriptor, buffer, length, limit - length, length);
    }
    return buffer.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}
