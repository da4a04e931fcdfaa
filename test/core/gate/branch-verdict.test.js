import { describe, expect, test } from 'vitest';
import { argsFor } from '../../../src/core/gate/steps.js';
import { toRecord } from '../../../src/core/state/record.js';
import { render } from '../../../src/core/text/message.js';
import { branchTask, codesOf, hour, runPath, Snapshot } from '../../rig/snapshot.js';
import { softwareKey } from '../signing/software-keys.js';

const key = softwareKey('ssh-ed25519');
const SIGNED = { signedBy: ['rig@hw.example'] };
const STATE = '.stillgreen/state.json';

const unrecorded = Snapshot.of([branchTask('t')]);
const main = unrecorded.pass('t', 'first');
/** The base, after another pull request. */
const moved = main.edit('t/b');
const edited = main.branch().edit('t/a');
const passed = edited.pass('t', 'P');

const chainOf = (d, t) => Snapshot.of([branchTask('d', d), branchTask('t', { dependsOn: ['d'], ...t })]);
const chain = chainOf().pass('d', 'd0').pass('t', 't0');
const signed = unrecorded.editTask('t', SIGNED).withSigners(key.line).pass('t', 'first', { key });

const findingOf = ({ findings }, id = 't') => findings.find(({ task, kind }) => task === id && kind !== 'weakened');
const commandsOf = ({ remedy }) => remedy.gate.steps.map((step) => argsFor(step).join(' '));
const adviceOf = ({ remedy }) => remedy.advice.map(({ text }) => render(text)).join('\n');

const FAILS = { untouched: false, waived: false, 'merge-group': false, passed: false, failed: true, unproven: true };

async function expectRow(pending, row, id = 't') {
  const report = await pending;
  const finding = findingOf(report, id);
  expect([report.statuses.get(id).branch?.because, finding?.fails, finding?.passedOnBranch ?? false]).toEqual([
    row,
    FAILS[row],
    row === 'passed',
  ]);
  return report;
}

describe('a change touches a branch task', () => {
  const due = chain.edit('t/b').branch();
  const named = Snapshot.of([branchTask('t', { check: 'it' })], { checks: { it: ['run'] } }).pass('t', 'first');

  test.each([
    ['by editing a file', due.edit('t/a')],
    ['by adding a file', due.edit('t/new')],
    ['by deleting a file', due.write({ 't/a': undefined })],
    ["by changing a file's mode", due.withExecutable('t/a')],
    ['by changing its definition', due.editTask('t', { files: ['t', 'README'] })],
    ['by changing its named check', named.branch().editPlan(({ checks }) => checks.it.push('-v'))],
    ["by raising the plan's version", due.editPlan((plan) => plan.version++)],
    ["by editing a dependency's file", due.edit('d/a').pass('d', 'D')],
    ["by changing a dependency's check", due.editTask('d', { check: ['other'] }).pass('d', 'D')],
    [
      'by adding it',
      unrecorded
        .editPlan(({ tasks }) => tasks.pop())
        .branch()
        .editPlan(({ tasks }) => tasks.push(branchTask('t'))),
    ],
    ['that has never passed', unrecorded.branch().edit('t/a')],
    ["that has never passed, by raising the plan's version", unrecorded.branch().editPlan((plan) => plan.version++)],
    ['by bringing a failure on other files', due.edit('README', 't/a').fail('t', 'F').write({ 't/a': '0' })],
    ['by bringing an interruption', due.edit('README').interrupt('t', 'I', 't0')],
  ])('%s', async (_, head) => {
    for (const allowInherited of [false, true]) await expectRow(head.report({ allowInherited }), 'unproven');
  });

  test('through a dependency of a dependency', async () => {
    const tasks = [branchTask('e'), branchTask('d', { dependsOn: ['e'] }), branchTask('t', { dependsOn: ['d'] })];
    await expectRow(Snapshot.of(tasks).branch().edit('e/a').pass('e', 'E').pass('d', 'D').report(), 'unproven');
  });
});

