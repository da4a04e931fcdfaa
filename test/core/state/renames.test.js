import { expect, test } from 'vitest';
import { renamedRunFile } from '../../../src/core/state/file-names.js';
import { NEVER_RUN, toRecord } from '../../../src/core/state/record.js';
import { followingRenames, renamesIn } from '../../../src/core/state/renames.js';
import { EMPTY_STATE } from '../../../src/core/state/state.js';
import { Model } from '../../rig/model.js';

const task = (id, file, ...dependsOn) => ({ id, files: [file], check: ['run'], dependsOn });
const planOf = (...tasks) => new Model(tasks, {}).plan;

/** A failure of each task, by the task's id. The lower its place in the list, the later it ended. */
function failuresOf(...tasks) {
  const plan = planOf(...tasks);
  return tasks.map(({ id }, at) => {
    const { definition } = plan.tasks.get(id);
    return [id, toRecord({ result: 'failed', definition, by: id, checkedAt: `2026-05-0${at + 1}T00:00:00Z` })];
  });
}

const stateOf = (records, inRunFiles = []) => ({
  ...EMPTY_STATE,
  records: new Map(records),
  runFiles: inRunFiles.map(([id, record]) => ({ path: `${id}.json`, id, record })),
});

test.each([
  ['the task with its definition', [task('other', 'b'), task('new', 'a')], [task('old', 'a')], { old: 'new' }],
  ['no task with another definition', [task('new', 'b')], [task('old', 'a')], {}],
  ['neither of two equal tasks', [task('one', 'a'), task('two', 'a')], [task('old', 'a')], {}],
  ['no task that has a record', [task('new', 'a')], [task('old', 'a'), task('new', 'a')], {}],
  ['no other task while its own is in the plan', [task('old', 'b'), task('new', 'a')], [task('old', 'a')], {}],
  [
    'a task whose dependencies were renamed too',
    [task('new', 'a', 'z', 'kept'), task('z', 'b'), task('kept', 'c')],
    [task('old', 'a', 'd', 'kept'), task('d', 'b'), task('kept', 'c')],
    { old: 'new', d: 'z' },
  ],
])('a record follows %s', (_, tasks, recorded, expected) => {
  const records = failuresOf(...recorded);
  for (const state of [stateOf(records), stateOf([], records)]) {
    expect(Object.fromEntries(renamesIn(planOf(...tasks), state))).toEqual(expected);
  }
});

test('no failure is lost on the way to its new id', () => {
  const plan = planOf(task('new', 'a'), task('kept', 'b'));
  const failures = failuresOf(task('old', 'a'), task('kept', 'b'));
  const { records, runFiles } = followingRenames(plan, stateOf(failures, failures));
  expect(Object.fromEntries([...records].map(([id, { by }]) => [id, by]))).toEqual({ new: 'old', kept: 'kept' });
  expect(runFiles.map(({ id }) => id)).toEqual(['new', 'kept']);
});

test('of two old ids of one task, the later run is kept', () => {
  const failures = failuresOf(task('oldest', 'a'), task('old', 'a'));
  for (const order of [failures, failures.toReversed()]) {
    expect(followingRenames(planOf(task('new', 'a')), stateOf(order)).records.get('new').by).toBe('old');
  }
});

test('renamed run files keep their digits, and so stay apart', () => {
  const paths = ['old-0123abcd.json', 'old-4567cdef.json', 'by-hand.json', 'by-hand-too.json'].map(
    (name) => renamedRunFile({ path: `.stillgreen/runs/${name}`, record: NEVER_RUN }, 'new').path,
  );
  expect([paths[0], new Set(paths).size]).toEqual(['.stillgreen/runs/new-0123abcd.json', 4]);
});
