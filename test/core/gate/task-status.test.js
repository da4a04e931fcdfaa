import { expect, test } from 'vitest';
import { canBeWaived, lacksFiles, onlyNeedsSignature } from '../../../src/core/gate/task-status.js';
import { edit, Model } from '../../rig/model.js';
import { softwareKey } from '../signing/software-keys.js';

const KEY = softwareKey('ssh-ed25519');

const project = () => new Model([{ id: 't', files: ['a'], check: ['run'], maxWaiver: '3d' }], { a: '' }).record();
const statusAfter = (change) => project().with(change).report().statuses.get('t');
const unsigned = (model) => model.with(edit('t', { signedBy: ['*'] })).sign('t', KEY);

test.each([
  [['a'], false],
  [['a', 'missing'], true],
  [['a', '!a'], true],
])('whether a task with the files %j lacks something to run on', (files, expected) => {
  expect(lacksFiles(statusAfter(edit('t', { files })).inputs)).toBe(expected);
});

test.each([
  ['a pass by an unlisted key', unsigned, true],
  ['such a pass on other files', (model) => unsigned(model).touch('a'), false],
  ['a failure', (model) => unsigned(model.fail('t')), false],
  ['a pass that does not give its fingerprint', edit('t', { signedBy: ['*'] }), false],
  ['a current pass', (model) => model.sign('t', KEY), false],
])('whether signing is enough for %s', (_, change, expected) => {
  expect(onlyNeedsSignature(statusAfter(change))).toBe(expected);
});

test.each([
  ['stale', (model) => model.touch('a'), true],
  ['stale, without a maxWaiver', (model) => model.touch('a').with(edit('t', { maxWaiver: undefined })), false],
  ['current', () => {}, false],
  ['waived', (model) => model.touch('a').waive('t'), false],
  ['superseded', ({ kept }) => Object.assign(kept, project().fail('t').records), false],
])('whether a task that is %s can be waived', (_, change, expected) => {
  expect(canBeWaived(statusAfter(change))).toBe(expected);
});
