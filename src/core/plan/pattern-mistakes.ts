import { FOREIGN_SYNTAX } from '../patterns/foreign-syntax.js';
import type { PathIndex } from '../patterns/path-index.js';
import {
  compilePattern,
  type Glob,
  includingGlobs,
  matches,
  type Pattern,
  subtractingGlobs,
} from '../patterns/patterns.js';
import { quoted } from '../text/format.js';
import { listNames, type Message, msg } from '../text/message.js';
import { inProject } from '../text/paths.js';
import { OWN_FOLDER } from './layout.js';

/** A pattern that does not do what it seems to. */
export interface Surprise {
  pattern: Pattern;
  /** Whole sentences, which name the pattern and say what to write instead. */
  text: Message;
}

/** The candidate files, and the project that the patterns belong to. */
export interface Scope {
  index: PathIndex;
  prefix: string;
}

const EVERYTHING: Glob = { base: '', rest: [], needle: '' };
/** Nobody types a longer pattern, and the search for foreign syntax is not linear. */
const MAX_EXAMINED_LENGTH = 1000;

/** Examines a task's `files`. */
export function surprisesInFiles(patterns: readonly Pattern[], scope: Scope): Surprise[] {
  return patterns.flatMap((pattern) => {
    const text =
      doubleNegation(pattern, scope) ??
      describeMisread(pattern, scope) ??
      overruled(pattern, patterns, scope) ??
      missingAlternative(pattern, scope) ??
      topLevelOnly(pattern, patterns, scope);
    return text ? [{ pattern, text }] : [];
  });
}

/** Examines the plan's `ignore`, which may well name files that do not exist. */
export function surprisesInIgnore(patterns: readonly Pattern[], scope: Scope): Surprise[] {
  return patterns.flatMap((pattern) => {
    const text = describeMisread(pattern, scope) ?? overruled(pattern, patterns, scope);
    return text ? [{ pattern, text }] : [];
  });
}

export interface Misread {
  pattern: Pattern;
  reason: Message;
  /** The pattern to write instead or, if there is none, advice without a full stop. */
  fix: string | Message;
}

