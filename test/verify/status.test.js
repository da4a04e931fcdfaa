import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLEAN_ENV, CLI } from '../rig/processes.js';
import { CHAIN, causesOf, chain, chainFiles, found, Repo, task } from '../rig/repo.js';

test('a stale chain is shown with its cause and its remedy, and nothing is written', () => {
  const repo = chain().touch('RULES.md').commit();
  const index = statSync(repo.path('.git/index')).mtimeMs;
  expect(repo.cli('status')).toMatchObject({
    code: 1,
    stderr: '',
    stdout: `✗ 3 verified tasks are stale
  recheck  rules       RULES.md changed
  waiting  harness     ← rules
  waiting  regression  ← harness ← rules
  Run: stillgreen checkpoint --stale
`,
  });
  expect(repo.cli('status --format markdown')).toMatchObject({ code: 1, stdout: expect.stringMatching(/^### ❌ /) });
  expect(repo.cli('status --fail-on none').code).toBe(0);
  expect(statSync(repo.path('.git/index')).mtimeMs).toBe(index);
  expect(repo.git('status --porcelain --ignored')).toBe('');
});

test('work that has not started passes, and says how to start', () => {
  const repo = Repo.create(chainFiles());
  expect(repo.must('status').stdout).toContain('Run: stillgreen checkpoint --all');
  expect(repo.status('--fail-on unverified')).toMatchObject({ exit: 1, ready: ['rules'], stale: [] });
});

test('errors of both files are given at once, with file, line and no stack', () => {
  const repo = chain().editTask('harness', { deps: [] }).write({ 'state.json': '{\n"format": 1,\n"tasks": {' });
  const { code, stdout, stderr } = repo.cli('status --fail-on none');
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(
    /^tasks\.json:\d+:7 {2}PLAN {2}Task "harness" has an unknown key "deps"\. Did you mean "dependsOn"\?\nstate\.json:3:11 {2}STATE {2}.*cut off.*\n$/,
  );
});

test.each([
  ['status --nope', /Unknown option/],
  ['stats', /Did you mean status/],
  ['status --format pdf', /terminal, markdown, json/],
  ['status --base nowhere', /not a commit/],
  ['status -C nowhere', /no directory/],
  ['checkpoint', /in just one way/],
  ['checkpoint rules --all', /in just one way/],
  ['checkpoint rulez', /Did you mean "rules"/],
  ['checkpoint --all --jobs 0', /whole number/],
])('%s is a usage error, also in JSON', (args, message) => {
  expect(chain().refusal(args)).toEqual({ code: 'USAGE', message: expect.stringMatching(message) });
});

test('--help has examples, and --version a version', () => {
  expect(new Repo().must('status --help').stdout).toMatch(/Examples:\n {2}stillgreen status/);
  expect(new Repo().must('--version').stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

const hasScript = process.platform === 'linux' && spawnSync('script', ['--version']).status === 0;

test.runIf(hasScript)('colour is used on a terminal, unless NO_COLOR is set', () => {
  const { dir } = chain();
  const onTerminal = (env) =>
    spawnSync('script', ['-qec', `node '${CLI}' status`, '/dev/null'], { cwd: dir, env: { ...CLEAN_ENV, ...env } })
      .stdout;
  expect([onTerminal({}), onTerminal({ NO_COLOR: '1' })].map((output) => output.includes(0x1b))).toEqual([true, false]);
});

describe('finding the project', () => {
  test('walks up, past .vscode, and honours -C', () => {
    const repo = chain().write({ '.vscode/tasks.json': '{"version":"2.0.0"}' });
    expect(repo.at('.vscode').status().skipped).toEqual(CHAIN);
    expect(new Repo().status(['-C', repo.path('src')]).skipped).toEqual(CHAIN);
  });

  test('prefers .stillgreen, also from inside it', () => {
    const repo = chain().write({ '.stillgreen/tasks.json': { version: 1, tasks: [task('own', ['src'])] } });
    expect(repo.at('.stillgreen').record().status().skipped).toEqual(['own']);
  });

  test("stops at the repository's root", () => {
    const inner = chain().at('src');
    inner.git('init --quiet');
    expect(inner.refusal('status')).toMatchObject({
      code: 'PLAN',
      message: expect.stringContaining('stillgreen init'),
    });
  });

  test('works outside git, where every file counts and no path climbs', () => {
    const folder = new Repo()
      .write({ ...chainFiles(), '.gitignore': 'src/c.js' })
      .record()
      .write({ 'src/c.js': '' });
    expect(causesOf(folder.status(), 'harness')).toEqual(['file-added src/c.js']);
    expect(folder.editTask('rules', { files: ['../x'] }).refusal('status').code).toBe('PLAN');
  });

  test('gives paths relative to a project in a subdirectory', () => {
    const repo = Repo.create({
      'lib/a': '1',
      'app/b': '1',
      'app/tasks.json': { version: 1, tasks: [task('t', ['../lib', '.'])] },
    });
    expect(Object.keys(repo.at('app').record().records.t.files)).toEqual(['../lib/a', 'b']);
    expect(repo.touch('lib/a').cli('status -C app').stdout).toMatch(
      /\.\.\/lib\/a changed.*Run: stillgreen -C app checkpoint --stale/s,
    );
  });
});

describe('--base', () => {
  test('compares the files on disk with the merge base, by content', () => {
    const origin = chain().touch('cases.txt').write({ notes: '1' }).commit();
    origin.branch('work').branch('main').write({ later: '1' }).commit().git('checkout --quiet work');
    // In a copy every file looks touched to git.
    const repo = origin.copy().write({ untracked: '1' });
    const report = repo.status('--base main --allow-inherited');
    expect(report).toMatchObject({ exit: 0, base: 'compared', stale: ['regression'] });
    expect(found(report, 'uncovered')).toEqual(['untracked']);
    expect(repo.touch('cases.txt').status('--base main --allow-inherited').exit).toBe(1);
  });

  test('sees a deleted state and a narrowed task, also when the plan has moved', () => {
    const repo = chain()
      .branch('work')
      .editTask('harness', { files: ['src/a.js'] });
    repo
      .write({ '.stillgreen/tasks.json': repo.read('tasks.json') })
      .remove('tasks.json')
      .remove('state.json');
    const report = repo.status('--base main');
    expect([report.exit, found(report, 'lapsed'), found(report, 'weakened')]).toEqual([1, CHAIN, ['harness']]);
  });

  test('takes a base without a plan for empty, and one with a broken plan for not compared', () => {
    const repo = Repo.create({ a: '1' }).commit().branch('work').write(chainFiles());
    expect(repo.status('--base main')).toMatchObject({ exit: 1, base: 'compared' });
    expect(repo.record().status('--base main')).toMatchObject({ exit: 0, base: 'compared' });
    const mended = chain().write({ 'tasks.json': '{' }).commit().branch('work');
    mended.git('checkout main^ -- tasks.json');
    expect(mended.status('--base main')).toMatchObject({ exit: 0, base: 'not-compared' });
    expect(mended.refusal('status --base main --fail-on weakened').message).toMatch(
      /tasks\.json is broken.*Fix that file on the base branch/,
    );
  });
});
