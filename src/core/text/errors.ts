import manifest from '../../../package.json' with { type: 'json' };
import type { Message } from './message.js';

export const ERROR_CODES = [
  'PLAN',
  'STATE',
  'UNKNOWN_STATE_ID',
  'NOT_READY',
  'NO_MATCH',
  'COMMAND',
  'PRECONDITION',
  'BUSY',
  'CHECKOUT',
  'USAGE',
  'LIMIT',
  'INTERNAL',
] as const;
export type ErrorCode = (typeof ERROR_CODES)[number];

export interface Place {
  /** Relative to the project. */
  path?: string;
  line?: number;
  column?: number;
}

/** A Stillgreen command that fixes a problem. Whoever prints it adds the program's name and the `-C` it needs. */
export interface Fix {
  /** Continues with ", run:", as in "To delete the record". */
  purpose: string;
  args: readonly string[];
}

/** Something to tell the user that is no error, with the commands that deal with it. */
export interface Note {
  text: Message;
  fixes?: readonly Fix[];
}

/** Why there is no report. The message says what is wrong, then what to do. */
export interface Problem extends Place {
  code: ErrorCode;
  message: string;
  fixes?: readonly Fix[];
  /** For a bug: the lines of its stack. */
  stack?: readonly string[];
}

export class StillgreenError extends Error {
  constructor(
    readonly problems: readonly Problem[],
    options?: ErrorOptions,
  ) {
    super(problems[0]?.message, options);
  }
}

export function fail(code: ErrorCode, message: string, details: Omit<Problem, 'code' | 'message'> = {}): never {
  throw new StillgreenError([{ code, ...details, message }]);
}

export function failIfAny(problems: readonly Problem[]): void {
  if (problems.length > 0) throw new StillgreenError(problems);
}

/** The result of `work`, or undefined if it fails with one of our own errors. */
export function unlessItFails<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof StillgreenError) return undefined;
    throw error;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `ENOENT`-style code of a failed system call. */
export function errnoOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** Whatever was thrown, as problems, so that no caller crashes or passes. */
export function problemsOf(error: unknown): readonly Problem[] {
  if (error instanceof StillgreenError) return error.problems;
  if (error instanceof Error && 'syscall' in error) {
    return [{ code: 'CHECKOUT', message: `${error.message}. Check that path and its permissions, then try again.` }];
  }
  const stack = error instanceof Error ? error.stack?.split('\n').filter((line) => /^\s+at /.test(line)) : undefined;
  const message = `${messageOf(error)}. This is a bug in Stillgreen ${manifest.version}. Please report it, with these lines.`;
  return [{ code: 'INTERNAL', message, stack: stack?.map((line) => line.trim()) }];
}
