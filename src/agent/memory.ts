import { lstatSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import type * as z from 'zod/mini';
import { sha256 } from '../core/json/digest.js';
import { DAY_MS } from '../core/text/time.js';
import { writeAtomically } from '../store/atomic-write.js';
import type { Repository } from '../workspace/git/run.js';

const KEEP_UNUSED_MS = 7 * DAY_MS;

/**
 * One value that the brief and the hooks keep between calls, in a private folder below the system's temporary one.
 * Nothing here throws: a value that cannot be saved or read back is simply not remembered.
 * It is gzipped, which keeps it small and adds a checksum.
 */
export class Memory<T> {
  private readonly name: string;

  constructor(
    private readonly repository: Repository,
    key: readonly string[],
    private readonly schema: z.ZodMiniType<T>,
  ) {
    this.name = `${sha256(JSON.stringify(key))}.json.gz`;
  }

  load(): T | undefined {
    try {
      const file = join(this.folder(), this.name);
      const value = this.schema.parse(JSON.parse(gunzipSync(readFileSync(file)).toString()));
      ignoringErrors(() => utimesSync(file, new Date(), new Date()));
      return value;
    } catch {
      return undefined;
    }
  }

  /** Gives whether it was saved. */
  save(value: T): boolean {
    return ignoringErrors(() => {
      const folder = this.folder({ create: true });
      removeUnused(folder);
      const files = new Map([[join(folder, this.name), gzipSync(JSON.stringify(value))]]);
      writeAtomically({ directory: folder, prepare() {} }, files, 0o600);
    });
  }

  private folder({ create = false } = {}): string {
    const user = process.getuid?.();
    const folder = join(realpathSync.native(tmpdir()), `stillgreen-hook-${user ?? 'user'}`);
    const { inGit, root } = this.repository;
    if (inGit && folder.startsWith(root + sep)) throw new Error('The temporary folder is inside the work tree.');
    if (create) mkdirSync(folder, { recursive: true, mode: 0o700 });
    // Anyone can make a folder of this name first. Windows has no such modes, but a temporary folder for each user.
    const stats = lstatSync(folder);
    const isPrivate = user === undefined || (stats.uid === user && (stats.mode & 0o077) === 0);
    if (!stats.isDirectory() || !isPrivate) throw new Error('The folder is not private.');
    return folder;
  }
}

function removeUnused(folder: string): void {
  for (const name of readdirSync(folder)) {
    const file = join(folder, name);
    ignoringErrors(() => Date.now() - lstatSync(file).mtimeMs > KEEP_UNUSED_MS && rmSync(file));
  }
}

function ignoringErrors(work: () => unknown): boolean {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}
