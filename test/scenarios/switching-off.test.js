// The ways in which a pull request could get past the gate, each followed to its way out.
import { describe, expect, test } from 'vitest';
import { refusal } from '../rig/github-server.js';
import { argumentsOf, offered, pasteRemedy } from '../rig/paste.js';
import { IS_WINDOWS } from '../rig/processes.js';
import { PullRequest } from '../rig/pull-request.js';
import { causesOf, chain, chainFiles, found, Repo, script, task } from '../rig/repo.js';

const FLAKY = { check: script('process.exit(Number(process.env.CODE ?? 0))') };
const FAILING = { env: { CODE: '1' } };
const flaky = (fields) =>
  Repo.withPlan([task('t', ['a'], { ...FLAKY, ...fields })], { a: '' })
    .record()
    .commit();
const makeAdvisory = (repo) => repo.editTask('regression', { advisory: true });
const addTask = (added) => (repo) => repo.editJson('tasks.json', ({ tasks }) => tasks.push(added));

describe('breaking the code and making its task advisory', () => {
  test('fails until the command in the comment is run, with the base read through the API', async () => {
    const root = Repo.create();
    const app = root.at('app').write(chainFiles()).record();
    const pull = PullRequest.open(root, () => makeAdvisory(app).touch('cases.txt'));
    expect((await pull.run({ directory: 'app' })).code).toBe(1);
    pull.push(() => root.must(argumentsOf(offered('accept', pull.comments[0].body))));
    const { code, report } = await pull.run({ directory: 'app', 'fail-on': 'stale,lapsed,uncovered' });
    expect([code, found(report, 'weakened')]).toEqual([0, ['regression']]);
    expect(pull.comments[0].body).toContain(report.findings.at(-1).accepted.reason);
  });

  test.each([1, 2])('is not accepted by a file that the base has gained since, at depth %d', async (depth) => {
    const pull = PullRequest.open(chain(), (repo) => makeAdvisory(repo).must('accept --reason why'));
    pull.origin.branch('main').git('checkout pr -- .stillgreen/accepted');
    pull.origin.commit();
    expect((await pull.run({}, { depth })).report).toMatchObject({ verdict: 'fail', base: 'compared' });
  });
});

test('a new task fails until the remedy is run, and planned work passes', () => {
  const repo = addTask(task('later', ['later']))(chain().branch('pr'));
  expect(repo.status('--base main').exit).toBe(0);
  const { code, stdout } = repo.write({ later: '' }).cli('status --base main');
  expect(code).toBe(1);
  pasteRemedy(repo, stdout);
  expect(repo.status('--base main').exit).toBe(0);
});

test('a first run that fails is red without a base, and --stale runs it again', () => {
  const repo = Repo.withPlan([task('t', ['a'], FLAKY), task('unstarted', ['a'])], { a: '' });
  repo.cli('checkpoint t', FAILING);
  expect(repo.status()).toMatchObject({
    exit: 1,
    findings: [{ task: 't', kind: 'unverified', fails: true }, { fails: false }],
  });
  expect(repo.json('checkpoint --stale')).toMatchObject({ exit: 0, skipped: ['t'] });
});

test('a failure can reach main, where reverting it does not bring the pass back', async () => {
  const repo = flaky();
  const inheriting = { 'allow-inherited': 'true' };
  const recording = PullRequest.open(repo, () => repo.cli('checkpoint t --force', FAILING));
  expect((await recording.run(inheriting)).code).toBe(0);
  expect(recording.comments[0].body).toMatch(/^### ⚠️ .*1 task failed, and this change records the failure/m);

  const reverting = PullRequest.open(repo.branch('main', 'pr'), () => repo.git('revert --no-edit HEAD~1'));
  const { code, report } = await reverting.run(inheriting);
  expect([code, causesOf(report, 't')]).toEqual([1, ['superseded']]);
  repo.must(argumentsOf(offered('checkpoint', reverting.comments[0].body)));
  expect(repo.status('--base main').exit).toBe(0);
});

test.skipIf(IS_WINDOWS)('a failure that waits for resolve is red in status, the brief and checkpoint', () => {
  const repo = flaky({ check: ['sh', '-c', 'eval "$DO"'] });
  repo.git('branch other');
  repo.cli('checkpoint t --force', { env: { DO: 'git checkout --force other; exit 1' } });
  expect(repo.status().exit).toBe(0);
  repo.git('checkout --quiet main');
  expect(causesOf(repo.status(), 't')).toEqual(['superseded']);
  for (const command of ['brief', 'checkpoint --stale'])
    expect(repo.copy().cli(command).output, command).toContain('stillgreen resolve');
  const { code, stdout } = repo.cli('status');
  expect([code, stdout]).toEqual([1, expect.stringContaining('Run: stillgreen resolve')]);
  pasteRemedy(repo, stdout);
  expect(repo.status().exit).toBe(0);
});

describe('no pass without the base', () => {
  const harmless = () => PullRequest.open(chain(), (repo) => repo.write({ notes: '' }));
  const NEEDS_BASE = [{ code: 'CHECKOUT', message: expect.stringContaining('fetch-depth') }];

  test.each([
    ['plan', ({ parameters }) => parameters?.path === 'tasks.json'],
    ['state', ({ parameters }) => parameters?.path === 'state.json'],
    ['list of files', ({ operation }) => operation === 'pulls/list-files'],
  ])('when the API refuses its %s', async (_, isRefused) => {
    const pull = harmless();
    pull.misbehave = (request) => (isRefused(request) ? refusal(403, 'Forbidden') : undefined);
    expect((await pull.run()).report.errors).toMatchObject(NEEDS_BASE);
  });

  test('when there is no token, unless fail-on lacks lapsed or the verdict is red anyway', async () => {
    const [pull, offline] = [harmless(), { 'github-token': '' }];
    expect((await pull.run(offline)).report.errors).toMatchObject(NEEDS_BASE);
    expect((await pull.run({ ...offline, 'fail-on': 'stale' })).report.verdict).toBe('pass');
    expect((await pull.push((repo) => repo.touch('RULES.md')).run(offline)).report.verdict).toBe('fail');
  });

  test('when a comparison stops at 300 files, until git has the base', async () => {
    const notes = Object.fromEntries(Array.from({ length: 299 }, (_, n) => [`notes/${n}`, `${n}`]));
    const pull = PullRequest.open(chain(), (repo) => repo.write(notes));
    const queued = async (depth) => (await pull.run({}, { event: 'merge_group', depth })).report;
    expect((await queued(1)).verdict).toBe('pass');
    pull.push((repo) => repo.write({ 'notes/last': '' }));
    expect([(await queued(1)).errors, (await queued(2)).verdict]).toMatchObject([NEEDS_BASE, 'pass']);
  });
});

describe('a pull request can mend', () => {
  const mending = (file, change = () => {}) => {
    const repo = chain();
    const whole = repo.read(file);
    return PullRequest.open(repo.write({ [file]: '{' }), () => change(repo.write({ [file]: whole })));
  };

  test('a broken plan', async () => {
    expect((await mending('tasks.json').run()).report).toMatchObject({ verdict: 'pass', base: 'not-compared' });
  });

  test('a broken state, but not by deleting it or by weakening the plan', async () => {
    const verdictAfter = async (change) => (await mending('state.json', change).run()).report.verdict;
    const changes = [undefined, (repo) => repo.remove('state.json'), makeAdvisory];
    expect(await Promise.all(changes.map(verdictAfter))).toEqual(['pass', 'fail', 'fail']);
  });
});
