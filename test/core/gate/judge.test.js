import { describe, expect, test } from 'vitest';
import { parseFailOn } from '../../../src/core/gate/findings.js';
import { commandLines } from '../../../src/report/commands.js';
import { headline } from '../../../src/report/headline.js';
import { jsonReport } from '../../../src/report/json.js';
import { edit, Model, problemsFrom } from '../../rig/model.js';
import { found } from '../../rig/repo.js';

const editFile = (path) => (model) => model.files.set(path, `${model.files.get(path)}!`);
const nothing = () => {};

/** The report on a pull request that makes `change` to a base prepared by `prepare`. */
function pull(prepare, change, gate) {
  return Model.chain().with(prepare).pull(change, gate);
}

describe('without a base', () => {
  test.each([
    [{ status: 'verified' }, 'stale', 'fail'],
    [{ status: 'pending', result: 'passed' }, 'lapsed', 'fail'],
    [{ status: 'pending', result: 'failed', lastPassedAt: '2026-01-01T00:00:00Z' }, 'lapsed', 'fail'],
    [{ status: 'pending', result: 'failed' }, 'unverified', 'fail'],
    [{ status: 'running' }, 'unverified', 'pass'],
  ])('%j is %s', (record, kind, verdict) => {
    const report = Model.chain()
      .with(({ records }) => Object.assign(records, { regression: record }))
      .report();
    expect(report).toMatchObject({ verdict, findings: [{ kind, task: 'regression' }] });
  });

  test('an advisory task does not fail, but what depends on it does', () => {
    const { findings } = Model.chain()
      .with(edit('harness', { advisory: true }))
      .with(editFile('src/a'))
      .report();
    expect(findings.map(({ task, fails }) => [task, fails])).toEqual([
      ['harness', false],
      ['regression', true],
    ]);
  });

  test('fail-on takes a list, nothing, or none alone', () => {
    expect([' Stale,\nuncovered ', '', 'none'].map((text) => [...parseFailOn(text)])).toEqual([
      ['stale', 'uncovered'],
      ['stale', 'lapsed'],
      [],
    ]);
    expect(() => parseFailOn('stail')).toThrow('Did you mean "stale"?');
    expect(() => parseFailOn('none, stale')).toThrow('"none"');
  });
});

describe('weakened', () => {
  const aged = edit('harness', { maxAge: '30d' });
  test.each([
    [edit('harness', { files: ['src/a'] }), 'no longer covers src/b'],
    [({ source }) => Object.assign(source, { handoff: 'src/b' }), 'no longer covers src/b'],
    [edit('harness', { dependsOn: [] }), 'no longer depends on rules'],
    [({ source }) => source.checks.unit.push('--skip'), 'from npm test to npm test --skip'],
    [edit('harness', { check: undefined, manual: 'Look.' }), 'became manual'],
    [edit('harness', { advisory: true }), 'became advisory'],
    [edit('harness', { maxAge: '721h' }), 'grew from 30d to 721h'],
    [edit('harness', { maxAge: undefined }), 'was removed'],
  ])('%#: fails by default, and says why', (change, words) => {
    const weaken = (model) => model.with(change).record();
    const report = pull(aged, weaken);
    expect(jsonReport(report).findings).toMatchObject([
      { kind: 'weakened', task: 'harness', message: expect.stringContaining(words) },
    ]);
    expect([report.verdict, headline(report).text]).toEqual(['fail', 'The plan was weakened']);
    expect(headline(pull(aged, weaken, { failOn: ['stale'] })).text).toBe(
      'All 3 tasks are current; the plan was weakened',
    );
    expect(pull(aged, weaken, { failOn: ['weakened'] }).verdict).toBe('fail');
  });

  test('a removed task', () => {
    expect(
      found(
        pull(nothing, ({ source, records }) => source.tasks.shift() && delete records.regression),
        'weakened',
      ),
    ).toEqual(['regression']);
  });

  test.each([
    edit('harness', { files: ['src/**', 'RULES.md'], maxAge: '720h', title: 'T' }),
    edit('harness', { check: ['npm', 'test'] }),
    (model) => model.with(edit('harness', { files: ['src/a'] })).files.delete('src/b'),
  ])('%#: is not raised by what is as strong', (change) => {
    expect(found(pull(aged, change), 'weakened')).toEqual([]);
  });
});

