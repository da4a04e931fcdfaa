import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { renameSync, statSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLEAN_ENV, IS_WINDOWS } from '../rig/processes.js';
import { CHAIN, causesOf, chain, Repo, task } from '../rig/repo.js';

const sha256 = (data) => createHash('sha256').update(data).digest('hex');
const covering = (files, patterns = ['d']) => Repo.withPlan([task('t', patterns)], files);
const checkoutError = (words) => ({ code: 'CHECKOUT', message: expect.stringMatching(words) });

test('the verdict comes from the bytes, not from size and time', () => {
  const repo = chain();
  const { atime, mtime } = statSync(repo.path('cases.txt'));
  utimesSync(repo.write({ 'cases.txt': '2\n' }).path('cases.txt'), atime, mtime);
  expect(repo.status().stale).toEqual(['regression']);
});

test('many files and large ones, shared among threads, hash as one thread would', () => {
  const files = Object.fromEntries(Array.from({ length: 2500 }, (_, n) => [`d/${n}`, 'x'.repeat(n)]));
  for (const size of [2 ** 18 - 1, 2 ** 18, 2 ** 18 + 1, 9_000_000])
    files[`d/large-${size}`] = Buffer.alloc(size, `${size}\r\n`);
  const expected = Object.fromEntries(Object.entries(files).map(([path, content]) => [path, sha256(content)]));
  expect(covering(files).record().records.t.files).toEqual(expected);
});

describe('with so many files that the state is parsed while other threads hash', () => {
  const manyFiles = () =>
    covering(Object.fromEntries(Array.from({ length: 2500 }, (_, n) => [`d/${n}`, `${n}`]))).record();

  test('a changed file and a changed log are both found', () => {
    const repo = manyFiles();
    expect(repo.status().stale).toEqual([]);
    const { log } = repo.records.t;
    expect(causesOf(repo.touch('d/0', 'd/2499', log).status(), 't')).toEqual([
      'file-changed d/0',
      'file-changed d/2499',
      `log-changed ${log}`,
    ]);
  });

  test('a damaged state is still an error', () => {
    const repo = manyFiles();
    repo.write({ 'state.json': repo.read('state.json').slice(0, -10) });
    expect(repo.refusal(['status'])).toMatchObject({ code: 'STATE' });
  });
});

describe('line endings', () => {
  const CONTENTS = {
    lf: 'a\nb\n',
    crlf: 'a\r\nb\r\n',
    mixed: 'a\r\nb\n',
    lone: 'a\rb\r\n',
    nul: 'a\0\r\n',
    double: 'a\r\r\n',
    split: `${'a'.repeat(2 ** 18 - 1)}\r\n`,
  };
  const ATTRIBUTES = ['!text', 'text', '-text', 'binary', 'text=auto', 'eol=crlf', 'text=auto eol=lf', 'crlf', '-crlf'];

  test.each(['false', 'true', 'Input'])('with core.autocrlf=%s a hash is that of what git add stores', (autocrlf) => {
    const cases = ATTRIBUTES.flatMap((_, at) =>
      Object.keys(CONTENTS).flatMap((name) =>
        ['new', 'lf', 'crlf'].map((was) => ({ path: `d/${at}/${name}-${was}`, name, was })),
      ),
    );
    const repo = covering(
      Object.fromEntries(
        cases.filter(({ was }) => was !== 'new').map(({ path, was }) => [path, `old${CONTENTS[was]}`]),
      ),
    ).commit();
    repo.write({ '.gitattributes': ATTRIBUTES.map((attributes, at) => `d/${at}/* ${attributes}\n`).join('') });
    repo
      .write(Object.fromEntries(cases.map(({ path, name }) => [path, CONTENTS[name]])))
      .git(['config', 'core.autocrlf', autocrlf]);
    const recorded = repo.record().records.t.files;
    repo.git('add d');
    const stored = (path) =>
      sha256(execFileSync('git', ['cat-file', 'blob', `:${path}`], { cwd: repo.dir, env: CLEAN_ENV }));
    expect(recorded).toEqual(Object.fromEntries(cases.map(({ path }) => [path, stored(path)])));
  });

  test('evidence holds between clones with and without autocrlf, logs included', () => {
    const windows = chain().clone('-c', 'core.autocrlf=true');
    expect([windows.read('RULES.md'), windows.status().skipped]).toEqual(['# Rules\r\n', CHAIN]);
    expect(windows.write({ 'RULES.md': 'new\r\n' }).record().commit().clone().status().skipped).toEqual(CHAIN);
  });

  test('so it does for more files than fit a command line', () => {
    const files = Object.fromEntries(Array.from({ length: 2100 }, (_, n) => [`d/${n}`, 'a\n']));
    expect(covering(files).record().commit().clone('-c', 'core.autocrlf=true').status().skipped).toEqual(['t']);
  });

  test('a committed change of them is a change, and is named as such', () => {
    const { stdout } = chain().write({ 'src/a.js': 'a\r\n', 'src/b.js': 'c\r\n' }).commit().cli('status');
    expect(stdout).toContain('src/a.js changed (only the line endings differ); src/b.js changed\n');
  });
});

