import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { MAX_SIGNATURE_LENGTH, verifySignature } from '../../../src/core/signing/sshsig.js';
import { armor, flipBit, opensshAccepts, SshKey, unarmor } from '../../rig/ssh.js';
import { testWith } from '../../rig/tools.js';
import { softwareKey } from './software-keys.js';

const sshTest = testWith('OpenSSH');
const message = '{"task":"é"}';
const outcomeOf = (signature, text = message) => verifySignature(signature, text).outcome;
const SECURITY_KEYS = ['sk-ssh-ed25519@openssh.com', 'sk-ecdsa-sha2-nistp256@openssh.com'];

sshTest.each([
  ['ed25519', 256],
  ['ecdsa', 256],
  ['ecdsa', 384],
  ['ecdsa', 521],
  ['rsa', 2048],
])('agrees with ssh-keygen on a fresh %s key of %i bits', (type, bits) => {
  const key = new SshKey({ type, bits });
  for (const flags of [[], ['-Ohashalg=sha256']]) {
    const signature = key.sign(message, { flags });
    expect(verifySignature(signature, message)).toEqual({ outcome: 'valid', fingerprint: key.fingerprint });
    expect(opensshAccepts({ signers: key.line(), signature, message })).toBe(true);
    expect(outcomeOf(signature, `${message} `)).toBe('mismatch');
    expect(opensshAccepts({ signers: key.line(), signature, message: `${message} ` })).toBe(false);
  }
});

sshTest.each([...SECURITY_KEYS.map((type) => [type, type]), ['ssh-rsa', 'rsa-sha2-256']])(
  'agrees with ssh-keygen on %s signing with %s',
  (type, algorithm) => {
    const key = softwareKey(type);
    const signature = key.sign(message, { algorithm });
    const bytes = unarmor(signature);
    // For a security key, the last byte belongs to the counter.
    const altered = armor(flipBit(bytes, bytes.length * 8 - 1));
    expect([outcomeOf(signature), outcomeOf(altered)]).toEqual(['valid', 'mismatch']);
    expect([signature, altered].map((one) => opensshAccepts({ signers: key.line, signature: one, message }))).toEqual([
      true,
      false,
    ]);
  },
);

sshTest('refuses a small RSA key, a certificate and another namespace', () => {
  expect(outcomeOf(new SshKey({ type: 'rsa', bits: 1024 }).sign(message))).toBe('malformed');
  const [key, authority] = [new SshKey(), new SshKey()];
  expect(outcomeOf(key.sign(message, { namespace: 'git' }))).toBe('other-namespace');
  execFileSync('ssh-keygen', ['-q', '-s', authority.file, '-I', 'id', '-n', 'rig@hw.example', `${key.file}.pub`]);
  expect(outcomeOf(key.sign(message, { flags: ['-f', `${key.file}-cert.pub`] }))).toBe('malformed');
});

test('accepts ECDSA numbers of every length', () => {
  const key = softwareKey('ecdsa-sha2-nistp256');
  // About one signature in 128 has a number with a leading zero byte.
  const outcomes = Array.from({ length: 1000 }, () => outcomeOf(key.sign(message)));
  expect(new Set(outcomes)).toEqual(new Set(['valid']));
});

test.each([
  ['ssh-rsa', { algorithm: 'ssh-rsa' }],
  ['ssh-ed25519', { messageHash: 'sha1' }],
  ['ssh-ed25519', { algorithm: 'sk-ssh-ed25519@openssh.com' }],
  ['ssh-ed25519', { version: 2 }],
  ['ssh-rsa', { algorithm: 'rsa-sha2-512', trailingByteIn: 'value' }],
  ['ssh-ed25519', { trailingByteIn: 'key' }],
  ['ssh-ed25519', { trailingByteIn: 'signature' }],
  ['ssh-ed25519', { trailingByteIn: 'envelope' }],
  ['ecdsa-sha2-nistp256', { trailingByteIn: 'value' }],
])('refuses %s with %j', (type, options) => {
  expect(outcomeOf(softwareKey(type).sign(message, options))).toBe('malformed');
});

test('takes any line endings, and nothing else around or inside the armor', () => {
  const signature = softwareKey('ssh-ed25519').sign(message);
  expect([signature.replaceAll('\n', '\r\n'), signature.trim()].map((one) => outcomeOf(one))).toEqual([
    'valid',
    'valid',
  ]);
  for (const bad of ['', 'x', `x${signature}`, signature + signature, signature.replace('U1NI', 'U1*NI')]) {
    expect(outcomeOf(bad)).toBe('malformed');
  }
  expect(outcomeOf(signature.padEnd(MAX_SIGNATURE_LENGTH + 1, '\n'))).toBe('too-long');
});

test('refuses a signature that is cut off anywhere', () => {
  const bytes = unarmor(softwareKey(SECURITY_KEYS[1]).sign(message));
  const outcomes = Array.from(bytes, (_, length) => outcomeOf(armor(bytes.subarray(0, length))));
  expect(new Set(outcomes)).toEqual(new Set(['malformed']));
});

sshTest('accepts a filled reserved field, and RSA without its leading zero, as OpenSSH does', () => {
  const rsa = softwareKey('ssh-rsa');
  const shortened = (text) => rsa.sign(text, { algorithm: 'rsa-sha2-512', dropsZero: true });
  const fullLength = unarmor(rsa.sign('', { algorithm: 'rsa-sha2-512' })).length;
  let text = '';
  while (unarmor(shortened(text)).length === fullLength) text += 'x';
  for (const signature of [shortened(text), rsa.sign(text, { algorithm: 'rsa-sha2-512', reserved: 'x' })]) {
    expect(opensshAccepts({ signers: rsa.line, signature, message: text })).toBe(true);
    expect(verifySignature(signature, text).outcome).toBe('valid');
  }
});
