import { chmodSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { argumentsOf, offered } from '../rig/paste.js';
import { IS_WINDOWS } from '../rig/processes.js';
import { chain, found, Repo, script, task } from '../rig/repo.js';
import { SshKey } from '../rig/ssh.js';
import { testWith } from '../rig/tools.js';

describe('in a project in a subdirectory', () => {
  let template;
  /** Everything is stale but `done`, and `rig` cannot run here. */
  function project() {
    if (!template) {
      const tasks = [
        task('first', ['a'], { maxWaiver: '1d' }),
        task('second', ['a'], { dependsOn: ['first'] }),
        task('look', ['a'], { manual: 'Look.' }),
        task('flash', ['a'], { sideEffects: true }),
        task('rig', ['a'], { precondition: script('process.exit(1)'), maxWaiver: '1d' }),
        task('done', ['b'], { manual: 'Look.', maxWaiver: '1d' }),
      ];
      template = Repo.create({ 'app/tasks.json': { version: 1, tasks }, 'app/a': '', 'app/b': '' });
      for (const args of ['checkpoint --all', 'attest done --note ok']) template.must(`-C app ${args}`);
      template.touch('app/a').commit();
    }
    return template.copy();
  }

  function suggestions(output) {
    const commands =
      output.match(
        /\bstillgreen (?:-C \S+ )?(?:checkpoint|attest|waive|accept|rename|forget|resolve|resume|sign|show|status)\b/g,
      ) ?? [];
    expect(
      commands.filter((command) => !command.includes('-C app')),
      output,
    ).toEqual([]);
    return commands;
  }

  test.each([
    'checkpoint second',
    'checkpoint first look',
    'checkpoint first nowhere',
    'checkpoint rig',
    'attest first --note ok',
    'attest done --note ok',
    'waive first second --reason down',
    'waive first done --reason down',
    'forget first',
    'rename first second',
    'resolve --from nowhere.json',
  ])('%s is refused, changes nothing, and keeps -C', (args) => {
    const repo = project();
    const { code, output } = repo.cli(`-C app ${args}`);
    expect([code, repo.git('status --porcelain')], output).toEqual([2, '']);
    suggestions(output);
  });

  test.each(['status', 'status --format markdown', 'show second', 'brief', 'checkpoint --all', 'rename first other'])(
    'what %s suggests keeps -C',
    (args) => {
      expect(suggestions(project().cli(`-C app ${args}`).output)).not.toEqual([]);
    },
  );

  test("the red's waive command can be pasted, and the brief does not offer it", () => {
    const repo = project();
    repo.must(argumentsOf(offered('waive', repo.cli('-C app status').stdout)));
    expect(found(repo.at('app').status(), 'waived')).toEqual(['first']);
    const other = project();
    other.branch('pr').at('app').editTask('second', { advisory: true });
    expect(other.must('-C app brief').stdout).not.toMatch(/stillgreen -C app (waive|accept)/);
  });
});

test('show offers git diff only for a commit that the clone has', () => {
  const repo = Repo.withPlan([task('t', ['a'])], { a: '' })
    .commit()
    .record()
    .touch('a')
    .commit();
  expect(repo.must('show t').stdout).toContain('git diff');
  expect(repo.clone('--depth=1').must('show t').stdout).not.toContain('git diff');
});

describe('--dry-run', () => {
  test('runs no precondition', () => {
    const precondition = script("require('fs').writeFileSync('probed', '')");
    const repo = Repo.withPlan([task('t', ['a'], { precondition })], { a: '' });
    expect([repo.json('checkpoint t --dry-run').wouldRun, repo.exists('probed')]).toEqual([['t'], false]);
  });

  test.each([
    ['a program', { check: ['no-such-program'] }],
    ['a script', { check: ['./no-such-script'] }],
    ['a program that can be started', { check: ['./a'] }],
    ['a folder', { cwd: 'nowhere' }],
  ])('is refused as the real call is, for want of %s', (_, fields) => {
    const repo = Repo.withPlan([task('t', ['a'], fields)], { a: '' });
    for (const args of ['checkpoint t', 'checkpoint --all']) {
      expect(repo.refusal(`${args} --dry-run`)).toEqual({ ...repo.refusal(args), code: 'COMMAND' });
    }
  });

  test('only warns of a program that an earlier check may provide, or a precondition may do without', () => {
    const check = ['no-such-program'];
    const tasks = [
      task('build', ['a']),
      task('built', ['a'], { check, dependsOn: ['build'] }),
      task('later', ['a'], { check }),
      task('rig', ['a'], { check, precondition: script('process.exit(1)') }),
    ];
    const repo = Repo.withPlan(tasks, { a: '' });
    const warned = (args) => repo.must(`checkpoint ${args} --dry-run`).stderr.match(/(?<=The check of ")\w+/g);
    expect([warned('--all'), warned('rig')]).toEqual([['later', 'rig'], ['rig']]);
  });

  test.skipIf(IS_WINDOWS)("finds a program through the task's own PATH and folder", () => {
    const fields = { check: ['tool'], cwd: 'app', env: { PATH: 'bin' } };
    const repo = Repo.withPlan([task('t', ['app'], fields)], { 'app/bin/tool': '#!/bin/sh\n' });
    chmodSync(repo.path('app/bin/tool'), 0o755);
    expect([repo.must('checkpoint t --dry-run').stderr, repo.cli('checkpoint t').code]).toEqual(['', 0]);
  });

  testWith('OpenSSH')('agrees with the real call about signing keys', () => {
    const [listed, other] = [new SshKey(), new SshKey()];
    const tasks = [
      task('signed', ['a'], { signedBy: ['*'] }),
      task('after', ['a'], { dependsOn: ['signed'] }),
      task('plain', ['a']),
    ];
    const repo = Repo.withPlan(tasks, { a: '', allowed_signers: listed.line() });
    const calls = [
      ['signed'],
      ['signed', '--key', other.file],
      ['--all', '--key', other.file],
      ['--all', '--key', listed.file],
    ];
    const outcomes = calls.map((args) => {
      const [dry, real] = [repo.json(['checkpoint', ...args, '--dry-run']), repo.json(['checkpoint', ...args])];
      expect([dry.exit, dry.wouldRun ?? []], args.join(' ')).toEqual([
        real.exit,
        (real.runs ?? []).map((run) => run.task),
      ]);
      return dry.wouldRun ?? dry.errors[0].code;
    });
    expect(outcomes).toEqual(['PRECONDITION', 'PRECONDITION', ['plain'], ['signed', 'after']]);
  });
});

test('--stale takes a task that has never run only for a release, and then the release passes', () => {
  const repo = Repo.withPlan([task('t', ['a']), task('slow', ['a'], { gate: 'release' })], { a: '' });
  expect(repo.json('checkpoint --stale').runs).toEqual([]);
  repo.must('checkpoint --stale --release');
  expect(repo.status('--release').exit).toBe(0);
});

test('checkpoint warns before it runs a merge task whose files the default base has changed', () => {
  const tasks = [
    task('wasted', ['a', 'shared']),
    task('fine', ['a']),
    task('slow', ['a', 'shared'], { gate: 'release' }),
  ];
  const repo = Repo.withPlan(tasks, { a: '', shared: '' }).record().commit();
  repo.git('branch pr');
  repo.touch('shared').commit().git('checkout --quiet pr');
  const warnings = (id) => repo.must(`checkpoint ${id} --force`).stderr;
  expect(warnings('wasted')).toMatch(/main.*shared|shared.*main/);
  expect(warnings('fine slow')).not.toContain('shared');
  repo.git('checkout .');
  expect([repo.merge('main'), warnings('wasted')]).toEqual([true, expect.not.stringContaining('shared')]);
});

test('Markdown from status names its commit, says if the files differ from it, and gives --as-of', () => {
  const repo = chain();
  const title = (flags = '') => repo.cli(`status --format markdown ${flags}`.trim()).stdout.split('\n')[0];
  expect(title()).toMatch(new RegExp(`\`${repo.git('rev-parse --short=7 HEAD')}\`$`));
  expect(title('--as-of 2099-01-31')).toContain('as of 2099-01-31');
  repo.write({ 'src/untracked.js': '' });
  expect(title()).toContain('the files differ');
});

test("status offers resolve before any run, when a task's first run was kept", () => {
  const check = script("require('child_process').execSync('git clean -fq && git checkout -q -b other')");
  const repo = Repo.withPlan([task('t', ['a'], { check })], { a: '' }).commit();
  expect(repo.cli('checkpoint t').stderr).toContain('The result was kept');
  repo.git('checkout -q main');
  expect(repo.must('status').stdout).toMatch(/Run: stillgreen resolve\n/);
  repo.must('resolve');
  expect(repo.status().skipped).toEqual(['t']);
});
