import { hash } from 'node:crypto';
import { isObject, type JsonObject } from './document.js';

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

/** Whether two values have the same canonical form. That is not written out, since every record is compared. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, at) => sameJson(item, b[at]));
  if (!isObject(a) || !isObject(b)) return canonicalJson(a) === canonicalJson(b);
  const membersOf = (object: JsonObject) => Object.keys(object).filter((key) => object[key] !== undefined);
  const keys = membersOf(a);
  return (
    keys.length === membersOf(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && b[key] !== undefined && sameJson(a[key], b[key]))
  );
}
