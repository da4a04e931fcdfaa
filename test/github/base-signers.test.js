import { expect } from 'vitest';
import { refusal } from '../rig/github-server.js';
import { PullRequest } from '../rig/pull-request.js';
import { Repo, task } from '../rig/repo.js';
import { SshKey } from '../rig/ssh.js';
import { testWith } from '../rig/tools.js';

const test = testWith('OpenSSH');
const failing = (path, reply) => (request) => (request.parameters?.path === path ? reply : undefined);
/** With `lapsed` in it, nothing passes against a base that was not compared. */
const STALE_ONLY = { 'fail-on': 'stale' };
const MANY_FILES = Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`notes/${n}`, `${n}`]));

/** `change` gets the listed key. It runs after the task's file was edited. */
function signedPull(change) {
  const key = new SshKey();
  const origin = Repo.withPlan([task('t', ['a'], { signedBy: ['*'] })], { a: '1', allowed_signers: key.line() });
  origin.must(['checkpoint', 't', '--key', key.file]);
  return PullRequest.open(origin, (repo) => change(repo.touch('a'), key));
}

const recordWith = (repo, key) => repo.must(['checkpoint', 't', '--key', key.file]);

function admitOwnKey(repo, listed) {
  const key = new SshKey();
  recordWith(repo.write({ allowed_signers: listed.line() + key.line() }), key);
}

const dropSignatures = (repo) => repo.remove('allowed_signers').editTask('t', { signedBy: undefined }).record();

test.each([
  [
    'too many files changed',
    (pull, inputs) => pull.push((repo) => repo.write(MANY_FILES)).run(inputs, { event: 'merge_group' }),
  ],
  [
    'the list of files is refused',
    (pull, inputs) =>
      Object.assign(pull, {
        misbehave: ({ operation }) => (operation === 'pulls/list-files' ? refusal(403, 'Forbidden') : undefined),
      }).run(inputs),
  ],
  [
    'the state is refused',
    (pull, inputs) => Object.assign(pull, { misbehave: failing('state.json', refusal(403, 'Too large')) }).run(inputs),
  ],
])("the base's signers still count when %s", async (_, run) => {
  const honest = () => signedPull(recordWith);
  expect((await run(honest())).report.errors).toMatchObject([{ code: 'CHECKOUT' }]);
  expect((await run(honest(), STALE_ONLY)).report).toMatchObject({ verdict: 'pass', base: 'not-compared' });
  expect((await run(signedPull(admitOwnKey))).report).toMatchObject({
    verdict: 'fail',
    base: 'not-compared',
    causes: { t: [{ code: 'unsigned' }] },
  });
});

test('a partial clone that lacks only the state needs no API to check signatures', async () => {
  const run = await signedPull(recordWith).run(
    { ...STALE_ONLY, 'github-token': '' },
    { filter: 'blob:none', depth: 2 },
  );
  expect(run.report).toMatchObject({ verdict: 'pass', base: 'not-compared' });
});

test.each([
  ['leaves them alone', recordWith],
  ['adds its own key', admitOwnKey],
  ['drops signatures altogether', dropSignatures],
])("a 404 for the base's signers is an error when the pull request %s", async (_, change) => {
  const pull = signedPull(change);
  pull.misbehave = failing('allowed_signers', refusal(404, 'Not Found'));
  expect((await pull.run()).report.errors).toMatchObject([
    { code: 'CHECKOUT', message: expect.stringContaining('404 for its allowed_signers') },
  ]);
});
