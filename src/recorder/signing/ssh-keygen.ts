// Signs through the user's own ssh-keygen, or the program that git uses in its place. So agents and hardware keys
// work, and we never read a private key.
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { checkKey, type SignerPolicy } from '../../core/signing/policy.js';
import { NAMESPACE, verifySignature } from '../../core/signing/sshsig.js';
import { fail } from '../../core/text/errors.js';
import { type Message, msg } from '../../core/text/message.js';
import { discardScratch } from '../../store/scratch.js';
import { gitConfig } from '../../workspace/git/config.js';
import type { Repository } from '../../workspace/git/run.js';
import { configuredProgram, type Program, runProgram, SSH_KEYGEN } from './programs.js';
import { configuredKey, type Key } from './signing-key.js';

interface Signer {
  /** The armored signature. May ask for a passphrase or a touch. */
  sign(message: string): Promise<string>;
  /** Why a signature made now would not count. */
  whyNotAllowed(policy: SignerPolicy, now: number): Message | undefined;
}

/** `keyFlag` is an absolute path. Never prompts. */
export async function openSigner(
  repository: Repository,
  keyFlag: string | undefined,
): Promise<Signer | { problem: Message }> {
  const key: Key | { problem: Message } = keyFlag === undefined ? await configuredKey(repository) : { path: keyFlag };
  if ('problem' in key) return key;
  const identity = await identify(key);
  if ('problem' in identity) return identity;
  const { fingerprint } = identity;
  const configured = await gitConfig(repository, 'gpg.ssh.program', 'path');
  const program = configured ? configuredProgram(repository, configured) : SSH_KEYGEN;
  // One at a time, so that checks that finish together do not prompt over each other.
  let queue: Promise<unknown> = Promise.resolve();
  return {
    sign(message) {
      const signature = queue.then(() => signWith(program, key, fingerprint, message));
      queue = signature.catch(() => {});
      return signature;
    },
    whyNotAllowed(policy, now) {
      const result = checkKey(policy, fingerprint, now);
      return 'problem' in result ? result.problem : undefined;
    },
  };
}

/** `ssh-keygen -l` reads the public half of a key, even an encrypted one, without a passphrase. */
async function identify(key: Key): Promise<{ fingerprint: string } | { problem: Message }> {
  const name = 'path' in key ? msg`${key.path}` : msg`from git's ${key.setting}`;
  const result = await inPrivateFolder((folder) => runProgram(SSH_KEYGEN, ['-l', '-f', fileOf(key, folder)]));
  if ('notStarted' in result)
    return { problem: msg`signing needs ssh-keygen from OpenSSH 8.2 or later, which ${result.notStarted}` };
  const [, fingerprint, description = ''] = /^\d+ (SHA256:\S+) (.*)/.exec(result.stdout) ?? [];
  if (!fingerprint) return { problem: msg`ssh-keygen cannot read the signing key ${name} (${result.complaint})` };
  if (description.endsWith('-CERT)')) {
    return { problem: msg`the signing key ${name} is a certificate, and only plain keys are supported` };
  }
  return { fingerprint };
}

function signWith(program: Program, key: Key, fingerprint: string, message: string): Promise<string> {
  const isOwn = program === SSH_KEYGEN;
  const name = isOwn ? program.file : `${program.file} (git's gpg.ssh.program)`;
  return inPrivateFolder(async (folder) => {
    // The message goes in a file, because ssh-keygen may read a passphrase from standard input.
    const file = join(folder, 'message');
    writeFileSync(file, message);
    // Another program may understand only the arguments that git gives it. `-U` says that the key is in an agent.
    const args = ['-Y', 'sign', '-n', NAMESPACE, '-f', fileOf(key, folder), ...('path' in key ? [] : ['-U']), file];
    const result = await runProgram(program, isOwn ? ['-q', ...args] : args, { mayPrompt: true });
    if ('notStarted' in result) fail('COMMAND', `Signing failed: ${name} ${result.notStarted}.`);
    if (!result.ok) {
      const advice = isOwn
        ? 'Add the key to ssh-agent, or sign in a terminal where you can unlock it.'
        : 'Check that "git commit -S" works with this key.';
      fail('COMMAND', `${name} could not sign (${result.complaint}). ${advice}`);
    }
    const signature = existsSync(`${file}.sig`) ? readFileSync(`${file}.sig`, 'utf8').replaceAll('\r\n', '\n') : '';
    const verification = verifySignature(signature, message);
    if (verification.outcome !== 'valid' || verification.fingerprint !== fingerprint) {
      fail('COMMAND', `${name} did not return a valid signature by ${fingerprint}. Check the key, then try again.`);
    }
    return signature;
  });
}

function fileOf(key: Key, folder: string): string {
  if ('path' in key) return key.path;
  const path = join(folder, 'signing-key');
  writeFileSync(path, `${key.publicKey}\n`, { mode: 0o600 });
  return path;
}

async function inPrivateFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(resolve(tmpdir(), 'stillgreen-sign-'));
  try {
    return await work(folder);
  } finally {
    discardScratch(folder);
  }
}
