import { readFileSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { parseEnv } from 'node:util';
import { decode } from '../../core/text/encoding.js';
import { withSlashes } from '../../core/text/paths.js';
import { entriesOf } from '../../workspace/disk.js';
import type { Repository } from '../../workspace/git/run.js';
import { isTrackedFile } from '../../workspace/git/tracked-file.js';
import { findSecrets } from './secrets.js';

const ENV_FILE = /^\.env\.|\.env$/i;
/** Node ends a bare value at any `#`, but a shell and Docker keep one that follows no space. */
const HASH_IN_VALUE = /^([^=#]+=)([^\s"'`#]*#\S*)/;
/** Node also ends a quoted value at an escaped quote. */
const ESCAPE_IN_VALUE = /^([^=#]+=)"((?:[^"\\]|\\.)*)"/;
const MAX_BYTES = 16 * 2 ** 20;

/** Git is asked about each file once in a call, however many checks it records. */
const tracked = new Map<string, Promise<boolean>>();

/** The secrets in the `.env` files from `directory` up to the repository's root. `rules` is the plan's `secrets`. */
export async function secretsInEnvFiles(
  repository: Repository,
  directory: string,
  rules: readonly string[],
): Promise<string[]> {
  const found: string[][] = [];
  for (const file of envFiles(repository.root, directory)) {
    const secrets = readingsOf(file).flatMap((variables) => findSecrets(variables, rules));
    if (secrets.length === 0) continue;
    if (!tracked.has(file)) tracked.set(file, isTrackedFile(repository, withSlashes(relative(repository.root, file))));
    // What is committed, such as the placeholders of `.env.example`, is no secret.
    if (!(await tracked.get(file))) found.push(secrets);
  }
  return found.flat();
}

function* envFiles(root: string, directory: string): Generator<string> {
  for (let folder = directory; ; folder = dirname(folder)) {
    for (const { name } of entriesOf(folder)) if (ENV_FILE.test(name)) yield join(folder, name);
    if (folder.length <= root.length) return;
  }
}

/** Nothing for a virtual environment, a pipe, or a file that cannot be read. */
function readingsOf(file: string): NodeJS.ProcessEnv[] {
  try {
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > MAX_BYTES) return [];
    const text = decode(readFileSync(file)).replace(/\r\n?/g, '\n');
    // Each line is also read alone, since a later line can override it and a faulty one can swallow it.
    const lines = text.split('\n').flatMap((line) => (line.includes('=') ? asShellReadsIt(line) : []));
    return [text, ...lines].map(variablesIn);
  } catch {
    return [];
  }
}

function asShellReadsIt(line: string): string {
  if (!line.includes('\\"')) return line.replace(HASH_IN_VALUE, '$1`$2`');
  return line.replace(ESCAPE_IN_VALUE, (_, name, value: string) => `${name}\`${value.replace(/\\(["\\])/g, '$1')}\``);
}

function variablesIn(text: string): NodeJS.ProcessEnv {
  const variables = Object.entries(parseEnv(`${text}\n`));
  // Node 20 takes a line without "=" for the start of the next name.
  return Object.fromEntries(variables.map(([name, value]) => [name.split(/\s/).at(-1), value]));
}
