import { readlinkSync } from 'node:fs';
import { type Digest, sha256 } from '../../core/json/digest.js';
import { messageOf } from '../../core/text/errors.js';
import { withSlashes } from '../../core/text/paths.js';
import { Disk, readHead } from '../disk.js';
import { attributesOf, isLfs, lfsOid, rewritingAttribute } from '../git/attributes.js';
import { convertedByGit } from '../git/line-endings.js';
import { diskPathOf, type Entry, type Listing } from '../git/listing.js';
import type { Repository } from '../git/run.js';
import { submoduleHead } from '../git/submodules.js';
import type { Scan } from './scan.js';
import type { ScanCache } from './scan-cache.js';
import { scanFile, scanFiles } from './scan-pool.js';
import { digestWithEndings } from './with-endings.js';

export interface Digests {
  /** By repository path. A path in neither map does not exist. */
  hashes: Map<string, Digest>;
  /** What is wrong with a path and how to fix it, continuing a sentence that starts with the path. */
  unreadable: Map<string, string>;
  /** The text of each symbolic link. */
  links: Map<string, string>;
}

interface DigestOptions {
  cache?: ScanCache;
  /** Other work for this thread, as in `scanFiles`. */
  meanwhile?(): void;
}

const OBSTACLES = {
  'nested-repository':
    'is inside an untracked git repository. Make that a submodule, ignore it, or exclude it with "!".',
  twin: 'names two files that differ only in Unicode normalisation. Rename one of them.',
};
export const SPARSE =
  'is left out by a sparse checkout. Add it with "git sparse-checkout add", or check out everything.';

/** Hashes each path so that one commit gives one hash on every machine. */
export async function digestFiles(
  repository: Repository,
  listing: Listing,
  paths: Iterable<string>,
  options: DigestOptions = {},
): Promise<Digests> {
  const hasher = new Hasher(repository, listing);
  await hasher.run(paths, options);
  return hasher;
}

class Hasher implements Digests {
  readonly hashes = new Map<string, Digest>();
  readonly unreadable = new Map<string, string>();
  readonly links = new Map<string, string>();
  private readonly disk: Disk;
  /** Files whose hash may depend on git's attributes, with what they hold. */
  private readonly ambiguous = new Map<string, Scan['content']>();

  constructor(
    private readonly repository: Repository,
    private readonly listing: Listing,
  ) {
    this.disk = new Disk(repository.root);
  }

  async run(paths: Iterable<string>, { cache, meanwhile }: DigestOptions): Promise<void> {
    const [plain, diskPaths, special]: [string[], string[], string[]] = [[], [], []];
    for (const path of paths) {
      const entry = this.listing.entries.get(path);
      const diskPath = entry?.diskPath ?? path;
      if (entry?.submodule || entry?.obstacle || !this.isReachable(diskPath)) special.push(path);
      else {
        plain.push(path);
        diskPaths.push(diskPath);
      }
    }
    const { root } = this.disk;
    const scans = await (cache ? cache.scan(root, diskPaths, meanwhile) : scanFiles(root, diskPaths, meanwhile));
    plain.forEach((path, at) => {
      const scan = scans[at];
      if (scan) this.accept(path, scan);
      else special.push(path);
    });
    for (const path of special) {
      await this.examine(path, this.listing.entries.get(path) ?? {}).catch((error) => {
        this.unreadable.set(path, `cannot be read (${messageOf(error)}). Make it readable, or exclude it with "!".`);
      });
    }
    await this.applyAttributes();
  }

  private isReachable(diskPath: string): boolean {
    try {
      return this.disk.isReachable(diskPath);
    } catch {
      // `examine` meets the same error and reports it.
      return false;
    }
  }

  private accept(path: string, { digest, content }: Scan): void {
    this.hashes.set(path, digest);
    // With `core.symlinks=false` a link is a plain file that holds its target, which git never converts.
    if (this.listing.entries.get(path)?.link)
      this.links.set(path, readHead(this.disk.locate(diskPathOf(this.listing, path)), 4096).toString());
    else if (content !== 'plain') this.ambiguous.set(path, content);
  }

  /** The slow way, for whatever is not a readable regular file. */
  private async examine(path: string, entry: Entry): Promise<void> {
    const diskPath = diskPathOf(this.listing, path);
    const file = this.disk.locate(diskPath);
    const stats = this.disk.stat(diskPath);
    if (entry.obstacle) this.unreadable.set(path, OBSTACLES[entry.obstacle]);
    else if (stats?.isSymbolicLink()) {
      const target = linkTarget(file);
      this.hashes.set(path, sha256(target));
      this.links.set(path, target.toString());
    } else if (stats?.isFile()) {
      const scan = scanFile(file);
      if (!scan) throw new Error('it changed while it was read');
      this.accept(path, scan);
    } else if (!stats && entry.skipped) this.unreadable.set(path, SPARSE);
    else if (entry.submodule) {
      const isInitialised = this.disk.stat(`${diskPath}/.git`);
      this.hashes.set(path, sha256(isInitialised ? await submoduleHead(this.repository, file) : entry.submodule));
    } else if (!stats && path.includes('\uFFFD')) {
      this.unreadable.set(path, 'has a name that is not valid UTF-8. Rename it, or exclude it with "!".');
    }
  }

  private async applyAttributes(): Promise<void> {
    const files = [...this.ambiguous].map(([path, content]) => ({
      key: path,
      path: diskPathOf(this.listing, path),
      content,
    }));
    const attributes = await attributesOf(
      this.repository,
      files.map(({ path }) => path),
    );
    const withCrlf = [];
    for (const { key, path, content } of files) {
      const own = attributes.get(path);
      const bytes = content === 'maybe-lfs-pointer' ? readHead(this.disk.locate(path), 1024) : undefined;
      const oid = bytes && isLfs(own) ? lfsOid(bytes) : undefined;
      if (oid) this.hashes.set(key, oid as Digest);
      else if (!rewritingAttribute(own) && (!bytes || bytes.includes('\r\n'))) {
        withCrlf.push({ key, path, hasNul: content === 'binary-crlf', attributes: own });
      }
    }
    const converted = await convertedByGit(this.repository, withCrlf);
    for (const { key, path } of withCrlf) {
      if (converted.has(path)) this.hashes.set(key, digestWithEndings(this.disk.locate(path), '\n'));
    }
  }
}

export function linkTarget(file: string): Buffer {
  if (process.platform === 'win32') return Buffer.from(withSlashes(readlinkSync(file)));
  return readlinkSync(file, 'buffer');
}
