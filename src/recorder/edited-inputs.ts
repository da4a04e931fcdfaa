import type { Digest } from '../core/json/digest.js';
import type { Checkout } from '../workspace/checkout.js';
import { type QuickStamp, quickStampOf, sameStamp, statsOf } from '../workspace/disk.js';
import { listFiles } from '../workspace/git/listing.js';
import { workTreeStatus } from '../workspace/git/work-tree.js';
import { digestFiles } from '../workspace/hash/digests.js';
import { scanFile } from '../workspace/hash/scan-pool.js';
import { digestWithEndings } from '../workspace/hash/with-endings.js';

/** A file can be written again without its times changing, until the file system's clock has ticked. */
const TICK_MS = { fine: 50, coarse: 2000 };

/** A file on disk that decides an input: the input itself, or one of a submodule's files. */
export interface WatchedFile {
  /** A repository path. */
  input: string;
  file: string;
  /** As last seen. Undefined if it was missing. */
  stamp?: QuickStamp;
  /** It must be read again, even if its stamp is the same. */
  isInDoubt?: boolean;
}

/** Tells which inputs hold other bytes than they should. It reads only the files that have been written or replaced. */
export class EditedInputs {
  private readonly edited = new Set<string>();

  constructor(
    private readonly tree: Checkout,
    /** By repository path. */
    private readonly expected: ReadonlyMap<string, Digest>,
  ) {}

  /** The files to watch. `hashNow` is called once they are stamped, and spares reading those that it finds whole. */
  async files(hashNow: () => Promise<ReadonlyMap<string, Digest>>): Promise<WatchedFile[]> {
    const files: WatchedFile[] = [];
    for (const input of this.expected.keys()) {
      const file = this.locate(input);
      if (!this.isSubmodule(input)) files.push({ input, file });
      else {
        const { entries } = await listFiles({ ...this.tree.project.repository, root: file });
        for (const [path, { diskPath = path }] of entries) files.push({ input, file: `${file}/${diskPath}` });
      }
    }
    files.forEach(restamp);
    const hashes = await hashNow();
    for (const file of files) {
      const isWhole = hashes.get(file.input) === this.expected.get(file.input);
      if (!isWhole || this.tree.listing.submodules.has(file.input)) file.isInDoubt = true;
    }
    return files;
  }

  /** Those of `files` whose input is edited now. */
  async among(files: readonly WatchedFile[]): Promise<WatchedFile[]> {
    const written = files.filter(restamp);
    try {
      await this.examine(new Set(written.map(({ input }) => input)));
    } catch {
      // A file went away while it was read, so these are read again next time.
      for (const file of written) file.isInDoubt = true;
    }
    return this.edited.size === 0 ? [] : files.filter(({ input }) => this.edited.has(input));
  }

  /** A file that is missing or empty is not edited, since that is how a check rebuilds one. */
  private async examine(inputs: ReadonlySet<string>): Promise<void> {
    if (inputs.size === 0) return;
    const { project, listing } = this.tree;
    const { hashes } = await digestFiles(project.repository, listing, inputs);
    for (const input of inputs) {
      const [hash, expected, file] = [hashes.get(input), this.expected.get(input), this.locate(input)];
      let isEdited: boolean;
      if (this.isSubmodule(input)) isEdited = hash !== undefined && (hash !== expected || (await this.hasEdits(file)));
      else if (hash !== undefined) isEdited = hash !== expected && hasBytes(file);
      else isEdited = differsBehindLink(file, expected);
      if (isEdited) this.edited.add(input);
      else this.edited.delete(input);
    }
  }

  private async hasEdits(root: string): Promise<boolean> {
    const { unstaged } = await workTreeStatus({ ...this.tree.project.repository, root }, []);
    return [...unstaged].some((path) => hasBytes(`${root}/${path}`));
  }

  private isSubmodule(input: string): boolean {
    return this.tree.listing.submodules.has(input) && statsOf(`${this.locate(input)}/.git`) !== undefined;
  }

  private locate(input: string): string {
    return this.tree.disk.locate(this.tree.diskPath(input));
  }
}

/** Notes how a file looks now, and gives whether that has changed. */
function restamp(watched: WatchedFile): boolean {
  const stats = statsOf(watched.file);
  if (!watched.isInDoubt && sameStamp(stats, watched.stamp)) return false;
  const tick = Number.isInteger(stats?.ctimeMs) ? TICK_MS.coarse : TICK_MS.fine;
  watched.stamp = stats && quickStampOf(stats);
  watched.isInDoubt = stats !== undefined && Math.abs(Date.now() - stats.ctimeMs) < tick;
  return true;
}

/** Hashing takes a file for missing if its folder has been swapped for a link, but the check reads it all the same. */
function differsBehindLink(file: string, expected: Digest | undefined): boolean {
  const stats = statsOf(file);
  if (!stats?.isFile() || stats.size === 0) return false;
  try {
    return scanFile(file)?.digest !== expected && digestWithEndings(file, '\n') !== expected;
  } catch {
    return false;
  }
}

function hasBytes(file: string): boolean {
  const stats = statsOf(file);
  return stats !== undefined && (stats.size > 0 || stats.isSymbolicLink());
}
