import { type QuickStamp, quickStampOf, sameStamp, statsOf } from '../disk.js';
import type { Scan } from './scan.js';
import { scanFiles } from './scan-pool.js';

/** A file can be written again without its times changing, for as long as the file system's clock takes to tick. */
const TOO_RECENT_MS = 2000;

export interface CachedScan {
  stamp: QuickStamp;
  scan: Scan;
}

/** Spares reading a file again while its inode, size and times are unchanged. The gate never uses one. */
export class ScanCache {
  /** The mode of each regular file at its last scan, by absolute path. */
  readonly modes = new Map<string, number>();

  constructor(
    /** By absolute path. */
    readonly entries = new Map<string, CachedScan>(),
    /** Smaller files are not remembered. */
    private readonly minBytes = 0,
  ) {}

  /** Like `scanFiles`. */
  async scan(root: string, paths: readonly string[], meanwhile?: () => void): Promise<(Scan | undefined)[]> {
    const settled = Date.now() - TOO_RECENT_MS;
    const unread: { at: number; path: string; stamp: QuickStamp | undefined }[] = [];
    const scans = paths.map((path, at) => {
      const file = `${root}/${path}`;
      const stats = statsOf(file);
      this.modes.set(file, stats?.isFile() ? stats.mode : 0);
      const isStable =
        stats?.isFile() && stats.size >= this.minBytes && stats.mtimeMs < settled && stats.ctimeMs < settled;
      const stamp = stats && isStable ? quickStampOf(stats) : undefined;
      const known = this.entries.get(file);
      if (known && stamp && sameStamp(known.stamp, stamp)) return known.scan;
      unread.push({ at, path, stamp });
      return undefined;
    });
    const fresh = await scanFiles(
      root,
      unread.map(({ path }) => path),
      meanwhile,
    );
    for (const [index, { at, path, stamp }] of unread.entries()) {
      const scan = fresh[index];
      scans[at] = scan;
      if (scan && stamp) this.entries.set(`${root}/${path}`, { stamp, scan });
      else this.entries.delete(`${root}/${path}`);
    }
    return scans;
  }
}
