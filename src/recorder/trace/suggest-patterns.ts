import { inProject, isAbsolute } from '../../core/text/paths.js';

/** More files of one kind in one folder than this get a wildcard. */
const MAX_NAMED = 8;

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
 * Patterns that cover the `wanted` repository paths. A path goes under its outermost folder of which at least two thirds
 * were read, short of the whole project. Failing that, it is named, unless it has many neighbours of its kind.
 */
export function suggestPatterns(prefix: string, wanted: readonly string[], unread: readonly string[]): string[] {
  const readBelow = tally(wanted.flatMap(foldersAbove));
  const unreadBelow = tally(unread.flatMap(foldersAbove));
  const wildcardFor = (path: string) => {
    const folder = patternFor(prefix, foldersAbove(path).at(-1) ?? '');
    return `${folder === '.' ? '' : `${folder}/`}*${/\.\w+$/.exec(path)?.[0] ?? ''}`;
  };
  const tooWide = foldersAbove(`${prefix}/`);
  const ofKind = tally(wanted.map(wildcardFor));
  const patterns = wanted.map((path) => {
    const folder = foldersAbove(path).find(
      (one) => !tooWide.includes(one) && readBelow(one) >= 2 * Math.max(1, unreadBelow(one)),
    );
    if (folder !== undefined) return patternFor(prefix, folder);
    return ofKind(wildcardFor(path)) > MAX_NAMED ? wildcardFor(path) : patternFor(prefix, path);
  });
  return [...new Set(patterns)].sort();
}

function tally(keys: readonly string[]): (key: string) => number {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return (key) => counts.get(key) ?? 0;
}
