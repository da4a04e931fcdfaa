// Signs through the user's own ssh-keygen, so agents and hardware keys work and we never read a private key.
import { spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { checkKey, type SignerPolicy } from '../../core/signing/policy.js';
import { NAMESPACE, verifySignature } from '../../core/signing/sshsig.js';
import { errnoOf, fail, messageOf } from '../../core/text/errors.js';
import { truncate } from '../../core/text/format.js';
import { type Message, msg, render } from '../../core/text/message.js';
import { discardScratch } from '../../store/scratch.js';
import { gitConfig } from '../../workspace/git/config.js';
import type { Repository } from '../../workspace/git/run.js';

interface Signer {
  /** The armored signature. May ask for a passphrase or a touch. */
  sign(message: string): Promise<string>;
  /** Why a signature made now would not count. */
  whyNotAllowed(policy: SignerPolicy, now: number): Message | undefined;
}

/** A key file, or the text of a public key whose private half is in an agent. */
type Key = { path: string } | { publicKey: string };

/** `keyFlag` is an absolute path. Never prompts. */
export async function openSigner(
  repository: Repository,
  keyFlag: string | undefined,
): Promise<Signer | { problem: Message }> {
  const key = keyFlag === undefined ? await configuredKey(repository) : { path: keyFlag };
  if (!key) {
    return {
      problem: msg`it needs a signature, and no signing key is set (pass --key FILE, or set git's user.signingKey and set gpg.format to ssh)`,
    };
  }
  const identity = await identify(key);
  if ('problem' in identity) return identity;
  const { fingerprint } = identity;
  // One at a time, so that checks that finish together do not prompt over each other.
  let queue: Promise<unknown> = Promise.resolve();
  return {
    sign(message) {
      const signature = queue.then(() => signWith(key, fingerprint, message));
      queue = signature.catch(() => {});
      return signature;
    },
    whyNotAllowed(policy, now) {
      const result = checkKey(policy, fingerprint, now);
      return 'problem' in result ? result.problem : undefined;
    },
  };
}

async function configuredKey(repository: Repository): Promise<Key | undefined> {
  if ((await gitConfig(repository, 'gpg.format')) !== 'ssh') return undefined;
  const value = await gitConfig(repository, 'user.signingKey', 'path');
  if (!value) return undefined;
  // Git also takes a bare "ssh-…" key, which is the older spelling.
  if (/^(?:key::|ssh-\S+ AAAA)/.test(value)) return { publicKey: value.replace(/^key::/, '') };
  return { path: resolve(repository.root, value) };
}

/** `ssh-keygen -l` reads the public half of a key, even an encrypted one, without a passphrase. */
async function identify(key: Key): Promise<{ fingerprint: string } | { problem: Message }> {
  const name = 'path' in key ? msg`${key.path}` : msg`in git's user.signingKey`;
  const result = await inPrivateFolder((folder) => sshKeygen(folder, ['-l', '-f', fileOf(key, folder)]));
  if ('notStarted' in result) return { problem: result.notStarted };
  const [, fingerprint, description = ''] = /^\d+ (SHA256:\S+) (.*)/.exec(result.stdout) ?? [];
  if (!fingerprint) return { problem: msg`ssh-keygen cannot read the signing key ${name} (${result.complaint})` };
  if (description.endsWith('-CERT)')) {
    return { problem: msg`the signing key ${name} is a certificate, and only plain keys are supported` };
  }
  return { fingerprint };
}

function signWith(key: Key, fingerprint: string, message: string): Promise<string> {
  return inPrivateFolder(async (folder) => {
    // The message goes in a file, because ssh-keygen may read a passphrase from standard input.
    writeFileSync(join(folder, 'message'), message);
    const args = ['-q', '-Y', 'sign', '-n', NAMESPACE, '-f', fileOf(key, folder), 'message'];
    const result = await sshKeygen(folder, args, { mayPrompt: true });
    if ('notStarted' in result) fail('COMMAND', `Signing failed: ${render(result.notStarted)}.`);
    if (!result.ok) {
      const advice = 'Add the key to ssh-agent, or sign in a terminal where you can unlock it.';
      fail('COMMAND', `ssh-keygen could not sign (${result.complaint}). ${advice}`);
    }
    const signature = readFileSync(join(folder, 'message.sig'), 'utf8').replaceAll('\r\n', '\n');
    const verification = verifySignature(signature, message);
    if (verification.outcome !== 'valid' || verification.fingerprint !== fingerprint) {
      fail('COMMAND', `ssh-keygen did not return a valid signature by ${fingerprint}. Check the key, then try again.`);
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
  const folder = mkdtempSync(join(tmpdir(), 'stillgreen-sign-'));
  try {
    return await work(folder);
  } finally {
    discardScratch(folder);
  }
}

type KeygenResult = { ok: boolean; stdout: string; complaint: string } | { notStarted: Message };

/** Runs in `folder`, because Windows looks for a program in the working directory first. */
function sshKeygen(folder: string, args: string[], { mayPrompt = false } = {}): Promise<KeygenResult> {
  return new Promise((done) => {
    const stdin = mayPrompt && process.stdin.isTTY ? 'inherit' : 'ignore';
    const child = spawn('ssh-keygen', args, { cwd: folder, stdio: [stdin, 'pipe', 'pipe'] });
    let [stdout, stderr] = ['', ''];
    child.stdout.setEncoding('utf8').on('data', (text) => {
      stdout += text;
    });
    child.stderr.setEncoding('utf8').on('data', (text) => {
      stderr += text;
      // This is where a security key asks to be touched.
      if (mayPrompt && process.stderr.isTTY) process.stderr.write(text);
    });
    child.on('error', (error) => {
      const why = errnoOf(error) === 'ENOENT' ? msg`is not on PATH` : msg`could not be started: ${messageOf(error)}`;
      done({ notStarted: msg`signing needs ssh-keygen from OpenSSH 8.2 or later, which ${why}` });
    });
    child.on('close', (status, signal) => {
      const said = truncate(stderr.replace(/@{3,}/g, '').replace(/\s+/g, ' ').trim(), 600).replace(/\.$/, '');
      done({ ok: status === 0, stdout, complaint: said || (signal ?? `exit status ${status}`) });
    });
  });
}
