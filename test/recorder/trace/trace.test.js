import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CLEAN_ENV, eventually, newFolder } from '../../rig/processes.js';
import { Repo, task } from '../../rig/repo.js';
import { testWith } from '../../rig/tools.js';

const traceTest = testWith('strace');
const sh = (script) => ({ check: ['sh', '-c', script] });

function traced(script, files = {}, more = {}) {
  const tasks = [task('dep', ['dep.txt']), task('t', ['src'], { ...sh(script), dependsOn: ['dep'], ...more })];
  return Repo.withPlan(tasks, { 'src/a': '1', 'dep.txt': '1', 'unread.txt': '1', ...files });
}

function executable(repo, file) {
  chmodSync(repo.path(file), 0o755);
  return repo;
}

traceTest('names what was read and is not covered, writes nothing, and its patterns fix the list', () => {
  const files = {
    'conf/é "x".ini': '',
    'tools/run.sh': '#!/bin/sh\n',
    'real/target': '',
    '.gitignore': 'cache/\n*.log\n',
    'cache/a/blob': '',
    'cache/b/blob': '',
    'src/old.log': '',
  };
  const script = 'cat src/* dep.txt conf/* cache/*/blob link/target tasks.json >/dev/null; ls; cd tools && ./run.sh';
  const repo = executable(traced(script, files, { signedBy: ['*'] }), 'tools/run.sh');
  repo.link('link', 'real').commit();
  const env = { TMPDIR: newFolder() };
  const result = repo.json('trace t', { env });
  const uncovered = ['conf/é "x".ini', 'link', 'real/target', 'tasks.json', 'tools/run.sh'];
  expect(result).toEqual({
    exit: 1,
    format: 1,
    uncovered,
    suggest: uncovered,
    ignored: { cache: 2, src: 1 },
    exitCode: 0,
  });
  expect([repo.git('status --porcelain'), readdirSync(env.TMPDIR)]).toEqual(['', []]);

  const { stdout } = repo.cli('trace t');
  expect(stdout).toContain('read 5 files that neither the task nor its dependencies cover:\n  conf/');
  expect(stdout).toContain('  cache/  2 files\n');
  const fixed = repo.editTask('t', { files: ['src', ...result.suggest] }).must('trace t');
  expect(fixed.stdout).toContain('read 7 covered files and no uncovered ones');
  expect(fixed.stdout).toContain('never that it is complete');
});

traceTest('leaves out the state, logs, what only git read, and what the check made itself', () => {
  const script =
    'cat state.json evidence/*; git hash-object unread.txt; echo > made; cat made; echo >> new; cat new; rm new';
  const repo = traced(script);
  repo.must('checkpoint dep');
  repo.commit();
  for (const _ of ['first run', 'with its leftovers']) {
    expect(repo.json('trace t')).toMatchObject({ exit: 0, uncovered: [], ignored: {} });
  }
});

traceTest('uses cwd and env, and gives paths from a project below the root', () => {
  const check = { ...sh('cat "$FILE" ../../lib/b; cat ../used-up; rm ../used-up'), cwd: 'test', env: { FILE: 'data' } };
  const plan = { version: 1, tasks: [task('t', ['src'], check)] };
  const names = ['app/src/a', 'app/test/data', 'app/used-up', 'lib/b', 'lib/c'];
  const repo = Repo.create({ 'app/tasks.json': plan, ...Object.fromEntries(names.map((name) => [name, ''])) });
  expect(repo.json('-C app trace t')).toMatchObject({ uncovered: ['../lib/b', 'test/data', 'used-up'], exitCode: 0 });
});

traceTest('a file in a submodule stands for the submodule', () => {
  const repo = traced('cat vendor/lib/x');
  repo.git(['-c', 'protocol.file.allow=always', 'submodule', 'add', Repo.create({ x: '' }).commit().dir, 'vendor/lib']);
  expect(repo.commit().json('trace t')).toMatchObject({ uncovered: ['vendor/lib'], suggest: ['vendor/lib'] });
  repo.editTask('t', { files: ['vendor'] }).must('trace t');
});

traceTest('says so when the task subtracts a file that it reads', () => {
  const repo = traced('cat src/b.md', { 'src/b.md': '' }, { files: ['src', '!**/*.md'] });
  expect(repo.json('trace t')).toMatchObject({ exit: 1, uncovered: ['src/b.md'], suggest: [] });
  expect(repo.cli('trace t').stdout).toContain('A "!" pattern in "files" excludes src/b.md');
});

