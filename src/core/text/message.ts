import { andMore, formatNumber } from './format.js';

/**
 * Our own words, with foreign text (ids, paths, titles, commands) kept apart from them.
 * One wording then serves every format, and each format escapes exactly the foreign parts.
 */
export type Message = readonly (string | { foreign: string })[];

/** Interpolated strings are foreign. Numbers and other messages are ours. */
export function msg(words: TemplateStringsArray, ...values: (string | number | Message)[]): Message {
  return words.flatMap((word, index) => {
    const value = values[index] ?? [];
    if (typeof value === 'string') return [word, { foreign: value }];
    return typeof value === 'number' ? [word, formatNumber(value)] : [word, ...value];
  });
}

export function render(text: Message, quote: (foreign: string) => string = (foreign) => foreign): string {
  return text.map((part) => (typeof part === 'string' ? part : quote(part.foreign))).join('');
}

/** Empty parts are skipped. */
export function joinMessages(parts: readonly Message[], separator: string): Message {
  return parts.filter(({ length }) => length > 0).flatMap((part, index) => (index === 0 ? part : [separator, ...part]));
}

/** "a, b, c and 2 more (5 in all)" */
export function listNames(names: readonly string[], limit = 3): Message {
  const shown = joinMessages(
    names.slice(0, limit).map((name) => msg`${name}`),
    ', ',
  );
  return names.length > limit ? [...shown, ` ${andMore(names.length, limit)}`] : shown;
}

/** Text of our own, such as a formatted time, which `msg` must not escape as foreign. */
export function verbatim(text: string): Message {
  return [text];
}
