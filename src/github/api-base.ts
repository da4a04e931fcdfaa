import * as z from 'zod';
import { type Base, type Changes, loadBase } from '../core/base.js';
import { ApiFault } from './api-fault.js';
import { type Client, ifNotFound } from './client.js';
import { commitId } from './event.js';
import { type ChangedFile, changedFile, type PullRequest } from './pull-request.js';

const permission = 'contents: read';
const MAX_PULL_FILES = 3000;
const MAX_COMPARED_FILES = 300;

const comparisonSchema = z.object({ merge_base_commit: z.object({ sha: commitId }), files: z.array(changedFile) });

export interface BaseRequest {
  prefix: string;
  head: string;
  /** The base itself, or with `isTip` the branch whose merge base with the head it is. */
  commit: string;
  isTip: boolean;
}

/** The base through GitHub's API, for a checkout that lacks it. Throws `ApiFault`. */
export async function baseFromApi(client: Client, pull: PullRequest | undefined, request: BaseRequest): Promise<Base> {
  const call = {
    route: 'GET /repos/{owner}/{repo}/compare/{base}...{head}',
    permission,
    // The files come whole with the first page, however few commits it holds.
    parameters: { base: request.commit, head: request.head, per_page: 1 },
  };
  // A pull request's own list is longer than a comparison's, but tells only of its newest head.
  const listsFiles = pull !== undefined && !(await pull.hasMovedOn().catch(whenRefused));
  const comparison = request.isTip || !listsFiles ? await client.get(call, comparisonSchema) : undefined;
  const commit = (request.isTip && comparison?.merge_base_commit.sha) || request.commit;

  let files = comparison && comparison.files.length < MAX_COMPARED_FILES ? comparison.files : undefined;
  if (!files && listsFiles) {
    const count = await pull.changedFileCount();
    if (count <= MAX_PULL_FILES && (await pull.files()).length >= count) files = await pull.files();
  }
  if (!files) return { kind: 'not-compared', why: "GitHub's API does not list all the changed files" };

  const base = await loadBase(request.prefix, changesOf(files), (path) => readFile(client, commit, path));
  // A 404 can also mean a commit that this token cannot see, which must not pass for a base without a plan.
  if (base.kind === 'compared' && !base.plan) {
    const parameters = { commit_sha: commit };
    await client.get(
      { route: 'GET /repos/{owner}/{repo}/git/commits/{commit_sha}', permission, parameters },
      z.object({ sha: commitId }),
    );
    if (!files.some(({ filename }) => filename.endsWith('tasks.json'))) {
      return { kind: 'not-compared', why: "GitHub's API did not give its plan, though the plan is unchanged" };
    }
  }
  return base;
}

/** A token that may read contents but no pull requests can still ask for a comparison. */
function whenRefused(error: unknown): true {
  if (error instanceof ApiFault && error.kind === 'refused') return true;
  throw error;
}

function readFile(client: Client, ref: string, path: string): Promise<Buffer | undefined> {
  // The raw media type is the only one that gives files over 1 MB.
  const parameters = { path, ref, headers: { accept: 'application/vnd.github.raw+json' } };
  return client
    .bytes({ route: 'GET /repos/{owner}/{repo}/contents/{path}', permission, parameters })
    .catch(ifNotFound(undefined));
}

function changesOf(files: readonly ChangedFile[]): Changes {
  const changes = new Map<string, 'added' | 'other'>();
  for (const { filename, status } of files) {
    changes.set(filename.normalize('NFC'), ['added', 'renamed', 'copied'].includes(status) ? 'added' : 'other');
  }
  for (const { previous_filename, status } of files) {
    if (previous_filename && status === 'renamed') changes.set(previous_filename.normalize('NFC'), 'other');
  }
  return changes;
}
