import * as z from 'zod/mini';
import { messageOf } from '../core/text/errors.js';
import { truncate } from '../core/text/format.js';

/** Why a call to GitHub failed. The message names the cause in our own words. */
export class ApiError extends Error {
  constructor(
    readonly kind: 'refused' | 'rate-limit' | 'server' | 'silence' | 'garbled',
    message: string,
    readonly status?: number,
    /** How long GitHub asks us to wait. */
    readonly waitMs?: number,
  ) {
    super(message);
  }
}

const httpError = z.object({
  response: z.object({ status: z.number(), headers: z.record(z.string(), z.unknown()), data: z.unknown() }),
});
const errorBody = z.object({ message: z.string() });

/** What GitHub's docs ask for when a rate limit names no time. */
const DEFAULT_WAIT_MS = 60_000;

/** `permission` is what the call needs, to be named if it is refused. */
export function toApiError(error: unknown, permission: string): ApiError {
  if (error instanceof ApiError) return error;
  const response = httpError.safeParse(error).data?.response;
  if (!response) return new ApiError('server', `the connection to GitHub failed (${truncate(messageOf(error), 200)})`);
  const { status, headers, data } = response;
  const said = errorBody.safeParse(data).data?.message ?? '';
  const answer = `GitHub answered ${status}${said && ` (${truncate(said, 200)})`}`;
  const waitMs = requestedWait(headers);
  if (status === 429 || (status === 403 && (waitMs !== undefined || /rate limit/i.test(said)))) {
    const wait = waitMs ?? DEFAULT_WAIT_MS;
    return new ApiError(
      'rate-limit',
      `${answer}: a rate limit, for another ${Math.ceil(wait / 1000)} s. Run the job again later`,
      status,
      wait,
    );
  }
  if (status >= 500) return new ApiError('server', `${answer}. Run the job again later`, status, waitMs);
  const advice: Record<number, string> = {
    401: 'Check the "github-token" input',
    403: `The token needs "${permission}"; on a pull request from a fork it is always read-only`,
    404: `It was not found, or the token lacks "${permission}"`,
  };
  return new ApiError('refused', advice[status] ? `${answer}. ${advice[status]}` : answer, status);
}

function requestedWait(headers: Record<string, unknown>): number | undefined {
  const after = headers['retry-after'];
  let waitMs = Number.NaN;
  if (typeof after === 'string') waitMs = /^\d+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now();
  else if (headers['x-ratelimit-remaining'] === '0') waitMs = Number(headers['x-ratelimit-reset']) * 1000 - Date.now();
  return Number.isNaN(waitMs) ? undefined : Math.max(waitMs, 250);
}
