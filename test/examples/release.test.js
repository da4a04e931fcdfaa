import { describe, expect, test } from 'vitest';
import { filesIn } from '../rig/pages.js';
import { IS_WINDOWS, ROOT } from '../rig/processes.js';
import { PullRequest } from '../rig/pull-request.js';
import { Repo, task } from '../rig/repo.js';
import { readWorkflow, WorkflowRun } from '../rig/workflow.js';

test.each([...filesIn('examples', '.yml'), ...filesIn('.github/workflows', '.yml')])(
  '%s pastes no expression into a script, and runs again when the base changes',
  (path) => {
    const { on, jobs } = readWorkflow(path);
    const scripts = Object.values(jobs).flatMap(({ steps = [] }) => steps.map(({ run }) => run ?? ''));
    expect(scripts.filter((text) => text.includes('${{'))).toEqual([]);
    if ('pull_request' in on) expect(on.pull_request.types).toContain('edited');
  },
);

describe.skipIf(IS_WINDOWS)('the release example', () => {
  const workflow = readWorkflow('examples/release-gate.yml');
  const run = async (remote, github) => (await new WorkflowRun(workflow, remote, { github }).run()).results;
  const recorded = () => Repo.withPlan([task('soak', ['a'], { gate: 'release' })], { a: '1' }).record();

  test('demands a release task only on a release pull request', async () => {
    const pull = PullRequest.open(recorded(), (repo) => repo.touch('a'));
    const github = { event_name: 'pull_request', event: pull.payloadFor('pull_request'), ref_name: 'merge' };
    expect(await run(pull.origin, { ...github, head_ref: 'fix' })).toEqual({
      stillgreen: 'success',
      publish: 'skipped',
    });
    expect((await run(pull.origin, { ...github, head_ref: 'release/2.0' })).stillgreen).toBe('failure');
  });

  test('publishes a tag only once the release task is current', async () => {
    const repo = recorded().touch('a');
    const pushTag = (name) => {
      repo.commit().git(['tag', name]);
      return run(repo, { event_name: 'push', ref_type: 'tag', ref_name: name });
    };
    expect(await pushTag('v1')).toEqual({ stillgreen: 'failure', publish: 'skipped' });
    repo.record();
    expect(await pushTag('v2')).toEqual({ stillgreen: 'success', publish: 'success' });
  });
});

test.skipIf(IS_WINDOWS)('our own release moves the major tag forwards, and never backwards', async () => {
  const { env, steps } = readWorkflow('.github/workflows/release.yml').jobs['major-tag'];
  const checkout = steps.find(({ uses }) => uses?.startsWith('actions/checkout'));
  const workflow = { jobs: { move: { env, steps: [checkout, steps.at(-1)] } } };
  const repo = Repo.create();
  /** Gives the version that `v1` is on afterwards. */
  async function release(version) {
    const tag = `v${version}`;
    if (!repo.git(['tag', '--list', tag]))
      repo.write({ 'package.json': { version } }).commit().git(['tag', '-am', tag, tag]);
    const github = { ref_name: tag, event: { release: { tag_name: tag } } };
    const { results, log } = await new WorkflowRun(workflow, repo, { github }).run();
    expect(results, log).toEqual({ move: 'success' });
    return JSON.parse(repo.git('show v1:package.json')).version;
  }
  expect(await release('1.0.0')).toBe('1.0.0');
  // Someone made the major tag by hand, with a message.
  repo.git('tag --force -am v1 v1');
  const found = [];
  for (const version of ['1.9.0', '1.10.0', '1.9.1', '1.9.0', '1.10.0', '1.11.0-rc.1', '2.0.0'])
    found.push(await release(version));
  expect(found).toEqual(['1.9.0', ...Array(6).fill('1.10.0')]);
  expect(repo.git('rev-parse v2')).toBe(repo.git('rev-parse v2.0.0^{commit}'));
});

describe.skipIf(IS_WINDOWS)("our own release's notes", () => {
  const { env, steps } = readWorkflow('.github/workflows/release.yml').jobs['major-tag'];
  const chosen = steps.filter(({ uses, name }) => uses?.startsWith('actions/') || /notes|Move/.test(name));
  const address = '[2.0.0]: https://github.example/compare/v1.1.0...v2.0.0';
  const changelog = `# Changelog\n\n## [Unreleased]\n\n## [2.0.10] - 2027-02-01\n\n- Later.\n
## [2.0.0] - 2026-12-31\n\n### Added\n\n- \`tidy\`, as in $(this).\n\n## [1.1.0] - 2026-06-01\n\n- Earlier.\n
## [1.0.0] - 2026-01-01\n\n${address}\n`;

  async function release(tag, text = changelog) {
    const repo = Repo.create({ 'CHANGELOG.md': text }).commit();
    repo.git(['tag', tag]);
    const github = { ref_name: tag, event: { release: { tag_name: tag } } };
    const programs = { gh: `{ echo "$GH_TOKEN $1 $2 $3 $4"; cat "$5"; } > '${repo.path('published')}'` };
    const { results, log } = await new WorkflowRun({ jobs: { release: { env, steps: chosen } } }, repo, {
      github,
      programs,
    }).run();
    const published = repo.exists('published') && repo.read('published');
    return { result: results.release, log, published, majorTag: repo.git('tag --list v?') };
  }

  test("are the version's section of the changelog", async () => {
    expect(await release('v2.0.0')).toMatchObject({
      result: 'success',
      published: `made-up-app-token release edit v2.0.0 --notes-file\n### Added\n\n- \`tidy\`, as in $(this).\n\n${address}`,
      majorTag: 'v2',
    });
  });

  test("exist for today's version", async () => {
    const project = new Repo(ROOT);
    const { version } = JSON.parse(project.read('package.json'));
    const { result, log } = await release(`v${version}`, project.read('CHANGELOG.md'));
    expect(result, log).toBe('success');
  });

  test.each(['2.0.1', '1.0.0'])('are missing for %s, so the release stops', async (version) => {
    expect(await release(`v${version}`)).toEqual({
      result: 'failure',
      log: expect.stringContaining(`CHANGELOG.md has no notes under "## [${version}] - DATE"`),
      published: false,
      majorTag: '',
    });
  });
});
