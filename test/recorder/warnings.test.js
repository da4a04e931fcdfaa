import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Repo, task } from '../rig/repo.js';

const warnings = (repo, args = 'checkpoint --all') =>
  repo
    .must(args)
    .stderr.split('\n')
    .filter((line) => /^warning/i.test(line));
const containing = (...texts) => texts.map((text) => expect.stringContaining(text));

test('a warning is given once for all the tasks that it concerns', () => {
  const tasks = ['a', 'b', 'c', 'd'].map((id) => task(id, ['src/*.{js, ts}', `${id}.txt`]));
  const files = { 'src/a.js': '', 'a.txt': '', 'b.txt': '', 'c.txt': '', 'd.txt': '' };
  const repo = Repo.withPlan(tasks, files, { ignore: ['*.{pyc, pyo}'] }).commit();
  expect(warnings(repo.write({ 'src/new.js': '' }))).toEqual(
    containing('a, b, c and 1 more (4 in all): Part of', '"*.{pyc,pyo}"', 'src/new.js, which git does not track'),
  );
});

test('a pattern that stops its task is explained in the error', () => {
  const repo = Repo.withPlan([task('t', ['data/[12].csv'])], { 'data/1.csv': '' });
  expect(repo.refusal('checkpoint t').message).toContain('"{a,b}" are special');
});

test('ignored files are named, but not byproducts, reports or what the task excludes', () => {
  const files = ['w.bin', 'skip.bin', 'new/deep.bin', 'a.pyc', 'node_modules/x/i.js', 'env/pyvenv.cfg', 'env/lib/x.py'];
  const shards = [1, 2, 3, 4].map((number) => `shards/${number}`);
  const tests = { junit: 'model/report.xml' };
  const repo = Repo.withPlan([task('t', ['model', '!model/skip.bin']), task('other', ['model/a.py'], { tests })], {
    '.gitignore': '*.bin\n*.pyc\n*.xml\nnode_modules\nenv\nshards\n',
    'elsewhere.bin': '',
    ...Object.fromEntries(['a.py', 'report.xml', ...files, ...shards].map((name) => [`model/${name}`, ''])),
  }).commit();
  expect(warnings(repo, 'checkpoint t')).toEqual(
    containing('git ignores model/new/deep.bin, model/shards/, model/w.bin, so t will not'),
  );
});

test('unstaged and hidden edits are named, also when nothing is due, and the index is not written', () => {
  const names = ['staged', 'unstaged', 'assumed', 'skipped', 'assumed-clean', 'skipped-clean'];
  const repo = Repo.withPlan([task('t', ['src'])], Object.fromEntries(names.map((name) => [`src/${name}`, '1\n'])));
  repo.commit().touch('src/staged', 'src/unstaged', 'src/assumed', 'src/skipped').git('add src/staged');
  repo.git('update-index --assume-unchanged src/assumed src/assumed-clean');
  repo.git('update-index --skip-worktree src/skipped src/skipped-clean');
  const index = readFileSync(repo.path('.git/index'));
  const expected = containing(
    'unstaged changes to src/unstaged.',
    'changes to src/assumed, src/skipped that are hidden',
  );
  expect(warnings(repo)).toEqual(expected);
  expect(warnings(repo, 'checkpoint --stale')).toEqual(expected);
  expect(readFileSync(repo.path('.git/index'))).toEqual(index);
});

test("the advice on another project's records lets both projects be current", () => {
  const plan = (...files) => ({ version: 1, tasks: [task('t', files)] });
  const repo = Repo.create({
    'api/a': '',
    'web/b': '',
    'api/tasks.json': plan('../web'),
    'web/tasks.json': plan('../api'),
  });
  repo.at('web').record();
  expect(warnings(repo.commit().at('api'))).toEqual(containing('Add "!../web/state.json", "!../web/evidence" to'));
  repo.write({ 'api/tasks.json': plan('../web', '!../web/state.json', '!../web/evidence') });
  expect(warnings(repo.commit().at('api'))).toEqual([]);
  repo.at('web').record();
  expect([repo.at('api').status().exit, repo.at('web').status().exit]).toEqual([0, 0]);
});

test.each(['src/api/server.ts', 'src/a.ts/deep/er'])('%s is missing, not unreadable', (path) => {
  const repo = Repo.withPlan([task('later', [path]), task('unit', ['src/a.ts'])], { 'src/a.ts': '' }).commit();
  expect(repo.json('checkpoint --all')).toMatchObject({ exit: 0, leftOut: [{ task: 'later' }] });
});
