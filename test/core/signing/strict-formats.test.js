import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { parseSigners } from '../../../src/core/signing/allowed-signers.js';
import { checkKey } from '../../../src/core/signing/policy.js';
import { keyFingerprint } from '../../../src/core/signing/sshsig.js';
import { fromBase64, WireReader, wireString } from '../../../src/core/signing/wire.js';
import { softwareKey } from './software-keys.js';

const { line } = softwareKey('ssh-ed25519');
const listing = (start) => parseSigners(Buffer.from(line.replace('rig@hw.example', start)));

test.each([
  'rig@hw.example expires="20990101Z"',
  'rig@hw.example valid-before="120990101Z"',
  'rig@hw.example valid-before="20990101Z+1"',
  'rig@hw.example valid-before',
  'rig@hw.example !namespaces="stillgreen"',
  'rig@hw.example namespaces="stillgreen"x',
  'rig@hw.example namespaces',
  '"rig"@hw.example',
  '"rig""@hw.example"',
])('a line that starts with %j lists no key', (start) => {
  expect(listing(start)).toMatchObject({ keys: [], ignored: [{ line: 1 }] });
});

test.each([
  ['!dev@*,*', ['*'], '*'],
  ['rig@hw.example', ['r!ig@hw.example'], undefined],
])('"!" negates only at the start, and names no signer: %s for %j', (principals, patterns, signer) => {
  const signers = listing(principals);
  expect(checkKey({ patterns, signers }, signers.keys[0].fingerprint, 0).signer).toBe(signer);
});

const isKey = (type, ...fields) =>
  keyFingerprint(type, Buffer.concat([type, ...fields].map(wireString)).toString('base64')) !== undefined;

test.each([
  [2047, false],
  [2048, true],
])('whether an RSA key of %i bits is strong enough', (bits, expected) => {
  const modulus = Buffer.concat([Buffer.of(...(bits === 2048 ? [0, 0x80] : [0x40])), Buffer.alloc(255, 1)]);
  expect(isKey('ssh-rsa', Buffer.of(1, 0, 1), modulus)).toBe(expected);
});

test('an ECDSA point is uncompressed and of the exact length', () => {
  const { x, y } = generateKeyPairSync('ec', { namedCurve: 'P-256' }).publicKey.export({ format: 'jwk' });
  const isPoint = (form, padding = []) => {
    const parts = [Buffer.of(form), Buffer.from(x, 'base64url'), Buffer.from(padding), Buffer.from(y, 'base64url')];
    return isKey('ecdsa-sha2-nistp256', 'nistp256', Buffer.concat(parts));
  };
  expect([isPoint(4), isPoint(2), isPoint(4, [0])]).toEqual([true, false, false]);
});

test.each([
  ['is negative', [0x80]],
  ['has a needless zero', [0, 1]],
  ['has two zeros', [0, 0, 0x80]],
  ['is empty', []],
])('a number that %s is refused', (_, bytes) => {
  expect(() => new WireReader(wireString(Buffer.from(bytes))).mpint()).toThrow();
});

test.each(['QQ', 'QR==', 'Q!Q==', 'QQ==QQ=='])('%j is not base64', (text) => {
  expect(() => fromBase64(text)).toThrow('Not valid');
});
