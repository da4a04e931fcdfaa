import { describe, expect, test } from 'vitest';
import { eventually, IS_WINDOWS } from '../rig/processes.js';
import { causesOf, Repo, task } from '../rig/repo.js';

// The checks run git themselves. To the recorder that is the same as a person doing it in another terminal.
const sh = (line) => ({ check: ['sh', '-c', line] });
const DO = sh('eval "$DO"');
const doing = (repo, line, args = 'checkpoint t --force') => repo.json(args, { env: { DO: line } });

let template;
/** `t` covers `src`. The branches `edits` and `adds` change it, and `notes` does not. */
function project() {
  if (!template) {
    const files = { 'src/a': 'a', 'src/deep/b': 'b', notes: '1' };
    template = Repo.withPlan([task('t', ['src'], DO)], files)
      .record()
      .commit();
    const branches = { edits: { 'src/a': 'other' }, adds: { 'src/new/c': 'c' }, notes: { notes: '2' } };
    for (const [name, change] of Object.entries(branches)) template.branch(name).write(change).commit();
    template.git('checkout --quiet main');
  }
  const copy = template.copy();
  copy.git('update-index --refresh');
  return copy;
}

const clean = () => {};
const edited = (repo) => repo.touch('src/a');

describe.skipIf(IS_WINDOWS)('an input that git rewrote and restored', () => {
  test.each([
    ['a stash', edited, 'git stash; git stash pop'],
    ['a stash of one file', edited, 'git stash push src/a; git stash pop'],
    ['a stash of an untracked file', (repo) => repo.write({ 'src/c': '' }), 'git stash -u; git stash pop'],
    ['a stash of a deletion', (repo) => repo.remove('src/deep'), 'git stash; git stash pop'],
    ['a stash of a staged deletion', (repo) => repo.git('rm src/a'), 'git stash; git stash pop --index'],
    ['a visit to a branch', clean, 'git checkout edits; git checkout main'],
    ['a visit to a branch that only adds a file', clean, 'git checkout adds; git checkout main'],
    ['a reset', clean, 'git reset --hard edits; git reset --hard ORIG_HEAD'],
    ['a rebase', (repo) => edited(repo).commit(), 'git rebase --autostash notes'],
    ['a merge that is aborted', clean, 'git merge --no-ff --no-commit edits; git merge --abort'],
    ['a restore of one file', clean, 'git restore --source edits src/a; git restore src/a'],
  ])('by %s gives inputs-changed', (_, prepare, line) => {
    const repo = project();
    prepare(repo);
    const { exit, runs } = doing(repo, `set -e; ${line}`);
    expect([exit, runs[0].result, repo.records.t.status]).toEqual([1, 'inputs-changed', 'pending']);
  });

  test.each([
    ['a commit', edited, 'git commit -am change'],
    ['a commit of a deletion', (repo) => repo.remove('src/a'), 'touch src/x; rm src/x; git commit -am change'],
    ['a touch', clean, 'touch src/a; git status'],
    ['a touch and a commit', clean, 'touch src/a; git commit -am change'],
    ['a generator that writes the same bytes', clean, 'rm src/a; printf a > src/a; sleep 0.05; git diff --quiet src'],
    ['a stash of another file', (repo) => repo.touch('notes'), 'git stash; git stash pop'],
    ['a visit to a branch with the same inputs', clean, 'git checkout notes; git checkout main'],
    ['renaming the branch and back', clean, 'git branch -m other; git branch -m main'],
  ])('is not suspected after %s', (_, prepare, line) => {
    const repo = project();
    prepare(repo);
    expect(doing(repo, `set -e; ${line}`)).toMatchObject({ exit: 0, skipped: ['t'] });
  });

  test('is seen in a linked worktree, where work in another worktree does not count', () => {
    const [repo, linked] = [project(), new Repo()];
    repo.git(['worktree', 'add', '--quiet', '-b', 'linked', linked.dir]);
    edited(repo);
    edited(linked);
    const stash = 'git stash; git stash pop';
    expect(doing(linked, `cd "${repo.dir}"; ${stash}`).runs[0].result).toBe('passed');
    expect(linked.records.t.run.commit).toBe(linked.git('rev-parse HEAD'));
    expect(doing(linked, stash).runs[0].result).toBe('inputs-changed');
  });

  test('is seen in a submodule', () => {
    const repo = project();
    repo.git(['-c', 'protocol.file.allow=always', 'submodule', 'add', '--quiet', project().dir, 'src/lib']);
    expect(doing(repo.commit(), 'git -C src/lib status').runs[0].result).toBe('passed');
    const visit = 'cd src/lib; git checkout origin/edits; git checkout main';
    expect(doing(repo, visit).runs[0].result).toBe('inputs-changed');
  });

  test('is seen in the files of a dependency, and the message names it', () => {
    const repo = Repo.withPlan([task('up', ['a']), task('t', ['b'], { ...DO, dependsOn: ['up'] })], { a: '', b: '' });
    repo.commit().touch('a');
    const { output } = repo.cli('checkpoint --all', { env: { DO: 'git stash push a; git stash pop' } });
    expect(output).toContain('git rewrote a during the run');
  });
});

