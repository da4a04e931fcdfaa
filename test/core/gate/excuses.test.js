import { describe, expect, test } from 'vitest';
import { edit, Model, outline } from '../../rig/model.js';
import { branchTask, Snapshot } from '../../rig/snapshot.js';

const task = (id, fields) => ({ id, files: [id], check: ['run'], maxWaiver: '3d', ...fields });
const project = (fields) => new Model([task('t', fields)], { t: '', 'run.sh': '', notes: '' });

describe('an acceptance covers nothing else', () => {
  const verdictOf = (fields, entry) =>
    project({ check: ['cp', 'from', 'to'] })
      .record()
      .pull((model) =>
        model
          .with(edit('t', fields))
          .record()
          .accept([{ task: 't', ...entry }]),
      ).verdict;
  const swapped = ['cp', 'to', 'from'];

  test.each([
    ['the same value of another key', { maxWaiver: '9d' }, { key: 'maxWaiver', to: '9d' }, { key: 'maxAge' }],
    ['the same words in another order', { check: swapped }, { key: 'check', to: swapped }, { to: swapped.toSorted() }],
  ])('not %s', (_, fields, entry, difference) => {
    expect([verdictOf(fields, entry), verdictOf(fields, { ...entry, ...difference })]).toEqual(['pass', 'fail']);
  });
});

describe('a waiver', () => {
  test.each([undefined, 'Monday'])('that starts at %j has no length, and does not count', (at) => {
    const model = project().record().touch('t').waive('t', { at, until: '2099-01-01T00:00:00Z' });
    expect(outline(model.report())).toEqual(['stale t!']);
  });

  test('without a reason does not count', () => {
    expect(outline(project().record().touch('t').waive('t', { reason: undefined }).report())).toEqual(['stale t!']);
  });

  test.each(['a', 'b'])('is shared until the first one ends, which is that of %s', (first) => {
    const tasks = [task('a'), task('b'), task('t', { dependsOn: ['a', 'b'] })];
    const model = new Model(tasks, { a: '', b: '', t: '' }).record().touch('a', 'b').waive('a').waive('b');
    model.waive(first, { until: '2026-06-02T12:00:00Z' });
    expect(model.report().statuses.get('t').waiver.task).toBe(first);
  });
});

describe('a changed gap', () => {
  const SCRIPT = { check: ['sh', 'run.sh'] };
  const change = (model) => model.touch('run.sh');

  test.each([
    ['a task that has never run', {}, change, 'fail'],
    ['planned work', { files: ['later'] }, change, 'pass'],
    ['a task that the change waives', {}, (model) => model.with(change).waive('t'), 'pass'],
  ])('of %s', (_, fields, pr, verdict) => {
    expect(project({ ...SCRIPT, ...fields }).pull(pr).verdict).toBe(verdict);
  });

  test('is not excused by a waiver that the base has in a run file', async () => {
    const base = Snapshot.of([branchTask('t', SCRIPT)])
      .edit('run.sh')
      .waive('t', 'W');
    expect(outline(await base.branch().edit('run.sh').report())).toEqual(['waived t', 'uncovered t run.sh!']);
  });

  test('of an advisory task does not hide a weakening in the same file', () => {
    const model = project({ check: ['lint', 'tasks.json'], advisory: true }).touch('tasks.json');
    const report = model.record().pull(({ source }) => Object.assign(source, { ignore: ['notes'] }));
    expect(outline(report)).toEqual(['weakened tasks.json!', 'uncovered t tasks.json']);
  });
});

test('the workflow that init writes is uncovered only once it is edited', () => {
  const change = (model) => model.touch('.github/workflows/stillgreen.yml');
  const bases = [project().record(), project().record().with(change)];
  expect(bases.map((base) => base.pull(change, { failOn: ['uncovered'] }).verdict)).toEqual(['pass', 'fail']);
});

test('a failure is not inherited by a change that brings back the files that it failed on', () => {
  const base = project().fail('t').touch('t');
  expect(outline(base.pull(({ files }) => files.set('t', ''), { allowInherited: true }))).toEqual(['unverified t!']);
});
