import { describe, expect, test } from 'vitest';
import { EMPTY_STATE } from '../../../src/core/state/state.js';
import { commandLines } from '../../../src/report/commands.js';
import { edit, Model, outline } from '../../rig/model.js';

const task = (id, fields) => ({ id, files: [id], check: ['run'], ...fields });
/** `old` has passed, and `new` has never run. */
const project = (fields) =>
  new Model([task('old'), task('new', fields)], { old: '', 'new/a': '', 'new/b': '', lock: '' }).record('old');
const touching = (path) => (model) => model.touch(path);
const adding =
  (...tasks) =>
  (model) =>
    model.source.tasks.push(...tasks);
const commands = ({ remedy }) => commandLines(remedy.gate.steps, 'sg');

describe('a task whose last finished run did not pass', () => {
  test.each(['failed', 'timed-out', 'unmet', 'inputs-changed'])('fails after the result %s', (result) => {
    const report = project().fail('new', { result }).report();
    expect([outline(report), commands(report)]).toEqual([['unverified new!'], ['sg checkpoint --stale']]);
  });

  test.each([
    ['its files have changed since', touching('new/a')],
    ['a later run was interrupted', ({ records }) => Object.assign(records.new, { status: 'running' })],
    ['its files are gone', ({ files }) => files.delete('new/a') && files.delete('new/b')],
  ])('fails although %s', (_, change) => {
    expect(outline(project().fail('new').with(change).report())).toEqual(['unverified new!']);
  });

  test('fails if only the base has that run, and the remedy names it', () => {
    const report = project()
      .fail('new')
      .pull(({ records }) => delete records.new, { allowInherited: true });
    expect([outline(report), commands(report)]).toEqual([['unverified new!'], ['sg checkpoint new']]);
  });

  test.each([
    ['an unrelated change', touching('lock'), {}, 'fail'],
    ['an unrelated change', touching('lock'), { allowInherited: true }, 'pass'],
    ['a change to its files', touching('new/a'), { allowInherited: true }, 'fail'],
    ['an unrelated change', touching('lock'), { failOn: ['stale'] }, 'pass'],
  ])('at the base, with %s and %3$j', (_, change, gate, verdict) => {
    expect(project().fail('new').pull(change, gate).verdict).toBe(verdict);
  });
});

describe('a task that has never run', () => {
  test.each([
    ['changes a file of it', touching('new/a')],
    ['adds a file to it', touching('new/c')],
    ['removes a file of it', ({ files }) => files.delete('new/a')],
    ['changes its definition', edit('new', { dependsOn: ['old'] })],
  ])('fails when the change %s, and is never inherited', (_, change) => {
    const report = project().pull(change, { allowInherited: true });
    expect([outline(report), commands(report)]).toEqual([['unverified new!'], ['sg checkpoint new']]);
  });

  test('fails when the change adds it', () => {
    expect(outline(project().pull(adding(task('lock'))))).toEqual(['unverified lock!', 'unverified new']);
  });

  test.each([
    ['touches other files, as a bot does', touching('lock')],
    ['gives it a title and a timeout', edit('new', { title: 'New', timeout: '1h' })],
    ['records a change to its dependency', (model) => model.touch('old').record('old')],
    ["raises the plan's version", (model) => model.with(({ source }) => source.version++).record('old')],
  ])('passes when the change %s', (_, change) => {
    expect(project({ dependsOn: ['old'] }).pull(change).verdict).toBe('pass');
  });

  test('passes without a base, also after an interrupted first run, and where fail-on lacks lapsed', () => {
    expect(project().report().verdict).toBe('pass');
    expect(
      project()
        .with(({ records }) => Object.assign(records, { new: { status: 'running' } }))
        .report().verdict,
    ).toBe('pass');
    expect(project().pull(touching('new/a'), { failOn: ['stale'] }).verdict).toBe('pass');
  });

  test.each([
    ['no files yet', [task('later')]],
    ['one pattern that matches nothing', [task('later', { files: ['lock', 'missing'] })]],
    ['such a dependency', [task('later'), task('lock', { dependsOn: ['later'] })]],
    [
      'such a dependency further up',
      [task('a'), task('b', { files: ['old'], dependsOn: ['a'] }), task('lock', { dependsOn: ['b'] })],
    ],
  ])('passes as planned work with %s', (_, tasks) => {
    expect(project().pull(adding(...tasks)).verdict).toBe('pass');
  });

  test('fails once its first files arrive', () => {
    expect(outline(project({ files: ['later'] }).pull(touching('later/a')))).toEqual(['unverified new!']);
  });

  test('is no planned work if its patterns match files and exclude them all', () => {
    const report = project().pull(adding(task('lock', { files: ['lock', '!lock'] })));
    expect(outline(report)).toContain('unverified lock!');
  });
});

describe.each([
  ['failed', (model) => model.fail('new')],
  ['was touched', touching('new/a')],
])('one that %s', (_, change) => {
  test.each([{ advisory: true }, { gate: 'release' }])('is excused by %j', (fields) => {
    expect(outline(project(fields).pull(change))).toEqual(['unverified new']);
  });

  test('can be waived', () => {
    expect(outline(project({ maxWaiver: '3d' }).pull((model) => model.with(change).waive('new')))).toEqual([
      'waived new',
    ]);
  });
});

describe('against a base whose state is broken', () => {
  const mend = (model, change) => {
    const base = { ...model.asBase(), state: EMPTY_STATE, hasBrokenState: true };
    return outline(model.with(change).report({ base, allowInherited: true }));
  };

  test('every unverified task fails as if the change had added it', () => {
    expect(mend(project().with(adding(task('later'))), () => {})).toEqual(['unverified later', 'unverified new!']);
    expect(mend(project(), (model) => model.record())).toEqual([]);
  });

  test('the plans are still compared', () => {
    expect(mend(project().record(), edit('old', { advisory: true }))).toEqual(['weakened old!']);
  });
});
