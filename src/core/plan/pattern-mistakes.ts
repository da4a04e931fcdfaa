import type { PathIndex } from '../patterns/path-index.js';
import {
  compilePattern,
  type Glob,
  includingGlobs,
  matches,
  type Pattern,
  subtractingGlobs,
} from '../patterns/patterns.js';
import { backslashSlip } from '../text/backslash.js';
import { quoted } from '../text/format.js';
import { listNames, type Message, msg } from '../text/message.js';
import { inProject } from '../text/paths.js';
import { OWN_FOLDER } from './layout.js';

/** A pattern that does not do what it seems to. */
export interface PatternMistake {
  pattern: Pattern;
  /** Whole sentences, which name the pattern and say what to write instead. */
  text: Message;
  /** For an including pattern: the files that it plainly means, but does not add. */
  missed?: readonly string[];
  /** A `!` pattern is the mistake itself, so it does not show that the files were left out on purpose. */
  isOverruled?: true;
  /** Alternatives that name nothing. */
  absent?: readonly string[];
}

/** The candidate files, and the project that the patterns belong to. */
export interface Scope {
  index: PathIndex;
  prefix: string;
}

/** Examines a task's `files`. One pattern can have several mistakes, and the first explains the others. */
export function mistakesInFiles(patterns: readonly Pattern[], scope: Scope): PatternMistake[] {
  return patterns.flatMap((pattern) =>
    [
      swallowedBackslash(pattern, scope),
      doubleNegation(pattern, scope),
      spaceInBraces(pattern, scope) ?? missingAlternative(pattern, scope) ?? literalSyntax(pattern, scope),
      overruled(pattern, patterns, scope),
      topLevelOnly(pattern, patterns, scope),
    ].filter((mistake) => mistake !== undefined),
  );
}

/** Examines the plan's `ignore`, which may well name files that do not exist. */
export function mistakesInIgnore(patterns: readonly Pattern[], scope: Scope): PatternMistake[] {
  return patterns.flatMap(
    (pattern) =>
      swallowedBackslash(pattern, scope) ??
      spaceInBraces(pattern, scope) ??
      literalSyntax(pattern, scope) ??
      overruled(pattern, patterns, scope) ??
      [],
  );
}

