import { readlinkSync } from 'node:fs';
import { type Digest, sha256 } from '../core/digest.js';
import { messageOf } from '../core/problems.js';
import { attributesOf, isLfs, lfsOid, rewritingAttribute } from './attributes.js';
import { Disk, readHead } from './disk.js';
import { git, type Repository } from './git.js';
import { convertedByGit, digestWithEndings } from './line-endings.js';
import { type Entry, type Listing, spellingOf } from './listing.js';
import { scanFile, scanFiles } from './scan-pool.js';
import type { Scan } from './scanner.js';

export interface Digests {
  /** By repository path. A path in neither map does not exist. */
  hashes: Map<string, Digest>;
  /** What is wrong with a path and how to mend it, continuing a sentence that starts with the path. */
  faults: Map<string, string>;
}

const OBSTACLES = {
  'nested-repository':
    'is inside an untracked git repository. Make that a submodule, ignore it, or subtract it with "!".',
  twin: 'names two files that differ only in Unicode normalisation. Rename one of them.',
};
export const SPARSE =
  'is left out by a sparse checkout. Add it with "git sparse-checkout add", or check out everything.';

/** Hashes each path so that one commit gives one hash on every machine. */
export async function digestFiles(repository: Repository, listing: Listing, paths: Iterable<string>): Promise<Digests> {
  const hasher = new Hasher(repository, listing);
  await hasher.run(paths);
  return hasher;
}

class Hasher implements Digests {
  readonly hashes = new Map<string, Digest>();
  readonly faults = new Map<string, string>();
  private readonly disk: Disk;
  /** Files whose hash may depend on git's attributes, with the letter of their scan. */
  private readonly doubtful = new Map<string, string>();

  constructor(
    private readonly repository: Repository,
    private readonly listing: Listing,
  ) {
    this.disk = new Disk(repository.root);
  }

  async run(paths: Iterable<string>): Promise<void> {
    const [plain, spellings, special]: [string[], string[], string[]] = [[], [], []];
    for (const path of paths) {
      const entry = this.listing.entries.get(path);
      const spelling = entry?.spelling ?? path;
      if (entry?.submodule || entry?.obstacle || !this.isReachable(spelling)) special.push(path);
      else {
        plain.push(path);
        spellings.push(spelling);
      }
    }
    const scans = await scanFiles(this.disk.root, spellings);
    plain.forEach((path, at) => {
      const scan = scans[at];
      if (scan) this.accept(path, scan);
      else special.push(path);
    });
    for (const path of special) {
      await this.examine(path, this.listing.entries.get(path) ?? {}).catch((error) => {
        this.faults.set(path, `cannot be read (${messageOf(error)}). Make it readable, or subtract it with "!".`);
      });
    }
    await this.applyAttributes();
  }

  private isReachable(spelling: string): boolean {
    try {
      return this.disk.isReachable(spelling);
    } catch {
      // `examine` meets the same error and reports it.
      return false;
    }
  }

  private accept(path: string, scan: Scan): void {
    this.hashes.set(path, scan.slice(0, -1) as Digest);
    const letter = scan.charAt(scan.length - 1);
    // With `core.symlinks=false` a link is a plain file that holds its target, which git never converts.
    if (letter !== '-' && !this.listing.entries.get(path)?.link) this.doubtful.set(path, letter);
  }

  /** The slow way, for whatever is not a readable regular file. */
  private async examine(path: string, entry: Entry): Promise<void> {
    const spelling = spellingOf(this.listing, path);
    const file = this.disk.locate(spelling);
    const stats = this.disk.stat(spelling);
    if (entry.obstacle) this.faults.set(path, OBSTACLES[entry.obstacle]);
    else if (stats?.isSymbolicLink()) this.hashes.set(path, sha256(linkTarget(file)));
    else if (stats?.isFile()) {
      const scan = scanFile(file);
      if (!scan) throw new Error('it changed while it was read');
      this.accept(path, scan);
    } else if (!stats && entry.skipped) this.faults.set(path, SPARSE);
    else if (entry.submodule) {
      // Asked inside an uninitialised submodule, git would answer for the superproject.
      const head =
        this.disk.stat(`${spelling}/.git`) && (await git({ ...this.repository, root: file }, ['rev-parse', 'HEAD']));
      this.hashes.set(path, sha256(head ? head.toString().trim() : entry.submodule));
    } else if (!stats && path.includes('\uFFFD')) {
      this.faults.set(path, 'has a name that is not valid UTF-8. Rename it, or subtract it with "!".');
    }
  }

  private async applyAttributes(): Promise<void> {
    const files = [...this.doubtful].map(([path, letter]) => ({
      key: path,
      path: spellingOf(this.listing, path),
      letter,
    }));
    const attributes = await attributesOf(
      this.repository,
      files.map(({ path }) => path),
    );
    const withCrlf = [];
    for (const { key, path, letter } of files) {
      const own = attributes.get(path);
      const bytes = letter === 'p' ? readHead(this.disk.locate(path), 1024) : undefined;
      const oid = bytes && isLfs(own) ? lfsOid(bytes) : undefined;
      if (oid) this.hashes.set(key, oid as Digest);
      else if (!rewritingAttribute(own) && (!bytes || bytes.includes('\r\n'))) {
        withCrlf.push({ key, path, hasNul: letter === 'b', attributes: own });
      }
    }
    const converted = await convertedByGit(this.repository, withCrlf);
    for (const { key, path } of withCrlf) {
      if (converted.has(path)) this.hashes.set(key, digestWithEndings(this.disk.locate(path), '\n'));
    }
  }
}

export function linkTarget(file: string): Buffer {
  if (process.platform === 'win32') return Buffer.from(readlinkSync(file).replaceAll('\\', '/'));
  return readlinkSync(file, 'buffer');
}
