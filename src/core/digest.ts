import { hash } from 'node:crypto';

/** A SHA-256 in hex that this program computed, as opposed to any string found in a state. */
export type Digest = string & { readonly brand: 'sha-256' };

export function sha256(data: string | Uint8Array): Digest {
  return hash('sha256', data) as Digest;
}

/** RFC 8785: keys sorted by code unit, no white space, and JavaScript's own spelling of numbers and strings. */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (value === null || typeof value !== 'object') return JSON.stringify(value) ?? 'null';
  const object = value as Record<string, unknown>;
  const members = Object.keys(object)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonicalJson(object[key])}`);
  return `{${members.join(',')}}`;
}
