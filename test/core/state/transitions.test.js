import { describe, expect, test } from 'vitest';
import { sha256 } from '../../../src/core/json/digest.js';
import {
  fingerprint,
  fingerprintOf,
  hasPassed,
  isInterrupted,
  NEVER_RUN,
  toRecord,
  withFields,
} from '../../../src/core/state/record.js';
import { finished, interrupted, replacing, running, setBack } from '../../../src/core/state/transitions.js';
import { Model } from '../../rig/model.js';

const day = (number) => `2026-05-0${number}T00:00:00Z`;
const INPUTS = { argv: ['x'], definition: { dependsOn: [], files: ['a'] }, files: { a: '1' }, upstream: {} };
const { plan } = Model.chain();
const run = (result, number, facts = {}) =>
  finished(plan, 'rules', INPUTS, { result, checkedAt: day(number), facts, log: Buffer.from('output') });

test.each([
  ['passed', 'verified'],
  ['attested', 'verified'],
  ['failed', 'pending'],
  ['unmet', 'pending'],
  ['timed-out', 'pending'],
  ['inputs-changed', 'pending'],
])('a run with the result %s is %s', (result, status) => {
  expect(run(result, 1)).toMatchObject({ result, status });
});

test('a finished run vouches for its inputs, its log and its facts', () => {
  const record = run('passed', 1, { executable: ['a'], change: undefined });
  expect([fingerprint(record), record.logHash]).toEqual([fingerprintOf(INPUTS), sha256('output')]);
  expect(record.stored.run).toStrictEqual({ at: day(1), fingerprint: fingerprintOf(INPUTS), executable: ['a'] });
});

describe.each([
  ['started again', (record) => running(record, day(2)), 'running', true],
  ['interrupted', interrupted, 'pending', true],
  ['set back', setBack, 'pending', false],
  ['set back while it runs', (record) => setBack(running(record, day(2))), 'pending', true],
  ['followed by a failure', (record) => replacing(record, run('failed', 2)), 'pending', false],
])('a record that is %s', (_, change, status, isMark) => {
  test.each([
    ['a pass', run('passed', 1), true],
    ['a pass that was set back', setBack(run('passed', 1)), true],
    ['a pass that only its status shows', toRecord({ status: 'verified' }), true],
    ['a failure after a pass', replacing(run('passed', 1), run('failed', 2)), true],
    ['a first failure', run('failed', 1), false],
    ['no run', NEVER_RUN, false],
  ])('no longer counts, and still knows whether it ever passed: %s', (_, record, passed) => {
    const next = change(record);
    expect([next.status, isInterrupted(next), hasPassed(next)]).toEqual([status, isMark, passed]);
  });
});

test('a failure remembers when the task last passed, through further failures', () => {
  const first = replacing(run('passed', 1), run('failed', 2));
  const later = [replacing(first, run('failed', 3)), replacing(NEVER_RUN, first)];
  expect([first, ...later].map(({ lastPassedAt }) => lastPassedAt)).toEqual([day(1), day(1), day(1)]);
});

test.each([
  ['passed', undefined],
  ['failed', { reason: 'The rig is down.' }],
])('a run that %s takes over unknown fields, and nothing of the earlier result', (result, waiver) => {
  const earlier = withFields(interrupted(run('passed', 1)), { ticket: 7, waiver: { reason: 'The rig is down.' } });
  const lastPassedAt = waiver && day(1);
  const next = run(result, 2);
  expect(replacing(earlier, next).stored).toEqual({ ...next.stored, ticket: 7, waiver, lastPassedAt });
});
