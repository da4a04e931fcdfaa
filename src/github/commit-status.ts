import * as z from 'zod/mini';
import type { Outcome } from '../core/gate/judge.js';
import { headline } from '../report/headline.js';
import { ApiError } from './api-error.js';
import { type Client, ifNotFound } from './client.js';

const permission = 'statuses: write';
const STATES = { pass: 'success', fail: 'failure', error: 'error' };
const MAX_DESCRIPTION = 140;
/** Ends the description of a status from a run that had no base, such as a push. */
const NO_BASE_MARKER = ' (no base)';

const statusSchema = z.pipe(
  z.object({
    id: z.catch(z.number(), 0),
    context: z.string(),
    state: z.optional(z.string()),
    /** Gitea's name for `state`. */
    status: z.optional(z.string()),
    description: z.nullish(z.string()),
    target_url: z.nullish(z.string()),
  }),
  z.transform(({ state, status, ...rest }) => ({ ...rest, state: state ?? status })),
);
type Status = z.output<typeof statusSchema>;

/** Gitea writes an empty list as null. */
const statusList = z.pipe(
  z.nullable(z.array(statusSchema)),
  z.transform((statuses) => statuses ?? []),
);
const combinedStatus = z.pipe(
  z.object({ statuses: statusList }),
  z.transform(({ statuses }) => statuses),
);

interface StatusTarget {
  commit: string;
  context: string;
  runUrl: string | undefined;
  /** True for a pull request or a merge group. */
  hasBase: boolean;
}

/**
 * Posts the verdict, unless it is there already. The latest status of a context wins, and a run without a base cannot
 * see a deleted record or a weakened plan. So such a run gives way to a pull request's status, and returns "kept".
 */
export async function syncCommitStatus(
  client: Client,
  outcome: Outcome,
  { commit, context, runUrl, hasBase }: StatusTarget,
): Promise<'posted' | 'kept'> {
  const marker = hasBase ? '' : NO_BASE_MARKER;
  const description = headline(outcome).text.slice(0, MAX_DESCRIPTION - marker.length) + marker;
  const state = STATES[outcome.verdict];
  const post = (status: Omit<Status, 'id' | 'context'>) =>
    client.write({
      route: 'POST /repos/{owner}/{repo}/statuses/{sha}',
      permission,
      parameters: { sha: commit, context, ...status },
    });
  const newestFirst = async (path: 'status' | 'statuses', schema: z.ZodMiniType<Status[]>) => {
    const call = { route: `GET /repos/{owner}/{repo}/commits/{ref}/${path}`, permission, parameters: { ref: commit } };
    const all = await client.pages(call, schema, { retry: !hasBase });
    return all.filter((one) => one.context.toLowerCase() === context.toLowerCase()).sort((a, b) => b.id - a.id);
  };

  const [latest] = await newestFirst('status', combinedStatus).catch((error) => {
    // With a base the look-up only saves a write. Without one, it is not safe to post blindly.
    if (hasBase && error instanceof ApiError) return [];
    throw error;
  });
  if (!hasBase && latest && hadBase(latest)) return 'kept';
  if (latest?.state !== state || latest.description !== description)
    await post({ state, description, target_url: runUrl });
  if (hasBase) return 'posted';

  // The two runs start together, so the pull request's may have posted between our look-up and our write.
  const overwritten = (await newestFirst('statuses', statusList).catch(ifNotFound([]))).find(hadBase);
  if (!overwritten) return 'posted';
  await post({ state: overwritten.state, description: overwritten.description, target_url: overwritten.target_url });
  return 'kept';
}

/** Earlier releases marked nothing, so a status without the marker may be a pull request's. */
function hadBase({ description }: Status): boolean {
  return !description?.endsWith(NO_BASE_MARKER);
}
