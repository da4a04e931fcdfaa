import { expect, test } from 'vitest';
import { chooseRecord, failuresAmong, isMarkOf } from '../../../src/core/state/choose-record.js';
import { runsAmong } from '../../../src/core/state/deciding-record.js';
import { NEVER_RUN, toRecord } from '../../../src/core/state/record.js';
import { running } from '../../../src/core/state/transitions.js';

const at = (hour) => new Date(Date.UTC(2026, 0, 1, hour)).toISOString();
const run = (result, start, end, facts) =>
  toRecord({
    status: result === 'passed' ? 'verified' : 'pending',
    result,
    startedAt: start && at(start),
    checkedAt: at(end),
    run: { at: at(end), ...facts },
  });
const mark = running(NEVER_RUN, at(3));
const retry = running(run('failed', 1, 2), at(3));

test.each([
  ['a result with the same start', mark, run('passed', 3, 4), true],
  ['a result with another start', mark, run('passed', 2, 4), false],
  ['a result, if neither says when it started', toRecord({ status: 'running' }), run('passed', undefined, 4), false],
  ['another mark', mark, running(run('passed', 1, 2), at(3)), false],
  ['a pass, if it is a finished failure', run('failed', 3, 4), run('passed', 3, 5), false],
])('whether a record is the mark of %s', (_, record, result, expected) => {
  expect(isMarkOf(record, result)).toBe(expected);
});

test.each([
  ['a first run', 'its pass', mark, run('passed', 3, 4), true],
  ['a first run', 'a pass that took no time', mark, run('passed', 3, 3), true],
  ['a first run', 'a pass that ended before it', mark, run('passed', 3, 2), false],
  ['a retry', 'a pass that lists the failure', retry, run('passed', 3, 4, { replaces: [at(1)] }), true],
  ['a retry', 'a pass that has seen no failure', retry, run('passed', 3, 4), false],
  ['a retry', 'another failure', retry, run('failed', 3, 4), true],
])('whether the mark of %s is ended by %s', (_, __, record, result, isEnded) => {
  expect(runsAmong([record, result])).toEqual(isEnded ? [result] : [record, result]);
});

test('a pass lists each failure and interruption once, by its start or else its end', () => {
  const records = [run('failed', 1, 2), run('unmet', undefined, 5), run('passed', 6, 7), mark, retry, NEVER_RUN];
  expect(failuresAmong([...records, toRecord({ status: 'running' })])).toEqual([at(1), at(5), at(3)]);
});

test('a failure is chosen over its own mark, even if the clock went back during the run', () => {
  const candidates = [mark, run('failed', 3, 2)].map((record) => ({ record }));
  expect(chooseRecord({}, candidates, () => false)).toBe(candidates[1]);
});
