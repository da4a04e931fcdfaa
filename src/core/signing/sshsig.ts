// Verifies what `ssh-keygen -Y sign` writes. The formats are in OpenSSH's PROTOCOL.sshsig and PROTOCOL.u2f.
import { createHash, createPublicKey, type JsonWebKey, type KeyObject, verify } from 'node:crypto';
import { demand, fromBase64, WireReader, wireString } from './wire.js';

export const NAMESPACE = 'stillgreen';
/** A signature by the largest RSA key that OpenSSH makes has about 5,800 characters. */
export const MAX_SIGNATURE_LENGTH = 8192;
export const MIN_RSA_BITS = 2048;

const MAGIC = Buffer.from('SSHSIG');
const ARMOR = /^-----BEGIN SSH SIGNATURE-----\r?\n([A-Za-z0-9+/=\r\n]+)\n-----END SSH SIGNATURE-----$/;

interface KeyType {
  /** The signature algorithms that go with the key, each with its hash. Ed25519 has its own built in. */
  algorithms: ReadonlyMap<string, string | null>;
  readKey(reader: WireReader): JsonWebKey;
  /** Converts a signature to the form that node:crypto takes. */
  readSignature(bytes: Buffer, key: KeyObject): Buffer;
  /** A FIDO security key, which wraps the data before it signs. */
  securityKey: boolean;
}

const base64url = (bytes: Buffer): string => bytes.toString('base64url');

function ed25519(name: string): [string, KeyType] {
  const type: KeyType = {
    algorithms: new Map([[name, null]]),
    readKey: (reader) => ({ kty: 'OKP', crv: 'Ed25519', x: base64url(reader.string()) }),
    readSignature: (bytes) => bytes,
    securityKey: name.startsWith('sk-'),
  };
  return [name, type];
}

function ecdsa(name: string, bits: number, hash: string): [string, KeyType] {
  const size = Math.ceil(bits / 8);
  const type: KeyType = {
    algorithms: new Map([[name, hash]]),
    readKey(reader) {
      demand(reader.text() === `nistp${bits}`);
      const point = reader.string();
      demand(point.length === 1 + 2 * size && point[0] === 4); // 4 marks an uncompressed point.
      const [x, y] = [point.subarray(1, 1 + size), point.subarray(1 + size)];
      return { kty: 'EC', crv: `P-${bits}`, x: base64url(x), y: base64url(y) };
    },
    readSignature(bytes) {
      const reader = new WireReader(bytes);
      const [r, s] = [reader.mpint(), reader.mpint()];
      reader.end();
      demand(r.length <= size && s.length <= size);
      return Buffer.concat([Buffer.alloc(size - r.length), r, Buffer.alloc(size - s.length), s]);
    },
    securityKey: name.startsWith('sk-'),
  };
  return [name, type];
}

const RSA: KeyType = {
  algorithms: new Map([
    ['rsa-sha2-256', 'sha256'],
    ['rsa-sha2-512', 'sha512'],
  ]),
  readKey: (reader) => ({ kty: 'RSA', e: base64url(reader.mpint()), n: base64url(reader.mpint()) }),
  // Some agents drop leading zeros, and OpenSSH puts them back.
  readSignature(bytes, key) {
    const size = Math.ceil((key.asymmetricKeyDetails?.modulusLength ?? 0) / 8);
    demand(bytes.length <= size);
    return Buffer.concat([Buffer.alloc(size - bytes.length), bytes]);
  },
  securityKey: false,
};

const KEY_TYPES = new Map([
  ed25519('ssh-ed25519'),
  ed25519('sk-ssh-ed25519@openssh.com'),
  ecdsa('ecdsa-sha2-nistp256', 256, 'sha256'),
  ecdsa('ecdsa-sha2-nistp384', 384, 'sha384'),
  ecdsa('ecdsa-sha2-nistp521', 521, 'sha512'),
  ecdsa('sk-ecdsa-sha2-nistp256@openssh.com', 256, 'sha256'),
  ['ssh-rsa', RSA],
]);

