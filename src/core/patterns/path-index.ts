import { coversAllBelow, type Glob, includingGlobs, matches, type Pattern, subtractingGlobs } from './patterns.js';

/** Repository paths in sorted order, so that a glob looks only at the range below its base. */
export class PathIndex {
  private readonly sorted: string[];

  constructor(
    paths: Iterable<string>,
    readonly submodules: ReadonlySet<string> = new Set(),
  ) {
    this.sorted = [...paths].sort();
  }

  all(): readonly string[] {
    return this.sorted;
  }

  includes(path: string): boolean {
    return this.sorted[this.rank(path)] === path;
  }

  find(glob: Glob): string[] {
    const { base, rest } = glob;
    // "0" is the character after "/".
    const below = base === '' ? this.sorted : this.sorted.slice(this.rank(`${base}/`), this.rank(`${base}0`));
    const found = coversAllBelow(rest) ? below : below.filter((path) => this.matches(glob, path));
    return this.sorted[this.rank(base)] === base && this.matches(glob, base) ? [base, ...found] : found;
  }

  /** The path itself, or what is below it. */
  within(base: string): string[] {
    return this.find({ base, rest: [], needle: '' });
  }

  /** A submodule is one entry, which a glob also matches by covering everything inside it. */
  matches(glob: Glob, path: string): boolean {
    return matches(glob, this.submodules.has(path) ? `${path}/\0` : path);
  }

  /** Those of `paths` that the patterns select. */
  filter(paths: readonly string[], patterns: readonly Pattern[]): readonly string[] {
    const globs = includingGlobs(patterns);
    return this.subtract(
      paths.filter((path) => globs.some((glob) => this.matches(glob, path))),
      patterns,
    );
  }

  /** The paths that no pattern with a leading `!` takes away. */
  subtract(paths: readonly string[], patterns: readonly Pattern[]): readonly string[] {
    const globs = subtractingGlobs(patterns);
    return globs.length === 0 ? paths : paths.filter((path) => !globs.some((glob) => this.matches(glob, path)));
  }

  private rank(path: string): number {
    let [low, high] = [0, this.sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.sorted[middle] ?? '') < path) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