test('uncovered names changed files that exist, that no task covers and that are not ignored', () => {
  const prepare = ({ source, files }) =>
    Object.assign(source, { ignore: ['docs', '!docs/api'] }) && files.set('gone', '').set('same', '');
  const change = ({ files }) => {
    for (const path of ['new', 'src/c', 'docs/a', 'docs/api/b', 'tasks.json', 'state.json', 'evidence/x', 'HANDOFF.md'])
      files.set(path, '');
    files.delete('gone');
  };
  expect(found(pull(prepare, change), 'uncovered')).toEqual(['docs/api/b', 'new']);
});

test('a record that the base had has lapsed, not vanished', () => {
  expect(pull(nothing, ({ records }) => delete records.regression)).toMatchObject({
    verdict: 'fail',
    findings: [{ kind: 'lapsed' }],
  });
});

test.each([
  ['an unrelated change', editFile('other'), ['harness', 'regression']],
  ['the same file changed again', editFile('src/a'), []],
  ['another file of the task', editFile('src/b'), []],
  ['a file of the dependent', editFile('cases.txt'), ['harness']],
  ['an edited entry', edit('harness', { maxAge: '1s' }), []],
  ['a new version', ({ source }) => Object.assign(source, { version: 2 }), []],
  ['a dependency recorded anew', (model) => model.with(editFile('RULES.md')).record('rules'), []],
  ['a record set back', ({ records }) => Object.assign(records.regression, { status: 'pending' }), ['harness']],
])('inherited after %s', (_, change, inherited) => {
  const report = pull(editFile('src/a'), change, { allowInherited: true });
  expect(report.findings.filter((finding) => finding.inherited).map(({ task }) => task)).toEqual(inherited);
  expect(report.verdict).toBe(inherited.length === 2 ? 'pass' : 'fail');
});

test('a base that was not compared is an error only where the verdict could depend on it', () => {
  const base = { kind: 'not-compared', why: 'it is away' };
  const codes = (model, failOn) => problemsFrom(() => model.report({ base, failOn })).map(({ code }) => code);
  const unverified = Model.chain().with(({ records }) => delete records.regression);
  expect(headline(Model.chain().report({ base, failOn: ['stale'] })).text).toContain('base not compared');
  expect([['weakened'], ['uncovered'], ['lapsed'], ['stale']].map((kinds) => codes(Model.chain(), kinds))).toEqual([
    ['CHECKOUT'],
    ['CHECKOUT'],
    ['CHECKOUT'],
    [],
  ]);
  expect([['lapsed'], ['stale']].map((kinds) => codes(unverified, kinds))).toEqual([['CHECKOUT'], []]);
});

describe('the remedy', () => {
  const commands = (model, options) => commandLines(model.report(options).remedy.gate.steps, 'sg');
  const manual = (model) => model.with(edit('harness', { check: undefined, manual: 'Look.' })).record();

  test('names what --stale leaves out, and sweeps again behind it', () => {
    expect(commands(Model.chain().with(manual).with(editFile('RULES.md')))).toEqual([
      'sg checkpoint --stale',
      'sg attest harness --note "what you checked"',
      'sg checkpoint --stale',
    ]);
  });

  test('does not ask for an attestation that will hold again by itself', () => {
    expect(
      commands(
        Model.chain()
          .with(manual)
          .with(edit('rules', { maxAge: '1h' })),
      ).join(),
    ).not.toContain('attest');
  });

  test('nor for one whose dependency has merely lost its record', () => {
    expect(
      commands(
        Model.chain()
          .with(manual)
          .with(({ records }) => delete records.rules),
      ),
    ).toEqual(['sg checkpoint rules', 'sg checkpoint --stale']);
  });

  test('forces an interrupted task that has side effects', () => {
    const model = Model.chain().with(edit('regression', { sideEffects: true }));
    model.records.regression.status = 'running';
    expect(commands(model)).toEqual(['sg checkpoint regression --force']);
  });

  test('names tasks whose pass only the base remembers', () => {
    const model = Model.chain();
    const base = model.asBase();
    model.records = {};
    expect(commands(model, { base })).toEqual(['sg checkpoint rules harness regression']);
  });
});
