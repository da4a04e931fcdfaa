import { describe, expect, test } from 'vitest';
import { fingerprint, toRecord } from '../../../src/core/state/record.js';
import { edit, Model } from '../../rig/model.js';
import { branchTask, codesOf, runPath, Snapshot } from '../../rig/snapshot.js';
import { softwareKey } from '../signing/software-keys.js';

const project = (fields) => new Model([{ id: 't', files: ['a'], check: ['run'], ...fields }], { a: '' }).record();
const outcome = (model) => {
  const { verdict, statuses } = model.report();
  return [verdict, ...codesOf(statuses.get('t'))];
};

describe.each([
  ['a run', {}],
  ['an attestation', { check: undefined, manual: 'Look.' }],
])('%s does not count', (_, fields) => {
  test.each(['checkedAt', 'planVersion', 'definition', 'argv', 'upstream', 'log', 'logHash', 'files'])(
    'without its %s',
    (field) => {
      const model = project(fields).with(({ records }) => delete records.t[field]);
      expect(outcome(model)).toEqual(['fail', `incomplete ${field}`]);
    },
  );
});

test('a signed pass cannot be moved to other files by editing their hashes', () => {
  const key = softwareKey('ssh-ed25519');
  const model = project({ signedBy: ['*'] }).with(({ files }) => files.set('allowed_signers', key.line));
  expect(outcome(model.sign('t', key))).toEqual(['pass']);
  const { run } = model.records.t;
  model.touch('a').record().records.t.run = run;
  expect(outcome(model)).toEqual(['fail', 'incomplete run.fingerprint']);
});

test.each([
  [{ passed: 2, failed: 0, skipped: 0 }, 'pass'],
  [{ passed: 1, failed: 0, skipped: 0 }, 'fail'],
  [undefined, 'fail'],
])('where two tests must pass, a pass with the figures %j is a %s', (tests, verdict) => {
  const model = project({ tests: { junit: 'report.xml', minPassed: 2 } });
  const record = model.records.t;
  record.run = { at: record.checkedAt, fingerprint: fingerprint(toRecord(record)), tests };
  expect(model.report().verdict).toBe(verdict);
});

test('a dependency that only the record has is damage, unless the plan has dropped it', () => {
  const stray = project().with(({ records }) => Object.assign(records.t.upstream, { other: '0' }));
  expect(outcome(stray)).toEqual(['fail', 'upstream-changed other']);
  const { statuses } = Model.chain()
    .with(edit('harness', { dependsOn: [] }))
    .report();
  expect(codesOf(statuses.get('harness'))).toEqual(['definition-changed']);
});

test('a log that is too large to be read has changed', () => {
  const snapshot = Snapshot.of([branchTask('t')]).pass('t', 'P');
  const log = runPath('P').replace('.json', '.txt');
  const hashes = { ...snapshot.facts().hashes, logs: new Map([[log, 'too-large']]) };
  expect(codesOf(snapshot.reconciled({ hashes }).statuses.get('t'))).toEqual([`log-changed ${log}`]);
});

test('a pass that only its status shows has lapsed once it is deleted', () => {
  const base = project().with(({ records }) => Object.assign(records, { t: { status: 'verified' } }));
  expect(base.pull(({ records }) => delete records.t).findings).toMatchObject([{ kind: 'lapsed', fails: true }]);
});
