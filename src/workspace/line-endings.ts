import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';
import type { Digest } from '../core/digest.js';
import type { Attributes } from './attributes.js';
import { askGit, git, type Repository, splitNul, splitRow } from './git.js';

export interface CrlfFile {
  /** As spelled on disk. */
  path: string;
  hasNul: boolean;
  attributes: Attributes | undefined;
}

/** The files whose CRLF `git add` would now turn into LF. */
export async function convertedByGit(repository: Repository, files: readonly CrlfFile[]): Promise<Set<string>> {
  const converted = new Set<string>();
  if (!repository.inGit || files.length === 0) return converted;
  const setting = await askGit(repository, ['config', '--type=bool-or-str', 'core.autocrlf']);
  const autocrlf = ['true', 'input'].includes(setting?.toLowerCase() ?? '');

  // Attributes settle most files. For the rest git has to read the file and its index entry.
  const undecided: string[] = [];
  for (const { path, hasNul, attributes } of files) {
    const text = attributes?.get('text');
    const plain = text === undefined && !attributes?.has('eol') && !attributes?.has('crlf');
    if (text === 'set') converted.add(path);
    else if (plain ? autocrlf && !hasNul : text !== 'unset' && !(text === 'auto' && hasNul)) undecided.push(path);
  }
  for (const [path, columns] of await lineEndingColumns(repository, undecided)) {
    const [, index = '', worktree = '', attribute = ''] = /^i\/(\S*) +w\/(\S*) +attr\/(.*?) *$/.exec(columns) ?? [];
    const automatic = attribute.startsWith('text=auto') || (attribute === '' && autocrlf);
    if (automatic ? hasCrlf(worktree) && !hasCrlf(index) : attribute.startsWith('text')) converted.add(path);
  }
  return converted;
}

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

const chunk = Buffer.allocUnsafeSlow(1 << 16);

/** The hash of a file with every line ended by `ending`. A CR by itself ends no line. */
export function digestWithEndings(file: string, ending: '\n' | '\r\n'): Digest {
  const hash = createHash('sha256');
  const descriptor = openSync(file, 'r');
  try {
    let heldCr = '';
    for (let read = readSync(descriptor, chunk); read > 0; read = readSync(descriptor, chunk)) {
      const text = heldCr + chunk.toString('latin1', 0, read);
      heldCr = text.endsWith('\r') ? '\r' : '';
      hash.update(text.slice(0, text.length - heldCr.length).replace(/\r?\n/g, ending), 'latin1');
    }
    return hash.update(heldCr, 'latin1').digest('hex') as Digest;
  } finally {
    closeSync(descriptor);
  }
}
