// Finds the key that git would sign with.
import { resolve } from 'node:path';
import { type Message, msg } from '../../core/text/message.js';
import { gitConfig } from '../../workspace/git/config.js';
import type { Repository } from '../../workspace/git/run.js';
import { configuredProgram, runProgram } from './programs.js';

/** A key file, or the text of a public key whose private half is in an agent. `setting` is where that came from. */
export type Key = { path: string } | { publicKey: string; setting: string };

const KEY_COMMAND = 'gpg.ssh.defaultKeyCommand';
/** Git also takes a key without `key::`, which is the older spelling. */
const LITERAL_KEY = /^(?:key::|(?=(?:ssh|ecdsa|sk)-\S+ AAAA))(.*)/;

export async function configuredKey(repository: Repository): Promise<Key | { problem: Message }> {
  if ((await gitConfig(repository, 'gpg.format')) === 'ssh') {
    const value = await gitConfig(repository, 'user.signingKey', 'path');
    if (value) return literalKey(value, 'user.signingKey') ?? { path: resolve(repository.root, value) };
    const command = await gitConfig(repository, KEY_COMMAND);
    if (command) return keyFromCommand(repository, command);
  }
  return {
    problem: msg`it needs a signature, and no signing key is set (pass --key FILE, or set git's user.signingKey and set gpg.format to ssh)`,
  };
}

function literalKey(text: string, setting: string): Key | undefined {
  const publicKey = LITERAL_KEY.exec(text)?.[1];
  return publicKey === undefined ? undefined : { publicKey, setting };
}

async function keyFromCommand(repository: Repository, command: string): Promise<Key | { problem: Message }> {
  const failed = (why: string) => ({ problem: msg`git's ${KEY_COMMAND} gave no key (${why})` });
  const [name, ...args] = splitAsGitDoes(command) ?? [];
  if (!name) return failed('it is empty, or has an unclosed quote');
  const result = await runProgram(configuredProgram(repository, name), args);
  if ('notStarted' in result) return failed(`${name} ${result.notStarted}`);
  if (!result.ok) return failed(result.complaint);
  return literalKey(result.stdout, KEY_COMMAND) ?? failed('its first line is not a public key');
}

/** With quotes and backslashes, but without a shell. Undefined if a quote or an escape is unfinished. */
export function splitAsGitDoes(command: string): string[] | undefined {
  const piece = /'([^']*)'|"((?:[^"\\]|\\.)*)"|(\\.|[^\s'"\\])/gs;
  if (command.replace(piece, '').trim() !== '') return undefined;
  const unquoted = (_: string, single?: string, double?: string, bare = '') =>
    single ?? (double ?? bare).replace(/\\(.)/gs, '$1');
  return command.match(new RegExp(`(?:${piece.source})+`, 'gs'))?.map((word) => word.replace(piece, unquoted));
}