/** Why a pattern that matches nothing may have been misunderstood. A clause without a final full stop. */
export function whyLiteral(text: string): Message | undefined {
  if (withoutSpaces(text) !== text) return msg`spaces count as part of a name. Write ${withoutSpaces(text)}`;
  if (!/[[\]()^$|+"'`]|\{[^,]*\}|\{[^}]*$/.test(text)) return undefined;
  return msg`only "*", "?", "**" and "{a,b}" are special, and the syntax of regular expressions and extglobs is literal here`;
}

function withoutSpaces(text: string): string {
  return text.includes('{') ? text.replace(/(?<=[{,]) +|(?<! ) +(?=[,}])/g, '') : text;
}

function spaceInBraces(pattern: Pattern, scope: Scope): PatternMistake | undefined {
  const { text, globs } = pattern;
  const better = withoutSpaces(text);
  if (better === text || globs.every((glob) => scope.index.find(glob).length > 0)) return undefined;
  return {
    pattern,
    missed: pattern.subtracts ? [] : find(better, scope),
    text: msg`Part of the pattern ${quoted(text)} matches nothing: spaces count as part of a name. Write ${quoted(better)}.`,
  };
}

function literalSyntax(pattern: Pattern, { index }: Scope): PatternMistake | undefined {
  const why = whyLiteral(pattern.text);
  if (!why || pattern.globs.some((glob) => index.find(glob).length > 0)) return undefined;
  // A folder such as app/[id] shows that the brackets are meant literally.
  const group = /[[({][^/]*[\])}]/.exec(pattern.text)?.[0];
  if (group && index.all().some((path) => path.includes(group))) return undefined;
  return { pattern, text: msg`The pattern ${quoted(pattern.text)} matches nothing: ${why}.` };
}

function swallowedBackslash(pattern: Pattern, { index }: Scope): PatternMistake | undefined {
  const slip = backslashSlip(pattern.text);
  if (!slip || pattern.globs.some((glob) => index.find(glob).length > 0)) return undefined;
  return { pattern, text: msg`The pattern ${quoted(pattern.text)} matches nothing. ${slip}` };
}

function doubleNegation(pattern: Pattern, scope: Scope): PatternMistake | undefined {
  if (!pattern.text.startsWith('!!') || find(pattern.text, scope).length > 0) return undefined;
  const text = msg`The pattern ${quoted(pattern.text)} matches nothing: a second "!" does not bring files back. Make the "!" pattern that excludes them narrower.`;
  return { pattern, text };
}

/** In .gitignore a later line wins. Here a `!` wins wherever it stands. */
function overruled(
  pattern: Pattern,
  patterns: readonly Pattern[],
  { index, prefix }: Scope,
): PatternMistake | undefined {
  const exclusions = patterns.filter(({ subtracts }) => subtracts);
  if (pattern.subtracts || exclusions.length === 0) return undefined;
  const position = patterns.indexOf(pattern);
  const excluding = (path: string) => exclusions.find(({ globs }) => globs.some((glob) => index.matches(glob, path)));
  const wasMeantToReturn = (path: string) => {
    const exclusion = excluding(path);
    const at = exclusion ? patterns.indexOf(exclusion) : position;
    return at < position && includingGlobs(patterns.slice(0, at)).some((glob) => index.matches(glob, path));
  };
  const followsExclusion = patterns.slice(0, position).some(({ subtracts }) => subtracts);
  const missed = pattern.globs.flatMap((glob) => {
    const found = index.find(glob);
    return found.every(excluding) ? found : followsExclusion ? found.filter(wasMeantToReturn) : [];
  });
  const exclusion = missed[0] === undefined ? undefined : excluding(missed[0]);
  if (!exclusion) return undefined;
  const names = listNames(missed.map((path) => inProject(prefix, path)));
  const text = msg`The pattern ${quoted(pattern.text)} does not add ${names}, because ${quoted(exclusion.text)} wins wherever it stands in the list. Make the "!" pattern narrower, or remove one of the two.`;
  return { pattern, text, missed, isOverruled: true };
}

/** A typo in `{src,tset}` would go unseen. A list of extensions, as in `*.{js,jsx}`, may have unused ones. */
function missingAlternative(pattern: Pattern, { index, prefix }: Scope): PatternMistake | undefined {
  if (pattern.subtracts || pattern.globs.length < 2) return undefined;
  const bases = [...new Set(pattern.globs.map(({ base }) => base))];
  const missing = bases.filter((base) => index.within(base).length === 0);
  if (missing.length === 0 || missing.length === bases.length) return undefined;
  const names = listNames(missing.map((path) => inProject(prefix, path)));
  const text = msg`Part of the pattern ${quoted(pattern.text)} matches nothing: there is no ${names}. Correct that alternative, or remove it.`;
  return { pattern, text, absent: missing };
}

/** In .gitignore a pattern without a slash matches at any depth. */
function topLevelOnly(
  pattern: Pattern,
  patterns: readonly Pattern[],
  { index, prefix }: Scope,
): PatternMistake | undefined {
  const { subtracts, globs } = pattern;
  const sign = subtracts ? '!' : '';
  const body = withoutSpaces(pattern.text).slice(sign.length);
  if (/[/\\].|\*\*|^[.*]*\/?$/s.test(body)) return undefined;
  // A plain name most likely means the file or folder at the top, unless there is none to exclude.
  const isLikelyAnyDepth = subtracts
    ? body.includes('*') || globs.every((glob) => index.find(glob).length === 0)
    : body.startsWith('*.');
  if (!isLikelyAnyDepth) return undefined;
  const anyDepth = globsOf(`**/${body}`, prefix);
  const [including, excluding] = [includingGlobs(patterns), subtractingGlobs(patterns)];
  const isIn = (list: readonly Glob[], path: string) => list.some((glob) => matches(glob, path));
  const isMissed = (path: string) =>
    (subtracts ? isIn(anyDepth, path) : !isIn(including, path)) &&
    !isIn(excluding, path) &&
    !path.includes(OWN_FOLDER) &&
    (subtracts || inProject(prefix, path).includes('/'));
  // An exclusion matters only among the task's own files, which are far fewer than the repository's.
  const missed = (subtracts ? including : anyDepth).flatMap((glob) => index.find(glob)).filter(isMissed);
  if (missed[0] === undefined) return undefined;
  const text = msg`The pattern ${quoted(pattern.text)} matches only at the top of the project, so it misses ${inProject(prefix, missed[0])}. Write ${quoted(`${sign}**/${body}`)} for any depth, or ${quoted(`${sign}./${body}`)} for the top only.`;
  return { pattern, text, missed: subtracts ? [] : missed };
}

/** What a pattern would match, whether it includes or excludes. */
function find(text: string, { index, prefix }: Scope): string[] {
  return globsOf(text, prefix).flatMap((glob) => index.find(glob));
}

function globsOf(text: string, prefix: string): readonly Glob[] {
  const pattern = compilePattern(text, prefix);
  return 'globs' in pattern ? pattern.globs : [];
}
