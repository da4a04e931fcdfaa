import { chmodSync, copyFileSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, vi } from 'vitest';
import { parseSigners } from '../../src/core/signing/allowed-signers.js';
import { verifySignature } from '../../src/core/signing/sshsig.js';
import { render } from '../../src/core/text/message.js';
import { openSigner } from '../../src/recorder/signing/ssh-keygen.js';
import { CLEAN_ENV, newFolder } from '../rig/processes.js';
import { Repo } from '../rig/repo.js';
import { opensshAccepts, SshKey, withAgent } from '../rig/ssh.js';
import { testWith } from '../rig/tools.js';

const test = testWith('OpenSSH');
const message = '{"task":"t"}';

function useEnv(env) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
}

beforeEach(() => useEnv({ ...CLEAN_ENV, SSH_AUTH_SOCK: undefined, XDG_CONFIG_HOME: undefined }));
afterEach(() => vi.unstubAllEnvs());

function open(keyFlag, config = {}) {
  const repo = Repo.create();
  for (const entry of Object.entries(config)) repo.git(['config', ...entry]);
  return openSigner({ root: repo.dir, inGit: true, trusted: false }, keyFlag);
}

const configured = (value) => ({ 'gpg.format': 'ssh', 'user.signingKey': value });
const problemOf = async (...args) => render((await open(...args)).problem);

async function expectSignsAs(key, signer) {
  const signature = await signer.sign(message);
  expect(verifySignature(signature, message)).toEqual({ outcome: 'valid', fingerprint: key.fingerprint });
  expect(opensshAccepts({ signers: key.line(), signature, message })).toBe(true);
}

/** Stands in for the person who types a passphrase. */
function answerPrompts(answer) {
  const folder = new Repo().write({ ask: `#!/bin/sh\ntouch "$0.asked"\necho ${answer}\n` });
  chmodSync(folder.path('ask'), 0o755);
  useEnv({ SSH_ASKPASS: folder.path('ask'), SSH_ASKPASS_REQUIRE: 'force' });
  return { wasAsked: () => folder.exists('ask.asked') };
}

test("--key wins over git's key, which may start with ~, and no temporary file stays", async () => {
  const [flagged, inHome] = [new SshKey(), new SshKey()];
  useEnv({ HOME: newFolder(), TMPDIR: newFolder() });
  copyFileSync(inHome.file, join(process.env.HOME, 'my key'));
  await expectSignsAs(flagged, await open(flagged.file, configured('~/my key')));
  await expectSignsAs(inHome, await open(undefined, configured('~/my key')));
  expect(readdirSync(process.env.TMPDIR)).toEqual([]);
});

test.each(['ed25519', 'ecdsa', 'rsa'])('an agent signs for the public half of an %s key', (type) => {
  const key = new SshKey({ type });
  return withAgent([key], async (env) => {
    useEnv(env);
    rmSync(key.file);
    await expectSignsAs(key, await open(`${key.file}.pub`));
    await expectSignsAs(key, await open(undefined, configured(`key::${key.publicKey}`)));
  });
});

test('an encrypted key is identified without a prompt, and unlocked only to sign', async () => {
  const key = new SshKey({ passphrase: 'sesame' });
  rmSync(`${key.file}.pub`);
  const prompts = answerPrompts('sesame');
  const signer = await open(key.file);
  const policy = (line) => ({ patterns: ['*@hw.example'], signers: parseSigners(Buffer.from(line)) });
  expect(signer.whyNotAllowed(policy(key.line()), 0)).toBeUndefined();
  expect(render(signer.whyNotAllowed(policy(key.line('dev@web.example')), 0))).toContain(key.fingerprint);
  expect(prompts.wasAsked()).toBe(false);

  answerPrompts('wrong');
  await expect(signer.sign(message)).rejects.toThrow(/ssh-keygen could not sign \(.*incorrect passphrase/);
  answerPrompts('sesame');
  await expectSignsAs(key, signer);
});

test('says what is missing', async () => {
  const key = new SshKey();
  expect(await problemOf(undefined)).toContain('pass --key FILE');
  expect(await problemOf(undefined, { 'user.signingKey': key.file })).toContain('gpg.format');
  expect(await problemOf(`${key.file}-absent`)).toMatch(/cannot read the signing key .*No such file/);
  expect(await problemOf(undefined, configured('key::nonsense'))).toContain('user.signingKey');
  useEnv({ PATH: newFolder() });
  expect(await problemOf(key.file)).toContain('needs ssh-keygen from OpenSSH 8.2 or later, which is not on PATH');
});
