import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { render } from '../../../src/core/text/message.js';
import { LogWriter } from '../../../src/recorder/output/log.js';
import { Mask } from '../../../src/recorder/output/mask.js';
import { reportsCanOverlap } from '../../../src/recorder/results/report-files.js';
import { ResultReader } from '../../../src/recorder/results/results.js';
import { requireProject } from '../../../src/workspace/project.js';
import { Model } from '../../rig/model.js';
import { IS_WINDOWS, ROOT } from '../../rig/processes.js';
import { Repo, script, task } from '../../rig/repo.js';

const taskWith = (keys) => new Model([task('t', ['a'], keys)], {}).plan.tasks.get('t');
const report = (passed, skipped = 0) =>
  `<testsuite>${'<testcase/>'.repeat(passed)}${'<testcase><skipped/></testcase>'.repeat(skipped)}</testsuite>`;

const CUT_OFF = Symbol('the output was cut off');

/** What is read if `check` does its work in a folder that has the files `before`. */
async function read(keys, check, before = {}) {
  const repo = new Repo().write({ 'tasks.json': '', ...before });
  const mask = new Mask(['made-up-secret'], new Map());
  const reader = new ResultReader(requireProject(repo.dir), taskWith(keys), mask);
  const log = new LogWriter(mask, reader.onLine);
  const isCutOff = (typeof check === 'function' ? check(repo, log) : repo.write(check)) === CUT_OFF;
  log.endOutput();
  await reader.output.end(isCutOff);
  const { figures, problems } = await reader.read();
  return { ...figures, problems: problems.map((problem) => render(problem)) };
}

describe('tests', () => {
  const files = { 'out/a.xml': report(1), 'out/deep/b.xml': report(2), 'out/notes.txt': 'x' };
  test.each([
    ['out/*.xml', 1],
    ['out', 3],
    ['**/*.xml', 3],
    [['out/a.xml', 'out/**/*.xml'], 3],
    [['out', '!out/deep'], 1],
  ])('%j finds %d', async (junit, passed) => {
    expect(await read({ tests: { junit } }, files)).toMatchObject({ tests: { passed }, problems: [] });
  });

  test('every pattern must find a report, and what was found is kept', async () => {
    expect(await read({ tests: { junit: ['out', 'more/*.xml'] } }, files)).toMatchObject({
      tests: { passed: 3 },
      problems: ['the check wrote no report at more/*.xml'],
    });
  });

  test('a report from an earlier run does not count', async () => {
    const keys = { tests: { junit: 'out' } };
    expect(await read(keys, {}, files)).toEqual({ problems: [expect.stringContaining('from an earlier run')] });
    expect((await read(keys, { 'out/a.xml': report(5) }, files)).tests.passed).toBe(5);
  });

  test.skipIf(IS_WINDOWS)('a link to a report does not count it twice', async () => {
    const check = (repo) => repo.write(files).link('out/latest.xml', 'a.xml');
    expect((await read({ tests: { junit: 'out' } }, check)).tests.passed).toBe(3);
  });

  test('a report that was written below cwd is pointed out, unless it is old', async () => {
    const keys = { cwd: 'web', tests: { junit: 'out/*.xml' }, metrics: { m: { file: 'm.json', pointer: '' } } };
    const misplaced = { 'web/out/a.xml': report(1), 'web/m.json': '1' };
    const { problems } = await read(keys, misplaced);
    expect(problems).toEqual(Object.keys(misplaced).map((path) => expect.stringContaining(`It wrote ${path} instead`)));
    expect((await read(keys, {}, misplaced)).problems.join()).not.toContain('web');
  });

  test('a report over 256 MiB is refused unread', async () => {
    const check = (repo) => truncateSync(repo.write({ 'r.xml': '' }).path('r.xml'), 256 * 2 ** 20 + 1);
    const { problems } = await read({ tests: { junit: 'r.xml' } }, check);
    expect(problems).toEqual(['the report r.xml is over the limit of 256 MiB']);
  });
});