describe('a change does not touch a branch task', () => {
  const failing = moved.fail('t', 'F');

  test.each([
    ['by editing another file', moved.branch().edit('README'), false],
    ['by changing what is no part of its definition', moved.branch().editTask('t', { title: 'T' }), false],
    ['by adding another task', moved.branch().editPlan(({ tasks }) => tasks.push(branchTask('u'))), false],
    ['that has never passed', unrecorded.branch().edit('README'), false],
    ['that has failed at the base', failing.branch().edit('README'), true],
    [
      'by bringing a pass on other files',
      moved.branch().edit('README', 't/a').pass('t', 'P').write({ 't/a': '0' }),
      false,
    ],
    ['by recording a failure and nothing else', moved.branch().fail('t', 'F'), true],
    [
      "by bringing a copy of the base's failure",
      failing
        .branch()
        .edit('README')
        .write({ [runPath('copy')]: failing.files.get(runPath('F')) }),
      true,
    ],
  ])('%s', async (_, head, failed) => {
    const report = await expectRow(head.report(), 'untouched');
    expect([report.verdict, findingOf(report).failed, commandsOf(report)]).toEqual(['pass', failed, []]);
  });

  test('by editing a task that depends on it', async () => {
    await expectRow(chain.edit('d/a').branch().edit('t/a').report(), 'untouched', 'd');
  });

  test('when only the base has changed its files', async () => {
    await expectRow(main.branch().edit('README').into(moved), 'untouched');
  });
});

describe('planned work', () => {
  const planned = unrecorded.editTask('t', { files: ['t', 'later'] });
  const behindPlanned = chainOf({ files: ['d', 'later'] });

  test.each([
    ['passes while it cannot be recorded', planned.branch().edit('t/a'), 'pass'],
    ['passes behind a dependency that cannot be recorded', behindPlanned.branch().edit('t/a'), 'pass'],
    [
      'passes when it is added',
      main.branch().editPlan(({ tasks }) => tasks.push(branchTask('u', { files: ['README', 'later'] }))),
      'pass',
    ],
    [
      'passes when its first file comes, and another is still missing',
      unrecorded
        .editTask('t', { files: ['one', 'two'] })
        .branch()
        .edit('one'),
      'pass',
    ],
    [
      'passes when one pattern gains a file as the other loses its own',
      planned.branch().write({ later: '', 't/a': undefined, 't/b': undefined, 't/c': undefined }),
      'pass',
    ],
    ['has to pass once its last file comes', planned.branch().edit('later'), 'fail'],
    ['is not made by deleting a file', planned.edit('later').branch().write({ later: undefined }), 'fail'],
    [
      "is not made by deleting a dependency's file",
      behindPlanned
        .editTask('d', { gate: 'merge', advisory: true })
        .editTask('t', { advisory: true })
        .edit('later')
        .branch()
        .write({ later: undefined }),
      'unproven',
    ],
    ['is not made by adding a pattern', unrecorded.branch().editTask('t', { files: ['t', 'later'] }), 'fail'],
    [
      'is not a task that has passed',
      planned.edit('later').pass('t', 'P').write({ later: undefined }).branch().edit('t/a'),
      'fail',
    ],
    [
      'is not a task whose pass the change deletes',
      planned.edit('later').pass('t', 'P').write({ later: undefined }).branch().edit('t/a').drop('P'),
      'fail',
    ],
  ])('%s', async (_, head, outcome) => {
    if (outcome === 'unproven') expect((await head.report()).statuses.get('t').branch.because).toBe(outcome);
    else expect((await head.report()).verdict).toBe(outcome);
  });
});