describe.skipIf(IS_WINDOWS)('links and special files', () => {
  test('a link is its target text, also where git checks it out as a file', () => {
    const repo = covering({ 'd/a': '1', outside: '1' })
      .link('d/in', 'a')
      .link('d/out', '../outside')
      .link('d/dangling', 'nowhere')
      .editTask('t', { files: ['d', '!outside'] });
    expect(repo.must('checkpoint t').stderr).toMatch(/symbolic link d\/dangling, whose target git does not track/);
    expect(repo.records.t.files['d/out']).toBe(sha256('../outside'));
    expect(repo.touch('outside').commit().clone('-c', 'core.symlinks=false').status().skipped).toEqual(['t']);
  });

  test('a directory replaced by a link is not followed', () => {
    const repo = chain();
    renameSync(repo.path('src'), repo.path('moved'));
    expect(causesOf(repo.link('src', 'moved').status(), 'harness')).toEqual([
      'file-added src',
      'file-removed src/a.js',
      'file-removed src/b.js',
    ]);
  });

  test('nor is one among many, whose parent is listed instead', () => {
    const files = Array.from({ length: 40 }, (_, n) => `pkg/p${10 + n}/a`);
    const repo = Repo.withPlan([task('t', files)], Object.fromEntries([...files, 'moved/a'].map((path) => [path, ''])));
    repo.record().commit().remove('pkg/p49').link('pkg/p49', '../moved');
    expect(causesOf(repo.status(), 't')).toEqual(['file-removed pkg/p49/a']);
  });

  test('a log behind a link, or outside the repository, is missing', () => {
    const [repo, other] = [chain(), chain()];
    const { log } = repo.records.rules;
    expect(causesOf(repo.remove(log).link(log, other.path(log)).status(), 'rules')).toEqual([`log-missing ${log}`]);
    repo.editJson('state.json', ({ tasks }) => Object.assign(tasks.rules, { log: other.path(log) }));
    expect(repo.status().causes.rules[0].code).toBe('log-missing');
  });

  test('a state that is a link is refused', () => {
    expect(chain().remove('state.json').link('state.json', chain().path('state.json')).refusal('status').code).toBe(
      'STATE',
    );
  });

  test('a file replaced by a pipe or a directory is removed, and blocks nothing', () => {
    const repo = covering({ 'd/a': '', 'd/b': '' })
      .record()
      .commit()
      .remove('d/a')
      .remove('d/b')
      .write({ 'd/b/c': '' });
    execFileSync('mkfifo', [repo.path('d/a')]);
    expect(causesOf(repo.status(), 't')).toEqual(['file-removed d/a', 'file-removed d/b', 'file-added d/b/c']);
  });
});

describe.runIf(process.platform === 'linux')('names', () => {
  test('are recorded in NFC, and two that collide there are an error', () => {
    const repo = covering({ 'cafe\u0301/x': '1' }, ['caf\u00e9']).record();
    expect(Object.keys(repo.records.t.files)).toEqual(['caf\u00e9/x']);
    expect(repo.write({ 'caf\u00e9/x': '2' }).refusal('status')).toMatchObject(checkoutError(/normalisation/));
  });

  test('one that is not UTF-8 is an error, not a file passed over', () => {
    const repo = chain();
    writeFileSync(Buffer.concat([Buffer.from(repo.path('src/')), Buffer.from([0xff])]), '');
    expect(repo.refusal('status')).toMatchObject(checkoutError(/not valid UTF-8/));
  });
});

