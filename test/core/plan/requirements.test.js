import { describe, expect, test } from 'vitest';
import { readPlan } from '../../../src/core/plan/read-plan.js';
import { fingerprint, toRecord } from '../../../src/core/state/record.js';
import { jsonReport } from '../../../src/report/json.js';
import { LAYOUT, Model, problemsFrom } from '../../rig/model.js';
import { causesOf, found, task } from '../../rig/repo.js';

const modelWith = (keys, top) => new Model([task('t', ['src'], keys)], { 'src/a': '1', 'docs/b': '', c: '' }, top);
const tests = (bounds) => ({ tests: { junit: 'r.xml', ...bounds } });
const metric = (more) => ({ metrics: { m: { pattern: 'm=(.+)', ...more } } });
const fileMetric = (more) => metric({ pattern: undefined, file: 'm.json', pointer: '/m', ...more });
const counts = (passed, skipped = 0, failed = 0) => ({ tests: { passed, failed, skipped } });

function recorded(keys, facts) {
  const model = modelWith(keys).record();
  const { t } = model.records;
  t.run = { at: t.checkedAt, fingerprint: fingerprint(toRecord(t)), ...facts };
  return model;
}

describe('the plan', () => {
  const manual = { manual: 'Look.' };
  test.each([
    [{ cwd: '../up' }, 'cwd', 'leaves the repository'],
    [{ cwd: '/abs' }, 'cwd', 'leaves the repository'],
    [{ env: { PORT: 80 } }, 'PORT', 'object of strings'],
    [{ env: { 'A=B': '' } }, 'A=B', 'object of strings'],
    [{ precondition: 'nvidia-smi -L' }, 'precondition', 'an argv'],
    [{ precondition: [] }, 'precondition', 'an argv'],
    [{ interactive: 'yes' }, 'interactive', 'true'],
    [{ tests: 'r.xml' }, 'tests', 'an object'],
    [{ tests: {} }, 'tests', 'has no "junit"'],
    [{ tests: { minPassed: 1 } }, 'tests', 'has no "junit"'],
    [{ tests: { minPassed: 0, maxSkipped: 0 } }, 'tests', 'has no "junit"'],
    [fileMetric({ file: 'out/*/../m.json' }), 'file', 'after a wildcard'],
    [tests({ junit: [] }), 'junit', 'a pattern or a list'],
    [tests({ junit: '!r.xml' }), 'junit', 'only excludes'],
    [tests({ junit: '../r.xml' }), 'junit', 'repository'],
    [tests({ minPassed: 1.5 }), 'minPassed', 'least number'],
    [tests({ maxSkipped: -1 }), 'maxSkipped', 'greatest number'],
    [tests({ minPased: 1 }), 'minPased', 'Did you mean "minPassed"?'],
    [{ metrics: { m: 0.9 } }, 'm', 'must be an object'],
    [metric({ pattern: 'm=(?:.+)' }), 'pattern', 'no group'],
    [metric({ pattern: '(?P<m>.+)' }), 'pattern', 'not a JavaScript regular expression'],
    [metric({ pattern: '/m=(.+)/i' }), 'pattern', 'flags'],
    [metric({ file: 'm.json', pointer: '' }), 'm', 'either'],
    [metric({ min: '0.9' }), 'min', 'a number'],
    [metric({ min: 2, max: 1 }), 'min', 'above'],
    [fileMetric({ pointer: undefined }), 'm', 'has no "pointer"'],
    [fileMetric({ pointer: 'p99' }), 'pointer', 'JSON Pointer'],
    [fileMetric({ file: '../m.json' }), 'file', 'leaves the repository'],
    ...[{ cwd: 'src' }, { env: {} }, { precondition: ['x'] }, { interactive: true }, tests(), metric()].map((keys) => [
      { ...manual, ...keys },
      Object.keys(keys)[0],
      'is manual',
    ]),
  ])('%j is an error at "%s"', (keys, key, words) => {
    const text = JSON.stringify(modelWith(keys).source, null, 2);
    const line = text.split('\n').findIndex((one) => one.includes(`"${key}":`)) + 1;
    const problems = problemsFrom(() => readPlan(LAYOUT, Buffer.from(text)));
    expect(problems).toMatchObject([{ line, message: expect.stringContaining(words) }]);
  });

  test('a definition has the new keys as written, without defaults', () => {
    const keys = { cwd: './src/', env: { A: '1' }, precondition: ['x'], ...tests(), ...metric() };
    const definitionWith = (more) => modelWith(more).plan.tasks.get('t').definition;
    expect(definitionWith({ ...keys, interactive: true, help: 'Ask.' })).toEqual({ ...definitionWith(), ...keys });
    expect(Object.keys(definitionWith()).sort()).toEqual(['check', 'dependsOn', 'files']);
  });
});

