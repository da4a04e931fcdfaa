// Builds signatures that ssh-keygen will not make: those of security keys, without the hardware, and invalid ones.
import { createHash, generateKeyPairSync, sign } from 'node:crypto';
import { armor } from '../../rig/ssh.js';

const hash = (name, data) => createHash(name).update(data).digest();
const bytesOf = (base64url) => Buffer.from(base64url, 'base64url');

function uint32(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

const strings = (...values) =>
  Buffer.concat(values.flatMap((value) => [uint32(Buffer.byteLength(value)), Buffer.from(value)]));

function mpint(bytes) {
  const digits = bytes.subarray(bytes.findIndex(Boolean));
  return digits[0] & 0x80 ? Buffer.concat([Buffer.of(0), digits]) : digits;
}

const FAMILIES = {
  ed25519: {
    generate: () => generateKeyPairSync('ed25519'),
    fields: ({ x }) => [bytesOf(x)],
    sign: (data, key) => sign(null, data, key),
  },
  ecdsa: {
    generate: () => generateKeyPairSync('ec', { namedCurve: 'P-256' }),
    fields: ({ x, y }) => ['nistp256', Buffer.concat([Buffer.of(4), bytesOf(x), bytesOf(y)])],
    sign(data, key) {
      const both = sign('sha256', data, { key, dsaEncoding: 'ieee-p1363' });
      return strings(mpint(both.subarray(0, 32)), mpint(both.subarray(32)));
    },
  },
  rsa: {
    generate: () => generateKeyPairSync('rsa', { modulusLength: 2048 }),
    fields: ({ e, n }) => [mpint(bytesOf(e)), mpint(bytesOf(n))],
    sign: (data, key, algorithm) => sign(algorithm === 'ssh-rsa' ? 'sha1' : `sha${algorithm.slice(-3)}`, data, key),
  },
};

export function softwareKey(type) {
  const family = FAMILIES[/ed25519|ecdsa|rsa/.exec(type)[0]];
  const { publicKey, privateKey } = family.generate();
  const application = type.startsWith('sk-') ? ['ssh:'] : [];
  const blob = strings(type, ...family.fields(publicKey.export({ format: 'jwk' })), ...application);
  return {
    line: `rig@hw.example ${type} ${blob.toString('base64')}\n`,
    /** The options each change one part of a signature that is otherwise valid. */
    sign(message, options = {}) {
      const { algorithm = type, messageHash = 'sha512', version = 1, reserved = '' } = options;
      const padded = (part, bytes) => Buffer.concat([bytes, Buffer.alloc(options.trailingByteIn === part ? 1 : 0)]);
      const magic = Buffer.from('SSHSIG');
      let data = Buffer.concat([magic, strings('stillgreen', '', messageHash, hash(messageHash, message))]);
      const flagsAndCounter = Buffer.from(application.length > 0 ? [1, 0, 0, 0, 7] : []);
      if (application.length > 0) data = Buffer.concat([hash('sha256', 'ssh:'), flagsAndCounter, hash('sha256', data)]);
      const whole = family.sign(data, privateKey, algorithm);
      const value = padded('value', whole.subarray(options.dropsZero && whole[0] === 0 ? 1 : 0));
      const inner = padded('signature', Buffer.concat([strings(algorithm, value), flagsAndCounter]));
      const fields = strings(padded('key', blob), 'stillgreen', reserved, messageHash, inner);
      return armor(padded('envelope', Buffer.concat([magic, uint32(version), fields])));
    },
  };
}
