import { spawn } from 'node:child_process';
import { dirname } from 'node:path';
import { fail, messageOf } from '../../core/text/errors.js';
import { truncate } from '../../core/text/format.js';
import { withSlashes } from '../../core/text/paths.js';

export interface Repository {
  /** Absolute. Outside git, the project's own directory. */
  root: string;
  inGit: boolean;
  /** Read it even if another user owns it, as is usual in a job's container. */
  trusted: boolean;
}

/** Git sets these for hooks. After a change of directory they make git read the wrong tree or index. */
const HOOK_VARIABLE =
  /^GIT_(?:DIR|WORK_TREE|IMPLICIT_WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|GRAFT_FILE|SHALLOW_FILE|NAMESPACE|(?:LITERAL|GLOB|NOGLOB|ICASE)_PATHSPECS)$/;

export function environmentWithoutHookVariables(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !HOOK_VARIABLE.test(name)));
}

interface GitResult {
  status: number | null;
  stdout: Buffer;
  stderr: string;
}

/** Runs git and leaves its exit status to the caller. */
export function tryGit(repository: Repository, args: readonly string[], input = ''): Promise<GitResult> {
  const { root, trusted } = repository;
  const settings = ['-c', 'core.fsmonitor=false', ...(trusted ? ['-c', `safe.directory=${withSlashes(root)}`] : [])];
  return new Promise<GitResult>((resolve, reject) => {
    const child = spawn('git', ['-C', root, '--no-optional-locks', ...settings, ...args], {
      // Windows looks for a program in the working directory first, where a pull request could put one.
      cwd: dirname(process.execPath),
      env: {
        ...environmentWithoutHookVariables(),
        LC_ALL: 'C',
        GIT_NO_LAZY_FETCH: '1',
        // With a damaged `.git`, git must fail rather than answer for an enclosing repository.
        GIT_CEILING_DIRECTORIES: dirname(root),
      },
      windowsHide: true,
    });
    const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
    child.on('error', reject);
    child.stdout.on('data', (chunk) => stdout.push(chunk));
    child.stderr.on('data', (chunk) => stderr.push(chunk));
    // Git may exit without reading its input; its status then tells why.
    child.stdin.on('error', () => {}).end(input);
    child.on('close', (status) =>
      resolve({ status, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() }),
    );
  }).catch((error) =>
    fail('CHECKOUT', `git could not be started (${messageOf(error)}). Install git and put it on PATH.`),
  );
}

export function checked(result: GitResult): GitResult {
  if (result.status === 0) return result;
  const said = truncate(result.stderr.trim().replace(/\s+/g, ' '), 600) || `exit status ${result.status}`;
  return fail('CHECKOUT', `git failed in this repository (${said}). Fix the checkout so that "git status" works.`);
}

export async function git(repository: Repository, args: readonly string[], input?: string): Promise<Buffer> {
  return checked(await tryGit(repository, args, input)).stdout;
}

/** The one-line answer to a question that git may decline, such as an unset key or an unknown commit. */
export async function askGit(repository: Repository, args: readonly string[]): Promise<string | undefined> {
  const { status, stdout } = await tryGit(repository, args);
  return status === 0 ? stdout.toString().trim() : undefined;
}

export function splitNul(output: Buffer): string[] {
  return output.toString().split('\0').slice(0, -1);
}

export function joinNul(paths: Iterable<string>): string {
  return [...paths].map((path) => `${path}\0`).join('');
}

/** Splits a row of `ls-files` or `ls-tree` into its columns and its path. */
export function splitRow(row: string): [columns: string, path: string] {
  const tab = row.indexOf('\t');
  return [row.slice(0, tab), row.slice(tab + 1)];
}
