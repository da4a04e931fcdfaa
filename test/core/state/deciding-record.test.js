import { describe, expect, test } from 'vitest';
import { branchTask, codesOf, hour, runPath, Snapshot } from '../../rig/snapshot.js';
import { softwareKey } from '../signing/software-keys.js';

const key = softwareKey('ssh-ed25519');
const empty = Snapshot.of([branchTask('t')]);
const signed = empty.editTask('t', { signedBy: ['rig@hw.example'] }).withSigners(key.line);
const at = (hours, more) => ({ at: hour(hours), ...more });
const withoutLog = (snapshot, name) => snapshot.write({ [`.stillgreen/runs/${name}.txt`]: undefined });

/** The names of run files are random, so their order must not matter. */
function inBothOrders(snapshot, id = 't') {
  const { state } = snapshot.facts();
  const reversed = { ...state, runFiles: state.runFiles.toReversed() };
  return [snapshot.status(id), snapshot.reconciled({ state: reversed }).statuses.get(id)];
}

function expectToDecide(snapshot, name, isCurrent) {
  for (const { record, current } of inBothOrders(snapshot)) expect([record.by, current]).toEqual([name, isCurrent]);
}

describe("among the records with today's inputs", () => {
  const failed = empty.fail('t', 'F', at(-5));

  test.each([
    ['the latest of two passes wins', empty.pass('t', 'A', at(-2)).pass('t', 'B', at(-3)), 'A', true],
    ['a failure beats an earlier pass', failed.pass('t', 'P', at(-6)), 'F', false],
    ['a failure beats a later pass that does not list it', failed.pass('t', 'P', at(-1)), 'F', false],
    ['a pass beats a failure that it lists', failed.pass('t', 'P', at(-1, { replaces: ['F'] })), 'P', true],
    ['it does so with a slow clock too', failed.pass('t', 'P', at(-90, { replaces: ['F'] })), 'P', true],
    [
      'it does so if the failure is dated in the future',
      empty.fail('t', 'F', at(900)).pass('t', 'P', { replaces: ['F'] }),
      'P',
      true,
    ],
    ['a failure from the future beats a pass', empty.fail('t', 'F', at(900)).pass('t', 'P'), 'F', false],
    [
      'a pass has to list every failure',
      failed.fail('t', 'G', at(-7)).pass('t', 'P', at(-1, { replaces: ['F'] })),
      'G',
      false,
    ],
    [
      'two passes cannot share that between them',
      failed
        .fail('t', 'G', at(-7))
        .pass('t', 'P', at(-1, { replaces: ['F'] }))
        .pass('t', 'Q', at(-2, { replaces: ['G'] })),
      'F',
      false,
    ],
    [
      'the pass that lists the failure wins over a later one that does not',
      failed.pass('t', 'P', at(-3, { replaces: ['F'] })).pass('t', 'Q', at(-1)),
      'P',
      true,
    ],
    [
      'a failure without a start is listed by its end',
      empty.fail('t', 'F', { fields: { startedAt: undefined } }).pass('t', 'P', { replaces: ['F'] }),
      'P',
      true,
    ],
    [
      'a failure with a start is not listed by its end',
      failed.pass('t', 'P').editRun('P', ({ run }) => run.replaces.push(hour(-5))),
      'F',
      false,
    ],
    ['a current pass wins over a later one', withoutLog(empty.pass('t', 'A').pass('t', 'B'), 'B'), 'A', true],
    ['it wins over one from the future', empty.pass('t', 'A').pass('t', 'B', at(25)), 'A', true],
    [
      'the latest pass is shown if none is current',
      failed.pass('t', 'A', at(25, { replaces: ['F'] })).pass('t', 'B', at(26, { replaces: ['F'] })),
      'B',
      false,
    ],
    [
      'a pass that is not current still beats the later failure that it lists',
      withoutLog(failed.pass('t', 'P', at(-9, { replaces: ['F'] })), 'P'),
      'P',
      false,
    ],
    ['an interruption beats a pass', empty.pass('t', 'P').interrupt('t', 'I', 'P'), 'I', false],
    [
      'a pass beats an interruption that it lists',
      empty
        .pass('t', 'P')
        .interrupt('t', 'I', 'P')
        .pass('t', 'Q', { replaces: ['I'] }),
      'Q',
      true,
    ],
    ['a failure in the state file counts', empty.fail('t', 'F', { inState: true }).pass('t', 'P'), 'F', false],
    [
      'a pass in the state file counts',
      empty.pass('t', 'P', { inState: true }).edit('t/a').fail('t', 'F').write({ 't/a': '0' }),
      'P',
      true,
    ],
    ['a failure on other files does not count', failed.edit('t/a').pass('t', 'P', at(-9)), 'P', true],
    ['nor does one with a file more', failed.write({ 't/a': undefined }).pass('t', 'P', at(-9)), 'P', true],
    ['nor one with another check', failed.editTask('t', { check: ['other'] }).pass('t', 'P', at(-9)), 'P', true],
    [
      'nor one under another version of the plan',
      failed.editPlan((plan) => plan.version++).pass('t', 'P', at(-9)),
      'P',
      true,
    ],
  ])('%s', (_, snapshot, name, isCurrent) => expectToDecide(snapshot, name, isCurrent));

  test.each(['timed-out', 'unmet', 'inputs-changed'])('the result %s is a failure', (result) => {
    expectToDecide(empty.fail('t', 'F', { fields: { result, exitCode: 0 } }).pass('t', 'P'), 'F', false);
  });

  test.each(['merge', 'release'])('a %s task follows the same rules', (gate) => {
    const moved = failed.editTask('t', { gate });
    expectToDecide(moved.pass('t', 'P', at(-1, { inState: true })), 'F', false);
    expectToDecide(moved.pass('t', 'P', at(-9, { inState: true, replaces: ['F'] })), 'P', true);
  });

  test('the mark of a run that has finished since is no interruption', () => {
    const done = empty.pass('t', 'A').pass('t', 'B');
    expectToDecide(done.interrupt('t', 'I', 'A', { at: done.stored('B').startedAt }), 'B', true);
  });

  test("a run against another version of a dependency does not have today's inputs", () => {
    const start = Snapshot.of([branchTask('d'), branchTask('t', { dependsOn: ['d'] })]);
    const twice = start.pass('d', 'D').pass('t', 'P').edit('d/a').pass('d', 'E').fail('t', 'F');
    expectToDecide(twice, 'F', false);
    expectToDecide(twice.write({ 'd/a': '0' }), 'P', true);
  });
});

