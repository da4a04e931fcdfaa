import { describe, expect, test } from 'vitest';
import { edit, Model, NOW } from '../../rig/model.js';
import { branchTask, codesOf, hour, Snapshot } from '../../rig/snapshot.js';
import { softwareKey } from '../signing/software-keys.js';

const at = (hours, more) => ({ at: hour(hours), ...more });
const findingOf = ({ findings }, id) => findings.find(({ task }) => task === id);

describe('a failure at the base is not hidden', () => {
  const failed = Snapshot.of([branchTask('t')]).fail('t', 'F', at(-5));
  const outcome = ({ verdict, statuses }, id = 't') => [verdict, ...codesOf(statuses.get(id))];

  test('by deleting it, behind a pass that lists only another failure', async () => {
    const head = failed
      .fail('t', 'G', at(-4))
      .branch()
      .pass('t', 'P', at(-1, { replaces: ['G'] }));
    expect(outcome(await head.drop('F').report())).toEqual(['fail', 'superseded']);
  });

  test('by turning it into the mark of a later pass that does not list it', async () => {
    const head = failed
      .pass('t', 'P', at(-1))
      .branch()
      .editRun('F', (record) => Object.assign(record, { interrupted: true }))
      .editRun('P', (record) => Object.assign(record, { startedAt: failed.stored('F').startedAt }));
    expect(outcome(await head.report())).toEqual(['fail', 'superseded']);
  });

  test('by deleting it behind another failure that lacks its signature', async () => {
    const key = softwareKey('ssh-ed25519');
    const base = Snapshot.of([branchTask('t', { signedBy: ['*'] })])
      .withSigners(key.line)
      .fail('t', 'F', { key });
    const verdictWith = async (options) => (await base.branch().fail('t', 'G', options).drop('F').report()).verdict;
    expect([await verdictWith({ key }), await verdictWith({})]).toEqual(['pass', 'fail']);
  });

  const reverted = (failure, id) => {
    const model = Model.chain();
    const pass = structuredClone(model.records.regression);
    const report = model.fail('regression', failure).pull((pr) => {
      delete pr.with(edit('regression', { id })).records.regression;
      pr.records[id] = pass;
    });
    return codesOf(report.statuses.get(id));
  };

  test('by bringing the older pass back under another id', () => {
    expect(reverted({}, 'renamed')).toEqual(['superseded']);
  });

  test('by having ended this very moment', () => {
    const failure = { checkedAt: new Date(NOW).toISOString(), lastPassedAt: undefined };
    expect(reverted(failure, 'regression')).toEqual(['superseded']);
  });
});

describe('with allow-inherited', () => {
  const gate = { allowInherited: true };
  const tasks = [branchTask('d', { gate: 'merge' }), branchTask('t', { gate: 'merge', dependsOn: ['d'] })];
  const inState = { inState: true };

  test.each([
    ['the state file', inState],
    ['a run file', {}],
  ])('a failure that the base has in %s is no cover for other edits to records', async (_, options) => {
    const base = Snapshot.of(tasks.slice(0, 1)).fail('d', 'F', options);
    const withoutLog = base.branch().write({ '.stillgreen/runs/F.txt': undefined });
    const reports = [await base.branch().edit('README').report(gate), await withoutLog.report(gate)];
    expect(reports.map(({ verdict }) => verdict)).toEqual(['pass', 'fail']);
  });

  test("recording a failure is no cover for deleting a dependent's run file", async () => {
    const head = Snapshot.of(tasks).pass('d', 'D', inState).pass('t', 'T').branch().fail('d', 'F', inState);
    const reports = [await head.report(gate), await head.drop('T').report(gate)];
    expect(reports.map(({ verdict }) => verdict)).toEqual(['pass', 'fail']);
  });

  test('what waits for a superseded task is not inherited, even if that task is advisory', () => {
    const model = Model.chain().with(edit('harness', { advisory: true }));
    model.kept.harness = Model.chain().fail('harness').records.harness;
    expect(
      findingOf(
        model.pull((pr) => pr.touch('notes'), gate),
        'regression',
      ).fails,
    ).toBe(true);
  });

  test.each([
    ['notes', 'pass'],
    ['evidence/.gitattributes', 'fail'],
  ])('a log that differs, after a change to %s, is a %s', (path, verdict) => {
    const model = Model.chain().with(({ logs, records }) => Object.assign(logs, { [records.regression.log]: 'ok\r' }));
    expect(model.pull((pr) => pr.touch(path), gate).verdict).toBe(verdict);
  });

  test('a branch task that has passed is no planned work, though one of its patterns matches nothing', async () => {
    const base = Snapshot.of([branchTask('t', { files: ['t', 'README'] })])
      .pass('t', 'P')
      .write({ README: undefined });
    const head = base.branch().edit('t/a');
    for (const one of [head, head.drop('P')]) {
      expect((await one.report(gate)).statuses.get('t').branch).toMatchObject({ fails: true });
    }
  });
});
