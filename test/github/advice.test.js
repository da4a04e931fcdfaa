import { describe, expect, test } from 'vitest';
import { PullRequest } from '../rig/pull-request.js';
import { Repo, task } from '../rig/repo.js';

const recorded = () => Repo.withPlan([task('t', ['src'])], { 'src/a': '1', 'src/b': '1' }).record();

describe.each([1, 2])('a file that the pull request left alone, at fetch-depth %d', (depth) => {
  async function comment(pull) {
    expect((await pull.run({}, { depth })).code).toBe(1);
    return pull.comments[0].body;
  }

  test('was changed by the base: update the branch', async () => {
    const pull = PullRequest.open(recorded(), (repo) => repo.touch('src/a').record());
    pull.origin.git('checkout --quiet main');
    pull.origin.touch('src/b').commit();
    expect(await comment(pull)).toContain('The base has changed `src/b`. Update the branch');
  });

  test('was never committed: updating would not help', async () => {
    const pull = PullRequest.open(recorded(), (repo) =>
      repo.write({ 'src/scratch': '' }).record().remove('src/scratch'),
    );
    const body = await comment(pull);
    expect(body).toContain('`src/scratch` that was never committed');
    expect(body).not.toMatch(/update the branch/i);
  });
});

test('a file that a narrowed list leaves out is not called removed', async () => {
  const pull = PullRequest.open(recorded(), (repo) => repo.editTask('t', { files: ['src/a'] }));
  await pull.run();
  expect(pull.comments[0].body).toContain('it no longer covers `src/b`');
  expect(pull.comments[0].body).not.toMatch(/removed|update the branch/i);
});

test.each([1, 2])(
  'a stale task is told to take in a plan that the base has changed, at fetch-depth %d',
  async (depth) => {
    const pull = PullRequest.open(recorded(), (repo) => repo.touch('src/a').record());
    pull.origin.git('checkout --quiet main');
    pull.origin.editTask('t', { env: { FAST: '1' } }).commit();
    await pull.run({}, { depth });
    expect(pull.comments[0].body).toContain('The base has changed `tasks.json`. Update the branch');
  },
);

test.each([
  ['leaves alone', 'notes', 0],
  ['touches', 'src/b', 1],
])('for on-findings, a due task that the pull request %s', async (_, file, comments) => {
  const origin = recorded().editTask('t', { gate: 'release' }).touch('src/a');
  origin.editJson('tasks.json', (plan) => Object.assign(plan, { ignore: ['notes'] }));
  const pull = PullRequest.open(origin, (repo) => repo.touch(file));
  expect([(await pull.run({ comment: 'on-findings' })).code, pull.comments.length]).toEqual([0, comments]);
});
