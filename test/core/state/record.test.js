import { expect, test } from 'vitest';
import { sha256 } from '../../../src/core/json/digest.js';
import { runFileFor } from '../../../src/core/state/file-names.js';
import { filesOf, fingerprint, isBlank, isPass, sameRun, toRecord } from '../../../src/core/state/record.js';
import { EMPTY_STATE, sameRecords, withoutBlankLeftovers } from '../../../src/core/state/state.js';
import { Model } from '../../rig/model.js';

const day = (number) => `2026-05-0${number}T00:00:00Z`;
const INPUTS = { argv: ['x'], definition: { dependsOn: [], files: ['a'] }, files: { a: '1' }, upstream: {} };

test.each([
  [day(2), day(2), true],
  [day(1), day(2), false],
  [undefined, undefined, false],
])('whether facts from %s belong to a run that ended at %s', (at, checkedAt, expected) => {
  expect(toRecord({ checkedAt, run: { at, replaces: [day(1)] } }).run !== undefined).toBe(expected);
});

test.each([
  [{ status: 'pending' }, true],
  [{ status: 'verified' }, false],
  [{ status: 'running' }, false],
  [{ lastPassedAt: day(1) }, false],
  [{ result: 'failed' }, false],
  [{ waiver: {} }, false],
])('whether %j is blank, and so may leave with its task', (stored, blank) => {
  const record = toRecord(stored);
  const records = new Map(['rules', 'gone'].map((id) => [id, record]));
  const left = withoutBlankLeftovers(Model.chain().plan, { ...EMPTY_STATE, records });
  expect([isBlank(record), [...left.records.keys()]]).toEqual([blank, blank ? ['rules'] : ['rules', 'gone']]);
});

test('only a run that passed and an attestation are passes', () => {
  const results = ['passed', 'attested', 'failed', 'unmet', 'verified', '', undefined];
  expect(results.filter((result) => isPass({ result }))).toEqual(['passed', 'attested']);
});

test.each([...Object.keys(INPUTS).map((field) => ({ [field]: undefined })), { files: { a: 1 } }])(
  'a record with a missing or damaged input has no fingerprint (%#)',
  (damage) => {
    expect(fingerprint(toRecord({ ...INPUTS, ...damage }))).toBeUndefined();
  },
);

test('two interruptions are two runs', () => {
  const [first, second] = [1, 2].map((number) => toRecord({ status: 'running', startedAt: day(number) }));
  expect(sameRun(first, second)).toBe(false);
});

test("a task's records differ if any one run file does", () => {
  const stateWith = (result) => ({ ...EMPTY_STATE, runFiles: [{ id: 't', record: toRecord({ result }) }] });
  expect(['passed', 'failed'].map((result) => sameRecords(stateWith('passed'), stateWith(result), 't'))).toEqual([
    true,
    false,
  ]);
});

test('a record vouches for its log and its stored images, and for no other file', () => {
  const hash = sha256('picture');
  const image = { name: 'home', path: `.stillgreen/images/${hash}.png` };
  const run = { at: day(1), images: [image, { name: 'other', path: 'docs/logo.png' }] };
  expect(filesOf(toRecord({ checkedAt: day(1), log: 'log.txt', logHash: '1', run }))).toEqual([
    { path: 'log.txt', hash: '1' },
    { ...image, hash },
  ]);
});

test("a new run file and its log never take the place of another run's", () => {
  const [first, second] = ['00000001', '00000002'].map((digits) => runFileFor('t', toRecord({ log: 'old' }), digits));
  expect([first.path, first.record.log, second.path]).toEqual(
    ['t-00000001.json', 't-00000001.txt', 't-00000002.json'].map((name) => `.stillgreen/runs/${name}`),
  );
});