describe("without a record on today's inputs", () => {
  const failed = empty.fail('t', 'F', at(-5)).edit('t/a');

  test.each([
    ['the latest run', empty.pass('t', 'A', at(-1)).edit('t/a').pass('t', 'B', at(-2)), 'A'],
    ['a failure that no pass lists, before a later pass', failed.pass('t', 'P', at(-1)), 'F'],
    ['the latest such failure', failed.fail('t', 'G', at(-6)).pass('t', 'P', at(-1)), 'F'],
    ['the latest run, once the failure is listed', failed.pass('t', 'P', at(-1, { replaces: ['F'] })), 'P'],
    ['an older failure that is not listed', failed.fail('t', 'G', at(-6)).pass('t', 'P', { replaces: ['F'] }), 'G'],
    ['an interrupted first run', empty.interrupt('t', 'I', undefined, at(-5)).pass('t', 'P', at(-1)), 'I'],
    ['a run, before a record with only a waiver', empty.pass('t', 'P').edit('t/a').waive('t', 'W'), 'P'],
  ])('it shows %s', (_, snapshot, name) => expectToDecide(snapshot.edit('t/b'), name, false));

  test('a run file of a task that is not in the plan is ignored', () => {
    const stray = empty.pass('t', 'P').editJson(runPath('P'), (file) => {
      file.tasks = { gone: file.tasks.t };
    });
    expect(codesOf(stray.status('t'))).toEqual(['never-run']);
  });
});

