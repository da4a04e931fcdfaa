import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findClutter } from '../../../src/core/gate/tidy.js';
import { PROPERTY } from '../../rig/model.js';
import { branchTask, codesOf, hour, runPath, Snapshot } from '../../rig/snapshot.js';
import { softwareKey } from '../signing/software-keys.js';

const key = softwareKey('ssh-ed25519');
const empty = Snapshot.of([branchTask('t')]);
const signed = empty.editTask('t', { signedBy: ['rig@hw.example'] }).withSigners(key.line);
const old = empty.pass('t', 'A').edit('t/a');
const [IN_STATE, LISTS] = [{ inState: true }, { replaces: ['F'] }];

/** The names of the run files that go, and `state:ID` for a record in the state file. */
function clutterIn(snapshot, unmerged = []) {
  const isMerged = (path) => !unmerged.some((name) => path === runPath(name));
  const { runFiles, ids } = findClutter(snapshot.reconciled(), isMerged);
  return [...runFiles.map(({ path }) => /(\w+)\.json$/.exec(path)[1]), ...ids.map((id) => `state:${id}`)];
}

describe('tidy', () => {
  test.each([
    ['keeps the only record, however stale', old, []],
    ['deletes a pass on older files', old.pass('t', 'B'), ['A']],
    ['deletes an earlier pass on the same files', empty.pass('t', 'A').pass('t', 'B'), ['A']],
    ["deletes a later pass if an earlier one has today's files", old.pass('t', 'B').write({ 't/a': '0' }), ['B']],
    ['keeps the latest run of a task that is due', old.pass('t', 'B').edit('t/a'), ['A']],
    ['keeps the failure that is shown', old.fail('t', 'F').edit('t/a').pass('t', 'B').edit('t/a'), ['A', 'B']],
    ['deletes a pass that a failure beats', empty.fail('t', 'F').pass('t', 'P'), ['P']],
    ['deletes a failure that the deciding pass lists', empty.fail('t', 'F').pass('t', 'P', LISTS), ['F']],
    ['deletes a failure when another decides', empty.fail('t', 'F').fail('t', 'G'), ['F']],
    ['deletes a failure on other files', empty.fail('t', 'F').edit('t/a').pass('t', 'P'), ['F']],
    [
      'keeps a failure that only an unsigned pass lists',
      signed.pass('t', 'A').fail('t', 'F').pass('t', 'U', LISTS),
      ['A'],
    ],
    [
      'keeps a failure when an interruption decides',
      empty.pass('t', 'P').fail('t', 'F').interrupt('t', 'I', 'P'),
      ['P'],
    ],
    ['keeps the waiver that counts', old.waive('t', 'V').waive('t', 'W').fail('t', 'F'), ['A', 'V']],
    ['deletes a waiver for other files', empty.waive('t', 'W').edit('t/a').fail('t', 'F'), ['W']],
    [
      'deletes a waiver with the pass that overtook it',
      empty.waive('t', 'W').pass('t', 'P').fail('t', 'F'),
      ['P', 'W'],
    ],
    ['deletes the waiver of a task that is current', empty.pass('t', 'P').waive('t', 'W'), ['W']],
    ["removes a branch task's record from the state file", empty.pass('t', 'A', IN_STATE).pass('t', 'B'), ['state:t']],
    ['keeps it if it decides', empty.pass('t', 'A').pass('t', 'B', IN_STATE), ['A']],
    [
      "keeps a merge task's record there",
      empty.editTask('t', { gate: 'merge' }).pass('t', 'A', IN_STATE).pass('t', 'B'),
      [],
    ],
    ["deletes a merge task's old run files", old.editTask('t', { gate: 'merge' }).pass('t', 'B', IN_STATE), ['A']],
    [
      'deletes the files of a removed task',
      empty
        .pass('t', 'A')
        .fail('t', 'F')
        .editPlan(({ tasks }) => tasks.pop()),
      ['A', 'F'],
    ],
    [
      'keeps a failure under the old id of a task',
      empty.pass('t', 'A').fail('t', 'F').editTask('t', { id: 'u' }),
      ['A'],
    ],
  ])('%s', (_, snapshot, names) => expect(clutterIn(snapshot)).toEqual(names));

  test.each([
    ['that file', old.pass('t', 'B').pass('t', 'C'), ['B'], ['A']],
    ['one of a removed task', old.editPlan(({ tasks }) => tasks.pop()), ['A'], []],
    [
      'the pass that lists it',
      old.fail('t', 'F').edit('t/a').pass('t', 'P', LISTS).edit('t/a').pass('t', 'Q').edit('t/a'),
      ['F'],
      ['A'],
    ],
    ['the pass that overtook its waiver', old.waive('t', 'W').pass('t', 'P').fail('t', 'F'), ['W'], ['A']],
    [
      'the waiver that shortened it',
      old
        .waive('t', 'W')
        .waive('t', 'V', { until: hour(-1) })
        .fail('t', 'F'),
      ['W'],
      ['A'],
    ],
  ])('with a file that the default base lacks, keeps %s', (_, snapshot, unmerged, names) => {
    expect(clutterIn(snapshot, unmerged)).toEqual(names);
  });

  const MOVES = {
    edit: (snapshot, { id, n }) => snapshot.write({ [`${id}/a`]: `${n % 2}` }),
    pass: (snapshot, { id, name, failures, n, ...options }) =>
      snapshot.pass(id, name, { ...options, replaces: n % 3 > 0 ? failures : [] }),
    fail: (snapshot, { id, name, ...options }) => snapshot.fail(id, name, options),
    waive: (snapshot, { id, name, n, ...options }) =>
      snapshot.waive(id, name, { ...options, until: hour(n % 4 ? 9 : -1) }),
    interrupt: (snapshot, { id, name, last, at }) => snapshot.interrupt(id, name, last, { at }),
  };
  const move = fc.record({
    kind: fc.constantFrom('edit', 'pass', 'pass', 'fail', 'waive', 'interrupt'),
    id: fc.constantFrom('d', 't', 't'),
    n: fc.nat(11),
    hours: fc.integer({ min: -20, max: 2 }),
    isMerged: fc.constantFrom(true, true, true, false),
  });

  test("changes no task's status, and the gate lets its change through", async () => {
    const start = Snapshot.of([branchTask('d'), branchTask('t', { dependsOn: ['d'] })]);
    const summaryOf = (snapshot) =>
      ['d', 't'].map((id) => snapshot.status(id)).map((one) => [one.current, codesOf(one), one.waiver]);
    const property = fc.asyncProperty(fc.array(move, { minLength: 3, maxLength: 10 }), async (moves) => {
      const runs = [];
      const before = moves.reduce((snapshot, { kind, id, n, hours }, at) => {
        const own = runs.filter((run) => run.id === id);
        const failures = own.filter((run) => run.kind !== 'pass').map(({ name }) => name);
        const name = `r${at}`;
        if (kind !== 'edit' && kind !== 'waive') runs.push({ id, kind, name });
        return MOVES[kind](snapshot, { id, n, name, failures, last: own.at(-1)?.name, at: hour(hours + at / 60) });
      }, start);
      const unmerged = moves.flatMap(({ isMerged }, at) => (isMerged ? [] : `r${at}`));
      const names = clutterIn(before, unmerged);
      const after = before.branch().drop(...names);
      expect(names.filter((name) => unmerged.includes(name))).toEqual([]);
      expect(summaryOf(after)).toEqual(summaryOf(before));
      expect((await after.report()).verdict).toBe('pass');
    });
    await fc.assert(property, { ...PROPERTY, numRuns: import.meta.env.MODE === 'long' ? 1000 : 100 });
  });
});
