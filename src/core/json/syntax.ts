import { printParseErrorCode, visit } from 'jsonc-parser';
import { lineAt } from '../text/encoding.js';
import { type ErrorCode, type Fix, type Problem, StillgreenError } from '../text/errors.js';
import { quoted } from '../text/format.js';

export const MAX_DEPTH = 32;

export const CODE_FENCE = /^ {0,3}(?:```|~~~)/m;
export const FENCE_ADVICE = 'The file has a Markdown code fence. Remove the fence and any text outside it.';

export interface JsonFile {
  path: string;
  code: ErrorCode;
  maxMiB: number;
  /** Places are indexed down to this depth only: a state may hold a million deeper ones. */
  locateDepth: number;
  /** Read the bare `NaN` and `Infinity` that Python writes, as text. */
  allowsNonFinite?: boolean;
  /** The next step after a syntax error. */
  onDamage: string;
  /** The next step after conflict markers. */
  onConflict: { advice?: string; fixes?: readonly Fix[] };
}

export class ConflictMarkersError extends StillgreenError {}

/** Parses JSON with comments and trailing commas. Stops at a syntax error, since what follows it is noise. */
export function parseForgivingly(file: JsonFile, text: string): { value: unknown; problems: Problem[] } {
  const problems: Problem[] = [];
  const top: unknown[] = [];
  const open: object[] = [top];
  let key = '';
  const problem = (code: ErrorCode, line: number, column: number, message: string): Problem => ({
    code,
    path: file.path,
    line: line + 1,
    column: column + 1,
    message,
  });
  const add = (value: unknown) => {
    const parent = open.at(-1);
    if (Array.isArray(parent)) parent.push(value);
    // Plain assignment would lose a key named `__proto__`.
    else Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });
  };
  const begin = (container: object, line: number, column: number) => {
    if (open.length > MAX_DEPTH) {
      throw new StillgreenError([
        problem('LIMIT', line, column, `Values are nested over ${MAX_DEPTH} deep. ${file.onDamage}`),
      ]);
    }
    add(container);
    open.push(container);
  };
  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line, column) => begin({}, line, column),
      onArrayBegin: (_offset, _length, line, column) => begin([], line, column),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onLiteralValue: add,
      onObjectProperty(name, _offset, _length, line, column) {
        key = name;
        if (!Object.hasOwn(open.at(-1) ?? {}, name)) return;
        problems.push(problem(file.code, line, column, `Duplicate key ${quoted(name)}. Keep one of the two.`));
      },
      onError(error, offset, length, line, column) {
        const marker = text.search(/^(?:<{7}|={7}|>{7})/m);
        if (marker >= 0) {
          const { advice = '', fixes } = file.onConflict;
          const message = `The file has git conflict markers. ${advice}`.trim();
          throw new ConflictMarkersError([{ ...problem(file.code, lineAt(text, marker) - 1, 0, message), fixes }]);
        }
        const cause = diagnose(text, printParseErrorCode(error), offset, length);
        throw new StillgreenError([...problems, problem(file.code, line, column, `${cause} ${file.onDamage}`)]);
      },
    },
    { allowTrailingComma: true },
  );
  return { value: top[0], problems };
}

const SYNTAX_ERRORS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'this is not a JSON value; keys and text need double quotes',
  InvalidNumberFormat: 'this number is malformed',
  PropertyNameExpected: 'a key in double quotes is expected',
  ValueExpected: 'a value is expected',
  ColonExpected: 'a colon is expected',
  CommaExpected: 'a comma or a closing bracket is missing before this',
  CloseBraceExpected: 'a closing } is expected',
  CloseBracketExpected: 'a closing ] is expected',
  EndOfFileExpected: 'more text follows the end of the document',
  UnexpectedEndOfString: 'a string is not closed on its line',
  InvalidEscapeCharacter: 'a backslash starts no valid escape; write / or \\\\ in paths',
  InvalidUnicode: 'a \\u escape is malformed; write / or \\\\ in paths',
  InvalidCharacter: 'a string holds a raw tab or control character',
};

function diagnose(text: string, error: keyof typeof SYNTAX_ERRORS, offset: number, length: number): string {
  const token = text.slice(offset, offset + length);
  if (text.trim() === '') return 'The file is empty.';
  if (text.includes('\0'))
    return 'The file has NUL bytes, as UTF-32 and UTF-16 without a byte order mark do. Use UTF-8.';
  if (text.startsWith('version https://git-lfs')) return 'The file is a Git LFS pointer. Keep it out of LFS.';
  if (CODE_FENCE.test(text)) return FENCE_ADVICE;
  if (error === 'InvalidSymbol' && /['‘’“”]/.test(token)) return 'Single or curly quotes are not JSON: use ".';
  if (error === 'InvalidSymbol' && /^[\s\u200b]/.test(token)) return 'A no-break or invisible space is not JSON.';
  if (error !== 'EndOfFileExpected' && offset + length >= text.trimEnd().length && !/^[\]}]$/.test(token)) {
    return 'The JSON ends too early, as if the file was cut off.';
  }
  return `Invalid JSON: ${SYNTAX_ERRORS[error] ?? 'something here is malformed'}.`;
}