describe('metrics', () => {
  const printing =
    (...lines) =>
    (_, log) =>
      log.write(Buffer.from(lines.join('\n')));
  const fromOutput = { metrics: { m: { pattern: 'm=(\\S+)' } } };
  const fromFile = (pointer) => ({ metrics: { m: { file: 'm.json', pointer } } });

  test.each([
    [['m=1', 'm=2 m=-3.5e-2', 'done'], -0.035],
    [['m=+.5'], 0.5],
    [['m=0'], 0],
    ...['NaN', 'Infinity', '1e999', '0x10', '1,5', '91%', '1_000'].map((text) => [['m=1', `m=${text}`], undefined]),
    [['nothing'], undefined],
  ])('the output %j gives %s', async (lines, value) => {
    const { metrics, problems } = await read(fromOutput, printing(...lines));
    expect([metrics?.m, problems.length]).toEqual([value, value === undefined ? 1 : 0]);
  });

  test.each([
    ['24,310 ns', String.raw`([\d.]+) ns`, undefined],
    ['24,310 ns', String.raw`^(\d{1,3})`, undefined],
    ['loss 7.5e-05', String.raw`loss ([\d.]+)`, undefined],
    ['loss 7.5e-05', String.raw`(-?\d+)$`, undefined],
    ['loss 7.5e05', String.raw`(\d+)$`, undefined],
    ['91.5%', String.raw`(\d+)%`, undefined],
    ['91.5%', String.raw`^(\d+)`, undefined],
    ['p = .5', String.raw`(\d+)`, undefined],
    ['gain: -3', String.raw`(\d+)`, undefined],
    ['10-20', String.raw`(-?\d+)`, undefined],
    ['took 123', String.raw`took (\d\d)`, undefined],
    ['gain: -3', String.raw`(-?\d+)`, -3],
    ['best is epoch-7.', String.raw`(\d+)`, 7],
    ['took...5 each', String.raw`(\d+)`, 5],
    ['build,12,310', String.raw`^build,(\d+)`, 12],
    ['a=1, b=2', String.raw`a=(\d+)`, 1],
    ['a1: 5 ms', 'a1:(.*)ms', 5],
  ])('in %j the pattern %s gives %s', async (line, pattern, value) => {
    const { metrics, problems } = await read({ metrics: { m: { pattern } } }, printing(line));
    expect(metrics?.m).toBe(value);
    expect(problems).toEqual(value === undefined ? [expect.stringContaining('only part of a number')] : []);
  });

  test.each([
    ['m=0.93,', 'm=(\\S+)', '"0.93,"'],
    ['m=made-up-secret', 'm=(.{9})', '"***"'],
    [`m=${'x'.repeat(190)}made-up-secret`, 'm=(\\S+)', 'x***"'],
  ])('%#: a refused capture is shown, masked', async (line, pattern, shown) => {
    expect((await read({ metrics: { m: { pattern } } }, printing(line))).problems[0]).toContain(shown);
  });

  test('a line that stalls the pattern voids earlier matches, and not later ones', async () => {
    const [keys, stall] = [{ metrics: { m: { pattern: '(?:a+)+=(\\d)' } } }, 'a'.repeat(60)];
    expect((await read(keys, printing('a=1', stall, 'a=2'))).metrics).toEqual({ m: 2 });
    expect((await read(keys, printing('a=1', stall))).problems).toEqual([expect.stringContaining('took too long')]);
  });

  test.each([2, 2046, 1022])(
    'a figure %d characters before the break in an endless line is read whole',
    async (back) => {
      const line = `${' '.repeat(2 ** 20)}1234${' '.repeat(3000)}`;
      const at = 2 ** 20 + (back === 2 ? 2 : 4 + back);
      const check = (_, log) => [line.slice(0, at), line.slice(at)].map((part) => log.write(Buffer.from(part)));
      expect((await read({ metrics: { m: { pattern: '(\\d+)' } } }, check)).metrics).toEqual({ m: 1234 });
    },
  );

  test('a figure from output that was cut off is missing', async () => {
    const check = (...args) => printing('m=1')(...args) ?? CUT_OFF;
    expect(await read(fromOutput, check)).toEqual({ problems: [expect.stringContaining('Redirect')] });
  });

  test('a pattern must find exactly one file that the check wrote', async () => {
    const keys = { metrics: { m: { file: 'out/s_*.json', pointer: '' } } };
    const old = { 'out/s_9.json': '9' };
    expect((await read(keys, { 'out/s_1.json': '1' }, old)).metrics).toEqual({ m: 1 });
    const { problems } = await read(keys, { 'out/s_1.json': '1', 'out/s_2.json': '2' }, old);
    expect(problems).toEqual([expect.stringContaining('finds out/s_1.json, out/s_2.json')]);
  });

  test.each([
    ['a:\n  - p: 1e-05\n    q: .nan\n', 1e-5],
    ['a: [{ p: 1, skipped: true }]', '"skipped": true'],
    ['a: 1\ra: 2', 'm.yml:2 cannot be read (A key is there twice'],
    ['a: 1\na: 2', 'm.yml:2 cannot be read (A key is there twice'],
    ['```yaml\na: 1\n```', 'Markdown code fence'],
    ['a: 1\n---\na: 2', 'more than one document'],
  ])('the YAML %j gives %s', async (text, expected) => {
    const { metrics, problems } = await read(
      { metrics: { m: { file: 'm.yml', pointer: '/a/0/p' } } },
      { 'm.yml': text },
    );
    expect(metrics?.m ?? problems[0]).toEqual(
      typeof expected === 'number' ? expected : expect.stringContaining(expected),
    );
  });

  const document = { 'a/b': { '~': [4, 5] }, text: '0.25', none: null, yes: true };
  test.each([
    ['/a~1b/~0/1', document, 5],
    ['/text', document, 0.25],
    ['', '7', 7],
    ['/a NaN', '{ "a NaN": 3, "b": [NaN, -Infinity, Infinity, "\\" NaN"] }', 3],
    ['/a/t', { skipped: true, a: { t: 1, error_occurred: false } }, 1],
    ['/p', Buffer.from('\ufeff{ "p": 2 }\r\n', 'utf16le'), 2],
  ])('the pointer %j finds its number', async (pointer, content, value) => {
    expect(await read(fromFile(pointer), { 'm.json': content })).toEqual({ metrics: { m: value }, problems: [] });
  });

  test.each([
    ['/a~1b/~0/length', { 'm.json': document }, 'has nothing at'],
    ['/constructor', { 'm.json': document }, 'has nothing at'],
    ['/none', { 'm.json': document }, 'has no number at'],
    ['/yes', { 'm.json': document }, 'has no number at'],
    ['/p', { 'm.json': '{ "p": 1' }, 'cannot be read'],
    ['/p', { 'm.json': '{\n"p": NaN }' }, 'has no number at .* only NaN'],
    ['/p', { 'm.json': '```json\n{ "p": 1 }\n```\n' }, 'm.json:1 .*Markdown code fence'],
    ['/b/t', { 'm.json': { b: { t: 0, error_occurred: true } } }, 'error_occurred'],
    ['/val/loss', { 'm.json': { 'val/loss': 1, 'made-up-secret': 2 } }, 'It has /val~1loss, /\\*\\*\\*$'],
    ['/p', { 'm.json': '{ "p": 1, "p": 2 }' }, 'cannot be read'],
    ['/p', {}, 'wrote no report at m.json'],
  ])('%#: %s is missing, and the message says why', async (pointer, files, why) => {
    const problem = expect.stringMatching(new RegExp(`^the metric m is missing, because .*${why}`));
    expect(await read(fromFile(pointer), files)).toEqual({ problems: [problem] });
  });
});

