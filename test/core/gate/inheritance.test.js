import { describe, expect, test } from 'vitest';
import { layoutsOf } from '../../../src/core/plan/layout.js';
import { edit, Model } from '../../rig/model.js';
import { branchTask, Snapshot } from '../../rig/snapshot.js';
import { softwareKey } from '../signing/software-keys.js';

const KEY = softwareKey('ssh-ed25519');
const OTHER_KEY = softwareKey('ssh-ed25519');

function project(fields) {
  const tasks = [
    { id: 't', files: ['src'], check: ['run'], maxWaiver: '3d', ...fields },
    { id: 'other', files: ['other'], check: ['run'] },
  ];
  return new Model(tasks, { 'src/deep/a': '', 'src/b': '', other: '', allowed_signers: KEY.line }).record();
}

const isInherited = (model, change) =>
  model.pull(change, { allowInherited: true }).findings.find(({ task }) => task === 't').inherited;
const touching = (path) => (model) => model.touch(path);
const setTop = (fields) => (model) => Object.assign(model.source, fields);
const swapKey = ({ files }) => files.set('allowed_signers', OTHER_KEY.line);

describe('a stale file', () => {
  test.each([
    ['an unrelated file', touching('notes'), true],
    ['a .gitattributes beside its folder', touching('docs/.gitattributes'), true],
    ['the .gitattributes at the top', touching('.gitattributes'), false],
    ['a .gitattributes on the way to it', touching('src/.gitattributes'), false],
    ['the handoff note', setTop({ handoff: 'NOTES.md' }), false],
    ['where the plan is', (model) => Object.assign(model, { layout: layoutsOf('')[0] }), false],
    ['whether the plan has signatures', edit('other', { signedBy: ['*'] }), false],
  ])('after a change to %s', (_, change, inherited) => {
    expect(isInherited(project({ files: ['src/deep'] }).touch('src/deep/a'), change)).toBe(inherited);
  });
});

test('a missing signature is inherited, but not one whose key the change removes', () => {
  const signed = () => project({ signedBy: ['*'] });
  expect(isInherited(signed(), touching('notes'))).toBe(true);
  expect(isInherited(signed().sign('t', KEY), swapKey)).toBe(false);
});

describe('a waiver that no longer holds', () => {
  const waived = (fields) =>
    project()
      .with(setTop({ approvers: ['*'] }))
      .with(({ records }) => Object.assign(records.t, { status: 'pending' }))
      .waive('t', { key: KEY, ...fields });
  const ended = { until: '2026-06-01T00:00:00Z' };

  test.each([
    ['an unrelated file', ended, touching('notes'), true],
    ['the signers', {}, swapKey, false],
    ['the approvers', {}, setTop({ approvers: ['*', '!rig@*'] }), false],
    ['any .gitattributes', ended, touching('docs/.gitattributes'), false],
  ])('after a change to %s', (_, fields, change, inherited) => {
    expect(isInherited(waived(fields), change)).toBe(inherited);
  });
});

describe('a new task takes over from a removed one', () => {
  const kindOfSuccessor = (model, files) => {
    const report = model.pull(({ source, records }) => {
      source.tasks[0] = { id: 'next', files: [...files, 'planned'], check: ['run'] };
      delete records.t;
    });
    return report.findings.find(({ task }) => task === 'next').kind;
  };

  test('through a file that only its patterns match', () => {
    expect(kindOfSuccessor(project().touch('src/new'), ['src/new'])).toBe('lapsed');
  });

  test('through a file that only its record has', () => {
    expect(kindOfSuccessor(project().with(edit('t', { files: ['src/deep'] })), ['src/b'])).toBe('lapsed');
  });

  test('not through a file that it never had', () => {
    expect(kindOfSuccessor(project(), ['other'])).toBe('unverified');
  });
});

describe('a merge task with run files', () => {
  const twice = Snapshot.of([branchTask('t')])
    .edit('t/a')
    .pass('t', 'A')
    .edit('t/a')
    .pass('t', 'B')
    .editTask('t', { gate: 'merge' });
  const stale = twice.edit('t/b');

  test.each([
    ['stays inherited when one that does not decide is deleted', stale.branch().drop('A'), true],
    ['is not inherited when the one that decides is deleted', stale.branch().drop('B'), false],
    ['is not inherited when its current pass is deleted', twice.branch().drop('B'), false],
  ])('%s', async (_, head, inherited) => {
    expect((await head.report({ allowInherited: true })).findings).toMatchObject([
      { task: 't', inherited, fails: !inherited },
    ]);
  });
});