describe('weakened', () => {
  const weakenings = (before, after) =>
    jsonReport(after.report({ base: before.asBase() })).findings.filter(({ kind }) => kind === 'weakened');

  test.each([
    [{}, { cwd: 'src' }, 'cwd changed'],
    [{ env: { A: '1' } }, { env: { A: '1', B: '2' } }, 'env changed'],
    [{ precondition: ['a'] }, { precondition: ['b'] }, 'precondition changed'],
    [{ precondition: ['a'] }, {}, 'precondition was removed'],
    [tests(), {}, 'no longer counts'],
    [tests({ minPassed: 0 }), { tests: { minPassed: 0 } }, 'no longer counts'],
    [{}, { tests: { minPassed: 0 } }, 'every test skipped'],
    [{}, tests({ minPassed: 0 }), 'every test skipped'],
    [tests(), tests({ junit: ['r.xml', 's.xml'] }), 'other reports'],
    [tests(), tests({ minPassed: 0 }), 'from 1 to 0'],
    [tests({ minPassed: 9 }), tests(), 'from 9 to 1'],
    [tests({ maxSkipped: 0 }), tests({ maxSkipped: 1 }), 'from 0 to 1'],
    [tests({ maxSkipped: 0 }), tests(), 'maxSkipped was removed'],
    [metric(), {}, 'metric m was removed'],
    [metric(), metric({ pattern: 'n=(.+)' }), 'somewhere else'],
    [fileMetric(), fileMetric({ pointer: '/n' }), 'somewhere else'],
    [metric({ min: 0 }), metric({ min: -1 }), 'from 0 to -1'],
    [metric({ max: 0 }), metric(), 'max of m was removed'],
    [{ manual: 'Test it all.' }, { manual: 'Glance.' }, 'instructions changed'],
  ])('from %j to %j', (before, after, words) => {
    const findings = weakenings(modelWith(before), modelWith(after));
    expect(findings).toMatchObject([{ task: 't', message: expect.stringContaining(words) }]);
  });

  test.each([
    [{}, { precondition: ['a'], interactive: true, help: 'Ask.', ...tests(), ...metric() }],
    [{ env: { A: '1', B: '2' } }, { env: { B: '2', A: '1' } }],
    [tests({ minPassed: 1 }), tests({ junit: ['r.xml'], maxSkipped: 5 })],
    [metric({ min: 1 }), metric({ min: 2, max: 3 })],
    [{ tests: { minPassed: 0 } }, {}],
    [{ tests: { minPassed: 0 } }, tests({ minPassed: 0 })],
  ])('not from %j to %j', (before, after) => {
    expect(weakenings(modelWith(before), modelWith(after))).toEqual([]);
  });

  test.each([
    [[], ['docs'], true],
    [['docs', '!docs/b'], ['docs'], true],
    [['docs/b'], ['docs'], false],
    [[], ['src'], false],
    [[], ['absent'], false],
    [['docs', 'c'], ['c'], false],
  ])('ignore from %j to %j: %s', (before, after, isWeaker) => {
    const findings = weakenings(modelWith({}, { ignore: before }), modelWith({}, { ignore: after }));
    expect(findings.map(({ path, task }) => [path, task])).toEqual(isWeaker ? [[LAYOUT.plan, undefined]] : []);
  });
});

describe('a verified record', () => {
  const causes = (model) => causesOf(jsonReport(model.report()), 't');

  test.each([
    [tests(), undefined, 'run.tests'],
    [tests(), counts(0, 12), 'run.tests'],
    [tests(), counts(5, 0, 1), 'run.tests'],
    [tests(), counts('5'), 'run.tests'],
    [tests(), { ...counts(5), at: '2026-01-01T00:00:00Z' }, 'run.tests'],
    [metric(), { metrics: {} }, 'run.metrics.m'],
    [metric({ min: 1 }), { metrics: { m: 0.99 } }, 'run.metrics.m'],
    [{}, { fingerprint: undefined }, 'run.fingerprint'],
  ])('of %j with %j is incomplete', (keys, facts, field) => {
    expect(causes(recorded(keys, facts))).toEqual([`incomplete ${field}`]);
  });

  test.each([
    [tests({ minPassed: 2, maxSkipped: 3 }), counts(2, 3)],
    [metric({ min: 0, max: 0 }), { metrics: { m: 0 } }],
    [{}, { at: 'an earlier run', fingerprint: 'of that run' }],
  ])('of %j with %j is current', (keys, facts) => {
    expect(jsonReport(recorded(keys, facts).report()).skipped).toEqual(['t']);
  });

  test('with the hashes of another run, by hand or by a merge, is incomplete', () => {
    const model = recorded();
    const { run } = model.records.t;
    model.files.set('src/a', '2');
    model.record().records.t.run = run;
    expect(causes(model)).toEqual(['incomplete run.fingerprint']);
    expect(jsonReport(model.report()).findings[0].message).toMatch(/edited.*merged/);
  });
});

test.each([
  ['.gitattributes', 'fail'],
  ['src/.gitattributes', 'fail'],
  ['docs/.gitattributes', 'pass'],
])('with allow-inherited, a stale file and a change of %s give a %s', (path, verdict) => {
  const model = new Model([task('t', ['src/a'])], { 'src/a': '1' }).record();
  model.files.set('src/a', '2');
  const base = model.asBase();
  model.files.set(path, '* text');
  const report = model.report({ base, allowInherited: true });
  expect([report.verdict, found(report, 'stale')]).toEqual([verdict, ['t']]);
});

test('evidence is new, with the figures before it, only where it differs from the base', () => {
  const model = recorded(metric(), { metrics: { m: 0.91 }, commit: 'abc', signature: 'never shown' });
  const evidence = (base) => JSON.parse(JSON.stringify(jsonReport(model.report({ base })).evidence));
  const base = model.asBase();
  const { checkedAt, log, run } = model.records.t;
  expect(evidence()).toEqual({ t: { result: 'passed', checkedAt, log, commit: 'abc', metrics: { m: 0.91 } } });
  expect(evidence(base).t).toEqual({ ...evidence().t, new: false });
  run.metrics = { m: 0.42 };
  expect(evidence(base).t).toMatchObject({ new: true, metrics: { m: 0.42 }, previous: { metrics: { m: 0.91 } } });
  expect(jsonReport(modelWith().report()).evidence).toEqual({});
});