test('a submodule is its commit, initialised or not, and a dirty one is not recorded', () => {
  const library = Repo.create({ a: '1' }).commit();
  const repo = covering({}, ['d/**']);
  repo.git(['-c', 'protocol.file.allow=always', 'submodule', 'add', library.dir, 'd/lib']);
  expect(repo.record().records.t.files).toEqual({ 'd/lib': sha256(library.git('rev-parse HEAD')) });
  expect(repo.commit().clone().status().skipped).toEqual(['t']);
  expect(
    repo
      .write({ 'd/m.c': '' })
      .copy()
      .editTask('t', { files: ['d/**/*.c'] })
      .refusal('checkpoint t').message,
  ).toContain('A pattern reaches into d/lib');
  expect(repo.remove('d/m.c').touch('d/lib/a').refusal('checkpoint t --force')).toMatchObject(checkoutError(/dirty/));
  repo.at('d/lib').commit();
  expect(causesOf(repo.status(), 't')).toEqual(['file-changed d/lib']);
});

test('an LFS pointer stands for its content, but only under filter=lfs', () => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${sha256('a\r\n')}\nsize 3\n`;
  const repo = covering({ '.gitattributes': '*.bin filter=lfs\n', 'd/m.bin': 'a\r\n', 'd/m.txt': 'a\r\n' }).record();
  expect(causesOf(repo.write({ 'd/m.bin': pointer, 'd/m.txt': pointer }).status(), 't')).toEqual([
    'file-changed d/m.txt',
  ]);
});

test('a file that git rewrites is hashed as it is on disk, with a warning', () => {
  const repo = covering({ '.gitattributes': 'd/* ident text\n', 'd/a': '$Id$\r\n' });
  expect(repo.must('checkpoint t').stderr).toContain('git rewrites d/a on checkout');
  expect(repo.records.t.files['d/a']).toBe(sha256('$Id$\r\n'));
});

describe('what cannot be seen is an error', () => {
  test.each(['src', 'state.json', 'evidence'])('a sparse checkout without %s', (path) => {
    const repo = chain().clone();
    repo.git(['sparse-checkout', 'set', '--no-cone', '/*', `!/${path}`]);
    expect(repo.refusal('status')).toMatchObject(checkoutError(/sparse/));
  });

  test('but an edit hidden by skip-worktree is seen', () => {
    const repo = chain();
    repo.git('update-index --skip-worktree cases.txt');
    expect(repo.touch('cases.txt').status().stale).toEqual(['regression']);
  });

  test('an input in an untracked repository, unless it is subtracted', () => {
    const repo = covering({ 'd/a': '1', 'd/inner/b': '1' });
    repo.at('d/inner').git('init --quiet');
    expect(repo.refusal('status')).toMatchObject({ path: 'd/inner/b', ...checkoutError(/untracked git repository/) });
    expect(
      repo
        .editTask('t', { files: ['d', '!d/inner'] })
        .record()
        .status().skipped,
    ).toEqual(['t']);
  });

  test('a repository that git cannot read, or no git', () => {
    expect(chain().write({ '.git/index': 'damaged' }).refusal('status')).toMatchObject(checkoutError(/git failed/));
    expect(chain().refusal('status', { env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' } })).toMatchObject(
      checkoutError(/safe\.directory/),
    );
    expect(chain().refusal('status', { env: { PATH: new Repo().dir } })).toMatchObject(checkoutError(/Install git/));
  });
});

test("a hook's git variables do not mislead the listing", () => {
  const other = Repo.create();
  const env = { GIT_DIR: other.path('.git'), GIT_INDEX_FILE: 'nowhere', GIT_WORK_TREE: other.dir };
  expect(chain().at('src').status([], { env }).skipped).toEqual(CHAIN);
});

test('a log of 3 GB has changed, without being read', () => {
  const repo = chain();
  const { log } = repo.records.rules;
  truncateSync(repo.path(log), 3e9);
  expect(repo.status().causes.rules).toEqual([{ code: 'log-changed', path: log }]);
});
