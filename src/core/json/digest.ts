import { hash } from 'node:crypto';

/** A SHA-256 in hex that this program computed, as opposed to any string found in a state. */
export type Digest = string & { readonly brand: 'sha-256' };

export function sha256(data: string | Uint8Array): Digest {
  return hash('sha256', data) as Digest;
}

/**
 * RFC 8785: keys sorted by code unit, no white space, and JavaScript's own spelling of numbers and strings.
 * Undefined members are left out, as `JSON.stringify` does.
 */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (value === null || typeof value !== 'object') return JSON.stringify(value) ?? 'null';
  const object = value as Record<string, unknown>;
  const keys = Object.keys(object);
  // A record's files are stored sorted, and the native writer is several times faster on them.
  if (keys.every((key, at) => typeof object[key] === 'string' && (at === 0 || (keys[at - 1] as string) < key))) {
    return JSON.stringify(object);
  }
  const members = keys
    .filter((key) => object[key] !== undefined)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonicalJson(object[key])}`);
  return `{${members.join(',')}}`;
}

export function sameJson(a: unknown, b: unknown): boolean {
  // Equal values mostly have their keys in the same order, and the native writer is far faster.
  return a === b || JSON.stringify(a) === JSON.stringify(b) || canonicalJson(a) === canonicalJson(b);
}
