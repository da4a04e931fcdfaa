import { expect, test } from 'vitest';
import { PathIndex } from '../../../src/core/patterns/path-index.js';
import { Coverage } from '../../../src/core/plan/coverage.js';
import { layoutsOf } from '../../../src/core/plan/layout.js';
import { readPlan } from '../../../src/core/plan/read-plan.js';

function select(files, paths, { prefix = '', submodules = [], ...top } = {}) {
  const source = { version: 1, tasks: [{ id: 't', files, check: ['x'] }], ...top };
  const plan = readPlan(layoutsOf(prefix)[0], Buffer.from(JSON.stringify(source)));
  return new Coverage(plan, new PathIndex(paths, new Set(submodules))).select(plan.tasks.get('t').patterns).paths;
}

test.each([
  [['src'], ['src/.rc', 'src/a/b'], ['src.txt', 'src0', 'srcx/a', 'Src/a']],
  [['./src/', 'lib\\x'], ['lib/x/y', 'src/a'], ['lib/y']],
  [['.'], ['.env', 'a/b'], []],
  [['*.c'], ['.c', 'a.c', 'dir.c/inner'], ['d/a.c', 'a.cc']],
  [['**/*.c'], ['a.c', 'd/.e/a.c', 'line\nbreak/a.c'], ['a.h']],
  [['**.c'], ['a.c', 'd/a.c'], ['a.h']],
  [['a/**/z'], ['a/b/c/z', 'a/z'], ['a/zz', 'z']],
  [['?.txt'], ['a.txt', '😀.txt'], ['.txt', 'ab.txt']],
  [['{a,b/{c,d}}.x'], ['a.x', 'b/c.x', 'b/d.x'], ['b.x']],
  [['{{name}}/a', 'x{'], ['x{', '{{name}}/a'], ['name/a']],
  [
    ['app/(shop)/[id]/*', '+(a|b)'],
    ['+(a|b)', 'app/(shop)/[id]/p'],
    ['app/shop/i/p', 'a'],
  ],
  [['!src/**/*.md', 'src', 'src/keep.md'], ['src/a'], ['src/d/b.md', 'src/keep.md']],
  [['src', '!src/*/'], ['src/a'], ['src/d/b']],
  [['src', '!src/*/**'], ['src/a'], ['src/d/b']],
  [['cafe\u0301'], ['caf\u00e9/a'], []],
])('%j', (files, covered, others) => {
  expect(select(files, [...others, ...covered])).toEqual(covered);
});

test('a project may climb inside the repository, and its own path is no pattern', () => {
  const paths = ['lib/a', '{a,b}/app/x', 'a/app/x'];
  expect(select(['../../lib', '*'], paths, { prefix: '{a,b}/app' })).toEqual(['lib/a', '{a,b}/app/x']);
});

test('state and evidence are never inputs; plan and note only when named exactly', () => {
  const own = ['.stillgreen/evidence/t.txt', '.stillgreen/state.json'];
  const named = ['.stillgreen/tasks.json', 'HandOff.md', 'web/.stillgreen/state.json'];
  const paths = [...own, ...named, 'docs/handoff.md'];
  expect(select(['**', '.stillgreen'], paths)).toEqual(['docs/handoff.md']);
  expect(select([...own, ...named], paths)).toEqual(named);
  expect(select(['**'], paths, { handoff: 'docs/handoff.md' })).toEqual(['HandOff.md']);
});

test.each(['vendor', 'vendor/lib', 'vendor/lib/**', 'vendor/*/**'])('%s covers a submodule', (pattern) => {
  expect(select([pattern], ['vendor/lib'], { submodules: ['vendor/lib'] })).toEqual(['vendor/lib']);
});

test('the worst pattern within the limits does not backtrack', () => {
  const path = Array(60).fill('a'.repeat(250)).join('/');
  expect(select([`${'**/*a*a*a*a/'.repeat(4)}*a*a*a*b`], [`b/${path}`])).toEqual([]);
});
