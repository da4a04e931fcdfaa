import { expect, test } from 'vitest';
import { argumentsOf, offered } from '../rig/paste.js';
import { IS_WINDOWS } from '../rig/processes.js';
import { PullRequest } from '../rig/pull-request.js';
import { Repo, task } from '../rig/repo.js';

const SCRIPTED = { check: ['node', 'run.js'] };

test('a task with a gap is refused, and the others are recorded', () => {
  const tasks = [task('gap', ['a'], SCRIPTED), task('look', ['*.c'], { manual: 'Look.' }), task('whole', ['a'])];
  const repo = Repo.withPlan(tasks, { a: '', 'run.js': '', 'b.c': '', 'd/b.c': '' }).commit();
  expect(repo.refusal('checkpoint gap')).toMatchObject({
    code: 'NO_MATCH',
    message: expect.stringMatching(/Add "run\.js" .* or "!run\.js"/),
  });
  expect(repo.refusal('attest look --note ok')).toMatchObject({
    code: 'NO_MATCH',
    message: expect.stringContaining('"**/*.c"'),
  });
  expect(repo.git('status --porcelain')).toBe('');
  expect([repo.cli('checkpoint --all --dry-run').code, repo.cli('checkpoint --all').code]).toEqual([2, 2]);
  expect(repo.status().skipped).toEqual(['whole']);
  expect(repo.editTask('gap', { files: ['a', '!run.js'] }).json('checkpoint gap').exit).toBe(0);
});

test('a gap that opens after a run leaves it current, fails a change to the file, and does not stop --stale', async () => {
  const root = Repo.create();
  const plan = { version: 1, tasks: [task('t', ['*.c']), task('u', ['a.c'])] };
  const app = root.at('app').write({ 'tasks.json': plan, 'a.c': '' }).record();
  const pull = PullRequest.open(root, () => app.write({ 'd/b.c': '' }));
  expect(app.cli('status')).toMatchObject({ code: 0, stdout: expect.stringMatching(/gap .*d\/b\.c/) });
  const { report } = await pull.run({ directory: 'app' });
  expect(report).toMatchObject({ verdict: 'fail', findings: [{ kind: 'uncovered', task: 't', path: 'd/b.c' }] });

  const later = root.copy().at('app').touch('a.c');
  expect([later.cli('checkpoint --stale').code, later.status().skipped]).toEqual([2, ['u']]);

  app.editTask('t', { files: ['**/*.c'] });
  root.must(argumentsOf(offered('checkpoint', pull.comments[0].body)));
  expect(app.status('--base main').exit).toBe(0);
});

test.skipIf(IS_WINDOWS)('the targets of real links are gaps, unless git does not list them', () => {
  const files = { 'src/a': '', 'shared/b': '', 'build/c': '', '.gitignore': 'build\n' };
  const repo = Repo.withPlan([task('t', ['src'])], files);
  repo.link('src/built', '../build/c').link('src/dangling', 'nothing').link('src/loop', 'loop').link('src/own', 'a');
  expect(repo.cli('checkpoint t').code).toBe(0);
  repo.link('src/far', '../hop').link('hop', 'shared');
  expect(repo.refusal('checkpoint t')).toMatchObject({
    code: 'NO_MATCH',
    message: expect.stringContaining('shared/b'),
  });
  expect(repo.editTask('t', { files: ['src', 'hop', 'shared'] }).cli('checkpoint t').code).toBe(0);
});

test('a submodule that a pattern reaches into is a gap', () => {
  const repo = Repo.withPlan([task('t', ['**/*.c'])], { 'a.c': '' });
  const library = Repo.create({ 'b.c': '' }).commit();
  repo.git(['-c', 'protocol.file.allow=always', 'submodule', 'add', '--quiet', library.dir, 'lib']);
  expect(repo.refusal('checkpoint t')).toMatchObject({ code: 'NO_MATCH', message: expect.stringContaining('"lib"') });
  expect(repo.editTask('t', { files: ['**/*.c', 'lib'] }).cli('checkpoint t').code).toBe(0);
});
