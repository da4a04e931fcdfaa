import * as z from 'zod/mini';
import type { Report } from '../core/gate/judge.js';
import type { MarkdownContext } from '../report/markdown/blocks.js';
import { closingComment, filesToBlame, reviewComment } from '../report/review-comments.js';
import { ApiError } from './api-error.js';
import { type Authorship, commentSchema, hasText } from './authorship.js';
import { ifNotFound } from './client.js';
import type { PullRequest } from './pull-request.js';

const MAX_COMMENTS = 10;
const permission = 'pull-requests: write';
const ALL = '/repos/{owner}/{repo}/pulls/{pull_number}/comments';
const ONE = '/repos/{owner}/{repo}/pulls/comments/{comment_id}';

const reviewCommentSchema = z.extend(commentSchema, { path: z.string(), in_reply_to_id: z.nullish(z.number()) });

/** One file-level comment on each file of the pull request that made evidence stale. A closed one gets no new ones. */
export async function syncReviewComments(
  pull: PullRequest,
  authorship: Authorship,
  { projectKey, report, context }: { projectKey: string; report: Report; context: MarkdownContext },
): Promise<void> {
  const { client, event } = pull;
  const marker = `<!-- stillgreen ${projectKey} file -->`;
  const listAll = () =>
    client.list({ route: `GET ${ALL}`, permission, parameters: { pull_number: event.number } }, reviewCommentSchema);
  const oursAmong = (comments: z.output<typeof reviewCommentSchema>[]) =>
    authorship.ours(
      comments.filter(({ in_reply_to_id }) => !in_reply_to_id),
      marker,
    );

  const all = await listAll();
  const ours = await oursAmong(all);
  const answered = new Set(all.map(({ in_reply_to_id }) => in_reply_to_id));
  const commented = new Set(ours.map(({ path }) => path));
  // Files that have a comment keep it, so that the ten do not shift from run to run.
  const blamed = [...(await blamedFilesInDiff(pull, report))].sort(
    ([a], [b]) => Number(commented.has(b)) - Number(commented.has(a)),
  );
  const wanted = new Map(
    blamed
      .slice(0, MAX_COMMENTS)
      .map(([path, stale]) => [path, `${marker}\n${reviewComment(report, stale, context.cli, context.isFromFork)}`]),
  );

  for (const comment of ours) {
    const body =
      wanted.get(comment.path) ??
      (answered.has(comment.id) ? `${marker}\n${closingComment(report, comment.path)}` : undefined);
    wanted.delete(comment.path);
    if (body !== undefined && hasText(comment, body)) continue;
    const route = `${body === undefined ? 'DELETE' : 'PATCH'} ${ONE}`;
    await client
      .write({ route, permission, parameters: { comment_id: comment.id, body } })
      .catch(ifNotFound(undefined));
  }
  if (await pull.isClosed()) return;
  let rejection: ApiError | undefined;
  for (const [path, body] of wanted) {
    const parameters = { pull_number: event.number, commit_id: event.head, subject_type: 'file', path, body };
    const exists = async () => (await oursAmong(await listAll())).some((comment) => comment.path === path);
    await client.create({ route: `POST ${ALL}`, permission, parameters }, exists).catch((error) => {
      // GitHub may reject a comment on one file and still accept the next.
      if (!(error instanceof ApiError) || error.status !== 422) throw error;
      rejection ??= error;
    });
  }
  if (rejection) throw rejection;
}

/** Keyed by the name in the diff, so a renamed file also gets the comment for its old name. */
async function blamedFilesInDiff(pull: PullRequest, report: Report): Promise<ReturnType<typeof filesToBlame>> {
  const blamed = filesToBlame(report);
  const inDiff: typeof blamed = new Map();
  if (blamed.size === 0) return inDiff;
  const shownAs = new Map<string, string>();
  const files = await pull.files();
  for (const { filename, previous_filename, status } of files) {
    if (previous_filename && status === 'renamed') shownAs.set(previous_filename.normalize('NFC'), filename);
  }
  for (const { filename } of files) shownAs.set(filename.normalize('NFC'), filename);
  for (const [path, stale] of blamed) {
    const name = shownAs.get(path);
    if (name !== undefined) inDiff.set(name, [...new Set([...(inDiff.get(name) ?? []), ...stale])]);
  }
  return inDiff;
}