describe('with signedBy', () => {
  const failed = signed.pass('t', 'P', { key }).fail('t', 'F');

  test('a signed pass wins over a later one without a signature', () => {
    expectToDecide(signed.pass('t', 'P', { key }).pass('t', 'U'), 'P', true);
  });

  test('an unsigned pass neither counts nor clears a failure', () => {
    for (const status of inBothOrders(failed.pass('t', 'U', { replaces: ['F'] })))
      expect([status.current, status.failure.by]).toEqual([false, 'F']);
    expectToDecide(failed.pass('t', 'U', { replaces: ['F'] }).edit('t/a'), 'F', false);
    expectToDecide(failed.pass('t', 'S', { replaces: ['F'], key }), 'S', true);
  });

  test('the signed copy of a run is shown, also once it is stale', () => {
    const copies = signed.pass('t', 'U', at(-1)).pass('t', 'S', at(-1, { key }));
    expectToDecide(copies.edit('t/a'), 'S', false);
    expectToDecide(copies.pass('t', 'V', at(-0.5)).edit('t/a'), 'V', false);
  });

  test.each([
    ['replaces', (run) => run.replaces.push(failed.stored('F').startedAt)],
    ['change', (run) => Object.assign(run, { change: 'a'.repeat(64) })],
  ])('the signature covers run.%s', (_, forge) => {
    const forged = failed.editRun('P', ({ run }) => forge(run));
    expect(forged.status('t').current).toBe(false);
    expect(codesOf(forged.drop('F').status('t'))).toEqual(['unsigned']);
  });
});

describe('the waiver that counts', () => {
  const waived = empty.waive('t', 'W', at(-5));
  const failedAfter = (snapshot) => snapshot.fail('t', 'F', at(-0.5));
  const elsewhere = (record) => record(waived.edit('t/a')).write({ 't/a': '0' });

  test.each([
    ['is in a record of its own', waived, 'W'],
    ['may be in a record that does not decide', failedAfter(waived), 'W'],
    ['may be in the state file', failedAfter(empty.waive('t', 'W', { inState: true })), 'W'],
    ['is the later of two', waived.waive('t', 'V', at(-4)), 'V'],
    ['is none if the later one has ended', waived.waive('t', 'V', at(-4, { until: hour(-1) })), undefined],
    ['outlives a later one for other files', elsewhere((other) => other.waive('t', 'V', at(-4))), 'W'],
    ['outlives one that is dated days ahead', waived.waive('t', 'V', at(25)), 'W'],
    ['gives way to one from a clock that is a little fast', waived.waive('t', 'V', at(24)), 'V'],
    ['is none after a later pass on the same files', failedAfter(waived.pass('t', 'P', at(-4))), undefined],
    [
      'is none then, though the failure still has it',
      failedAfter(waived.pass('t', 'P', at(-4))).editRun('F', (record) => {
        record.waiver = waived.stored('W').waiver;
      }),
      undefined,
    ],
    ['is none after a pass at this very moment', failedAfter(waived.pass('t', 'P', at(0))), undefined],
    ['outlives an earlier pass', failedAfter(waived.pass('t', 'P', at(-6))), 'W'],
    ['outlives a pass of the same moment', failedAfter(waived.pass('t', 'P', at(-5))), 'W'],
    ['outlives a later pass on other files', elsewhere((other) => other.pass('t', 'P', at(-4))), 'W'],
    ['outlives a pass that is dated in the future', failedAfter(waived.pass('t', 'P', at(2))), 'W'],
    [
      'outlives the pass that it was added to, whatever the clocks say',
      withoutLog(empty.pass('t', 'P', at(-1)), 'P').waive('t', 'W', at(-5, { on: 'P' })),
      'W',
    ],
    [
      'outlives the pass that its failure remembers',
      empty
        .pass('t', 'P', at(-1))
        .fail('t', 'F', at(-6, { fields: { lastPassedAt: hour(-1) } }))
        .waive('t', 'W', at(-5, { on: 'F' })),
      'W',
    ],
    ['is none once a file has changed', failedAfter(waived).edit('t/a'), undefined],
    ['is none for a task that is current', empty.pass('t', 'P', at(-6)).waive('t', 'W', at(-5)), undefined],
  ])('%s', (_, snapshot, reason) => {
    for (const { waiver } of inBothOrders(snapshot)) expect(waiver?.reason).toBe(reason);
  });

  test.each([
    ['alone', waived],
    ['with a run', empty.fail('t', 'F').waive('t', 'W', { on: 'F' }).drop('F')],
  ])('a waiver for other files, %s, says why it no longer counts', (_, snapshot) => {
    expect(JSON.stringify(snapshot.edit('t/a').status('t').waiverProblem)).toContain('changed after it was waived');
  });

  test('a task with signedBy needs a signed one', () => {
    expect(signed.fail('t', 'F').waive('t', 'W').status('t').waiver).toBeUndefined();
    expect(signed.fail('t', 'F').waive('t', 'W', { key }).status('t').waiver.reason).toBe('W');
  });
});
