import { expect, test } from 'vitest';
import { MAX_SIGNERS_BYTES, parseSigners } from '../../../src/core/signing/allowed-signers.js';
import { checkKey, checkSignature, listsSignerFor } from '../../../src/core/signing/policy.js';
import { render } from '../../../src/core/text/message.js';
import { seededRandom } from '../../rig/processes.js';
import { armor, flipBit, opensshAccepts, unarmor } from '../../rig/ssh.js';
import { testWith } from '../../rig/tools.js';
import { softwareKey } from './software-keys.js';

const sshTest = testWith('OpenSSH');
const NOON = Date.parse('2026-03-04T12:00:00.500Z');
const MESSAGE = '{"result":"verified","task":"t"}';
const key = softwareKey('ssh-ed25519');
const PUBLIC_KEY = key.line.trim().replace('rig@hw.example ', '');
const SIGNATURE = key.sign(MESSAGE);

/** The signer, or else the problem. */
function verdict(file, changes = {}) {
  const { patterns, ...signed } = { patterns: ['*@hw.example'], signature: SIGNATURE, message: MESSAGE, ...changes };
  const signers = parseSigners(file === undefined ? undefined : Buffer.from(file));
  const result = checkSignature({ patterns, signers }, { at: NOON, ...signed });
  return result.signer ?? render(result.problem);
}

const LINES = [
  ['rig@hw.example', true],
  ['  rig@hw.example\t', true],
  ['dev@web.example,rig@hw.example', true],
  ['"Test Rig,rig@hw.example"', true],
  ['RIG@hw.example', false],
  ['r?g@*', true],
  ['*', true],
  ['*@hw.example,!rig@*', false],
  ['!rig@*,*@hw.example', false],
  ['!dev@*', false],
  ['#rig@hw.example', false],
  ['"rig@hw.example', false],
  ['rig@hw.example namespaces="git,stillgreen"', true],
  ['rig@hw.example NAMESPACES="still*"', true],
  ['rig@hw.example namespaces="git"', false],
  ['rig@hw.example namespaces=""', false],
  ['rig@hw.example namespaces="*,!stillgreen"', false],
  ['rig@hw.example namespaces=stillgreen', false],
  ['rig@hw.example namespaces="git",namespaces="stillgreen"', false],
  ['rig@hw.example namespaces="stillgreen" valid-after="20200101Z"', false],
  ['rig@hw.example valid-after="20260304120000Z"', true],
  ['rig@hw.example valid-after="20260304120001Z"', false],
  ['rig@hw.example valid-before="202603041200Z"', true],
  ['rig@hw.example valid-before="20260304115959Z"', false],
  ['rig@hw.example valid-before="20260304Z"', false],
  ['rig@hw.example valid-after="20260101Z",valid-before="20270101Z",namespaces="stillgreen"', true],
  ['rig@hw.example valid-after="202603041200Z",valid-before="202603041200Z"', false],
  ['rig@hw.example valid-before="20271301Z"', false],
  ['rig@hw.example cert-authority', false],
  ['rig@hw.example no-touch-required', false],
];
const fileWith = (start) => `# Keys\n\nnot a line\n${start} ${PUBLIC_KEY} a "comment\n`;

test.each(LINES)('a line that starts with %j admits the key: %s', (start, admits) => {
  expect(verdict(fileWith(start), { patterns: ['rig@hw.example'] }) === 'rig@hw.example').toBe(admits);
});

sshTest('ssh-keygen reads those lines the same way', () => {
  const accepts = (start) =>
    opensshAccepts({ signers: fileWith(start), signature: SIGNATURE, message: MESSAGE, at: NOON });
  expect(LINES.map(([start]) => [start, accepts(start)])).toEqual(LINES);
});

test('the signer is a principal that both the line and signedBy accept', () => {
  const signer = (principals, ...patterns) => verdict(`${principals} ${PUBLIC_KEY}`, { patterns });
  expect(signer('a@web.example,b@hw.example', '*@hw.example')).toBe('b@hw.example');
  expect(signer('a@hw.example,b@hw.example', '!a@*', '*@hw.example')).toBe('b@hw.example');
  expect(signer('*', '*@hw.example')).toBe('*@hw.example');
  expect(signer('*@hw.example', '*')).toBe('*@hw.example');
  expect(signer('*@web.example', '*@hw.example')).toContain('but signedBy asks for');
  expect(signer('intern*@hw.example', '*@hw.example', '!intern*')).toContain('but signedBy asks for');
  expect(signer('a'.repeat(1000), `${'*a'.repeat(200)}b`)).toContain('but signedBy asks for');
});

test('one line that admits the key is enough', () => {
  expect(verdict(`old@hw.example valid-before="20200101Z" ${PUBLIC_KEY}\n${key.line}`)).toBe('rig@hw.example');
});