traceTest('a check that fails, times out or cannot start is never a clean trace', () => {
  const failed = traced('echo out; echo err >&2; exit 3').cli('trace t --json');
  expect([failed.code, JSON.parse(failed.stdout).exitCode]).toEqual([1, 3]);
  expect(failed.stderr).toContain('out\nerr\n');
  const slow = traced('exec sleep 600', {}, { timeout: '1s' });
  expect(slow.json('trace t')).toMatchObject({ exit: 1, exitCode: null });
  expect(slow.editTask('t', { check: ['no-such-program'] }).refusal('trace t').code).toBe('COMMAND');
  expect(slow.editTask('t', { cwd: 'nowhere' }).refusal('trace t').message).toContain('nowhere');
});

traceTest('an interrupt reaches the check, and what it had read is still reported', async () => {
  const run = traced('trap "exit 0" INT; cat unread.txt; echo ready-$?; while :; do sleep 1; done').start('trace t');
  await eventually(() => run.seen.stdout.includes('ready-0'));
  run.child.kill('SIGINT');
  const { code, stdout } = await run.ended;
  expect(code).toBe(1);
  expect(stdout).toMatch(/was interrupted.*\n {2}unread\.txt\n.*did not pass/s);
});

traceTest('the precondition runs first, untraced, and the folder for reports is there', () => {
  const repo = traced('touch .stillgreen/out/ran', {}, { precondition: ['false'], help: 'Ask the lab.' }).commit();
  expect(repo.refusal('trace t')).toMatchObject({
    code: 'PRECONDITION',
    message: expect.stringContaining('Ask the lab.'),
  });
  expect(repo.editTask('t', { precondition: undefined, interactive: true }).refusal('trace t').code).toBe(
    'PRECONDITION',
  );
  expect(repo.exists('.stillgreen')).toBe(false);
  repo
    .editTask('t', { precondition: ['cat', 'unread.txt'], interactive: undefined })
    .commit()
    .must('trace t');
  expect([repo.exists('.stillgreen/out/ran'), repo.git('status --porcelain')]).toEqual([true, '']);
});

traceTest('a task with side effects needs --force', () => {
  const repo = traced('touch ran', {}, { sideEffects: true });
  expect(repo.cli('trace t').stderr).toContain('stillgreen trace t --force');
  expect(repo.exists('ran')).toBe(false);
  repo.must('trace t --force');
  expect(repo.exists('ran')).toBe(true);
});

test('a manual task has nothing to trace', () => {
  const repo = Repo.withPlan([task('t', ['a'], { manual: 'Look at it.' })], { a: '' });
  expect(repo.refusal('trace t').code).toBe('USAGE');
});

test('without a working strace, it says what it needs and runs nothing', () => {
  const repo = traced('touch ran');
  expect(repo.refusal('trace t', { env: { PATH: newFolder() } })).toMatchObject({
    code: 'COMMAND',
    message: expect.stringContaining('Tracing needs strace'),
  });
  if (process.platform === 'linux') {
    const bin = executable(new Repo().write({ strace: '#!/bin/sh\necho "ptrace: not permitted" >&2\n' }), 'strace');
    const { message } = repo.refusal('trace t', { env: { PATH: `${bin.dir}:${CLEAN_ENV.PATH}` } });
    expect(message).toContain('strace does not work here (ptrace: not permitted)');
  }
  expect(repo.exists('ran')).toBe(false);
});

traceTest('follows a folder and a link that the check renames', () => {
  const script = 'mv conf live; mv link other; cat live/x other/y; mv live conf; mv other link';
  const repo = traced(script, { 'conf/x': '', 'real/y': '' }).link('link', 'real');
  expect(repo.json('trace t').uncovered).toEqual(['conf/x', 'link', 'real/y']);
});

const lacksPython = Boolean(spawnSync('python3', ['--version']).error);

traceTest.skipIf(lacksPython)('sees a program that a second thread starts, and what that reads', () => {
  const python = "import os, threading; threading.Thread(target=os.execv, args=('tool', ['tool'])).start()";
  const repo = traced(`python3 -c "${python}"`, { tool: '#!/bin/sh\ncat data\n', data: '' });
  expect(executable(repo, 'tool').json('trace t').uncovered).toEqual(['data', 'tool']);
});