test.each([
  ['out/a.xml', 'out/b.xml', false],
  ['out/a/*.xml', 'out/b/*.xml', false],
  ['out/*.json', 'out/a.xml', false],
  ['out/a.xml', 'OUT/A.xml', true],
  ['out', 'out/deep/a.xml', true],
  ['**/junit.xml', 'api/junit.xml', true],
  ['*/a/*.xml', 'out/*/b.xml', true],
  ['out/{a,b}.xml', 'out/b.xml', true],
])('%s and %s can overlap: %s', (one, other, expected) => {
  const [a, b] = [one, other].map((junit) => taskWith({ tests: { junit } }));
  expect([reportsCanOverlap(a, b), reportsCanOverlap(b, a)]).toEqual([expected, expected]);
});

describe('a recorded run', () => {
  const junit = '.stillgreen/out/r.xml';
  const check = script(
    `if (process.env.XML) fs.writeFileSync('${junit}', process.env.XML); process.stdout.write(process.env.SAY ?? ''); process.exitCode = Number(process.env.CODE ?? 0)`,
  );
  const project = (keys) => Repo.withPlan([task('t', ['a'], { check, ...keys })], { a: '' }).commit();

  test('that skips every test is unmet, keeps its figures, and lapses the earlier pass', () => {
    const repo = project({ tests: { junit, 'x-why': 'a key of our own' } });
    repo.must('checkpoint t', { env: { XML: report(2) } });
    expect(repo.commit().git('ls-files .stillgreen')).toBe('');
    const words = '0 tests passed, 12 skipped; at least 1 must pass';
    const { code, output } = repo.cli('checkpoint t --force', { env: { XML: report(0, 12) } });
    expect([code, output]).toEqual([1, expect.stringContaining(words)]);
    const { evidence, findings } = repo.status();
    expect(evidence.t).toMatchObject({ result: 'unmet', tests: { passed: 0, failed: 0, skipped: 12 } });
    expect(findings).toMatchObject([{ kind: 'lapsed', message: expect.stringContaining(words) }]);
  });

  test.each([
    ['unmet', 'wrote no report', {}],
    ['unmet', 'cut off', { XML: '<testsuite><testcase/>' }],
    ['unmet', 'none may fail', { XML: '<testsuite><testcase/><error/></testsuite>' }],
    ['unmet', 'at most 1 may be skipped', { XML: report(1, 2) }],
    ['failed', '1 test passed', { XML: report(1), CODE: '1' }],
  ])('is %s: %s', (result, words, env) => {
    const repo = project({ tests: { junit, maxSkipped: 1 } });
    expect(repo.cli('checkpoint t', { env })).toMatchObject({ code: 1, output: expect.stringContaining(words) });
    expect(repo.records.t).toMatchObject({ status: 'pending', result });
  });

  test('reads a metric without its colours, before masking, from a last line with no line break', () => {
    const repo = project({ metrics: { accuracy: { pattern: '^accuracy: (\\S+)$', min: 0.912345, max: 0.912345 } } });
    repo.must('checkpoint t', { env: { SAY: 'accuracy: 0.1\raccuracy: \x1b[32m0.912345\x1b[0m', MY_TOKEN: '912345' } });
    expect(repo.records.t.run.metrics).toEqual({ accuracy: 0.912345 });
    expect(repo.read(repo.records.t.log)).not.toContain('912345');
  });

  test('names the reports that it left out as old, also after a pass', () => {
    const repo = project({ tests: { junit: '.stillgreen/out' } }).write({ '.stillgreen/out/old.xml': report(9) });
    expect(repo.must('checkpoint t', { env: { XML: report(1) } }).stderr).toContain(
      'did not write .stillgreen/out/old.xml',
    );
  });

  test.each([
    [{ metrics: { m: { file: 'out/m.CSV', pointer: '/m' } } }, 'from "out/m.CSV". A metric'],
    [{ metrics: { m: { file: 'out\result.json', pointer: '/m' } } }, 'Write "out/result.json"'],
    [{ tests: { junit: 'out\tests.xml' } }, 'Write "out/tests.xml"'],
  ])('with %j is refused before it starts', (keys, words) => {
    const repo = project(keys);
    expect(repo.refusal('checkpoint t')).toMatchObject({ code: 'PLAN', message: expect.stringContaining(words) });
    expect(repo.exists('state.json')).toBe(false);
  });

  test('times out although its pattern stalls on every line', () => {
    const flood = script("setInterval(() => console.log(('a'.repeat(60) + '\\n').repeat(20_000)), 20)");
    const repo = project({ check: flood, timeout: '1s', metrics: { m: { pattern: '(a+)+b' } } });
    repo.cli('checkpoint t', { stdio: 'ignore' });
    expect(repo.records.t.result).toBe('timed-out');
  });

  test('is refused if .stillgreen/out cannot be made, and nothing is written', () => {
    const repo = project({ tests: { junit } }).write({ '.stillgreen/out': '' });
    expect(repo.refusal('checkpoint t')).toMatchObject({ code: 'COMMAND', path: '.stillgreen/out' });
    expect(repo.exists('state.json')).toBe(false);
  });

  test('never shares its report with another job', () => {
    const writing = (passed) => script(`fs.writeFileSync('${junit}', '${report(passed)}'); setTimeout(() => {}, 300)`);
    const tasks = [1, 2].map((passed) => task(`t${passed}`, ['a'], { check: writing(passed), tests: { junit } }));
    const { evidence } = Repo.withPlan(tasks, { a: '' }).json('checkpoint --all --jobs 2');
    expect([evidence.t1.tests.passed, evidence.t2.tests.passed]).toEqual([1, 2]);
  });

  const vitest = join(ROOT, 'node_modules/vitest/vitest.mjs');
  test.each([
    [
      'node --test',
      ['node', '--test', '--test-reporter=junit', `--test-reporter-destination=${junit}`],
      "import test from 'node:test';",
    ],
    ['vitest', ['node', vitest, 'run', '--globals', '--reporter=junit', `--outputFile=${junit}`], ''],
  ])('counts a real run of %s', (_, argv, imports) => {
    const source = `${imports} for (const name of 'ab') test(name, { skip: !process.env.GPU }, () => {}); test.skip('c', () => {});`;
    const repo = Repo.withPlan([task('t', ['*.mjs'], { check: argv, tests: { junit } })], { 'a.test.mjs': source });
    expect(repo.json('checkpoint t').evidence.t).toMatchObject({ result: 'unmet', tests: { passed: 0, skipped: 3 } });
    const { evidence } = repo.json('checkpoint t', { env: { GPU: '1' } });
    expect(evidence.t).toMatchObject({ result: 'passed', tests: { passed: 2, failed: 0, skipped: 1 } });
  });
});
