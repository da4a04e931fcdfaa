import { realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { withSlashes } from '../../core/text/paths.js';
import type { Span } from './spans.js';

/** Not the tail of a longer path, but also right after a flag such as -I or an escaped line break. */
const BEFORE_PATH = String.raw`(?:(?<![\w.-])|(?<=(?<!\w)-[A-Za-z]{1,10}|\\[nrt]))`;
const AFTER_PATH = String.raw`(?![\w-])`;
const WINDOWS_PATH = /^(?:[a-z]:|\\)\\/i;

/** The directories that a log must not name, each with the text that replaces it. */
export function privateDirectories(projectDirectory: string): Map<string, string> {
  const directories = new Map([
    [homedir(), '~'],
    [projectDirectory, '<project>'],
  ]);
  if (process.platform !== 'win32') return directories;
  // TEMP often spells the home directory by its short name, as in `C:\Users\RUNNER~1`.
  for (const start of [tmpdir(), process.cwd()]) {
    for (let path = start; /~\d/.test(path) && path !== dirname(path); path = dirname(path)) {
      const standIn = directories.get(longName(path));
      if (standIn) directories.set(path, standIn);
    }
  }
  return directories;
}

function longName(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

/** Gives a function that finds the directories in a text. `paths` pairs each with the text that replaces it. */
export function directoryFinder(paths: ReadonlyMap<string, string>): (text: string) => Span[] {
  const directories = [...paths].filter(([path]) => !isRoot(path));
  const ignoreCase = directories.some(([path]) => WINDOWS_PATH.test(path));
  const fold = (text: string) => (ignoreCase ? text.toLowerCase() : text);
  const spelled = directories.flatMap(([path, standIn]) => spellingsOf(path).map((text) => ({ text, standIn })));
  const spellings = spelled.map(({ text }) => text);
  const standIns = new Map(spelled.map(({ text, standIn }) => [fold(text), standIn]));
  const directory = new RegExp(BEFORE_PATH + anyOf(spellings) + AFTER_PATH, ignoreCase ? 'gi' : 'g');
  return (text) =>
    [...text.matchAll(directory)].map(({ 0: path, index }) => ({
      start: index,
      end: index + path.length,
      standIn: standIns.get(fold(path)) ?? path,
    }));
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