describe('a waiver', () => {
  const waivedDependency = (start, options) => start.branch().edit('d/a').waive('d', 'W', options);

  test.each([
    ['on the checked-out files', () => edited.waive('t', 'W').report()],
    ['beside a failure', () => edited.fail('t', 'F').waive('t', 'W').report()],
    ["on the head's files", () => edited.waive('t', 'W').into(moved)],
    ["on the head's files, which failed", () => edited.fail('t', 'F').waive('t', 'W').into(moved)],
  ])('%s passes, with the kind waived', async (_, report) => {
    expect(findingOf(await expectRow(report(), 'waived')).kind).toBe('waived');
  });

  test('still fails where fail-on lists it', async () => {
    const failOn = new Set(['waived']);
    expect((await edited.waive('t', 'W').into(moved, { failOn })).verdict).toBe('fail');
  });

  test.each([
    ['after the base is brought in', () => edited.waive('t', 'W').updated(moved).report()],
    ['after a further edit', () => edited.waive('t', 'W').edit('t/a').into(moved)],
    ['once it has ended', () => edited.waive('t', 'W', { until: hour(-1) }).into(moved)],
    ["if it is the base's", () => moved.waive('t', 'W').branch().edit('t/a').report()],
    ['without the signature that it needs', () => signed.branch().edit('t/a').waive('t', 'W').into(signed.edit('t/b'))],
  ])('does not count %s', (_, report) => expectRow(report(), 'unproven'));

  test.each([
    ['a task that is due', () => waivedDependency(chain.edit('t/b')).report()],
    ['a task that has never passed', () => waivedDependency(chainOf()).report()],
    ['a task whose files the base has changed since', () => waivedDependency(chain).into(chain.edit('t/b'))],
    ["a task, if it holds on the head's files", () => waivedDependency(chain).into(chain.edit('d/b', 't/b'))],
    ['a task, if it is a merge task', () => waivedDependency(chainOf({ gate: 'merge' }), { inState: true }).report()],
  ])('of a dependency lets through %s', async (_, report) => {
    expect((await expectRow(report(), 'waived')).verdict).toBe('pass');
  });

  test('of a dependency does not cover the own files of a task', async () => {
    await expectRow(waivedDependency(chain).edit('t/a').report(), 'unproven');
  });

  test('of a dependency does not cover a new version of the plan', async () => {
    const head = chain.branch().editPlan((plan) => plan.version++);
    await expectRow(head.waive('d', 'W').report(), 'unproven');
  });

  test('of one dependency does not cover a change through another', async () => {
    const start = Snapshot.of([branchTask('d'), branchTask('e'), branchTask('t', { dependsOn: ['d', 'e'] })]);
    await expectRow(waivedDependency(start).report(), 'waived');
    await expectRow(waivedDependency(start).edit('e/a').pass('e', 'E').report(), 'unproven');
  });

  test('of a dependency does not cover a task with signedBy, unless an approver gave it', async () => {
    const start = chainOf({}, SIGNED).withSigners(key.line);
    await expectRow(waivedDependency(start).report(), 'unproven');
    const approved = start.editPlan((plan) => Object.assign(plan, { approvers: ['rig@hw.example'] }));
    await expectRow(waivedDependency(approved).report(), 'unproven');
    await expectRow(waivedDependency(approved, { key }).report(), 'waived');
  });
});

describe('a failure on the checked-out inputs', () => {
  const failedOnMerged = passed.updated(moved).fail('t', 'F');

  test.each([
    ['fails', () => edited.fail('t', 'F').report({ allowInherited: true })],
    ['beats a pass of the same change', () => failedOnMerged.report()],
    ['fails in a merge group', () => failedOnMerged.report({ base: { isMergeGroup: true } })],
    ['may come from the base', () => passed.into(moved.edit('t/a').fail('t', 'F').write({ 't/a': '0' }))],
    ['may be an interruption', () => passed.interrupt('t', 'I', 'P').report()],
    [
      'may be a kept run',
      () => passed.updated(moved).report({ keptRuns: new Map([['t', toRecord(failedOnMerged.stored('F'))]]) }),
    ],
    [
      'is not cleared by an unsigned pass, in a merge group either',
      () =>
        signed
          .branch()
          .edit('t/a')
          .fail('t', 'F')
          .pass('t', 'U', { replaces: ['F'] })
          .report({ base: { isMergeGroup: true } }),
    ],
  ])('%s', (_, report) => expectRow(report(), 'failed'));
});

test('in a merge group, a task passes without a run on the combination', async () => {
  await expectRow(edited.updated(moved).report({ base: { isMergeGroup: true } }), 'merge-group');
});

