import { describe, expect, test } from 'vitest';
import { commandLines } from '../../../src/report/commands.js';
import { headline } from '../../../src/report/headline.js';
import { edit, Model, NOW, outline } from '../../rig/model.js';

const PASSED_AT = '2026-05-30T12:00:00Z';
const EARLIER = '2026-05-29T12:00:00Z';
const FUTURE = new Date(NOW + 1000).toISOString();

const isSuperseded = ({ statuses }) => statuses.get('regression').causes.some(({ code }) => code === 'superseded');

/** The base has a failure with these fields, and the change brings the pass before it back. */
function revert(failure, { prepare = () => {}, change = () => {}, ...gate } = {}) {
  const model = Model.chain().with(prepare);
  const pass = structuredClone(model.records.regression);
  return model.fail('regression', failure).pull((pr) => {
    pr.records.regression = pass;
    change(pr);
  }, gate);
}

describe('an older pass against a failure at the base', () => {
  test.each([
    ['that came later', { lastPassedAt: undefined }, true],
    ['that timed out', { result: 'timed-out' }, true],
    ['that remembers the pass, by a slow clock', { checkedAt: EARLIER }, true],
    ['that remembers the pass, by a fast clock', { checkedAt: FUTURE }, true],
    ['whose next run was interrupted', { status: 'running' }, true],
    ['that came earlier', { checkedAt: EARLIER, lastPassedAt: '2026-01-01T00:00:00Z' }, false],
    ['at the same moment', { checkedAt: PASSED_AT, lastPassedAt: undefined }, false],
    ['from the future', { checkedAt: FUTURE, lastPassedAt: undefined }, false],
    ['on other files', { files: { 'cases.txt': '0'.repeat(64) } }, false],
    ['under another version of the plan', { planVersion: 0 }, false],
    ['that is only an interruption', { status: 'running', result: 'passed', exitCode: 0 }, false],
  ])('%s', (_, failure, superseded) => {
    const report = revert(failure);
    expect([isSuperseded(report), report.verdict]).toEqual([superseded, superseded ? 'fail' : 'pass']);
  });

  test.each([
    ['allow-inherited', { allowInherited: true }],
    ['a release task', { prepare: edit('regression', { gate: 'release' }) }],
    ['fail-on lapsed', { failOn: ['lapsed'] }],
    ['a waiver', { prepare: edit('regression', { maxWaiver: '3d' }), change: (model) => model.waive('regression') }],
  ])('is not excused by %s', (_, options) => {
    expect(outline(revert({}, options))).toEqual(['stale regression!']);
  });

  test('is excused for an advisory task', () => {
    expect(outline(revert({}, { prepare: edit('regression', { advisory: true }) }))).toEqual(['stale regression']);
  });

  test('needs --force, since the pass looks current without the base', () => {
    expect(commandLines(revert().remedy.gate.steps, 'sg')).toEqual(['sg checkpoint regression --force']);
  });

  test('is not superseded by a failure that it lists as replaced', () => {
    const list = (replaces) => (model) => Object.assign(model.records.regression, { run: { at: PASSED_AT, replaces } });
    const verdicts = ['2026-05-31T12:00:00Z', EARLIER].map((time) =>
      isSuperseded(revert({}, { change: list([time]) })),
    );
    expect(verdicts).toEqual([false, true]);
  });
});

test('a failure that waits for resolve supersedes the pass too', () => {
  const model = Model.chain();
  model.kept.regression = Model.chain().fail('regression').records.regression;
  const report = model.report();
  expect([isSuperseded(report), report.verdict]).toEqual([true, 'fail']);
  expect(commandLines(report.remedy.gate.steps, 'sg')[0]).toBe('sg resolve');
});

describe('a change that records a failure', () => {
  const failing =
    (more = () => {}) =>
    (model) =>
      model.fail('harness').with(more);
  const inheriting = { allowInherited: true };

  test('is inherited with all that waits for it, and the verdict line says so', () => {
    const report = Model.chain().pull(
      failing((model) => model.touch('state.json', 'evidence/1.txt')),
      inheriting,
    );
    expect(report).toMatchObject({ verdict: 'pass', findings: [{ inherited: true }, { inherited: true }] });
    expect(headline(report).text).toMatch(/1 task failed.*records the failure/);
  });

  test('also for a task that has never passed', () => {
    const model = Model.chain().with(({ records }) => delete records.regression);
    expect(model.pull((pr) => pr.fail('regression'), inheriting).verdict).toBe('pass');
  });

  test.each([
    ['without allow-inherited', () => {}, {}],
    ['for a release', () => {}, { ...inheriting, release: true }],
    ['along with any other file', (model) => model.touch('notes'), inheriting],
    ['along with an edit to the plan', edit('rules', { title: 'Rules' }), inheriting],
    ['along with an acceptance', (model) => model.accept([]), inheriting],
    ["along with another project's state", (model) => model.touch('app/.stillgreen/state.json'), inheriting],
    ['on other files', ({ records }) => Object.assign(records.harness.files, { 'src/a': '0'.repeat(64) }), inheriting],
    ["that deletes a dependent's record", ({ records }) => delete records.regression, inheriting],
  ])('fails %s', (_, more, gate) => {
    expect(Model.chain().pull(failing(more), gate).verdict).toBe('fail');
  });
});
