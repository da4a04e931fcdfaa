import { expect, test } from 'vitest';
import {
  contendersFromCopies,
  contendersInMerge,
  contendersWithKeptRun,
  wasUndone,
} from '../../../src/core/state/contenders.js';
import { NEVER_RUN, sameRun, toRecord, withFields } from '../../../src/core/state/record.js';
import { running } from '../../../src/core/state/transitions.js';
import { NOW } from '../../rig/model.js';

const day = (number) => `2026-05-0${number}T00:00:00Z`;
const INPUTS = { argv: ['x'], definition: { dependsOn: [], files: ['a'] }, files: { a: '1' }, upstream: {} };
const run = (result, number) =>
  toRecord({ status: result === 'passed' ? 'verified' : 'pending', result, checkedAt: day(number), ...INPUTS });
const [pass1, pass2, pass3] = [1, 2, 3].map((number) => run('passed', number));
const [failure1, failure3] = [1, 3].map((number) => run('failed', number));
const sources = (candidates) => candidates.map(({ source }) => source);

test.each([
  ['a waiver', withFields(pass1, { waiver: { reason: 'x' } }), true],
  ['another log', withFields(pass1, { log: 'b.txt' }), true],
  ['another time', pass2, false],
  ['another result', failure1, false],
  ['a later start', running(pass1, day(2)), false],
])('a record with %s is the same run: %#', (_, record, expected) => {
  expect(sameRun(pass1, record)).toBe(expected);
});

test.each([
  ['only theirs changed', [pass1, pass1, pass2, pass1], ['theirs']],
  ['both changed', [pass1, pass2, failure3, pass2], ['ours', 'theirs']],
  ['both made the same change', [pass1, pass2, pass2, pass2], ['both sides']],
  ['a newer run is on disk', [NEVER_RUN, pass1, pass2, pass3], ['a run since the merge']],
  ['an older failure is on disk', [NEVER_RUN, pass2, pass3, failure1], ['a run since the merge']],
  ['an older pass is on disk', [NEVER_RUN, pass2, failure3, pass1], ['ours', 'theirs', 'a run since the merge']],
])('in a merge where %s', (_, [base, ours, theirs, onDisk], expected) => {
  expect(sources(contendersInMerge({ base, ours, theirs, onDisk }, NOW))).toEqual(expected);
});

test.each([
  ['an older pass yields to a kept failure', pass1, failure3, false],
  ['an older failure yields to a kept pass', failure1, pass2, false],
  ['an older pass competes with a kept pass', pass1, pass2, true],
  ['a later failure competes with a kept pass', failure3, pass2, true],
])('%s', (_, record, kept, competes) => {
  expect(sources(contendersWithKeptRun([{ source: 'ours', record }], kept, NOW)).includes('ours')).toBe(competes);
});

test.each([
  ['no record', pass2, NEVER_RUN, []],
  ['a newer failure', pass2, failure3, ['copy']],
  ['an older failure', pass2, failure1, []],
  ['an older pass', pass2, pass1, ['mine', 'copy']],
  ['the pass that our failure followed', failure3, pass1, []],
])('a copy with %s', (_, mine, record, expected) => {
  expect(sources(contendersFromCopies({}, { source: 'mine', record: mine }, [{ source: 'copy', record }]))).toEqual(
    expected,
  );
});

test.each([
  ['an older run', pass1, NEVER_RUN, true],
  ['a later run', pass3, NEVER_RUN, false],
  ['the run that it replaced, from a clock that is ahead', pass3, pass3, true],
])('a saved result counts as undone by %s: %#', (_, onDisk, replaced, expected) => {
  expect(wasUndone(onDisk, pass2, replaced)).toBe(expected);
});

const mark = (number) => running(pass1, day(number));
const endingNow = withFields(failure3, { checkedAt: new Date(NOW).toISOString() });
const SINCE = 'a run since the merge';

test.each([
  ['nothing', [pass1, pass2, failure3, NEVER_RUN], ['ours', 'theirs']],
  ['a pass that is newer than only one side', [NEVER_RUN, pass1, failure3, pass2], ['ours', 'theirs', SINCE]],
  ['a pass of the same moment as a failure', [pass1, pass1, failure3, pass3], ['theirs', SINCE]],
  ['a pass from before a failure that has just ended', [pass1, pass1, endingNow, pass3], ['theirs', SINCE]],
])("a side's failure still competes in a merge with %s on disk", (_, [base, ours, theirs, onDisk], expected) => {
  expect(sources(contendersInMerge({ base, ours, theirs, onDisk }, NOW))).toEqual(expected);
});

test('a failure that has just ended competes with a kept pass', () => {
  expect(sources(contendersWithKeptRun([{ source: 'ours', record: endingNow }], pass2, NOW))).toContain('ours');
});

test.each([
  ['a newer pass', failure1, pass2, {}, ['copy']],
  ['a pass of the same moment as our failure', failure3, pass3, {}, []],
  ['a pass that our failure remembers, by a slow clock', withFields(failure1, { lastPassedAt: day(2) }), pass2, {}, []],
  [
    'the end of our interrupted run',
    mark(2),
    withFields(pass2, { startedAt: day(2), run: { at: day(2) } }),
    {},
    ['copy'],
  ],
  ['a later interruption', pass2, mark(3), {}, ['copy']],
  ['an interruption of the same moment', pass2, mark(2), {}, ['copy']],
  ['an interruption without a start', pass2, withFields(pass1, { status: 'running' }), {}, ['copy']],
  ['an earlier interruption', pass3, mark(2), {}, []],
  ['an earlier interruption that had side effects', pass3, mark(2), { sideEffects: true }, ['mine', 'copy']],
])('whether a copy with %s takes the place of our record', (_, mine, record, task, expected) => {
  const found = contendersFromCopies(task, { source: 'mine', record: mine }, [{ source: 'copy', record }]);
  expect(sources(found)).toEqual(expected);
});

test("a copy's later failure ousts our pass beside an older copy, and remembers it", () => {
  const copies = [pass1, failure3].map((record) => ({ source: 'copy', record }));
  const found = contendersFromCopies({}, { source: 'mine', record: pass2 }, copies);
  expect([sources(found), found[1].record.lastPassedAt]).toEqual([['copy', 'copy'], day(2)]);
});

test('a saved failure counts as undone by a pass of the same moment', () => {
  expect(wasUndone(pass3, failure3, NEVER_RUN)).toBe(true);
});

test('a pass that is dated in the future yields to a kept failure', () => {
  const record = withFields(pass3, { checkedAt: new Date(NOW + 1).toISOString() });
  expect(sources(contendersWithKeptRun([{ source: 'ours', record }], failure1, NOW))).not.toContain('ours');
});