describe('a task has passed on the branch', () => {
  const both = chain.branch().edit('d/a').pass('d', 'D').pass('t', 'P');
  const executable = unrecorded.withExecutable('t/a', 't/c').pass('t', 'first');
  const withBit = executable.branch().edit('t/a').pass('t', 'P');
  const lostBit = executable.edit('t/b').withExecutable('t/a');

  test.each([
    ['when the base has changed another file', () => passed.into(moved)],
    ['when the base has changed the same file', () => passed.into(main.write({ 't/a': 'theirs' }))],
    ['when the base has added and removed files', () => passed.into(main.write({ 't/new': '', 't/b': undefined }))],
    ['when the base has a failure on other files', () => passed.into(moved.fail('t', 'F'))],
    ['after the base is brought in', () => passed.updated(moved).report()],
    ['when the base then moves again', () => passed.updated(moved).into(moved.edit('t/c'))],
    ['with a deletion', () => main.branch().write({ 't/a': undefined }).pass('t', 'P').updated(moved).report()],
    ['after an edit to a file of no task', () => passed.edit('README').updated(moved).report()],
    ['for the first time', () => unrecorded.branch().edit('t/a').pass('t', 'P').into(unrecorded.edit('t/b'))],
    [
      "by a run on the head's files with no run.change",
      () => passed.editRun('P', ({ run }) => delete run.change).into(moved),
    ],
    [
      'after a failure that the pass lists',
      () =>
        edited
          .fail('t', 'F', { at: hour(-1) })
          .pass('t', 'P', { replaces: ['F'] })
          .updated(moved)
          .report(),
    ],
    [
      'though another change failed there',
      () => edited.edit('t/c').fail('t', 'F').write({ 't/c': '0' }).pass('t', 'P').into(moved),
    ],
    ["when the base has changed a dependency's files", () => both.into(chain.edit('d/b'))],
    ['when those are brought in', () => both.updated(chain.edit('d/b')).report()],
    [
      'with a signature',
      () => signed.branch().edit('t/a').pass('t', 'P', { key }).updated(signed.edit('t/b')).report(),
    ],
    ['when the base has taken the executable bit from a file', () => withBit.into(lostBit)],
    ['when that is brought in', () => withBit.updated(lostBit).report()],
  ])('%s', async (_, pending) => {
    const report = await expectRow(pending(), 'passed');
    const status = report.statuses.get('t');
    expect([report.verdict, status.current, status.branch.pass.by]).toEqual(['pass', false, 'P']);
  });

  test.each([
    ['without a run', () => edited.into(moved)],
    ['after a further edit', () => passed.edit('t/a').into(moved)],
    ['after an edit to another of its files', () => passed.updated(moved).edit('t/c').report()],
    ['after a file is added', () => passed.updated(moved).edit('t/new').report()],
    ['after a file is deleted', () => passed.updated(moved).write({ 't/c': undefined }).report()],
    ['after half of the change is undone', () => edited.edit('t/c').pass('t', 'P').write({ 't/c': '0' }).into(moved)],
    ['once both sides of one file are merged', () => passed.updated(main.write({ 't/a': 'theirs' })).report()],
    [
      'if the run has no run.change',
      () =>
        passed
          .editRun('P', ({ run }) => delete run.change)
          .updated(moved)
          .report(),
    ],
    ["if the head's files failed", () => passed.fail('t', 'F', { at: hour(-99) }).into(moved)],
    ['if the same change failed on an earlier base', () => passed.fail('t', 'F').updated(moved).report()],
    ['if it failed on a later base', () => passed.updated(moved).fail('t', 'F').updated(moved.edit('t/c')).report()],
    ['if a later run was interrupted', () => passed.interrupt('t', 'I', 'P').into(moved)],
    ['if the log is gone', () => passed.write({ '.stillgreen/runs/P.txt': undefined }).into(moved)],
    ['if the pass is dated days ahead', () => edited.pass('t', 'P', { at: hour(30) }).into(moved)],
    [
      'if the pass was set back',
      () => passed.editRun('P', (record) => Object.assign(record, { status: 'pending' })).into(moved),
    ],
    ['if the pass is too old', () => passed.into(moved.editTask('t', { maxAge: '1h' }))],
    ['if the base has changed its definition', () => passed.into(moved.editTask('t', { check: ['other'] }))],
    ["if the base has raised the plan's version", () => passed.into(moved.editPlan((plan) => plan.version++))],
    ["if the base has changed a dependency's check", () => both.into(chain.editTask('d', { check: ['other'] }))],
    ["after an edit to a dependency's file", () => both.edit('d/c').pass('d', 'E').into(chain.edit('t/b'))],
    ['by a run that the base has', () => passed.write({ 't/a': '0' }).edit('t/b').branch().edit('t/a').report()],
    ['without its signature', () => signed.branch().edit('t/a').pass('t', 'P').into(signed.edit('t/b'))],
    ['if the base has begun to ask for one', () => passed.into(moved.editTask('t', SIGNED).withSigners(key.line))],
    [
      'with a key that only the change lists',
      () =>
        signed
          .withSigners()
          .branch()
          .withSigners(key.line)
          .edit('t/a')
          .pass('t', 'P', { key })
          .into(signed.withSigners().edit('t/b')),
    ],
    [
      'if only an unsigned pass lists its failure',
      () =>
        signed
          .branch()
          .edit('t/a')
          .pass('t', 'P', { key })
          .fail('t', 'F')
          .pass('t', 'U', { replaces: ['F'] })
          .into(signed.edit('t/b')),
    ],
    [
      'if the head takes the executable bit from a file that it edits',
      () => withBit.withExecutable('t/c').into(executable.edit('t/b')),
    ],
    ['or from another file', () => withBit.withExecutable('t/a').into(executable.edit('t/b'))],
    [
      'or does so after the base is brought in',
      () => withBit.updated(executable.edit('t/b')).withExecutable('t/c').report(),
    ],
  ])('but not %s', async (_, report) => {
    expect((await expectRow(report(), 'unproven')).verdict).toBe('fail');
  });

  test('but not if a kept run of the same change has failed', async () => {
    const kept = toRecord(
      passed
        .updated(moved)
        .fail('t', 'F', { at: hour(-99) })
        .stored('F'),
    );
    const head = passed.updated(moved.edit('t/c'));
    const report = await expectRow(head.report({ keptRuns: new Map([['t', kept]]) }), 'unproven');
    expect(commandsOf(report)).toEqual(['resolve', 'checkpoint t']);
  });

  test.each([
    ['passed', passed],
    ['was waived', edited.waive('t', 'W')],
  ])('but not if the base has moved a file that the change edits, though the head %s', async (_, head) => {
    const base = main.write({ 't/a': undefined, 't/moved': '0' });
    const merged = head.updated(base).write({ 't/a': undefined, 't/moved': '0!' });
    const report = await expectRow(head.into(base, { merged }), 'unproven');
    expect(adviceOf(report)).toContain('The base has changed t/moved. Update the branch first');
  });

  test('each dependency answers for itself', async () => {
    const start = chainOf({ gate: 'merge' }).pass('d', 'D', { inState: true }).pass('t', 'first');
    const report = await expectRow(start.branch().edit('t/a').pass('t', 'P').into(start.edit('d/a')), 'passed');
    expect([findingOf(report, 'd').fails, commandsOf(report)]).toEqual([true, ['checkpoint --stale']]);
  });

  test('the finding counts the files that the base has changed since', async () => {
    const { text } = findingOf(await passed.into(moved.write({ 't/new': '', README: '' })));
    expect(render(text)).toBe(
      't passed on this branch. The base has changed 2 of its files since, so the combination is due before the next release.',
    );
  });

  test('it names the signer', async () => {
    const report = await signed.branch().edit('t/a').pass('t', 'P', { key }).into(signed.edit('t/b'));
    expect(report.statuses.get('t').branch.signer).toBe('rig@hw.example');
  });

  test('the release gate asks for the combination', async () => {
    const report = await passed.into(moved, { release: true });
    expect([report.verdict, findingOf(report).passedOnBranch]).toEqual(['fail', undefined]);
  });
});

