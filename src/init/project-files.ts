import { posix } from 'node:path';
import { inProject, inRepository, isBelow } from '../core/text/paths.js';
import { Disk } from '../workspace/disk.js';
import { type Listing, listFiles } from '../workspace/git/listing.js';
import { type Destination, followLinks, readProse } from '../workspace/links.js';
import { gitPath, type Location } from '../workspace/project.js';

const INSTALLED = /(?:^|\/)(?:node_modules|\.?venv|site-packages|__pycache__)\//;

/** What `init` may look at. Paths are relative to the project, and may climb to the repository's root. */
export class ProjectFiles {
  /** The project's files that git does not ignore, without installed packages. */
  readonly paths: string[];
  /** The project and each folder above it in the repository: "", "../", "../../". */
  readonly ancestors: string[];
  private readonly disk: Disk;

  static async open(location: Location): Promise<ProjectFiles> {
    return new ProjectFiles(location, await listFiles(location.repository));
  }

  private constructor(
    readonly location: Location,
    private readonly listing: Listing,
  ) {
    const { prefix, repository } = location;
    this.disk = new Disk(repository.root);
    this.paths = [...listing.entries.keys()]
      .filter((path) => isBelow(prefix, path))
      .map((path) => inProject(prefix, path))
      .filter((path) => !INSTALLED.test(path));
    const depth = prefix === '' ? 0 : prefix.split('/').length;
    this.ancestors = Array.from({ length: depth + 1 }, (_, level) => '../'.repeat(level));
  }

  has(path: string): boolean {
    return this.resolve(path) !== undefined;
  }

  /** The first mebibyte of a file. Undefined for anything that is not a readable file in the repository. */
  read(path: string): string | undefined {
    const file = this.resolve(path);
    return file === undefined ? undefined : readProse(this.disk.locate(file))?.text;
  }

  readMakefile(): string | undefined {
    return this.read('GNUmakefile') ?? this.read('Makefile') ?? this.read('makefile');
  }

  leavesRepository(path: string): boolean {
    return this.follow(path).kind === 'outside';
  }

  isExecutable(path: string): boolean {
    const mode = this.disk.stat(this.resolve(path) ?? '')?.mode ?? 0;
    return process.platform === 'win32' || (mode & 0o100) !== 0;
  }

  /** Whether a pattern can match it. */
  isCandidate(path: string): boolean {
    return this.listing.entries.has(inRepository(this.location.prefix, path)) && this.has(path);
  }

  tracksFilesIn(folder: string): boolean {
    const { prefix, repository } = this.location;
    const isTracked = (path: string) => !this.listing.entries.get(inRepository(prefix, path))?.untracked;
    return repository.inGit && this.paths.some((path) => isBelow(folder, path) && isTracked(path));
  }

  /** The nearest of the `ancestors` that has one of these files. */
  nearestWith(...names: string[]): string | undefined {
    return this.ancestors.find((folder) => names.some((name) => this.has(folder + name)));
  }

  /**
   * The folders below the project, itself included, that have a file with a matching name. Each is "" or ends with a
   * slash.
   */
  foldersWith(name: RegExp): string[] {
    const found = this.paths.filter((path) => name.test(posix.basename(path)));
    return [...new Set(found.map((path) => path.slice(0, path.lastIndexOf('/') + 1)))].sort();
  }

  private resolve(path: string): string | undefined {
    const destination = this.follow(path);
    return destination.kind === 'file' ? destination.path : undefined;
  }

  private follow(path: string): Destination {
    const listed = this.listing.entries.get(inRepository(this.location.prefix, path));
    return followLinks(this.disk, listed?.diskPath ?? gitPath(this.location, path));
  }
}
