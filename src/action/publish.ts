import { isRoutinelyDue } from '../core/gate/findings.js';
import type { Outcome } from '../core/gate/judge.js';
import { sha256 } from '../core/json/digest.js';
import { ApiError } from '../github/api-error.js';
import { syncCommitStatus } from '../github/commit-status.js';
import type { Connection } from '../github/connection.js';
import type { PullRequest } from '../github/pull-request.js';
import { syncReviewComments } from '../github/review-comments.js';
import { syncStickyComment } from '../github/sticky-comment.js';
import type { MarkdownContext } from '../report/markdown/blocks.js';
import { COMMENT_LIMIT, markdownReport } from '../report/markdown/markdown.js';
import type { Inputs } from './inputs.js';
import { log } from './step-results.js';

interface Publication {
  outcome: Outcome;
  inputs: Inputs;
  context: MarkdownContext;
  runUrl: string | undefined;
  hasBase: boolean;
  /** Only a gate posts a status. */
  isGate: boolean;
}

/** The writes to GitHub, one at a time. None of them can change the verdict. */
export async function publish(github: Connection, publication: Publication): Promise<void> {
  const { outcome, inputs, context, runUrl, hasBase, isGate } = publication;
  const { commit } = context;
  // The status goes first: it may be a required check, and comments can use up the time.
  if (isGate && inputs.statusContext !== '' && commit !== undefined && !context.otherCheckout) {
    const status = { commit, context: inputs.statusContext, runUrl, hasBase };
    const result = await github.attempt('post the commit status', () =>
      syncCommitStatus(github.client, outcome, status),
    );
    if ('value' in result && result.value === 'kept') {
      log("This run has no base, so it keeps the status that a pull request's run posted on this commit.");
    }
  }
  if (github.pull) await publishComments(github, github.pull, publication);
}

async function publishComments(
  github: Connection,
  pull: PullRequest,
  { outcome, inputs, context }: Publication,
): Promise<void> {
  // Gitea has no comments on a whole file.
  const reviews = inputs.reviewComments && !github.client.settings.isGitea;
  // After an error nothing is known about single files, so earlier review comments stay as they are.
  const report = reviews && outcome.verdict !== 'error' ? outcome : undefined;
  if (inputs.comment === 'never' && !report) return;
  const moved = await github.attempt('comment', () => pull.hasMovedOn());
  if (!('value' in moved)) return;
  if (moved.value) return log('The pull request has a newer head, so this run leaves the comments to the newer run.');

  const projectKey = sha256(inputs.directory.normalize('NFC')).slice(0, 12);
  if (inputs.comment !== 'never') {
    const wanted =
      inputs.comment === 'always' ||
      outcome.verdict === 'error' ||
      outcome.findings.some((finding) => !(isRoutinelyDue(finding) && finding.untouched));
    const create = wanted && !(await pull.isClosed());
    const text = markdownReport(outcome, context, COMMENT_LIMIT);
    const result = await github.attempt('comment', () =>
      syncStickyComment(pull, github.authorship, { projectKey, text, create }),
    );
    // Review comments need the same permission.
    if ('error' in result && result.error instanceof ApiError && result.error.status === 403) return;
  }
  if (report) {
    await github.attempt('write review comments', () =>
      syncReviewComments(pull, github.authorship, { projectKey, report, context }),
    );
  }
}