describe('a red', () => {
  test('has the causes as they are on the head', async () => {
    const report = await edited.into(moved.pass('t', 'theirs'));
    expect(codesOf(report.statuses.get('t'))).toEqual(['file-changed t/a']);
    expect([commandsOf(report), adviceOf(report)]).toEqual([['checkpoint t'], '']);
  });

  test('shows the failure of the same change', async () => {
    const report = await passed.fail('t', 'F').updated(moved).report();
    expect([report.statuses.get('t').record.by, findingOf(report).failed]).toEqual(['F', true]);
  });

  test.each([
    ['a dependency that is due on the head', chain.edit('d/b'), (base) => base, ['checkpoint d t']],
    ['no dependency that only the base made due', chain, (base) => base.edit('d/b'), ['checkpoint t']],
    [
      'a dependency that only the base has recorded',
      chain.edit('d/b'),
      (base) => base.edit('d/c').pass('d', 'D'),
      ['checkpoint d t'],
    ],
  ])('names %s', async (_, start, move, commands) => {
    expect(commandsOf(await start.branch().edit('t/a').into(move(start)))).toEqual(commands);
  });

  test('keeps the base that was asked for', async () => {
    expect(commandsOf(await edited.report({ base: { ref: 'next' } }))).toEqual(['checkpoint t --base next']);
  });
});

