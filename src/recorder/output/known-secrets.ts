import { formsOf } from './encodings.js';
import type { Span } from './spans.js';

/** A shorter secret could be part of any word or number, so it is masked only where it stands alone. */
const SHORT_SECRET = 6;
const ENDS_IN_WORD = /[\p{L}\p{N}]$/u;
const STARTS_WITH_WORD = /^[\p{L}\p{N}]/u;
/** The `base64` program and PEM break their lines, wherever a secret may be. */
const WRAPPED_BASE64 = /(?<![A-Za-z0-9+/])(?:[A-Za-z0-9+/]{60,76}\n){1,4096}[A-Za-z0-9+/=]{1,76}/g;

/** Worked out once in a call, however many checks it records. */
const formsBySecret = new Map<string, string[]>();

function cachedFormsOf(secret: string): string[] {
  const forms = formsBySecret.get(secret) ?? formsOf(secret);
  formsBySecret.set(secret, forms);
  return forms;
}

/** The most bytes that any of the secrets takes up, in any form. */
export function longestForm(secrets: Iterable<string>): number {
  return [...secrets].flatMap(cachedFormsOf).reduce((most, form) => Math.max(most, Buffer.byteLength(form)), 0);
}

/** Where a text has any of the secrets, in any form. */
export function findKnown(text: string, secrets: ReadonlySet<string>): Span[] {
  const wrapped = [...text.matchAll(WRAPPED_BASE64)].flatMap(({ 0: block, index }) => {
    const places = [...block].flatMap((character, at) => (character === '\n' ? [] : index + at));
    return occurrences(block.replaceAll('\n', ''), secrets).map(({ start, end, secret }) => ({
      start: places[start] as number,
      end: (places[end - 1] as number) + 1,
      secret,
    }));
  });
  return occurrences(text, secrets).concat(wrapped);
}

function occurrences(text: string, secrets: ReadonlySet<string>): Span[] {
  const spans: Span[] = [];
  for (const secret of secrets) {
    for (const form of cachedFormsOf(secret)) {
      for (let start = text.indexOf(form); start >= 0; ) {
        const end = start + form.length;
        const counts = form.length >= SHORT_SECRET || standsAlone(text, start, end);
        if (counts) spans.push({ start, end, secret });
        start = text.indexOf(form, counts ? end : start + 1);
      }
    }
  }
  return spans;
}

function standsAlone(text: string, start: number, end: number): boolean {
  return (
    !ENDS_IN_WORD.test(text.slice(Math.max(0, start - 2), start)) && !STARTS_WITH_WORD.test(text.slice(end, end + 2))
  );
}