function splitSign({ text, subtracts }: Pattern): [sign: string, body: string] {
  // In "!(a|b)", the "!" was meant as a part of the extglob.
  return subtracts && !/^!\([^()]*\|/.test(text) ? ['!', text.slice(1)] : ['', text];
}

/** A quick test that needs no files. Only `misreadSyntax` can tell a mistake from an unusual name. */
export function hasForeignSyntax(pattern: Pattern): boolean {
  const [, body] = splitSign(pattern);
  return body.length <= MAX_EXAMINED_LENGTH && FOREIGN_SYNTAX.some(({ token }) => body.search(token) >= 0);
}

/** Another tool's syntax, in a pattern of which some part matches nothing as typed. */
export function misreadSyntax(pattern: Pattern, scope: Scope): Misread | undefined {
  if (!hasForeignSyntax(pattern) || pattern.globs.every((glob) => scope.index.find(glob).length > 0)) return undefined;
  const [sign, body] = splitSign(pattern);
  const paths = scope.index.find(EVERYTHING);
  // A folder such as app/[id] shows that the brackets are meant literally.
  const isLiteral = (use: string) => /^[[({].*[\])}]$/.test(use) && paths.some((path) => path.includes(use));
  const [reasons, advice]: [Message[], Message[]] = [[], []];
  let better = body;
  for (const { token, reason, translate, otherwise = [], needsProof } of FOREIGN_SYNTAX) {
    const uses = (better.match(token) ?? []).filter((use) => !isLiteral(use));
    if (uses.length === 0) continue;
    const translated = better.replace(token, (use) => (uses.includes(use) ? (translate(use) ?? use) : use));
    if (needsProof && find(translated, scope).length <= find(better, scope).length) continue;
    if (uses.some((use) => translate(use) === undefined)) advice.push(otherwise);
    reasons.push(reason);
    better = translated;
  }
  const [reason] = reasons;
  return reason && { pattern, reason, fix: advice[0] ?? sign + better };
}

function describeMisread(pattern: Pattern, scope: Scope): Message | undefined {
  const misread = misreadSyntax(pattern, scope);
  if (!misread) return undefined;
  const extent = find(pattern.text, scope).length > 0 ? msg`Part of the pattern` : msg`The pattern`;
  const fix = typeof misread.fix === 'string' ? msg`Write ${quoted(misread.fix)}` : misread.fix;
  return msg`${extent} ${quoted(pattern.text)} matches nothing: ${misread.reason}. ${fix}.`;
}

function doubleNegation({ text }: Pattern, scope: Scope): Message | undefined {
  if (!text.startsWith('!!') || find(text, scope).length > 0) return undefined;
  return msg`The pattern ${quoted(text)} matches nothing: a second "!" does not bring files back. Make the "!" pattern that excludes them narrower.`;
}

/** In .gitignore a later line wins. Here a `!` wins wherever it stands. */
function overruled(pattern: Pattern, patterns: readonly Pattern[], { index, prefix }: Scope): Message | undefined {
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
  for (const glob of pattern.globs) {
    const found = index.find(glob);
    const lost = found.every(excluding) ? found : followsExclusion ? found.filter(wasMeantToReturn) : [];
    const exclusion = lost[0] === undefined ? undefined : excluding(lost[0]);
    if (!exclusion) continue;
    const names = listNames(lost.map((path) => inProject(prefix, path)));
    return msg`The pattern ${quoted(pattern.text)} does not add ${names}, because ${quoted(exclusion.text)} wins wherever it stands in the list. Make the "!" pattern narrower, or remove one of the two.`;
  }
  return undefined;
}

/** A typo in `{src,tset}` would go unseen. A list of extensions, as in `*.{js,jsx}`, may have unused ones. */
function missingAlternative({ text, subtracts, globs }: Pattern, { index, prefix }: Scope): Message | undefined {
  if (subtracts || globs.length < 2) return undefined;
  const bases = [...new Set(globs.map(({ base }) => base))];
  const missing = bases.filter((base) => index.find({ ...EVERYTHING, base }).length === 0);
  if (missing.length === 0 || missing.length === bases.length) return undefined;
  const names = listNames(missing.map((path) => inProject(prefix, path)));
  return msg`Part of the pattern ${quoted(text)} matches nothing: there is no ${names}. Correct that alternative, or remove it.`;
}

/** In .gitignore a pattern without a slash matches at any depth. */
function topLevelOnly(pattern: Pattern, patterns: readonly Pattern[], scope: Scope): Message | undefined {
  const { text, subtracts, globs } = pattern;
  const { index, prefix } = scope;
  const sign = subtracts ? '!' : '';
  const body = text.slice(sign.length);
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
    (subtracts ? isIn(anyDepth, path) : !isIn(including, path)) && !isIn(excluding, path) && !path.includes(OWN_FOLDER);
  // An exclusion matters only among the task's own files, which are far fewer than the repository's.
  const missed = (subtracts ? including : anyDepth).flatMap((glob) => index.find(glob)).find(isMissed);
  if (missed === undefined) return undefined;
  return msg`The pattern ${quoted(text)} matches only at the top of the project, so it misses ${inProject(prefix, missed)}. Write ${quoted(`${sign}**/${body}`)} for any depth, or ${quoted(`${sign}./${body}`)} for the top only.`;
}

/** What a pattern would match, whether it includes or excludes. */
function find(text: string, { index, prefix }: Scope): string[] {
  return globsOf(text, prefix).flatMap((glob) => index.find(glob));
}

function globsOf(text: string, prefix: string): readonly Glob[] {
  const pattern = compilePattern(text, prefix);
  return 'globs' in pattern ? pattern.globs : [];
}