describe('without the head', () => {
  const base = { head: 'not-fetched' };

  test('a verdict that needs it is an error', async () => {
    await expect(passed.into(moved, { base })).rejects.toMatchObject({
      problems: [{ code: 'CHECKOUT', message: expect.stringContaining('fetch-depth: 2') }],
    });
  });

  test.each([
    ['untouched', main.branch().edit('README'), moved],
    ['waived', edited.waive('t', 'W'), main.edit('README')],
    ['failed', edited.fail('t', 'F'), main.edit('README')],
  ])('a task can still be %s', (row, head, into) => expectRow(head.into(into, { base }), row));
});

describe('without a base to compare with', () => {
  test('a merged commit touches nothing', async () => {
    await expectRow(edited.fail('t', 'F').alone({ base: { kind: 'none', commit: 'merged' } }), 'untouched');
  });

  test('a branch task is otherwise a merge task', () => {
    const push = passed.updated(moved).alone({ base: { kind: 'none', commit: 'other-branch' } });
    expect([push.verdict, adviceOf(push)]).toEqual(['fail', expect.stringContaining('pull_request')]);
    const local = passed.updated(moved).alone();
    expect([local.verdict, adviceOf(local), commandsOf(local)]).toEqual(['fail', '', ['checkpoint t']]);
  });

  test("it is one if the base's plan is broken", async () => {
    const plan = '.stillgreen/tasks.json';
    const head = moved.write({ [plan]: '{' }).branch();
    expect((await head.write({ [plan]: moved.files.get(plan) }).report()).verdict).toBe('fail');
  });

  test("if the base's state is broken, only a task that has never passed counts as added", async () => {
    const mended = (start) =>
      start
        .write({ [STATE]: '{' })
        .branch()
        .write({ [STATE]: undefined });
    await expectRow(mended(unrecorded).report(), 'unproven');
    await expectRow(mended(moved).report(), 'untouched');
  });

  test('a broken run file at the base is ignored', async () => {
    await expectRow(
      moved
        .write({ [runPath('bad')]: '{' })
        .branch()
        .drop('bad')
        .report(),
      'untouched',
    );
  });
});

