import { readFileSync } from 'node:fs';
import * as z from 'zod/mini';
import { fail, unlessItFails } from '../core/text/errors.js';

export const commitId = z.string().check(z.regex(/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/));

const repository = z.catch(z.optional(z.object({ default_branch: z.string() })), undefined);
/** A fork that has been deleted is null. */
const owner = z.catch(z.optional(z.object({ id: z.int() })), undefined);

export const pullRequestSchema = z.object({
  number: z.int(),
  state: z.optional(z.string()),
  head: z.object({ sha: commitId, repo: owner }),
  base: z.object({ sha: commitId, ref: z.optional(z.string()), repo: owner }),
  merge_base: z.catch(z.optional(commitId), undefined),
});
const pullRequestPayload = z.object({ repository, pull_request: pullRequestSchema });
export const workflowRunPayload = z.object({
  repository,
  workflow_run: z.object({ head_sha: commitId, head_repository: z.object({ id: z.int() }) }),
});
const mergeGroupPayload = z.object({ merge_group: z.object({ head_sha: commitId, base_sha: commitId }) });

export interface PullRequestEvent {
  kind: 'pull-request';
  /** The default checkout of the other two is not the pull request. */
  trigger: 'pull_request' | 'pull_request_target' | 'workflow_run';
  number: number;
  head: string;
  baseTip: string;
  /** The base branch, if it is not the default one. */
  otherBase: string | undefined;
  isOpen: boolean;
  isFromFork: boolean;
  /** Only Gitea gives it. */
  mergeBase: string | undefined;
}

export type WorkflowEvent =
  | PullRequestEvent
  | { kind: 'merge-group'; head: string; base: string }
  | {
      kind: 'other';
      head: string | undefined;
      /** A push to a branch that is not the default one. */
      isOtherBranch?: boolean;
    };

export function readEvent(env: NodeJS.ProcessEnv): WorkflowEvent {
  const name = env.GITHUB_EVENT_NAME;
  // This includes reviews and review comments, whose jobs can be required checks too.
  if (name?.startsWith('pull_request')) {
    return pullRequestEvent(
      readPayload(env, pullRequestPayload),
      name === 'pull_request_target' ? name : 'pull_request',
    );
  }
  if (name === 'merge_group') {
    const { head_sha, base_sha } = readPayload(env, mergeGroupPayload).merge_group;
    return { kind: 'merge-group', head: head_sha, base: base_sha };
  }
  return {
    kind: 'other',
    head: commitId.safeParse(env.GITHUB_SHA).data,
    isOtherBranch: name === 'push' && isOtherBranch(env),
  };
}

export function pullRequestEvent(
  payload: z.output<typeof pullRequestPayload>,
  trigger: PullRequestEvent['trigger'],
): PullRequestEvent {
  const { number, state, head, base, merge_base: mergeBase } = payload.pull_request;
  return {
    kind: 'pull-request',
    trigger,
    number,
    head: head.sha,
    baseTip: base.sha,
    otherBase: payload.repository && payload.repository.default_branch !== base.ref ? base.ref : undefined,
    isOpen: state !== 'closed',
    isFromFork: head.repo?.id !== base.repo?.id,
    mergeBase,
  };
}

/** Treating a broken payload as "no pull request" would skip the base, and so could pass a deleted record. */
export function readPayload<T>(env: NodeJS.ProcessEnv, schema: z.ZodMiniType<T>): T {
  try {
    return schema.parse(JSON.parse(readFileSync(env.GITHUB_EVENT_PATH ?? '', 'utf8')));
  } catch {
    const message = `The payload of this ${env.GITHUB_EVENT_NAME} event is unreadable, or lacks its head and base commits.`;
    return fail('USAGE', `${message} Run the job again; a local runner needs a complete event file.`);
  }
}

function isOtherBranch(env: NodeJS.ProcessEnv): boolean {
  const payload = unlessItFails(() => readPayload(env, z.object({ ref: z.optional(z.string()), repository })));
  const branch = /^refs\/heads\/(.+)/.exec(payload?.ref ?? env.GITHUB_REF ?? '')?.[1];
  return branch !== undefined && branch !== (payload?.repository?.default_branch ?? branch);
}
