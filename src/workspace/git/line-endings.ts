import type { Attributes } from './attributes.js';
import { gitConfig } from './config.js';
import { git, type Repository, splitNul, splitRow } from './run.js';

interface CrlfFile {
  /** As spelled on disk. */
  path: string;
  hasNul: boolean;
  attributes: Attributes | undefined;
}

type Conversion = 'always' | 'never' | 'if-text';

/**
 * What git does with CRLF, by the `text` attribute. `if-text` means: if it looks like text, and the index has no CRLF.
 */
function conversionFor(text: string | undefined, autocrlf: boolean): Conversion {
  switch (text) {
    case 'set':
      return 'always';
    case 'unset':
      return 'never';
    case 'auto':
      return 'if-text';
    default:
      return autocrlf ? 'if-text' : 'never';
  }
}

/** The files whose CRLF `git add` would now turn into LF. */
export async function convertedByGit(repository: Repository, files: readonly CrlfFile[]): Promise<Set<string>> {
  const converted = new Set<string>();
  if (!repository.inGit || files.length === 0) return converted;
  const setting = await gitConfig(repository, 'core.autocrlf', 'bool-or-str');
  const autocrlf = ['true', 'input'].includes(setting?.toLowerCase() ?? '');

  // Attributes settle most files. For the rest git has to read the file and its index entry.
  const undecided: string[] = [];
  for (const { path, hasNul, attributes } of files) {
    const text = attributes?.get('text');
    const impliesText = attributes?.has('eol') || attributes?.has('crlf');
    const conversion = conversionFor(text, autocrlf);
    if (!TEXT_VALUES.includes(text ?? '') && (text !== undefined || impliesText)) undecided.push(path);
    else if (conversion === 'always') converted.add(path);
    else if (conversion === 'if-text' && !hasNul) undecided.push(path);
  }
  for (const [path, columns] of await lineEndingColumns(repository, undecided)) {
    const [, index = '', worktree = '', attribute = ''] = /^i\/(\S*) +w\/(\S*) +attr\/(\S*)/.exec(columns) ?? [];
    const conversion = conversionFor(TEXT_BY_COLUMN[attribute], autocrlf);
    if (conversion === 'always' || (conversion === 'if-text' && hasCrlf(worktree) && !hasCrlf(index)))
      converted.add(path);
  }
  return converted;
}

/** `ls-files --eol` folds `eol` and the legacy `crlf` into these. */
const TEXT_BY_COLUMN: Record<string, string> = { text: 'set', '-text': 'unset', 'text=auto': 'auto' };
const TEXT_VALUES = Object.values(TEXT_BY_COLUMN);

function hasCrlf(column: string): boolean {
  return column === 'crlf' || column === 'mixed';
}

const MAX_COMMAND_LINE = 24_000;
/** Git matches every pathspec against every file, so past this many it is faster to ask about the whole tree. */
const MAX_NAMED = 2000;

async function lineEndingColumns(repository: Repository, paths: string[]): Promise<Map<string, string>> {
  const wanted = new Set(paths);
  const found = new Map<string, string>();
  const ask = async (args: string[]) => {
    const output = await git(repository, ['--literal-pathspecs', 'ls-files', '-z', '-c', '-o', '--eol', ...args]);
    for (const [columns, path] of splitNul(output).map(splitRow)) if (wanted.has(path)) found.set(path, columns);
  };
  if (paths.length > MAX_NAMED) await ask(['--exclude-standard']);
  const left = paths.filter((path) => !found.has(path));
  while (left.length > 0) {
    let [count, length] = [0, 0];
    while (count < left.length && length < MAX_COMMAND_LINE) length += (left[count++]?.length ?? 0) + 3;
    await ask(['--', ...left.splice(0, count)]);
  }
  return found;
}