describe.skipIf(IS_WINDOWS)('a run that ends', () => {
  test('on another branch records nothing there, and resolve takes it in on its own', () => {
    const repo = project();
    const { errors } = doing(repo, 'git checkout --force notes; exit 3');
    expect(errors).toMatchObject([{ code: 'CHECKOUT', message: expect.stringContaining('nothing was recorded') }]);
    expect([repo.json('resolve').kept, repo.git('status --porcelain')]).toEqual([[], '']);
    repo.git('checkout --quiet main');
    expect(repo.copy().must('checkpoint t').stderr).toContain('has not been recorded yet');
    repo.must('resolve');
    expect(repo.records.t).toMatchObject({ result: 'failed', exitCode: 3, lastPassedAt: expect.any(String) });
    expect(repo.json('resolve').kept).toEqual([]);
  });

  test('on another branch stops the call, and its hint has -C', () => {
    const plan = { version: 1, tasks: [task('t', ['a'], sh('git switch -c other')), task('u', ['a'])] };
    const repo = Repo.create({ 'app/tasks.json': plan, 'app/a': '' }).commit();
    expect(repo.cli('-C app checkpoint --all').stderr).toContain('stillgreen -C app resolve');
    expect(repo.at('app').records.u).toEqual({ status: 'pending' });
  });

  test('in a stopped rebase of its own branch is recorded', () => {
    const repo = project().write({ notes: '3' }).commit();
    expect(doing(repo, 'git checkout state.json; ! git rebase notes').runs[0].result).toBe('passed');
    expect(repo.exists('.git/rebase-merge')).toBe(true);
  });

  test.each([
    ['a failure', 1, false],
    ['a pass', 0, false],
    ['a failure, though the merge is then aborted', 1, true],
    ['a pass, though the merge is then aborted', 0, true],
  ])('during a conflict survives: %s', (_, code, abort) => {
    const repo = project();
    doing(repo.branch('theirs'), 'echo theirs');
    repo.commit().git('checkout --quiet main');
    const { errors } = doing(repo, `git commit -qam mark; git merge theirs >/dev/null; echo mine; exit ${code}`);
    expect(errors[0].message).toContain('was kept');
    if (abort) repo.git('merge --abort');
    repo.must('resolve');
    expect([repo.records.t.exitCode, repo.read(repo.records.t.log)]).toEqual([code, 'mine\n']);
    expect([repo.git('ls-files --unmerged'), repo.status().skipped]).toEqual(['', code === 0 ? ['t'] : []]);
  });

  test('with its own mark in a stash is not beaten by that mark', () => {
    const repo = project();
    doing(repo, 'git stash');
    expect(() => repo.commit().git('stash pop')).toThrow();
    repo.must('resolve');
    expect(repo.status().skipped).toEqual(['t']);
  });
});

