import { test as anywhere, expect } from 'vitest';
import { ReadCollector } from '../../../src/recorder/trace/read-collector.js';
import { IS_WINDOWS } from '../../rig/processes.js';
import { Repo } from '../../rig/repo.js';

// The log has POSIX paths.
const test = anywhere.skipIf(IS_WINDOWS);
const START = '1 execve("/usr/bin/sh", [...], 0x7ffe /* 4 vars */) = 0';
const open = (pid, name, flags = 'O_RDONLY') => `${pid} openat(AT_FDCWD</r>, "${name}", ${flags}) = 3</r/${name}>`;
const exec = (pid, name) => `${pid} execve("${name}", [...], 0x1 /* 4 vars */) = 0`;

function readsOf(lines, root = '/r') {
  const collector = new ReadCollector(root, root);
  for (const line of [START, ...lines]) collector.add(line);
  return [...collector.finish().files].sort();
}

test('decodes names, whatever they hold', () => {
  const lines = [
    String.raw`1 openat(AT_FDCWD</r>, "a>\"\303\251\n\\", O_RDONLY) = 3</r/a\76\"\303\251\n\\>`,
    String.raw`1 open("O_WRONLY) = 4</r/x>", O_RDONLY) = 3</r/O_WRONLY) = 4\74\76>`,
    '1   openat2(AT_FDCWD</r>, "two", {flags=O_RDWR, resolve=0}, 24)    = 3</r/two>',
    '1 openat(4</r/d>(deleted), "gone", O_RDONLY) = 3</r/d/gone>(deleted)',
    '1 openat(AT_FDCWD</r>, "cut", O_RDO',
  ];
  expect(readsOf(lines)).toEqual(['O_WRONLY) = 4<>', 'a>"é\n\\', 'd/gone', 'two']);
});

test('leaves out writes, folders, .git and what is outside the repository', () => {
  const flags = ['O_WRONLY|O_APPEND', 'O_RDWR|O_TRUNC', 'O_RDWR|O_EXCL', 'O_RDONLY|O_PATH', 'O_RDONLY|O_DIRECTORY'];
  const outside = '1 open("/r2/a", O_RDONLY) = 3</r2/a>';
  expect(readsOf([...flags.map((one) => open(1, 'a', one)), open(1, '.git/HEAD'), outside])).toEqual([]);
});

test("a Python cache stands for its source, also under pytest's name", () => {
  const names = ['__pycache__/a.cpython-311.pyc', 'd/__pycache__/b.cpython-311-pytest-7.4.0.pyc', 'c.pyc'];
  expect(readsOf(names.map((name) => open(1, name)))).toEqual(['a.py', 'c.pyc', 'd/b.py']);
});

test("follows each process's directory, even when a child is logged before its fork", () => {
  const lines = [
    '1 chdir("a") = 0',
    exec(2, './early'),
    '1 vfork() = 2',
    '2 fchdir(3</r/b>) = 0',
    '2 link("linked", "new") = 0',
    '1 clone3({flags=CLONE_VM|CLONE_FS, exit_signal=0} => {parent_tid=[3]}, 88) = 3',
    '3 chdir("../c") = 0',
    '1 readlink("by-thread", ""..., 64) = 1',
    '1 execveat(5</r/by-descriptor>, "", [...], 0x1 /* 0 vars */, AT_EMPTY_PATH) = 0',
  ];
  expect(readsOf(lines)).toEqual(['a/early', 'b/linked', 'by-descriptor', 'c/by-thread']);
});

test('leaves out what only git read, but not what its hooks or a later owner of its id read', () => {
  const lines = [
    '1 vfork() = 2',
    exec(2, '/usr/bin/git'),
    open(2, 'by-git'),
    open(3, 'by-its-thread'),
    '2 clone(child_stack=NULL, flags=CLONE_FS) = 3',
    '2 vfork() = 4',
    exec(4, 'git-hook.sh'),
    open(4, 'by-hook'),
    '2 +++ exited with 0 +++',
    open(2, 'by-successor'),
    '1 vfork() = 2',
  ];
  expect(readsOf(lines)).toEqual(['by-hook', 'by-successor', 'git-hook.sh']);
});

test('keeps the reads of a process whose fork is never logged', () => {
  expect(readsOf(Array.from({ length: 10_050 }, (_, index) => open(9, `f${index}`)))).toHaveLength(10_050);
});

test('adds each link that was crossed, and survives a loop', () => {
  const { dir } = new Repo().write({ 'real/f': '' }).link('one', 'two').link('two', 'real').link('loop', 'loop');
  const lines = [`1 openat(AT_FDCWD<${dir}>, "one/f", O_RDONLY) = 3<${dir}/real/f>`, exec(1, 'loop/x')];
  expect(readsOf(lines, dir)).toEqual(['loop', 'one', 'real/f', 'two']);
});

const rename = (from, to, flags = '0') => `1 renameat2(AT_FDCWD</r>, "${from}", AT_FDCWD</r>, "${to}", ${flags}) = 0`;

test.each([
  [[rename('a', 'b'), rename('b', 'c'), open(1, 'c')], ['a']],
  [
    ['1 rename("d/", "e")   = 0', open(1, 'e/x'), open(1, 'ex')],
    ['d/x', 'ex'],
  ],
  [
    [rename('a', 'd/x'), rename('d', 'e'), open(1, 'e/x'), exec(1, 'e/y')],
    ['a', 'd/y'],
  ],
  [[rename('d', 'e'), rename('e/x', '/tmp/x'), '1 open("/tmp/x", O_RDONLY) = 3</tmp/x>'], ['d/x']],
  [[rename('b', 'old'), rename('a', 'b'), rename('b', 'a'), rename('old', 'b'), open(1, 'b')], ['b']],
  [[rename('a', 'b', 'RENAME_EXCHANGE'), open(1, 'a')], ['b']],
  [[rename('a', 'b'), open(1, 'b', 'O_WRONLY|O_TRUNC'), open(1, 'b')], ['b']],
  [['1 rename("a", "b") = ?', open(1, 'b')], ['b']],
])('a renamed file counts under its first name (%#)', (lines, expected) => {
  expect(readsOf(lines)).toEqual(expected);
});

test('a program that a second thread starts goes on under the id of the process', () => {
  const byThread = (program) => [
    '1 clone(child_stack=NULL, flags=CLONE_FS|CLONE_THREAD) = 2',
    `2 execve("${program}", [...], 0x1 /* 4 vars */ <pid changed to 1 ...>`,
    '1 +++ superseded by execve in pid 2 +++',
    '1 <... execve resumed>) = ?',
    open(1, 'a'),
  ];
  expect([readsOf(byThread('tool')), readsOf(byThread('/usr/bin/git'))]).toEqual([['a', 'tool'], []]);
});
