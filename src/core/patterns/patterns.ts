import type { Problem } from '../text/errors.js';
import { isAbsolute, isBelow, withSlashes } from '../text/paths.js';
import { expandBraces } from './braces.js';

/** One brace alternative of a pattern, over repository paths. */
export interface Glob {
  /** The leading segments that hold no wildcard. */
  base: string;
  /** The other segments; none if the glob names one path. */
  rest: readonly string[];
  /** Text that every match contains, to pass over most paths cheaply. */
  needle: string;
}

export interface Pattern {
  text: string;
  subtracts: boolean;
  globs: readonly Glob[];
}

type PatternError = Pick<Problem, 'code' | 'message'>;

const MAX_EXPANSIONS = 1000;
const MAX_STARS = 4;
const MAX_LENGTH = 65_536;

const invalid = (message: string): PatternError => ({ code: 'PLAN', message });
const tooMuch = (what: string): PatternError => ({
  code: 'LIMIT',
  message: `has over ${what}. Write simpler patterns.`,
});

/** An error's message continues a sentence that starts with the pattern. */
export function compilePattern(text: string, prefix: string): Pattern | PatternError {
  const subtracts = text.startsWith('!');
  const body = withSlashes(text.slice(Number(subtracts))).normalize('NFC');
  if (body === '' || body.includes('\0')) return invalid('names no path. Write a path, or remove it.');
  if (body.length > MAX_LENGTH) return tooMuch('65,536 characters');
  const alternatives = expandBraces(body, MAX_EXPANSIONS);
  if (!alternatives) return tooMuch('1,000 brace expansions');
  const globs: Glob[] = [];
  for (const alternative of alternatives.filter(Boolean)) {
    const glob = compileGlob(alternative, prefix);
    if ('code' in glob) return glob;
    globs.push(glob);
  }
  return { text, subtracts, globs };
}

function compileGlob(text: string, prefix: string): Glob | PatternError {
  if (isAbsolute(text)) return invalid('is absolute, so it leaves the repository. Write it relative to the project.');
  const base = prefix === '' ? [] : prefix.split('/');
  const rest: string[] = [];
  for (const segment of text.split('/')) {
    if (segment === '' || segment === '.') continue;
    if (segment === '..') {
      if (rest.length > 0) return invalid('has ".." after a wildcard. Move it to the front.');
      if (base.pop() === undefined) return invalid('leaves the repository. Name only files inside it.');
    } else if (segment.split('*').length - 1 > MAX_STARS) return tooMuch(`${MAX_STARS} "*" in a segment`);
    else if (/^\*\*./s.test(segment)) rest.push('**', segment.slice(1));
    else if (rest.length > 0 || /[*?]/.test(segment)) rest.push(segment);
    else base.push(segment);
  }
  if (rest.filter((segment) => segment === '**').length > MAX_STARS) return tooMuch(`${MAX_STARS} "**"`);
  // A match covers all below it, so a final `**` only has to insist on one more segment, as a final slash does.
  if (rest.at(-1) === '**') rest[rest.length - 1] = '*';
  else if (rest.length > 0 && text.endsWith('/')) rest.push('*');
  const needle = rest.flatMap((segment) => segment.split(/[*?]/)).reduce((a, b) => (b.length > a.length ? b : a), '');
  return { base: base.join('/'), rest, needle };
}

export function includingGlobs(patterns: readonly Pattern[]): Glob[] {
  return globsWhere(patterns, false);
}

export function subtractingGlobs(patterns: readonly Pattern[]): Glob[] {
  return globsWhere(patterns, true);
}

/** Recording asks this of every dependency after each run, and `flatMap` is many times slower. */
function globsWhere(patterns: readonly Pattern[], subtracts: boolean): Glob[] {
  const globs: Glob[] = [];
  for (const pattern of patterns) if (pattern.subtracts === subtracts) globs.push(...pattern.globs);
  return globs;
}

export function matches({ base, rest, needle }: Glob, path: string): boolean {
  if (!isBelow(base, path)) return rest.length === 0 && path === base;
  if (coversAllBelow(rest)) return true;
  if (!path.includes(needle)) return false;
  const segments = path.slice(base === '' ? 0 : base.length + 1).split('/');
  return matchSequence([...rest, '**'], segments, '**', matchSegment);
}

export function coversAllBelow(rest: Glob['rest']): boolean {
  return rest.length === 0 || (rest.length === 1 && rest[0] === '*');
}

/** Whether the glob could match something inside a directory whose contents are not known. */
export function reachesInto({ base, rest }: Glob, directory: string): boolean {
  if (base === directory || isBelow(directory, base)) return true;
  if (!isBelow(base, directory)) return false;
  const segments = directory.slice(base === '' ? 0 : base.length + 1).split('/');
  for (const [index, wanted] of rest.slice(0, segments.length).entries()) {
    if (wanted === '**') return true;
    if (!matchSegment(wanted, segments[index] ?? '')) return false;
  }
  return true;
}

/** Matches a whole name, where `*` stands for any text and `?` for one character. */
export function matchSegment(wanted: string, name: string): boolean {
  if (!wanted.includes('?')) return matchSequence(wanted, name, '*', (a, b) => a === b);
  return matchSequence([...wanted], [...name], '*', (a, b) => a === '?' || a === b);
}

/** Only ever backs up to the latest star, so no pattern can take more than quadratic time. */
function matchSequence(
  wanted: ArrayLike<string>,
  actual: ArrayLike<string>,
  star: string,
  same: (wanted: string, actual: string) => boolean,
): boolean {
  let [at, afterStar, starEnd] = [0, -1, 0];
  for (let seen = 0; seen < actual.length; ) {
    const next = wanted[at];
    if (next === star) [afterStar, starEnd] = [++at, seen];
    else if (next !== undefined && same(next, actual[seen] ?? '')) [at, seen] = [at + 1, seen + 1];
    else if (afterStar < 0) return false;
    else [at, seen] = [afterStar, ++starEnd];
  }
  while (wanted[at] === star) at++;
  return at === wanted.length;
}