describe.skipIf(IS_WINDOWS)('a later check', () => {
  const failing = sh('echo "code $CODE"; exit $CODE');
  test.each([
    ['git checkout -- .', true],
    ['git reset --hard', true],
    ['git stash', true],
    ['git checkout -- evidence', true],
    ['git clean -fd', false],
  ])('that runs "%s" does not erase a failure of the same call', (line, wasRecorded) => {
    const repo = Repo.withPlan([task('t', ['a'], failing), task('u', ['a'], DO)], { a: '' });
    if (wasRecorded) repo.must('checkpoint --all', { env: { CODE: '0' } });
    repo.commit().cli('checkpoint --all --force', { env: { CODE: '1', DO: line } });
    const { t, u } = repo.records;
    expect([t.result, repo.read(t.log), u.result]).toEqual(['failed', 'code 1\n', 'passed']);
  });
});

describe.skipIf(IS_WINDOWS)('a plan that is edited during a checkpoint', () => {
  function editing(next, args = 'checkpoint --all') {
    const first = task('t', ['a'], sh('cp next.json tasks.json'));
    const plan = typeof next === 'string' ? next : { version: 1, tasks: [first, ...next] };
    const repo = Repo.withPlan([first, task('u', ['a'], sh('touch old'))], { a: '', 'next.json': plan });
    const report = repo.json(args);
    expect([repo.records.t.result, repo.exists('old')]).toEqual(['passed', false]);
    return { repo, report };
  }

  test('gives the next task its new command', () => {
    const { repo, report } = editing([task('u', ['a'], sh('touch new'))]);
    expect([report.skipped, repo.exists('new')]).toEqual([['t', 'u'], true]);
  });

  test.each([
    ['no longer in the plan', []],
    ['it is manual', [task('u', ['a'], { manual: 'Look.' })]],
    ['side effects', [task('u', ['a'], { ...sh('touch old'), sideEffects: true })]],
    ['it waits for v', [task('u', ['a'], { dependsOn: ['v'] }), task('v', ['a'])]],
  ])('leaves a task out: %s', (why, next) => {
    const { exit, leftOut } = editing(next).report;
    expect([exit, leftOut]).toEqual([0, [{ task: 'u', why: expect.stringContaining(why) }]]);
  });

  test.each([
    ['PLAN', '{ "version": 1, "tas'],
    ['USAGE', [task('u', ['a'], { manual: 'Look.' })]],
  ])('stops with %s, and keeps the finished run', (code, next) => {
    expect(editing(next, 'checkpoint t u').report.errors[0].code).toBe(code);
  });

  test("makes a run stale if it changed that run's own command", () => {
    const next = { version: 1, tasks: [task('t', ['a'])] };
    const repo = Repo.withPlan([task('t', ['a'], sh('cp next.json tasks.json'))], { a: '', 'next.json': next });
    expect(causesOf(repo.json('checkpoint t'), 't')).toContain('command-changed');
  });

  test('is read again after waiting for another process that writes the same report', async () => {
    const tests = { junit: '.stillgreen/out/r.xml' };
    const writing = (name) => `echo '<testcase name="${name}"/>' > ${tests.junit}`;
    const slow = sh(`touch up; while [ ! -e go ] && [ -e a ]; do sleep 0.05; done; ${writing('t')}`);
    const repo = Repo.withPlan([task('t', ['a'], { ...slow, tests }), task('u', ['b'], { ...sh('false'), tests })]);
    const first = repo.write({ a: '', b: '' }).start('checkpoint t');
    await eventually(() => repo.exists('up'));
    const second = repo.start('checkpoint u');
    await eventually(() => second.seen.stderr.includes('u is waiting for t'));
    repo
      .editTask('u', sh(writing('u')))
      .touch('b')
      .write({ go: '' });
    await Promise.all([first.ended, second.ended]);
    expect(repo.status().skipped).toEqual(['t', 'u']);
  });
});

test('a check whose record would not fit in the state is refused before it runs', () => {
  const state = JSON.stringify({ format: 1, padding: 'x'.repeat(128 * 2 ** 20 - 1000), tasks: {} });
  const repo = Repo.withPlan([task('t', ['a'], { check: ['git', 'init', 'ran'] })], { a: '', 'state.json': state });
  expect([repo.refusal('checkpoint t').code, repo.exists('ran')]).toEqual(['LIMIT', false]);
  repo.remove('state.json');
});
