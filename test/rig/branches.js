import { readdirSync } from 'node:fs';
import { GitHubServer } from './github-server.js';
import { argumentsOf } from './paste.js';
import { PullRequest } from './pull-request.js';
import { Repo, script, task } from './repo.js';
import { runAction } from './runner.js';

export const RUNS = '.stillgreen/runs';
export const PLAN = '.stillgreen/tasks.json';
export const STATE = '.stillgreen/state.json';

/** Options of a call in which the checks of these tasks fail. */
export const failing = (...ids) => ({ env: { FAIL: ids.join(' ') } });

/** It covers the folder of its name. Its check notes its id in the file `$RAN`, and fails if `$FAIL` lists it. */
export function branchTask(id, more) {
  const check = script(`const { RAN, FAIL = '' } = process.env;
    if (RAN) require('fs').appendFileSync(RAN, '${id}\\n');
    console.log('${id}', process.pid);
    process.exitCode = Number(FAIL.split(' ').includes('${id}'));`);
  return task(id, [id], { gate: 'branch', maxWaiver: '7d', ...(more?.manual ? {} : { check }), ...more });
}

/** The files of a project in which each task has `ID/a`, `ID/b` and `ID/c`. */
export function projectFiles(tasks, top) {
  const paths = ['README', ...tasks.flatMap(({ id }) => ['a', 'b', 'c'].map((name) => `${id}/${name}`))];
  const files = paths.map((path) => [path, `${path}\n`.repeat(9)]);
  return { [PLAN]: { version: 1, ...top, tasks }, ...Object.fromEntries(files) };
}

/** Files that never change. They make a task's run files so alike that git takes one for a rename of another. */
export function ballast(...folders) {
  const paths = folders.flatMap((folder) => Array.from({ length: 30 }, (_, n) => `${folder}/same/${n}`));
  return Object.fromEntries(paths.map((path) => [path, path]));
}

let recorded;

/** The branch task `t`, recorded and committed on main. */
export function recordedProject() {
  recorded ??= Repo.create(projectFiles([branchTask('t')]))
    .commit()
    .record()
    .commit();
  return recorded.copy();
}

export function runFilesIn(repo) {
  const names = repo.exists(RUNS) ? readdirSync(repo.path(RUNS)) : [];
  return names.filter((name) => name.endsWith('.json')).map((name) => `${RUNS}/${name}`);
}

export const recordIn = (repo, path) => Object.values(JSON.parse(repo.read(path)).tasks)[0];
export const logOf = (path) => path.replace(/json$/, 'txt');

/** The run files that `work` adds. */
export function addedBy(repo, work) {
  const before = runFilesIn(repo);
  work();
  return runFilesIn(repo).filter((path) => !before.includes(path));
}

/** Commits `change` on main, and comes back. */
export function moveMain(repo, change = (main) => main.touch('t/b')) {
  repo.git('checkout --quiet main');
  change(repo);
  repo.commit().git('checkout --quiet -');
  return repo;
}

/** Runs the Action without a token on the test merge of the branch `head`, and leaves that merge checked out. */
export function review(repo, head) {
  repo.git(['checkout', '--quiet', '--detach', head]);
  if (head !== 'pr') repo.git(['branch', '--force', 'pr', head]);
  const payload = new PullRequest(repo).payloadFor('pull_request');
  repo.git('checkout --quiet --detach merge');
  return new GitHubServer(repo).serving((url) =>
    runAction(repo, {}, { event: 'pull_request', payload, env: { GITHUB_API_URL: url } }),
  );
}

/** The arguments of each command that a Markdown report gives as the fix. */
export function fixIn(markdown) {
  const [, block = ''] = /\*\*To fix this.*?```sh\n(.*?)\n```/s.exec(markdown) ?? [];
  return block.split('\n').filter(Boolean).map(argumentsOf);
}

export const findingOf = ({ findings }, id = 't') => findings.find((one) => one.task === id && one.kind !== 'weakened');
