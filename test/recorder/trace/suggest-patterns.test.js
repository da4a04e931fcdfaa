import { expect, test } from 'vitest';
import { compilePattern, matches } from '../../../src/core/patterns/patterns.js';
import { suggestPatterns } from '../../../src/recorder/trace/suggest-patterns.js';
import { seededRandom } from '../../rig/processes.js';

const numbered = (count, name) => Array.from({ length: count }, (_, index) => name.replace('#', index));

test.each([
  [['a/x.c'], [], ['a/x.c']],
  [['a/x.c', 'a/y.c'], ['b'], ['a']],
  [['a/x.c', 'a/b/y.c'], ['a/README.md', 'b'], ['a']],
  [
    ['a/x.c', 'a/b/y.c', 'a/b/z.h'],
    ['a/m', 'a/n'],
    ['a/b', 'a/x.c'],
  ],
  [numbered(9, '#.c'), numbered(9, 'd/#.c'), ['*.c']],
  [
    ['a/x.c', 'a/y.c'],
    ['a/z.c', 'a/z.h'],
    ['a/x.c', 'a/y.c'],
  ],
  [numbered(9, 'a/#.c'), ['a/z.c', ...numbered(9, 'b/#')], ['a']],
  [numbered(40, 'a/#.c'), [...numbered(500, 'a/other#.c'), 'a/README.md'], ['a/*.c']],
])('covers %j among %j', (wanted, unread, expected) => {
  expect(suggestPatterns('', wanted, unread)).toEqual(expected);
});

test('patterns are relative to the project', () => {
  const wanted = ['lib/a', 'lib/b', 'app/x.c', 'app/y.c'];
  expect(suggestPatterns('app', wanted, ['app/z', 'app/w', 'other'])).toEqual(['../lib', 'x.c', 'y.c']);
});

test('on random trees, the patterns cover every wanted file', () => {
  const random = seededRandom(7);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const names = ['src', 'lib', 'app', '!x', '{a,b}', '*****', 'a\\b', 'é ?', 'C:', '[id]'];
  for (let round = 0; round < 40; round++) {
    const path = (_, index) =>
      `${Array.from({ length: 1 + random() * 3 }, () => pick(names)).join('/')}${index}${pick(['.c', '.h', ''])}`;
    const files = Array.from({ length: 1 + random() * 300 }, path);
    const share = random();
    const wanted = files.filter(() => random() < share);
    const prefix = pick(['', 'app', 'app/src']);
    const unread = files.filter((file) => !wanted.includes(file));
    const patterns = suggestPatterns(prefix, wanted, unread).map((text) => compilePattern(text, prefix));
    expect(patterns.filter(({ subtracts }) => subtracts !== false)).toEqual([]);
    const globs = patterns.flatMap((pattern) => pattern.globs);
    expect(wanted.filter((file) => !globs.some((glob) => matches(glob, file)))).toEqual([]);
  }
});
