import { withSlashes } from '../../core/text/paths.js';

/** A shorter secret could be part of any word or number, so it is masked only where it stands alone. */
const SHORT_SECRET = 6;
/** Not the tail of a longer path, but also right after a flag such as -I or an escaped line break. */
const BEFORE_PATH = String.raw`(?:(?<![\w.-])|(?<=(?<!\w)-[A-Za-z]{1,10}|\\[nrt]))`;
const AFTER_PATH = String.raw`(?![\w-])`;
const WINDOWS_PATH = /^(?:[a-z]:|\\)\\/i;

export interface Mask {
  apply(text: string): string;
  /** The length of the longest text that it replaces. */
  longest: number;
}

/** `paths` pairs a directory with the text that replaces it. */
export function createMask(secrets: readonly string[], paths: ReadonlyMap<string, string>): Mask {
  const long = secrets.filter(({ length }) => length >= SHORT_SECRET);
  const short = secrets.filter(({ length }) => length < SHORT_SECRET);
  const longSecret = new RegExp(anyOf(long), 'g');
  const shortSecret = new RegExp(String.raw`(?<![\p{L}\p{N}])${anyOf(short)}(?![\p{L}\p{N}])`, 'gu');

  const directories = [...paths].filter(([path]) => !isRoot(path));
  const ignoreCase = directories.some(([path]) => WINDOWS_PATH.test(path));
  const fold = (text: string) => (ignoreCase ? text.toLowerCase() : text);
  const spelled = directories.flatMap(([path, standIn]) => spellingsOf(path).map((text) => ({ text, standIn })));
  const spellings = spelled.map(({ text }) => text);
  const standIns = new Map(spelled.map(({ text, standIn }) => [fold(text), standIn]));
  const directory = new RegExp(BEFORE_PATH + anyOf(spellings) + AFTER_PATH, ignoreCase ? 'gi' : 'g');
  return {
    apply(text) {
      const masked = long.length > 0 ? text.replace(longSecret, '***') : text;
      return (short.length > 0 ? masked.replace(shortSecret, '***') : masked).replace(
        directory,
        (path) => standIns.get(fold(path)) ?? path,
      );
    },
    longest: [...secrets, ...spellings].reduce((longest, { length }) => Math.max(longest, length), 0),
  };
}

/** Masking `/` or `C:\` would garble every path. */
function isRoot(path: string): boolean {
  return !/[^/\\:]{2}/.test(path);
}

/** A path as it appears in plain text, JSON and URLs, and on Windows also in Git Bash, Cygwin and WSL. */
function spellingsOf(path: string): string[] {
  const slashed = withSlashes(path);
  const inUrl = encodeURI(slashed);
  const spellings = [path, slashed, path.replaceAll('\\', '\\\\'), inUrl];
  if (/^[a-z]:/i.test(path)) {
    const mounted = `/${slashed.replace(':', '')}`;
    spellings.push(inUrl.replace(':', '%3A'), path.replaceAll('\\', '\\\\\\\\'));
    spellings.push(mounted, `/cygdrive${mounted}`, `/mnt${mounted}`);
  }
  return [...new Set(spellings)];
}

/** The longest comes first, so that a value that starts with another is masked whole. */
function anyOf(texts: readonly string[]): string {
  const choices = texts
    .toSorted((a, b) => b.length - a.length)
    .map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return `(?:${choices.join('|') || '(?!)'})`;
}
