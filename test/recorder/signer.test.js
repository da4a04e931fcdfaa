import { spawnSync } from 'node:child_process';
import { chmodSync, copyFileSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, vi } from 'vitest';
import { parseSigners } from '../../src/core/signing/allowed-signers.js';
import { verifySignature } from '../../src/core/signing/sshsig.js';
import { render } from '../../src/core/text/message.js';
import { splitAsGitDoes } from '../../src/recorder/signing/signing-key.js';
import { openSigner } from '../../src/recorder/signing/ssh-keygen.js';
import { CLEAN_ENV, eventually, IS_WINDOWS, newFolder, ROOT } from '../rig/processes.js';
import { Repo, task } from '../rig/repo.js';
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

test.skipIf(IS_WINDOWS)("git's own program and key command are called as git calls them", async () => {
  const key = new SshKey();
  const repo = Repo.create({
    'my key': `key::${key.publicKey}\nssh-ed25519 AAAAsecond\n`,
    'tools/sign': `#!/bin/sh\necho "$@" > arguments\nexec ssh-keygen -q -Y sign -n "$4" -f ${key.file} "$8"\n`,
  });
  chmodSync(repo.path('tools/sign'), 0o755);
  const config = { 'gpg.format': 'ssh', 'gpg.ssh.program': 'tools/sign', 'gpg.ssh.defaultKeyCommand': "cat 'my key'" };
  for (const entry of Object.entries(config)) repo.git(['config', ...entry]);
  await expectSignsAs(key, await openSigner({ root: repo.dir, inGit: true, trusted: false }, undefined));
  expect(repo.read('arguments')).toMatch(/^-Y sign -n stillgreen -f \/\S+ -U \/\S+\n$/);
});

test.skipIf(IS_WINDOWS)('a program of git that does not do its job is named', async () => {
  const withCommand = (command) => problemOf(undefined, { 'gpg.format': 'ssh', 'gpg.ssh.defaultKeyCommand': command });
  expect(await withCommand('false')).toBe("git's gpg.ssh.defaultKeyCommand gave no key (exit status 1)");
  expect(await withCommand('echo none')).toContain('its first line is not a public key');
  expect(await withCommand('no-such-program')).toContain('no-such-program is not on PATH');
  const signer = await open(new SshKey().file, { 'gpg.ssh.program': 'true' });
  await expect(signer.sign(message)).rejects.toThrow("true (git's gpg.ssh.program) did not return a valid signature");
});

test.each([
  [' ssh-add  -L ', ['ssh-add', '-L']],
  [String.raw`sh -c 'echo "a\b" | $X'`, ['sh', '-c', String.raw`echo "a\b" | $X`]],
  [String.raw`a\ b "c \"d\""e ''`, ['a b', 'c "d"e', '']],
  ['a "b', undefined],
  ['a\\', undefined],
])('the command %s is split as git splits it', (command, words) => {
  expect(splitAsGitDoes(command)).toEqual(words);
});

const lacksJq = Boolean(spawnSync('jq', ['--version']).error);

test.skipIf(lacksJq)("the manual's recipe verifies a record with OpenSSH, also once its key has retired", async () => {
  const key = new SshKey();
  const plan = { version: 1, tasks: [task('gpu', ['a'], { signedBy: ['*'] })] };
  const repo = Repo.create({ '.stillgreen/tasks.json': plan, '.stillgreen/allowed_signers': key.line(), a: '' });
  repo.must(['checkpoint', 'gpu', '--key', key.file]);
  const recipe = /```sh\n([^`]*-Y verify[^`]*)```/.exec(readFileSync(join(ROOT, 'docs/signing.md'), 'utf8'))[1];
  const verifiesUntil = (time) => {
    const end = new Date(time).toISOString().replace(/\D/g, '').slice(0, 14);
    repo.write({ '.stillgreen/allowed_signers': key.line('rig@hw.example', `valid-before="${end}Z"`) });
    return spawnSync('sh', ['-c', recipe], { cwd: repo.dir, env: { ...CLEAN_ENV, TZ: 'Asia/Seoul' } }).status === 0;
  };
  const checkedAt = Date.parse(repo.records.gpu.checkedAt);
  await eventually(() => Date.now() > checkedAt + 1000);
  expect([verifiesUntil(checkedAt), verifiesUntil(checkedAt - 1000)]).toEqual([true, false]);
});
