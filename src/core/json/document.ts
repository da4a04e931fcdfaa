import { visit } from 'jsonc-parser';
import { decode, lineAt } from '../text/encoding.js';
import { fail, type Place, type Problem } from '../text/errors.js';
import { type JsonFile, MAX_DEPTH, parseForgivingly } from './syntax.js';

export type JsonObject = Record<string, unknown>;
export type JsonPath = readonly PropertyKey[];

export interface JsonDocument {
  value: unknown;
  /** Faults that still leave a value to examine, so that all of a file's errors can be given at once. */
  problems: Problem[];
  /** The place of `path`, or of its nearest ancestor that exists. */
  locate(path: JsonPath): Place;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function checkSize(file: JsonFile, size: number): void {
  if (size <= file.maxMiB * 2 ** 20) return;
  const advice = 'Cover fewer files, or split the project into several.';
  fail('LIMIT', `The file is over ${file.maxMiB} MiB. ${advice}`, { path: file.path, line: 1 });
}

/** Reads JSON as people save it: with a byte order mark, in UTF-16, with comments or with trailing commas. */
export function readJson(file: JsonFile, bytes: Uint8Array): JsonDocument {
  checkSize(file, bytes.length);
  const written = decodeStrictly(file, bytes);
  const text = file.allowsNonFinite ? quoteNonFinite(written) : written;
  const { value, problems } = parseQuickly(text) ?? parseForgivingly(file, text);
  let places: Map<string, Place> | undefined;
  return {
    value,
    problems,
    locate(path) {
      places ??= indexPlaces(text, file.locateDepth);
      for (let length = Math.min(path.length, file.locateDepth); length > 0; length--) {
        const place = places.get(JSON.stringify(path.slice(0, length)));
        if (place) return { path: file.path, ...place };
      }
      return { path: file.path, line: 1, column: 1 };
    },
  };
}

function decodeStrictly(file: JsonFile, bytes: Uint8Array): string {
  try {
    return decode(bytes, { fatal: true });
  } catch {
    const lossy = decode(bytes);
    return fail(file.code, 'The encoding is neither UTF-8 nor UTF-16 with a byte order mark. Save it as UTF-8.', {
      path: file.path,
      line: lineAt(lossy, lossy.indexOf('\uFFFD')),
    });
  }
}

function quoteNonFinite(text: string): string {
  const token = /"|-?\b(?:NaN|Infinity)\b/g;
  let [result, copied] = ['', 0];
  for (let found = token.exec(text); found; found = token.exec(text)) {
    if (found[0] === '"') token.lastIndex = endOfString(text, found.index) + 1 || text.length;
    else [result, copied] = [`${result}${text.slice(copied, found.index)}"${found[0]}"`, token.lastIndex];
  }
  return result + text.slice(copied);
}

/** The native parser is many times faster, but drops duplicate keys silently: hence the two counts. */
function parseQuickly(text: string): { value: unknown; problems: Problem[] } | undefined {
  const written = countWrittenKeys(text);
  if (written === undefined) return undefined;
  try {
    const value: unknown = JSON.parse(text);
    return countKeys(value) === written ? { value, problems: [] } : undefined;
  } catch {
    return undefined;
  }
}

/** Counts the colons outside strings. Gives up on anything nested too deeply or left unterminated. */
function countWrittenKeys(text: string): number | undefined {
  let keys = 0;
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"') at = endOfString(text, at);
    else if (char === ':') keys++;
    else if (char === '{' || char === '[') depth++;
    else if (char === '}' || char === ']') depth--;
    if (at < 0 || depth > MAX_DEPTH) return undefined;
  }
  return keys;
}

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text[end - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return -1;
}

function countKeys(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  if (Array.isArray(value)) return value.reduce((sum: number, item) => sum + countKeys(item), 0);
  let keys = 0;
  // On an object with thousands of keys, `Object.values` takes twice as long.
  for (const key in value) keys += 1 + countKeys((value as JsonObject)[key]);
  return keys;
}

function indexPlaces(text: string, maxDepth: number): Map<string, Place> {
  const places = new Map<string, Place>();
  const note = (path: JsonPath, line: number, column: number) => {
    const key = JSON.stringify(path);
    if (!places.has(key)) places.set(key, { line: line + 1, column: column + 1 });
    return path.length < maxDepth;
  };
  visit(
    text,
    {
      onObjectProperty: (key, _offset, _length, line, column, path) => void note([...path(), key], line, column),
      onLiteralValue: (_value, _offset, _length, line, column, path) => void note(path(), line, column),
      onObjectBegin: (_offset, _length, line, column, path) => note(path(), line, column),
      onArrayBegin: (_offset, _length, line, column, path) => note(path(), line, column),
    },
    { allowTrailingComma: true },
  );
  return places;
}