test('each problem says which condition failed', () => {
  const withOption = (option) => verdict(`rig@hw.example ${option} ${PUBLIC_KEY}`);
  expect(verdict(key.line, { signature: undefined })).toBe('it has no signature');
  expect(verdict(key.line, { signature: 'x' })).toContain('malformed');
  expect(verdict(key.line, { signature: 'x'.repeat(9000) })).toContain('limit of 8,192 characters');
  expect(verdict(key.line, { message: '{}' })).toContain('does not match');
  expect(verdict('')).toMatch(/^the signing key SHA256:\S{43} is not listed in allowed_signers$/);
  expect(verdict(undefined)).toContain('there is no allowed_signers');
  expect(verdict(key.line.padEnd(MAX_SIGNERS_BYTES))).toBe('rig@hw.example');
  expect(verdict(key.line.padEnd(MAX_SIGNERS_BYTES + 1))).toContain('over the limit of 1 MiB');
  expect(verdict(PUBLIC_KEY)).toContain('line 1 was ignored because it has no principal before the key');
  expect(verdict(`\n${key.line.slice(0, -5)}\nx`)).toContain('2 lines were ignored, line 2 because its key is damaged');
  expect(verdict(key.line.replace('ssh-ed25519', 'ssh-rsa'))).toContain('its key is damaged');
  expect(verdict('x'.repeat(1024) + key.line)).toContain('over 1,024 characters');
  expect(withOption('valid-after="20200101"')).toContain('not in the form YYYYMMDDZ');
  expect(withOption('valid-after="20270101Z"')).toContain('valid only from 2027-01-01 00:00 UTC (line 1 of');
  expect(withOption('valid-before="20200101Z"')).toContain('valid only until 2020-01-01 00:00 UTC');
  expect(withOption('namespaces="git"')).toContain('namespace "stillgreen"');
  expect(withOption('cert-authority')).toContain('certificate authority');
  expect(verdict(`dev@web.example ${PUBLIC_KEY}`)).toContain('dev@web.example, but signedBy asks for *@hw.example');
});

test('the file reads the same however it was saved', () => {
  const text = `# Keys\n${key.line}"a  b" broken\n`;
  const clean = parseSigners(Buffer.from(text));
  expect(clean.lines).toEqual([
    { line: 2, text: key.line.trim() },
    { line: 3, text: '"a  b" broken' },
  ]);
  const windows = `\ufeff${text.replaceAll('\n', ' \r\n').replace(' ssh-', ' \t ssh-')}`;
  for (const encoding of ['utf8', 'utf16le']) expect(parseSigners(Buffer.from(windows, encoding))).toEqual(clean);
});

test.each([
  ['ssh-ed25519'],
  ['ecdsa-sha2-nistp256'],
  ['ssh-rsa', 'rsa-sha2-512'],
  ['sk-ssh-ed25519@openssh.com'],
  ['sk-ecdsa-sha2-nistp256@openssh.com'],
])('no flipped bit is accepted with %s', (type, algorithm) => {
  const random = seededRandom(6);
  const flipped = (bytes) => flipBit(bytes, Math.floor(random() * bytes.length * 8));
  const one = softwareKey(type);
  const signature = one.sign(MESSAGE, { algorithm });
  // With no spacing or wildcard to spare, every bit of this line matters.
  const file = Buffer.from(one.line.trim());
  const accepts = (signers, changes) =>
    verdict(signers, { patterns: ['rig@hw.example'], signature, ...changes }) === 'rig@hw.example';
  expect(accepts(file)).toBe(true);
  for (let round = 0; round < 400; round++) {
    expect(accepts(file, { signature: armor(flipped(unarmor(signature))) })).toBe(false);
    expect(accepts(file, { signature: flipped(Buffer.from(signature.trim())).toString() })).toBe(false);
    expect(accepts(file, { message: flipped(Buffer.from(MESSAGE)).toString() })).toBe(false);
    const changed = flipped(file);
    expect(accepts(changed), changed.toString()).toBe(false);
  }
});

test.each([
  ['rig@hw.example', true],
  ['*', true],
  ['rig@hw.example valid-before="20000101Z"', true],
  ['dev@web.example', false],
  ['rig@hw.example cert-authority', false],
  ['rig@hw.example namespaces="git"', false],
])('whether %s lists a signer for *@hw.example: %s', (start, expected) => {
  const { keys } = parseSigners(Buffer.from(`${start} ${PUBLIC_KEY}`));
  expect(listsSignerFor(['*@hw.example'], keys)).toBe(expected);
});

test('a refusal names the key of the plan that it comes from', () => {
  const signers = parseSigners(Buffer.from(key.line));
  const { problem } = checkKey({ patterns: ['lead'], key: 'approvers', signers }, signers.keys[0].fingerprint, NOON);
  expect(render(problem)).toContain('but approvers asks for lead');
});

const OTHER = softwareKey('ssh-ed25519').line.trim();
const OURS = key.line.trim();

test.each([
  [`\n${OTHER}${OURS}\n`, 'line 2, but does not count there because a line break is missing'],
  [`${OURS}${OTHER}\n`, 'line 1, but does not count there because a line break is missing'],
  [`${OTHER} laptop${OURS}\n`, 'line 1, but does not count there because a line break is missing'],
  [`${OTHER} laptop\r${OURS}\r`, 'line 1, but does not count there because a CR by itself'],
  [`# keys\r${OURS}\r`, 'line 1, but does not count there because a CR by itself'],
  [`${OTHER}\r\n# the rig${OURS}\r\n`, 'line 2, but does not count there because that line is a comment'],
  [`nonsense\n${PUBLIC_KEY}\n`, 'line 2 because it has no principal'],
  [`dev@web.example ${PUBLIC_KEY}\n${OTHER}${OURS}`, 'stands on line 2'],
])('a key that is in the file but does not count is named with its line (%#)', (file, expected) => {
  expect(verdict(file)).toContain(expected);
});
