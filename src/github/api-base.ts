import * as z from 'zod/mini';
import {
  atCommit,
  type Base,
  BaseUnavailable,
  type Changes,
  ifUnavailable,
  loadBase,
  notCompared,
} from '../core/gate/base.js';
import { OWN_FOLDER } from '../core/plan/layout.js';
import { inRepository } from '../core/text/paths.js';
import { gitPath, type Location } from '../workspace/project.js';
import { ApiError } from './api-error.js';
import { type Client, ifNotFound } from './client.js';
import type { Connection } from './connection.js';
import { commitId } from './event.js';
import { type ChangedFile, changedFile, type PullRequest } from './pull-request.js';

const permission = 'contents: read';
const MAX_PULL_FILES = 3000;
const MAX_COMPARED_FILES = 300;
/** Each costs a request. */
const MAX_RUN_FILES = 50;

const comparisonSchema = z.object({
  merge_base_commit: z.object({ sha: commitId }),
  files: z.optional(z.array(changedFile)),
});
type Comparison = z.output<typeof comparisonSchema>;

interface BaseRequest {
  location: Location;
  head: string;
  /** The base itself. With `isTip` it is the tip of the base branch, and the base is its merge base with the head. */
  commit: string;
  isTip: boolean;
  /** The checked-out commit, if it is the test merge. */
  testMerge: string | undefined;
  /** The repository paths that make some task stale. */
  stalePaths: readonly string[];
  isInCheckout(projectPath: string): boolean;
  /** How to let git supply the base instead. */
  advice: string;
}

/** Reads the base through the API, for a checkout that lacks it. */
export async function baseFromApi(github: Connection, request: BaseRequest): Promise<Base> {
  const { client } = github;
  const { location, advice } = request;
  const ask = async <T>(work: () => Promise<T>): Promise<T> => {
    const result = await github.attempt('read the base', work);
    if ('value' in result) return result.value;
    throw new BaseUnavailable(`the checkout does not have it, and ${result.cause}`, advice);
  };

  const comparison = request.isTip
    ? await ask(() => compare(client, request.commit, request.head)).catch(ifUnavailable)
    : undefined;
  if (comparison instanceof BaseUnavailable) return notCompared(comparison);
  const commit = comparison?.merge_base_commit.sha ?? request.commit;
  const changes =
    (await ask(() => listChanges(github, request, comparison)).catch(ifUnavailable)) ??
    new BaseUnavailable('the checkout does not have it, and the API does not list all the changed files', advice);

  // A test merge has all that the base has in a folder which the pull request leaves alone.
  const isKnownAbsent = (path: string) => {
    if (!request.testMerge || changes instanceof BaseUnavailable || request.isInCheckout(path)) return false;
    const folder = inRepository(location.prefix, OWN_FOLDER);
    return path.startsWith(OWN_FOLDER) && ![...changes.keys()].some((changed) => changed.startsWith(folder));
  };
  const read = async (path: string) => {
    if (isKnownAbsent(path)) return undefined;
    const bytes = await ask(() => readFile(client, commit, gitPath(location, path)));
    // A 404 can mean more than "no such file". It must not pass for a base without a plan, records or signers.
    const change = changes instanceof BaseUnavailable ? undefined : changes.get(inRepository(location.prefix, path));
    const mayBeAbsent = change === 'added' || (change === undefined && !request.isInCheckout(path));
    if (bytes || mayBeAbsent) return bytes;
    const why = `the checkout does not have it, and the API answered 404 for its ${path}`;
    throw new BaseUnavailable(why, `Check that the token has "${permission}". ${advice}`);
  };
  const base = await loadBase(location.prefix, changes, read, async (paths) => {
    if (paths.length > MAX_RUN_FILES)
      throw new BaseUnavailable('the checkout does not have it, and too many run files changed to ask the API', advice);
    const files: (Buffer | undefined)[] = [];
    for (const path of paths) files.push(await read(path));
    return files;
  });
  return atCommit(base, commit);
}

/** Undefined if the API cannot list them all. */
async function listChanges(
  { client, pull }: Connection,
  { commit, head, testMerge, stalePaths }: BaseRequest,
  comparison: Comparison | undefined,
): Promise<Changes | undefined> {
  let files: ChangedFile[] | undefined;
  // A pull request's own list can be longer than a comparison's, but it only describes the newest head.
  if (pull && !(await pull.hasMovedOn().catch(whenRefused))) files = await allFilesOf(pull);
  else if (!client.settings.isGitea) {
    files = (comparison ?? (await compare(client, commit, head))).files;
    if (files && files.length >= MAX_COMPARED_FILES) return undefined;
  }
  if (!files) return undefined;
  const changes = changesOf(files);
  if (!testMerge || stalePaths.every((path) => changes.has(path))) return changes;
  // The list has the head's names. If the base has renamed a file since, the merge has the change under the new name.
  const merged = await changesOnBranch(client, commit, testMerge);
  return merged && new Map([...merged, ...changes]);
}

/** What `branch` has changed since it parted from `other`. Undefined if the API does not list it all. */
export async function changesOnBranch(client: Client, other: string, branch: string): Promise<Changes | undefined> {
  const { files } = await compare(client, other, branch);
  return files && files.length < MAX_COMPARED_FILES ? changesOf(files) : undefined;
}

function compare(client: Client, base: string, head: string) {
  // The first page has all the files, however few commits it lists.
  const parameters = { base, head, per_page: 1 };
  return client.get(
    { route: 'GET /repos/{owner}/{repo}/compare/{base}...{head}', permission, parameters },
    comparisonSchema,
  );
}

async function allFilesOf(pull: PullRequest): Promise<ChangedFile[] | undefined> {
  const count = await pull.changedFileCount();
  const files = count <= MAX_PULL_FILES ? await pull.files() : [];
  return files.length >= count ? files : undefined;
}

/** A token that may read contents but no pull requests can still ask for a comparison. */
function whenRefused(error: unknown): true {
  if (error instanceof ApiError && error.kind === 'refused') return true;
  throw error;
}

function readFile(client: Client, ref: string, path: string): Promise<Buffer | undefined> {
  // On GitHub, only the raw media type gives files over 1 MB. Gitea ignores it, and has a route of its own.
  const route = `GET /repos/{owner}/{repo}/${client.settings.isGitea ? 'raw' : 'contents'}/{path}`;
  const parameters = { path, ref, headers: { accept: 'application/vnd.github.raw+json' } };
  return client.bytes({ route, permission, parameters }).catch(ifNotFound(undefined));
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
