import { fail, messageOf } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import type { Client } from './client.js';
import {
  type PullRequestEvent,
  pullRequestEvent,
  pullRequestSchema,
  readPayload,
  workflowRunPayload,
} from './event.js';
import { pullRequestCall } from './pull-request.js';

/**
 * The pull request that a `workflow_run` job is to comment on, or undefined if its head has moved on. The event does not
 * name a fork's pull request, so the workflow looks the number up, and this checks that it belongs to the event.
 */
export async function pullRequestOfRun(
  env: NodeJS.ProcessEnv,
  input: string,
  client: Client | undefined,
): Promise<PullRequestEvent | undefined> {
  const name = 'The input "pull-request"';
  if (env.GITHUB_EVENT_NAME !== 'workflow_run')
    fail('USAGE', `${name} is only for the workflow_run event. Remove it from this workflow.`);
  if (!/^[1-9]\d{0,9}$/.test(input))
    fail('USAGE', `${name} is ${quoted(input)}. Set it to the number of a pull request.`);
  if (!client)
    fail('USAGE', `${name} needs a "github-token". Remove the empty one, so that the workflow's own is used.`);

  const { repository, workflow_run: run } = readPayload(env, workflowRunPayload);
  const pull = await client
    .get(pullRequestCall(Number(input)), pullRequestSchema)
    .catch((error) => fail('USAGE', `Pull request ${input} could not be read: ${messageOf(error)}.`));
  if (pull.head.repo?.id !== run.head_repository.id) {
    fail(
      'USAGE',
      `Pull request ${input} is not from the repository whose run started this one. Check the step that finds its number.`,
    );
  }
  return pull.head.sha === run.head_sha
    ? pullRequestEvent({ repository, pull_request: pull }, 'workflow_run')
    : undefined;
}
