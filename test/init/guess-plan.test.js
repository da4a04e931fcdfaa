import { chmodSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { keepFormattersOut } from '../../src/init/formatters.js';
import { guessPlan } from '../../src/init/guess-plan.js';
import { ProjectFiles } from '../../src/init/project-files.js';
import { locate } from '../../src/workspace/project.js';
import { Repo } from '../rig/repo.js';

const filesOf = (repo) => ProjectFiles.open(locate(repo.dir));
const tasksOf = async (repo) => (await guessPlan(await filesOf(repo))).tasks;
const scripts = (scripts, more) => ({ 'package.json': { scripts, ...more } });
const PYTEST = /^python3? -m pytest --junitxml=\.stillgreen\/out\/pytest\.xml$/;

test.each([
  [{ ...scripts({ test: 'x', lint: 'y' }), 'pnpm-lock.yaml': '' }, /^pnpm test; pnpm run lint$/],
  [{ ...scripts({ test: 'x' }, { packageManager: 'yarn@4.1.0' }), 'package-lock.json': '' }, /^yarn test$/],
  [scripts({ test: 'vitest run' }), /^npm test -- .*--outputFile\.junit=/],
  [scripts({ test: 'vitest run && tsc' }), /^npm test$/],
  [scripts({ test: 'node --test --test-reporter=dot' }), /^npm test$/],
  [{ 'pyproject.toml': '[tool.pytest.ini_options]' }, PYTEST],
  [{ 'pyproject.toml': '', 'uv.lock': '' }, /^uv run python -m pytest/],
  [{ 'setup.py': '', 'tests/test_a.py': 'unittest.TestCase' }, /^python3? -m unittest discover -s tests$/],
  [{ 'go.mod': '', Makefile: 'test:\n', Rakefile: '' }, /^go test -v \.\/\.\.\.$/],
  [{ 'Cargo.toml': '', 'go.mod': '' }, /^go test -v \S+; cargo test$/],
  [{ 'pom.xml': '' }, /^mvn --batch-mode test$/],
  [{ 'pom.xml': '', mvnw: '' }, /^(sh )?\.\/mvnw /],
  [{ 'build.gradle.kts': '' }, /^gradle test --rerun-tasks$/],
  [{ 'CMakeLists.txt': 'include(CTest)', Makefile: '' }, /cmake --build build && ctest .*--output-junit/],
  [{ 'CMakeLists.txt': '# enable_testing()' }, /cmake --build build$/],
  [{ Rakefile: 'RSpec::Core::RakeTask.new', Gemfile: '' }, /^bundle exec rake spec$/],
  [{ Rakefile: 'task :test' }, /^rake test$/],
  [{ Makefile: 'all:\ncheck: all\n' }, /^make check$/],
  [scripts({ test: 'echo "Error: no test specified" && exit 1' }), /^manual$/],
  [{ 'package.json': '{ broken' }, /^manual$/],
  [{ 'package.json': '\ufeff{"scripts": {"test": "x", "lint": 1}, "packageManager": null}' }, /^npm test$/],
])('guesses from %j', async (files, commands) => {
  const tasks = await tasksOf(Repo.create(files));
  expect(tasks.map(({ check }) => check?.join(' ') ?? 'manual').join('; ')).toMatch(commands);
});

test("a workspace's member takes the manager from above, and covers the lock file", async () => {
  const repo = Repo.create({
    'package.json': {},
    'yarn.lock': '',
    'apps/web/package.json': { scripts: { test: 'x' } },
  });
  const [{ check, files }] = await tasksOf(repo.at('apps/web'));
  expect([check[0], files.slice(0, 3)]).toEqual(['yarn', ['**', '../../package.json', '../../yarn.lock']]);
  const [withIgnoredLock] = await tasksOf(repo.write({ '.gitignore': 'yarn.lock' }).at('apps/web'));
  expect(withIgnoredLock.files).not.toContain('../../yarn.lock');
});

test("a Gradle module uses the build's wrapper, and its own reports", async () => {
  const repo = Repo.create({ gradlew: '', 'settings.gradle': '', 'app/build.gradle': '', 'app/src/test/A.java': '' });
  chmodSync(repo.path('gradlew'), 0o755);
  expect(await tasksOf(repo.at('app'))).toMatchObject([
    { check: ['../gradlew', 'test', '--rerun-tasks'], tests: { junit: 'build/test-results/**/TEST-*.xml' } },
  ]);
});

test('a folder with tracked files is not excluded as a product', async () => {
  const [{ files }] = await tasksOf(Repo.create({ ...scripts({ test: 'x' }), 'coverage/index.js': '' }).commit());
  expect(files.filter((pattern) => pattern.includes('coverage'))).toEqual([]);
});

test.each([
  [true, { 'Cargo.toml': '', 'src/lib.rs': '#![doc = include_str!("../README.md")]' }],
  [true, { 'Cargo.toml': '', 'guide/book.toml': '' }],
  [true, { 'pytest.ini': 'addopts = --doctest-glob=*' }],
  [true, { 'requirements.txt': 'pytest-codeblocks' }],
  [true, { 'go.mod': '', 'testdata/README.md': '' }],
  [true, scripts({ lint: 'npm-run-all lint:*', 'lint:style': 'prettier -c .' })],
  [true, scripts({ lint: 'eslint "**/*.{js,md}"' })],
  [false, { 'pyproject.toml': 'readme = "README.md"', 'a.py': '# See README.md', 'docs/guide.md': '' }],
  [false, { ...scripts({ test: 'x', format: 'prettier -w .' }), 'package-lock.json': 'markdown-it' }],
])('Markdown is covered: %s, for %j', async (covered, files) => {
  const [task] = await tasksOf(Repo.create({ 'README.md': '', ...files }));
  expect(task.files.includes('!**/*.md')).toBe(!covered);
});

test.each([
  ['prettier --check .', ['.stillgreen/.prettierrc'], []],
  ['prettier --config x.json --check .', [], [expect.stringContaining('.prettierignore')]],
  ['biome ci', [], [expect.stringContaining('biome.json')]],
  ['dprint check', [], [expect.stringContaining('dprint.json')]],
  ['eslint .', [], []],
])('%s is kept away from the state', async (lint, written, told) => {
  const repo = Repo.create(scripts({ lint }, { devDependencies: { '@biomejs/biome': '^1.9.4' } }));
  const { configs, steps } = keepFormattersOut(await filesOf(repo));
  expect([[...configs.keys()], steps]).toEqual([written, told]);
});

test.each([
  ['a Makefile', { Makefile: 'check:\n\tnpx prettier --check .\n' }],
  ['a shell script', { ...scripts({ lint: './tools/lint.sh' }), 'tools/lint.sh': 'prettier --check .' }],
])('a formatter that %s runs is found too', async (_, files) => {
  const repo = Repo.create(files);
  expect([...keepFormattersOut(await filesOf(repo)).configs.keys()]).toEqual(['.stillgreen/.prettierrc']);
  expect((await tasksOf(repo))[0].files).not.toContain('!**/*.md');
});

test('a guessed Biome task passes', () => {
  const manifest = { scripts: { lint: 'biome ci .' }, devDependencies: { '@biomejs/biome': '^2.0.0' } };
  const repo = Repo.create({ 'package.json': `${JSON.stringify(manifest, null, '\t')}\n`, 'biome.json': '{}\n' });
  repo.must('init');
  repo.must('checkpoint lint', { env: { PATH: resolve('node_modules/.bin') + delimiter + process.env.PATH } });
  expect(repo.records.lint.result).toBe('passed');
});

test.each(['node --test', 'node --test a.test.js'])('the guessed task for "%s" writes its report', (script) => {
  const repo = Repo.create({ ...scripts({ test: script }), 'a.test.js': "require('node:test')('adds', () => {});" });
  repo.must('init');
  expect(Object.values(repo.record().records)[0].run.tests).toEqual({ passed: 1, failed: 0, skipped: 0 });
});
