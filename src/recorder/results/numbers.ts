const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** Undefined unless the value is a finite decimal number, or the text of one. */
export function asMetric(value: unknown): number | undefined {
  const number = typeof value === 'string' && DECIMAL.test(value.trim()) ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) ? number : undefined;
}

/** What a pattern's first group took from a line. */
export interface Capture {
  line: string;
  start: number;
  end: number;
}

/** Digits, a decimal point, the start of an exponent, or a minus sign. A hyphen after a letter or a digit is none. */
const NUMBER_BEFORE = /(?:\d|(?<![\p{L}.])\.|\d\.?e[+-]?|(?<![\p{L}\p{N}])[-−])$/iu;
const NUMBER_AFTER = /^(?:\.?\d|\.?e[+-]?\d)/i;

/** Whether a capture that reads as a number is only part of the one in its line, as `24` is of `24,310`. */
export function isPartOfNumber({ line, start, end }: Capture, pattern: string): boolean {
  const text = line.slice(start, end);
  const from = end - text.trimStart().length;
  const to = start + text.trimEnd().length;
  const [before, after] = [line.slice(Math.max(0, from - 4), from), line.slice(to, to + 4)];
  // A pattern with a comma of its own, outside a count such as {1,3}, reads a list.
  const commaJoins = !pattern.replace(/\{\d+,\d*\}/g, '').includes(',');
  if (NUMBER_AFTER.test(after) || (commaJoins && /\d,\d$/.test(line.slice(to - 1, to + 2)))) return true;
  if (/[+-]/.test(line.charAt(from))) return /\d\.?e$/i.test(before) || /[\p{L}\p{N}]-$/u.test(before + line[from]);
  return NUMBER_BEFORE.test(before) || (commaJoins && /\d,$/.test(before));
}