describe("a finished failure on today's inputs", () => {
  const failing = main.fail('t', 'F');
  const asMergeTask = failing.editTask('t', { gate: 'merge' });
  const inState = main.fail('t', 'F', { inState: true });
  const signedFailing = signed.fail('t', 'F');
  const renamed = failing
    .branch()
    .editTask('t', { id: 'u' })
    .editJson(runPath('first'), (file) => Object.assign(file, { tasks: { u: file.tasks.t } }));
  const LISTS = { replaces: ['F'] };

  test.each([
    ['to uncover an older pass', failing.branch().drop('F')],
    ['with every other record', failing.branch().drop('F', 'first')],
    ['before a new pass', failing.branch().drop('F').pass('t', 'P')],
    [
      'if another pass decides than the one that lists it',
      failing
        .branch()
        .pass('t', 'P', { ...LISTS, at: hour(-99) })
        .drop('F'),
    ],
    ['before a waiver', failing.branch().drop('F', 'first').waive('t', 'W')],
    ['by a change that returns to its files', failing.edit('t/a').branch().write({ 't/a': '0' }).drop('F')],
    ['after an unsigned pass', signedFailing.branch().pass('t', 'U', LISTS).drop('F')],
    ['by an edit to its inputs', failing.branch().editRun('F', ({ files }) => delete files['t/a'])],
    [
      'by an edit to its result',
      failing
        .branch()
        .editRun('F', (record) => Object.assign(record, { status: 'verified', result: 'passed', exitCode: 0 })),
    ],
    ['from a run file of a merge task', asMergeTask.branch().drop('F')],
    ['from a run file of a release task', failing.editTask('t', { gate: 'release' }).branch().drop('F')],
    ['from the state file', inState.branch().write({ [STATE]: undefined }), STATE],
    [
      'as the task becomes a merge task',
      inState
        .branch()
        .editTask('t', { gate: 'merge' })
        .write({ [STATE]: undefined }),
      STATE,
    ],
    [
      'as it becomes a branch task',
      inState
        .editTask('t', { gate: 'merge' })
        .branch()
        .editTask('t', { gate: 'branch' })
        .write({ [STATE]: undefined }),
      STATE,
    ],
    ['in a rename', renamed.drop('F'), runPath('F'), 'u'],
    ['by leaving it under the old id', renamed, runPath('F'), 'u'],
  ])('may not be deleted %s', async (_, head, path = runPath('F'), id = 't') => {
    const report = await head.report({ allowInherited: true });
    expect(codesOf(report.statuses.get(id))).toContain('superseded');
    expect([
      findingOf(report, id).fails,
      commandsOf(report),
      report.remedy.waysOut.filter(({ args }) => args[0] === 'waive'),
    ]).toEqual([true, [], []]);
    expect(adviceOf(report)).toContain(`Restore ${path} from the base, with its log, before any new run.`);
  });

  test('nor in a merge group', async () => {
    expect(
      (
        await failing
          .branch()
          .drop('F')
          .report({ base: { isMergeGroup: true } })
      ).verdict,
    ).toBe('fail');
  });

  test.each([
    ['after a pass that lists it', failing.branch().pass('t', 'P', LISTS).drop('F')],
    [
      'after such a pass with a slow clock',
      inState
        .branch()
        .pass('t', 'P', { ...LISTS, at: hour(-99) })
        .write({ [STATE]: undefined })
        .drop('first'),
    ],
    [
      'after a signed one',
      signedFailing
        .branch()
        .pass('t', 'P', { ...LISTS, key })
        .drop('F'),
    ],
    ['after another failure', failing.branch().fail('t', 'G').drop('F')],
    ['once the files have moved on', failing.edit('t/a').branch().drop('F')],
    [
      'if it moves to another file',
      failing
        .branch()
        .write({ [runPath('G')]: failing.files.get(runPath('F')) })
        .drop('F'),
    ],
    ['if it is only an interruption', main.interrupt('t', 'I', 'first').branch().drop('I')],
  ])('may be deleted %s', async (_, head) => {
    const report = await head.report();
    expect([report.verdict, codesOf(report.statuses.get('t')).includes('superseded')]).toEqual(['pass', false]);
  });

  test('a failure on other files is no stand-in for it', async () => {
    const head = failing.branch().edit('t/a').fail('t', 'G').write({ 't/a': '0' }).drop('F', 'first');
    expect((await head.report()).verdict).toBe('fail');
  });

  test('an interruption of a pass is no stand-in for it', async () => {
    expect((await failing.branch().interrupt('t', 'I', 'first').drop('F').report()).verdict).toBe('fail');
  });
});

describe('a failure of a signed task is not cleared without a key', () => {
  const failing = signed.fail('t', 'F');
  const startLike = (head, name) =>
    head.editRun('first', (record) => Object.assign(record, { startedAt: head.stored(name).startedAt }));

  test('by making it look like the mark of the older pass', async () => {
    const head = failing.branch().editRun('F', (record) => Object.assign(record, { interrupted: true }));
    expect(startLike(head, 'F').status('t').current).toBe(false);
  });

  test('by making the older pass look like the end of an interrupted retry', () => {
    const retried = failing.interrupt('t', 'I', 'F').drop('F');
    expect(startLike(retried, 'I').status('t').current).toBe(false);
  });
});

describe('the branch gate excuses nothing else', () => {
  const gated = (gate) => main.editTask('t', { gate });

  test.each([
    ['merge', 'branch', 'fail'],
    ['branch', 'release', 'fail'],
    ['branch', 'merge', 'pass'],
    ['release', 'branch', 'pass'],
  ])('moving a task from %s to %s gives %s', async (from, gate, verdict) => {
    expect((await gated(from).branch().editTask('t', { gate }).report()).verdict).toBe(verdict);
  });

  test('a changed file that the task plainly means fails, though the task is untouched or has passed', async () => {
    const start = unrecorded
      .editTask('t', { check: ['sh', 'run.sh'] })
      .edit('run.sh')
      .pass('t', 'first');
    const head = start.branch().edit('run.sh');
    for (const one of [head, head.edit('t/a').pass('t', 'P')]) {
      const { findings } = await one.into(start.edit('t/b'));
      expect(findings.filter(({ fails }) => fails)).toMatchObject([{ kind: 'uncovered', task: 't', path: 'run.sh' }]);
    }
  });
});
