import { readFileSync } from 'node:fs';
import * as z from 'zod/mini';
import { fail, unlessItFails } from '../core/text/errors.js';

export const commitId = z.string().check(z.regex(/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/));

const repository = z.catch(z.optional(z.object({ default_branch: z.string() })), undefined);
const pullRequestPayload = z.object({
  repository,
  pull_request: z.object({
    number: z.int(),
    head: z.object({ sha: commitId }),
    state: z.optional(z.string()),
    base: z.object({ sha: commitId, ref: z.optional(z.string()) }),
    merge_base: z.catch(z.optional(commitId), undefined),
  }),
});
const mergeGroupPayload = z.object({ merge_group: z.object({ head_sha: commitId, base_sha: commitId }) });

export interface PullRequestEvent {
  kind: 'pull-request';
  /** `pull_request_target`, whose default checkout is not the pull request. */
  target: boolean;
  number: number;
  head: string;
  baseTip: string;
  /** The base branch, if it is not the default one. */
  otherBase: string | undefined;
  isOpen: boolean;
  /** Only Gitea gives it. */
  mergeBase: string | undefined;
}

export type WorkflowEvent =
  | PullRequestEvent
  | { kind: 'merge-group'; head: string; base: string }
  | {
      kind: 'other';
      head: string | undefined /** A push to a branch that is not the default one. */;
      isOtherBranch?: boolean;
    };

export function readEvent(env: NodeJS.ProcessEnv): WorkflowEvent {
  const name = env.GITHUB_EVENT_NAME;
  // This includes reviews and review comments, whose jobs can be required checks too.
  if (name?.startsWith('pull_request')) {
    const payload = readPayload(env, pullRequestPayload);
    const { number, state, head, base, merge_base: mergeBase } = payload.pull_request;
    const otherBase = payload.repository && payload.repository.default_branch !== base.ref ? base.ref : undefined;
    const [target, isOpen] = [name === 'pull_request_target', state !== 'closed'];
    return { kind: 'pull-request', target, number, head: head.sha, baseTip: base.sha, otherBase, isOpen, mergeBase };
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

/** Treating a broken payload as "no pull request" would skip the base, and so could pass a deleted record. */
function readPayload<T>(env: NodeJS.ProcessEnv, schema: z.ZodMiniType<T>): T {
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