const digest = (hash: string, data: Buffer | string): Buffer => createHash(hash).update(data).digest();

/** As `ssh-keygen -l` prints it. */
const fingerprintOf = (blob: Buffer): string => `SHA256:${digest('sha256', blob).toString('base64').replace('=', '')}`;

function readPublicKey(blob: Buffer): { name: string; type: KeyType; key: KeyObject; application?: Buffer } {
  const reader = new WireReader(blob);
  const name = reader.text();
  const type = KEY_TYPES.get(name);
  demand(type);
  const key = createPublicKey({ format: 'jwk', key: type.readKey(reader) });
  demand(type !== RSA || (key.asymmetricKeyDetails?.modulusLength ?? 0) >= MIN_RSA_BITS);
  const application = type.securityKey ? reader.string() : undefined;
  reader.end();
  return { name, type, key, ...(application && { application }) };
}

/** The fingerprint of a key written as in a `.pub` file. Undefined if the key is malformed or not supported. */
export function keyFingerprint(typeName: string, base64: string): string | undefined {
  try {
    const blob = fromBase64(base64);
    return readPublicKey(blob).name === typeName ? fingerprintOf(blob) : undefined;
  } catch {
    return undefined;
  }
}

/** Whether a text has that key in it anywhere, even where other text follows without a space. */
export function mentionsKey(text: string, fingerprint: string): boolean {
  return (text.match(/AAAA[A-Za-z0-9+/]+/g) ?? []).some((base64) => {
    const bytes = Buffer.from(base64, 'base64');
    // A key is a few strings, each after its length.
    for (let [end, count] = [0, 0]; end + 4 <= bytes.length && count < 4; count++) {
      end += 4 + bytes.readUInt32BE(end);
      if (fingerprintOf(bytes.subarray(0, end)) === fingerprint) return true;
    }
    return false;
  });
}

export type Verification =
  { outcome: 'valid'; fingerprint: string } | { outcome: 'too-long' | 'malformed' | 'other-namespace' | 'mismatch' };

/** Says which key signed the message. Whether that key is trusted is for the caller to decide. Never throws. */
export function verifySignature(armored: string, message: string): Verification {
  if (armored.length > MAX_SIGNATURE_LENGTH) return { outcome: 'too-long' };
  try {
    return verifyOrThrow(armored, message);
  } catch {
    return { outcome: 'malformed' };
  }
}

function verifyOrThrow(armored: string, message: string): Verification {
  const body = ARMOR.exec(armored.trimEnd())?.[1];
  demand(body);
  const envelope = new WireReader(fromBase64(body.replace(/[\r\n]/g, '')));
  demand(envelope.take(MAGIC.length).equals(MAGIC) && envelope.uint32() === 1);
  const keyBlob = envelope.string();
  const namespace = envelope.text();
  // The protocol says to ignore this reserved field. What is signed has an empty one.
  envelope.string();
  const messageHash = envelope.text();
  const inner = new WireReader(envelope.string());
  envelope.end();
  demand(messageHash === 'sha256' || messageHash === 'sha512');
  if (namespace !== NAMESPACE) return { outcome: 'other-namespace' };

  const { type, key, application } = readPublicKey(keyBlob);
  const hash = type.algorithms.get(inner.text());
  demand(hash !== undefined);
  const signature = type.readSignature(inner.string(), key);
  let signed = Buffer.concat([MAGIC, ...[NAMESPACE, '', messageHash, digest(messageHash, message)].map(wireString)]);
  if (application) {
    const flagsAndCounter = inner.take(5);
    signed = Buffer.concat([digest('sha256', application), flagsAndCounter, digest('sha256', signed)]);
  }
  inner.end();

  const valid = verify(hash, signed, { key, dsaEncoding: 'ieee-p1363' }, signature);
  return valid ? { outcome: 'valid', fingerprint: fingerprintOf(keyBlob) } : { outcome: 'mismatch' };
}
