import { describe, expect, test } from 'vitest';
import { refusal, SOMEONE } from '../rig/github-server.js';
import { PullRequest } from '../rig/pull-request.js';
import { CHAIN, chain, chainFiles, found, Repo, task } from '../rig/repo.js';

const stalePull = () => PullRequest.open(chain(), (repo) => repo.touch('RULES.md'));
const rerecord = (repo) => repo.record();
const paths = (comments) => comments.map(({ path }) => path);

describe('comments', () => {
  test('are made once, left alone while nothing is new, and updated in place', async () => {
    const pull = stalePull();
    const inputs = { 'status-context': 'evidence' };
    expect(await pull.run(inputs)).toMatchObject({ code: 1, warnings: [] });
    const head = pull.origin.git('rev-parse pr');
    expect(pull.requests.length).toBeLessThanOrEqual(12);
    expect(pull.comments).toMatchObject([
      { body: expect.stringContaining(`3 verified tasks are stale · \`${head.slice(0, 7)}\``) },
    ]);
    expect(pull.reviewComments).toMatchObject([
      { path: 'RULES.md', body: expect.stringContaining('`harness`, `regression`') },
    ]);
    expect(pull.statuses).toMatchObject([{ sha: head, state: 'failure', context: 'evidence' }]);
    await pull.run(inputs, { env: { GITHUB_RUN_ID: '8' } });
    expect(pull.writes).toEqual([]);
    expect((await pull.push(rerecord).run(inputs)).code).toBe(0);
    expect(pull.writes).toEqual(['repos/create-commit-status', 'issues/update-comment', 'pulls/delete-review-comment']);
  });

  test('the commands in the comment make the pull request green', async () => {
    const origin = chain()
      .editTask('harness', { check: undefined, manual: 'Look.' })
      .editTask('regression', { sideEffects: true });
    for (const args of ['attest harness --note ok', 'checkpoint regression']) origin.must(args);
    const pull = PullRequest.open(origin, (repo) => repo.touch('RULES.md'));
    await pull.run();
    for (const line of /```sh\n(.*?)\n```/s.exec(pull.comments[0].body)[1].split('\n'))
      origin.must(
        line
          .replace('what you checked', 'It blinks.')
          .match(/"[^"]*"|\S+/g)
          .slice(1),
      );
    expect((await pull.push(() => {}).run()).code).toBe(0);
  });

  test('an answered review comment is edited, and comes back to life', async () => {
    const pull = stalePull();
    await pull.run();
    const [{ id, body }] = pull.reviewComments;
    pull.post(pull.reviewComments, { path: 'RULES.md', in_reply_to_id: id, body: 'On it.' }, SOMEONE);
    await pull.push(rerecord).run();
    expect(pull.reviewComments).toMatchObject([{ id, body: expect.stringContaining('Fixed') }, {}]);
    await pull.push((repo) => repo.touch('RULES.md')).run();
    expect(pull.reviewComments).toMatchObject([{ id, body }, {}]);
  });

  test('at most ten files get one, in at most 20 requests', async () => {
    const pull = PullRequest.open(chain(), (repo) =>
      repo.write(Object.fromEntries([...'cdefghijklmnop'].map((name) => [`src/${name}`, name]))),
    );
    await pull.run({ 'status-context': 'evidence' });
    expect(pull.reviewComments).toHaveLength(10);
    expect(pull.requests.length, pull.requests.map(({ operation }) => operation).join()).toBeLessThanOrEqual(20);
    await pull.push((repo) => repo.write({ 'src/0': '' })).run();
    expect(pull.writes).toEqual(['issues/update-comment']);
  });

  test('a renamed file and an edited plan get one', async () => {
    const pull = PullRequest.open(chain(), (repo) =>
      repo.editTask('regression', { check: ['other'] }).git('mv RULES.md OLD.md'),
    );
    await pull.run();
    expect(paths(pull.reviewComments)).toEqual(['OLD.md', 'tasks.json']);
  });

  test.each([
    ['a personal token', SOMEONE, undefined],
    ['a personal token without GraphQL', SOMEONE, 'graphql'],
    ['an App', { login: 'gatekeeper[bot]', type: 'Bot' }, undefined],
    ["the workflow's token without GraphQL", undefined, 'graphql'],
  ])('with %s ours is found on a later page, and a pasted copy is left alone', async (_, viewer, refused) => {
    const pull = stalePull();
    pull.viewer = viewer ?? pull.viewer;
    await pull.run();
    const ours = pull.comments.pop();
    pull.post(pull.comments, { body: ours.body }, { login: 'imitator', type: 'User' });
    for (let n = 0; n < 150; n++) pull.post(pull.comments, { body: ours.body }, null);
    pull.comments.push(ours);
    pull.misbehave = ({ operation }) => (operation === refused ? refusal(403, 'Forbidden') : undefined);
    await pull.push(rerecord).run({ 'review-comments': 'false' });
    expect(pull.requests.filter(({ isWrite }) => isWrite)).toMatchObject([{ parameters: { comment_id: ours.id } }]);
  });

  test('a duplicate left by two runs at once is removed', async () => {
    const pull = stalePull();
    await pull.run();
    pull.post(pull.comments, { body: pull.comments[0].body });
    await pull.run();
    expect(pull.writes).toEqual(['issues/delete-comment']);
  });

  test('on-findings starts none, but keeps an earlier one true; never and no token write nothing', async () => {
    const pull = stalePull();
    await pull.run({ 'github-token': '' });
    expect(pull.requests).toEqual([]);
    await pull.run({ comment: 'never', 'review-comments': 'false' });
    expect(pull.writes).toEqual([]);
    await pull.run({ comment: 'on-findings' });
    await pull.push(rerecord).run({ comment: 'on-findings' });
    expect(pull.comments.splice(0)).toMatchObject([{ body: expect.stringContaining('All 3 tasks are current') }]);
    await pull.run({ comment: 'on-findings' });
    expect(pull.comments).toEqual([]);
  });

  test('each project has its own, however its directory is spelled', async () => {
    const origin = Repo.create();
    for (const name of ['api', 'web']) origin.at(name).write(chainFiles()).record();
    const pull = PullRequest.open(origin, (repo) => repo.touch('api/RULES.md', 'web/RULES.md'));
    for (const directory of ['api', 'web', './api/']) await pull.run({ directory });
    expect([pull.comments.length, paths(pull.reviewComments)]).toEqual([2, ['api/RULES.md', 'web/RULES.md']]);
    expect(pull.comments[1].body).toContain('stillgreen -C web checkpoint --stale');
  });

  test('an error is shown, and review comments stay', async () => {
    const pull = stalePull();
    await pull.run();
    await pull
      .push((repo) => repo.editJson('tasks.json', ({ tasks }) => tasks.shift()))
      .run({ 'status-context': 'evidence' });
    expect([pull.comments[0].body, pull.reviewComments.length, pull.statuses[0].state]).toEqual([
      expect.stringContaining('stillgreen forget regression'),
      1,
      'error',
    ]);
  });

  test('a run for an old head writes none', async () => {
    const pull = stalePull();
    pull.misbehave = ({ operation }) =>
      operation === 'pulls/get' ? { body: { head: { sha: 'f'.repeat(40) }, changed_files: 9 } } : undefined;
    expect([await pull.run(), pull.writes]).toMatchObject([
      { code: 1, warnings: [], report: { base: 'compared' } },
      [],
    ]);
  });

  test('a closed pull request gets no new ones, but earlier ones are updated', async () => {
    const pull = stalePull();
    pull.state = 'closed';
    expect([await pull.run(), pull.writes]).toMatchObject([{ code: 1, warnings: [] }, []]);
    pull.state = 'open';
    await pull.run();
    pull.state = 'closed';
    await pull.push((repo) => repo.touch('cases.txt')).run();
    expect([pull.writes[0], paths(pull.reviewComments)]).toEqual(['issues/update-comment', ['RULES.md']]);
  });

  test("Enterprise Server's addresses are used", async () => {
    const pull = PullRequest.open(chain(), (repo) => repo.touch('cases.txt'));
    pull.basePath = '/api/v3';
    await pull.run();
    expect((await pull.run()).warnings).toEqual([]);
    expect(pull.requests.map(({ operation }) => operation)).toContain('graphql');
    expect(pull.comments[0].body).toMatch(
      /\[log\]\(https:\/\/github\.example\/example\/project\/blob\/\w{40}\/evidence\/rules\./,
    );
  });
});

describe('the base', () => {
  /** Main moves on after the branch began: it goes stale by itself, and the event still names its old tip. */
  function eventfulPull() {
    const pull = PullRequest.open(chain(), (repo) =>
      repo
        .editTask('harness', { files: ['src/a.js'] })
        .record()
        .write({ notes: '' }),
    );
    const oldTip = pull.origin.git('rev-parse main');
    pull.origin.branch('main').write({ unrelated: '' }).commit().git('checkout --quiet pr');
    return { pull, adjust: (payload) => Object.assign(payload.pull_request?.base ?? {}, { sha: oldTip }) };
  }

  test.each([
    ['the API, for a test merge', {}, {}],
    ['the API, for a checkout of the head', {}, { checkout: 'pr' }],
    ['the API, for a merge group', {}, { event: 'merge_group' }],
    ['the API, for a review', {}, { event: 'pull_request_review' }],
    ['the API, for a review comment', {}, { event: 'pull_request_review_comment' }],
    ['git, for a test merge', { 'github-token': '' }, { depth: 2 }],
    ['git, for a checkout of the head', { 'github-token': '' }, { checkout: 'pr', depth: 0 }],
    ['git, for a merge group', { 'github-token': '' }, { event: 'merge_group', depth: 2 }],
    ['git, for pull_request_target on the merge', {}, { event: 'pull_request_target', depth: 2 }],
  ])('from %s gives the findings of status --base', async (_, inputs, options) => {
    const { pull, adjust } = eventfulPull();
    const { report } = await pull.run(inputs, { ...options, adjust });
    expect([report.base, found(report, 'weakened'), found(report, 'uncovered')]).toEqual([
      'compared',
      ['harness'],
      ['notes'],
    ]);
    expect(report.findings).toEqual(pull.origin.status('--base main').findings);
    if (options.event === 'merge_group') expect(pull.writes).toEqual([]);
  });

  test('a token that may only read contents still gets it', async () => {
    const pull = stalePull();
    pull.misbehave = ({ operation }) => (operation.startsWith('pulls/') ? refusal(403, 'Forbidden') : undefined);
    const run = await pull.run({ comment: 'never', 'review-comments': 'false' });
    expect([run.report.base, run.warnings]).toEqual(['compared', []]);
  });

  test('deleting the state does not turn the gate green, with or without a base to say so', async () => {
    const pull = PullRequest.open(chain(), (repo) => repo.remove('state.json'));
    expect(found((await pull.run()).report, 'lapsed')).toEqual(CHAIN);
    const blind = await pull.run({ 'github-token': '' });
    expect(blind.report.errors).toMatchObject([
      { code: 'CHECKOUT', message: expect.stringContaining('fetch-depth: 2') },
    ]);
  });

  test.each([
    ['the plan', (repo) => repo, /json/],
    ['an edited plan', (repo) => repo.editTask('rules', { title: 'T' }), /json/],
    ['the state', (repo) => repo, /state/],
  ])('a 404 for %s does not pass for a base without one', async (_, change, hidden) => {
    const pull = PullRequest.open(chain(), (repo) => change(repo.remove('state.json')));
    pull.misbehave = ({ parameters }) => (hidden.test(parameters?.path) ? refusal(404, 'Not Found') : undefined);
    expect((await pull.run()).outputs.verdict).toBe('error');
  });

  test('an edit to a file that the base has renamed since is not inherited', async () => {
    const lines = 'line\n'.repeat(20);
    const pull = PullRequest.open(chain().write({ 'src/a.js': lines }).record(), (repo) => repo.touch('src/a.js'));
    pull.origin.branch('main').git('mv src/a.js src/new.js');
    pull.origin.record().commit();
    expect(await pull.run({ 'allow-inherited': 'true' })).toMatchObject({ code: 1, report: { base: 'compared' } });
  });

  test('the pull request that adopts Stillgreen has an empty one', async () => {
    const pull = PullRequest.open(Repo.create({ a: '' }), (repo) => repo.write(chainFiles()));
    expect(found((await pull.run()).report, 'unverified')).toEqual(CHAIN);
    expect(await pull.push(rerecord).run()).toMatchObject({ code: 0, report: { base: 'compared' } });
  });

  test('staleness that came from the base is inherited, and blames no file of the pull request', async () => {
    const pull = PullRequest.open(chain().touch('cases.txt'), (repo) => repo.write({ notes: '' }));
    expect([
      (await pull.run()).code,
      (await pull.run({ 'allow-inherited': 'true' })).code,
      pull.reviewComments,
    ]).toEqual([1, 0, []]);
    expect(pull.comments[0].body).toContain('This branch did not change `cases.txt`');
  });

  test('a list of files that GitHub cut short makes nothing inherited', async () => {
    const origin = Repo.withPlan([task('t', ['z'])], { z: '1' })
      .record()
      .touch('z');
    const pull = PullRequest.open(origin, (repo) =>
      repo.touch('z').write(Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`a/${n}`, `${n}`]))),
    );
    expect(await pull.run({ 'allow-inherited': 'true' }, { event: 'merge_group' })).toMatchObject({
      code: 1,
      report: { base: 'not-compared' },
    });
  });

  test('a checkout of the default branch is refused on pull_request_target', async () => {
    const pull = stalePull();
    expect((await pull.run({}, { event: 'pull_request_target', checkout: 'main' })).report.errors).toMatchObject([
      { code: 'CHECKOUT' },
    ]);
  });
});
