import { describe, expect, test } from 'vitest';
import { refusal } from '../rig/github-server.js';
import { PullRequest } from '../rig/pull-request.js';
import { chain, found, Repo, task } from '../rig/repo.js';

const STRICT = 'status --base origin/main --fail-on weakened';
const rerecorded = () => PullRequest.open(chain(), (repo) => repo.touch('src/a.js').record());

describe('status --base names a command that makes the base comparable', () => {
  test.each([
    ['a blobless clone', ['--filter=blob:none'], /partial clone/],
    ['a treeless clone', ['--filter=tree:0'], /partial clone/],
    ['a shallow clone', ['--depth=1', '--no-single-branch'], /shallow clone/],
  ])('in %s', (_, flags, cause) => {
    const { origin } = rerecorded();
    origin.git('config uploadpack.allowFilter true');
    const clone = origin.clone(...flags);
    const { code, message } = clone.refusal(STRICT);
    expect([code, message]).toEqual(['CHECKOUT', expect.stringMatching(cause)]);
    clone.git(/Run "git (.*?)"/.exec(message)[1]);
    expect(clone.json(STRICT)).toMatchObject({ exit: 0, base: 'compared' });
  });
});

test('status --base does not ask for more history when the branches are unrelated', () => {
  const repo = chain();
  repo.git(['fetch', '--quiet', Repo.create({ other: '' }).commit().dir, 'main:refs/remotes/origin/main']);
  expect(repo.refusal(STRICT).message).toContain('no commit in common');
});

describe('the Action', () => {
  const offline = { 'github-token': '', 'fail-on': 'weakened' };

  test.each([
    [{}, /set "fetch-depth: 2"/],
    [{ checkout: 'pr' }, /set "fetch-depth: 0"/],
    [{ filter: 'blob:none', depth: 0 }, /remove "filter" and "sparse-checkout"\.$/],
    [{ filter: 'tree:0' }, /remove "filter".*"fetch-depth: 2"/],
  ])('says what to change in a checkout with %j', async (checkout, advice) => {
    const { report } = await rerecorded().run(offline, checkout);
    expect(report.errors).toMatchObject([{ code: 'CHECKOUT', message: expect.stringMatching(advice) }]);
  });

  test.each(['blob:none', 'tree:0'])('asks the API for what a clone with --filter=%s lacks', async (filter) => {
    const run = await rerecorded().run({ 'fail-on': 'weakened' }, { filter, depth: 2 });
    expect(run).toMatchObject({ code: 0, warnings: [], report: { base: 'compared' } });
  });

  test('finds a plan that the pull request has moved out of .stillgreen', async () => {
    const plan = (more) => ({ version: 1, tasks: [task('t', ['a'], more)] });
    const origin = Repo.create({ '.stillgreen/tasks.json': plan(), a: '' }).record().commit();
    const pull = PullRequest.open(origin, (repo) =>
      repo.remove('.stillgreen').write({ 'tasks.json': plan({ advisory: true }) }),
    );
    expect(found((await pull.run()).report, 'weakened')).toEqual(['t']);
  });

  test('does not believe a 404 for a state that the pull request left alone', async () => {
    const pull = PullRequest.open(chain(), (repo) => repo.write({ notes: '' }));
    pull.misbehave = ({ parameters }) => (parameters?.path === 'state.json' ? refusal(404, 'Not Found') : undefined);
    expect((await pull.run()).report.errors).toMatchObject([
      { code: 'CHECKOUT', message: expect.stringContaining('404 for its state.json') },
    ]);
  });
});
