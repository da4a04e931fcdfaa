import { posix } from 'node:path';
import { inProject, isAbsolute } from '../../core/text/paths.js';

/** Up to this many patterns, a wider one is taken only if it adds few files. */
const MAX_PATTERNS = 16;
const CHEAP_FILES_PER_PATTERN = 0.5;

/** A pattern that could replace several narrower ones. */
interface Candidate {
  pattern: string;
  depth: number;
  wanted: string[];
  unread: string[];
}

/** The folders above a repository path, from the root, which is the empty path, downwards. */
export function foldersAbove(path: string): string[] {
  return ['', ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index))];
}

/** A pattern for one file or folder. Patterns have no escapes, so `?` stands in for a special character. */
export function patternFor(prefix: string, path: string): string {
  const pattern = inProject(prefix, path).replace(/[*\\]|\{(?=.*,.*\})/gs, '?') || '.';
  return pattern.startsWith('!') || isAbsolute(pattern) ? `./${pattern}` : pattern;
}

/**
 * A few patterns that cover the `wanted` repository paths, and as few `unread` ones as they can. It starts from one
 * pattern for each path, and keeps taking the wider pattern that adds the fewest unread files for each pattern saved.
 */
export function suggestPatterns(prefix: string, wanted: readonly string[], unread: Iterable<string>): string[] {
  const candidates = candidatesFor(prefix, wanted, unread);
  const cover = new Cover(wanted.map((path) => [path, patternFor(prefix, path)]));
  for (let before = Infinity; cover.size < before; ) {
    before = cover.size;
    const ranked = candidates
      .map((candidate) => ({ candidate, ...cover.evaluate(candidate) }))
      .filter(({ saved }) => saved > 0)
      .sort((a, b) => a.cost - b.cost || b.saved - a.saved || b.candidate.depth - a.candidate.depth);
    for (const { candidate, saved, cost } of ranked) {
      if (cost > CHEAP_FILES_PER_PATTERN && cover.size <= MAX_PATTERNS) break;
      const now = cover.evaluate(candidate);
      if (now.saved === saved && now.cost === cost) cover.take(candidate);
      // Ranking afresh after every step would take quadratic time on a long list.
      if (cover.size < before * 0.95) break;
    }
  }
  return cover.patterns().sort();
}

function candidatesFor(prefix: string, wanted: readonly string[], unread: Iterable<string>): Candidate[] {
  const candidates = new Map<string, Candidate>();
  for (const path of wanted) {
    for (const [key, folder, tail] of shapesOf(path)) {
      let candidate = candidates.get(key);
      if (!candidate) {
        const base = patternFor(prefix, folder);
        const pattern = base === '.' && tail !== '' ? tail.slice(1) : base + tail;
        candidate = { pattern, depth: folder.length, wanted: [], unread: [] };
        candidates.set(key, candidate);
      }
      candidate.wanted.push(path);
    }
  }
  for (const path of unread) for (const [key] of shapesOf(path)) candidates.get(key)?.unread.push(path);
  return [...candidates.values()].filter((candidate) => candidate.wanted.length > 1);
}

/**
 * Each wider pattern that matches a path. In a tie the earlier one wins: a whole folder also covers new kinds of file.
 */
function shapesOf(path: string): [key: string, folder: string, tail: string][] {
  const extension = /^\.\w+$/.exec(posix.extname(path))?.[0];
  return foldersAbove(path).flatMap((folder, index, all) => {
    const direct = index === all.length - 1 ? [`/*${extension}`] : [];
    const tails = extension ? ['', ...direct, `/**/*${extension}`] : [''];
    return tails.map((tail): [string, string, string] => [`${folder}\0${tail}`, folder, tail]);
  });
}

/** The patterns chosen so far. Each wanted file counts towards the latest pattern that matches it. */
class Cover {
  private readonly patternOf: Map<string, string>;
  private readonly fileCounts = new Map<string, number>();
  private readonly added = new Set<string>();

  constructor(initial: [path: string, pattern: string][]) {
    this.patternOf = new Map(initial);
    for (const [, pattern] of initial) this.count(pattern, 1);
  }

  get size(): number {
    return this.fileCounts.size;
  }

  patterns(): string[] {
    return [...this.fileCounts.keys()];
  }

  /** How many patterns a candidate saves, and how many unread files it adds for each. */
  evaluate({ wanted, unread }: Candidate): { saved: number; cost: number } {
    const taken = new Map<string, number>();
    let saved = -1;
    for (const path of wanted) {
      const pattern = this.patternOf.get(path) as string;
      const count = (taken.get(pattern) ?? 0) + 1;
      taken.set(pattern, count);
      if (count === this.fileCounts.get(pattern)) saved++;
    }
    return { saved, cost: saved > 0 ? unread.filter((path) => !this.added.has(path)).length / saved : Infinity };
  }

  take({ pattern, wanted, unread }: Candidate): void {
    for (const path of wanted) {
      this.count(this.patternOf.get(path) as string, -1);
      this.count(pattern, 1);
      this.patternOf.set(path, pattern);
    }
    for (const path of unread) this.added.add(path);
  }

  private count(pattern: string, change: number): void {
    const count = (this.fileCounts.get(pattern) ?? 0) + change;
    if (count > 0) this.fileCounts.set(pattern, count);
    else this.fileCounts.delete(pattern);
  }
}
