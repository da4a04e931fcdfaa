/**
 * Our own words with foreign text (ids, paths, titles, commands) kept apart from them.
 * One wording then serves every format, and each format escapes exactly the foreign parts.
 */
export type Phrase = readonly (string | { foreign: string })[];

/** Interpolated strings are foreign; numbers and other phrases are ours. */
export function phrase(words: TemplateStringsArray, ...values: (string | number | Phrase)[]): Phrase {
  return words.flatMap((word, index) => {
    const value = values[index] ?? [];
    if (typeof value === 'string') return [word, { foreign: value }];
    return typeof value === 'number' ? [word, grouped(value)] : [word, ...value];
  });
}

export function spell(text: Phrase, quote: (foreign: string) => string = (foreign) => foreign): string {
  return text.map((part) => (typeof part === 'string' ? part : quote(part.foreign))).join('');
}

export function joined(parts: readonly Phrase[], separator: string): Phrase {
  return parts.flatMap((part, index) => (index === 0 ? part : [separator, ...part]));
}

/** "a, b and 3 more (5 in all)" */
export function listed(names: readonly string[], limit = 3): Phrase {
  const shown = joined(
    names.slice(0, limit).map((name) => phrase`${name}`),
    ', ',
  );
  return names.length > limit ? phrase`${shown} and ${names.length - limit} more (${names.length} in all)` : shown;
}

export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

export function clipped(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** A value from a user's file, as an error message shows it. */
export function quoted(value: unknown): string {
  return clipped(JSON.stringify(value) ?? 'nothing', 200);
}
