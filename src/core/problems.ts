export const ERROR_CODES = [
  'PLAN',
  'STATE',
  'UNKNOWN_STATE_ID',
  'NOT_READY',
  'NO_MATCH',
  'COMMAND',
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

/** Why there is no report. The message says what is wrong, then the next step. */
export interface Problem extends Place {
  code: ErrorCode;
  message: string;
}

export class Refusal extends Error {
  constructor(readonly problems: readonly Problem[]) {
    super(problems[0]?.message);
  }
}

export function refuse(code: ErrorCode, message: string, place: Place = {}): never {
  throw new Refusal([{ code, ...place, message }]);
}

export function refuseAny(problems: readonly Problem[]): void {
  if (problems.length > 0) throw new Refusal(problems);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `ENOENT`-style code of a failed system call. */
export function errnoOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** Whatever was thrown, as problems, so that no caller prints a stack trace or passes. */
export function problemsOf(error: unknown): readonly Problem[] {
  if (error instanceof Refusal) return error.problems;
  if (error instanceof Error && 'syscall' in error) {
    return [{ code: 'CHECKOUT', message: `${error.message}. Check that path and its permissions, then try again.` }];
  }
  return [{ code: 'INTERNAL', message: `${messageOf(error)}. This is a fault in Stillgreen: please report it.` }];
}
