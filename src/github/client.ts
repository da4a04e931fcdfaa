import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { getOctokit } from '@actions/github';
import * as z from 'zod/mini';
import { ApiError, toApiError } from './api-error.js';

/** All calls of one run share this much time, so that an outage never costs more than a minute. */
const BUDGET_MS = 50_000;
const REQUEST_MS = 10_000;
/** A wait must leave this much of the budget for the request that follows it. */
const LAST_REQUEST_MS = 2000;
const PAUSES_MS = [500, 1500];
const MAX_RATE_LIMIT_WAITS = 3;

export interface Call {
  /** Such as `GET /repos/{owner}/{repo}/pulls/{pull_number}`. */
  route: string;
  /** What the token needs for it. */
  permission: string;
  parameters?: Record<string, unknown>;
}

interface Reply {
  body: Buffer;
  hasNextPage: boolean;
}

interface ClientSettings {
  token: string;
  /** `OWNER/REPO` */
  repository: string;
  graphqlUrl: string;
  isGitea: boolean;
}

/** GitHub's API with a deadline, retries that never repeat a create, and every reply validated. Throws `ApiError`. */
export class Client {
  private octokit: ReturnType<typeof getOctokit> | undefined;
  private spentMs = 0;
  private timeouts = 0;
  /** Once this is set, further calls fail at once. */
  private fatalError: ApiError | undefined;

  constructor(readonly settings: ClientSettings) {}

  get<T>(call: Call, schema: z.ZodMiniType<T>): Promise<T> {
    return this.withRetries(async () => parse(await this.once(call), schema));
  }

  async bytes(call: Call): Promise<Buffer> {
    return (await this.withRetries(() => this.once(call))).body;
  }

  list<T>(call: Call, item: z.ZodMiniType<T>): Promise<T[]> {
    return this.pages(call, z.array(item));
  }

  /** `itemsOfPage` turns one reply into its items. Octokit's own paginator treats a truncated page as an empty one. */
  async pages<T>(call: Call, itemsOfPage: z.ZodMiniType<T[]>, { retry = true } = {}): Promise<T[]> {
    const items: T[] = [];
    for (let page = 1, more = true; more; page++) {
      more = await this.withRetries(async () => {
        const reply = await this.once({ ...call, parameters: { ...call.parameters, per_page: 100, page } });
        const found = parse(reply, itemsOfPage);
        items.push(...found);
        return reply.hasNextPage && found.length > 0;
      }, retry);
    }
    return items;
  }

  /** For a write that does no harm when repeated. */
  async write(call: Call): Promise<void> {
    await this.withRetries(() => this.once(call));
  }

  /** A create that failed may still have happened, so `exists` is asked before it is sent again. */
  async create(call: Call, exists: () => Promise<boolean>): Promise<void> {
    let unsure = false;
    await this.withRetries(async () => {
      if (unsure && (await exists().catch(giveUp))) return;
      try {
        await this.once(call);
      } catch (error) {
        unsure ||= error instanceof ApiError && error.kind !== 'rate-limit';
        throw error;
      }
    });
  }

  private async withRetries<T>(attempt: () => Promise<T>, retry = true): Promise<T> {
    for (let failures = 0, limits = 0; ; ) {
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof ApiError) || error.kind === 'refused' || this.fatalError || !retry) throw error;
        const limited = error.kind === 'rate-limit';
        const hasTriesLeft = limited ? limits++ < MAX_RATE_LIMIT_WAITS : failures < PAUSES_MS.length;
        const waitMs = Math.max(limited ? 0 : (PAUSES_MS[failures++] ?? 0), error.waitMs ?? 0);
        if (!hasTriesLeft || this.spentMs + waitMs > BUDGET_MS - LAST_REQUEST_MS) {
          if (limited) this.fatalError = error;
          throw error;
        }
        this.spentMs += waitMs;
        await sleep(waitMs);
      }
    }
  }

  private async once({ route, permission, parameters }: Call): Promise<Reply> {
    if (this.spentMs >= BUDGET_MS)
      this.fatalError ??= new ApiError(
        'silence',
        'GitHub answered too slowly, and the time limit for API calls ran out',
      );
    if (this.fatalError) throw this.fatalError;
    const started = Date.now();
    const signal = AbortSignal.timeout(Math.min(REQUEST_MS, BUDGET_MS - this.spentMs));
    try {
      // The package reads the event when it is evaluated, so that waits until a call is really made.
      this.octokit ??= (await import('@actions/github')).getOctokit(this.settings.token);
      const [owner, repo] = this.settings.repository.split('/');
      const { data, headers } = await this.octokit.request(route, {
        ...(route.includes('{owner}') ? { owner, repo } : {}),
        ...parameters,
        // Set for each call: on the client these would replace its proxy-aware fetch.
        // We read the body ourselves, since Octokit hides one that was cut off.
        request: { signal, parseSuccessResponseBody: false, log: { warn() {} } },
      });
      return { body: data ? await buffer(data) : Buffer.alloc(0), hasNextPage: /rel="next"/.test(headers.link ?? '') };
    } catch (error) {
      const failure = signal.aborted
        ? new ApiError('silence', 'GitHub did not answer in time (timed out)')
        : toApiError(error, permission);
      if (failure.status === 401 || (failure.kind === 'silence' && ++this.timeouts > 1)) this.fatalError = failure;
      throw failure;
    } finally {
      this.spentMs += Date.now() - started;
    }
  }
}

function parse<T>({ body }: Reply, schema: z.ZodMiniType<T>): T {
  try {
    return schema.parse(JSON.parse(body.toString()));
  } catch {
    throw new ApiError('garbled', "GitHub's reply was cut off or malformed");
  }
}

/** The look-up has had its own retries. */
function giveUp(error: unknown): never {
  throw error instanceof ApiError ? new ApiError('refused', error.message, error.status) : error;
}

/** Gives `fallback` in place of a 404. */
export function ifNotFound<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof ApiError && error.status === 404) return fallback;
    throw error;
  };
}
