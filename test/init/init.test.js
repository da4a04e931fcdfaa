import { readdirSync, truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { chain, chainFiles, found, Repo, task } from '../rig/repo.js';
import { runAction } from '../rig/runner.js';

const planOf = (repo) => JSON.parse(repo.read('.stillgreen/tasks.json'));

test('init, checkpoint --all and a commit take a bare repository to a gate', async () => {
  const repo = Repo.create({ 'package.json': { scripts: { test: 'node src/a.js' } }, 'src/a.js': '' });
  expect(repo.must('init --action example/stillgreen').stdout).toMatch(
    /Next:.*checkpoint --all.*stillgreen trace test/s,
  );
  expect(repo.exists(`.stillgreen/${planOf(repo).$schema}`)).toBe(true);
  repo.record().commit();
  expect(repo.records.test.argv).toEqual(['npm', 'test']);
  expect((await runAction(repo.clone(), { 'fail-on': 'stale,unverified' })).code).toBe(0);
  expect((await runAction(repo.touch('src/a.js'))).code).toBe(1);
  expect(parse(repo.read('.github/workflows/stillgreen.yml'))).toMatchObject({
    on: { pull_request: { types: ['opened', 'synchronize', 'reopened', 'edited'] }, merge_group: null },
    permissions: { contents: 'read', 'pull-requests': 'write' },
    jobs: { stillgreen: { steps: [{ with: { 'fetch-depth': 2 } }, { uses: 'example/stillgreen@v2' }] } },
  });
});

test('it invents no owner, and refuses a malformed one', () => {
  const repo = Repo.create();
  expect(repo.refusal(['init', '--action', 'a/b\nrun: x']).code).toBe('USAGE');
  expect(repo.must('init').stdout).toMatch(/is a template.*replace OWNER\/stillgreen@v2/s);
});

test('it overwrites nothing, and hides no existing plan', () => {
  const repo = chain().write({ '.github/workflows/stillgreen.yml': 'mine' }).commit();
  expect(repo.json('init')).toMatchObject({ exit: 0, written: [] });
  expect(repo.git('status --porcelain --ignored')).toBe('');
});

test("a plan with a typo is reported, not hidden; another tool's tasks.json is passed over", () => {
  expect(Repo.create(chainFiles()).editTask('rules', { deps: [] }).refusal('init').code).toBe('PLAN');
  expect(Repo.create({ 'tasks.json': { tasks: [{ id: 1, title: 'Buy milk' }] } }).json('init').written).toHaveLength(5);
});

test('directories with like names each get a workflow, once', () => {
  const names = ['a/b', 'a-b', '한글', '검사'];
  const repo = Repo.create(Object.fromEntries(names.map((name) => [`${name}/go.mod`, ''])));
  for (const name of [...names, ...names]) repo.must(['-C', name, 'init']);
  expect(readdirSync(repo.path('.github/workflows'))).toHaveLength(4);
});

test('a project in a subdirectory gets a workflow of its own', () => {
  const repo = Repo.create({ 'services/api/go.mod': '' });
  repo.must('-C services/api init');
  expect(repo.read('.github/workflows/stillgreen-services-api.yml')).toContain('directory: "services/api"');
});

test("git folds the state's diff", () => {
  const repo = Repo.create();
  repo.must('init');
  expect(repo.git('check-attr linguist-generated .stillgreen/state.json')).toMatch(/: set$/);
});

test('the template task can be renamed', () => {
  const repo = Repo.create({ a: '' });
  repo.must('init');
  repo.write({ '.stillgreen/tasks.json': { version: 1, tasks: [task('rig', ['a'])] } });
  expect(repo.status().exit).toBe(0);
});

test.each([
  ['a guessed plan', { 'package.json': { scripts: { lint: 'prettier -c .' } } }],
  ['the template', {}],
  ['an existing plan', { '.stillgreen/tasks.json': { version: 1, tasks: [task('t', ['a'])] } }],
  ['a bare plan', { 'tasks.json': { version: 1, tasks: [task('t', ['a'])] } }],
])('nothing that it writes is uncovered, with %s', (_, files) => {
  const repo = Repo.create({ a: '', 'api/go.mod': '', ...files })
    .commit()
    .branch('pr');
  repo.must('init');
  repo.must('-C api init');
  expect(found(repo.commit().status('--base main'), 'uncovered')).toEqual([]);
});

test('a later edit to the workflow is uncovered', () => {
  const repo = chain();
  repo.must('init');
  repo.commit().branch('pr').touch('.github/workflows/stillgreen.yml');
  expect(found(repo.status('--base main'), 'uncovered')).toEqual(['.github/workflows/stillgreen.yml']);
});

test('it writes nothing into a repository that ignores the project', () => {
  const home = Repo.create({ '.gitignore': '*\n', 'Downloads/app/go.mod': '' });
  expect(home.refusal('-C Downloads/app init')).toMatchObject({
    code: 'USAGE',
    message: expect.stringContaining('git init'),
  });
  expect([home.exists('.github'), home.exists('Downloads/app/.stillgreen')]).toEqual([false, false]);
});

test('it says when git ignores what it wrote', () => {
  expect(Repo.create({ '.gitignore': '.github\n' }).must('init').stdout).toContain('git ignores .github/workflows/');
});

test.skipIf(process.platform === 'win32')('huge and odd files are no internal error', () => {
  const huge = ['package.json', 'Makefile', 'tasks.json', '.github/workflows/stillgreen.yml'];
  const repo = Repo.create({ 'pom.xml/a': '', ...Object.fromEntries(huge.map((file) => [file, ''])) });
  for (const file of huge) truncateSync(repo.path(file), 3e9);
  expect(repo.link('go.mod', 'go.mod').json('init').exit).toBe(0);
  expect(Repo.create({ '.github': '' }).refusal('init').code).toBe('CHECKOUT');
  const outside = new Repo();
  expect(Repo.create().link('.github', outside.dir).refusal('init').code).toBe('CHECKOUT');
  expect(readdirSync(outside.dir)).toEqual([]);
});
