import { describe, expect, test } from 'vitest';
import { IS_WINDOWS } from '../rig/processes.js';
import { PullRequest } from '../rig/pull-request.js';
import { chain, chainFiles, Repo } from '../rig/repo.js';

const INPUTS = { 'status-context': 'evidence' };
/** Its head is stale, while main would pass. */
const stalePull = () => PullRequest.open(chain(), (repo) => repo.touch('RULES.md'));

describe('a checkout of another commit', () => {
  test.each([
    ['pull_request', 'main'],
    ['pull_request_review', 'main'],
    ['merge_group', 'pr'],
  ])('is an error on %s, and gets no status', async (event, checkout) => {
    const pull = stalePull();
    const { code, report } = await pull.run(INPUTS, { event, checkout });
    expect([code, report.errors, pull.statuses]).toMatchObject([1, [{ code: 'CHECKOUT' }], []]);
  });

  test('is an error if it is the merge of an earlier head', async () => {
    const pull = PullRequest.open(chain(), (repo) => repo.write({ notes: '' }));
    pull.payloadFor('pull_request');
    pull.origin.git('branch earlier merge');
    const { report } = await pull.push((repo) => repo.touch('RULES.md')).run(INPUTS, { checkout: 'earlier' });
    expect([report.errors, pull.statuses]).toMatchObject([[{ code: 'CHECKOUT' }], []]);
  });

  test('is verified for a closed pull request, but gets no status', async () => {
    const pull = stalePull();
    const adjust = (payload) => Object.assign(payload.pull_request, { state: 'closed' });
    const { code, warnings } = await pull.run(INPUTS, { checkout: 'main', depth: 0, adjust });
    expect([code, warnings, pull.statuses]).toEqual([0, [expect.stringContaining('no status')], []]);
    expect(pull.comments[0].body).toContain(', not the head ');
  });

  test("does not give a push's commit its status", async () => {
    const pull = stalePull();
    const env = { GITHUB_SHA: pull.origin.git('rev-parse pr') };
    const { code } = await pull.run(INPUTS, { event: 'push', checkout: 'main', env });
    expect([code, pull.statuses.filter(({ sha }) => sha === env.GITHUB_SHA)]).toEqual([0, []]);
  });
});

test.each([
  ['pull_request', 'pr', 'pr'],
  ['pull_request', 'merge', 'pr'],
  ['merge_group', 'merge', 'merge'],
])('on %s, a checkout of %s puts the status on %s', async (event, checkout, target) => {
  const pull = stalePull();
  await pull.run(INPUTS, { event, checkout });
  expect(pull.statuses).toMatchObject([{ sha: pull.origin.git(['rev-parse', target]), state: 'failure' }]);
});

test.skipIf(IS_WINDOWS).each(['apps', 'apps/web'])(
  'a link at %s, on the way to the directory, is an error',
  async (link) => {
    const origin = Repo.create();
    origin.at('apps/web').write(chainFiles()).record();
    const pull = PullRequest.open(origin, (repo) => {
      repo.git(['mv', link, 'moved']);
      repo.link(link, link.includes('/') ? '../moved' : 'moved');
    });
    const { code, report } = await pull.run({ directory: 'apps/web' });
    expect([code, report.errors]).toMatchObject([1, [{ message: expect.stringContaining(`symbolic link "${link}"`) }]]);
  },
);
