import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Summaries } from '../../../src/recorder/results/summaries.js';
import { ROOT } from '../../rig/processes.js';
import { Repo, script, task } from '../../rig/repo.js';
import { testWith } from '../../rig/tools.js';

function hollowIn(output) {
  const summaries = new Summaries();
  for (const line of output.split('\n')) summaries.read(line);
  return summaries.hollow;
}

const cargo = (passed, measured = 0) =>
  `test result: ok. ${passed} passed; 0 failed; 2 ignored; ${measured} measured; 0 filtered out; finished in 0.00s`;
const unittest = (dots, ran, verdict) => `${dots}\n${'-'.repeat(70)}\nRan ${ran} in 0.000s\n\n${verdict}`;
const ctest = (total) => `1/2 Test #1: s1 ....***Skipped   0.01 sec\n100% tests passed, 0 tests failed out of ${total}`;
const GO_SKIP = '=== RUN   TestA\n--- SKIP: TestA (0.00s)\nPASS\nok  \tm/s\t0.009s';

test.each([
  ['pytest', '=== 2 skipped in 4.78s ===', '=== 1 passed, 2 skipped, 1 warning in 64.78s (0:01:04) ==='],
  ['pytest', '2 skipped, 1 deselected in 4.78s', '1 skipped, 1 xfailed in 0.10s'],
  ['pytest', 'no tests ran in 2.34s', '3 passed in 0.01s'],
  ['unittest', unittest('ss', '2 tests', 'OK (skipped=2)'), unittest('x', '1 test', 'OK (expected failures=1)')],
  ['unittest', unittest('...\nss', '1 test', 'OK (skipped=2)'), unittest('.s', '1 test', 'OK (skipped=1)')],
  ['unittest', unittest('', '0 tests', 'OK'), unittest('hello', '3 tests', 'OK (skipped=2)')],
  ['vitest', ' Test Files  1 passed (1)\n      Tests  1 todo (1)', '      Tests  1 passed | 2 skipped (3)'],
  ['vitest', 'No test files found, exiting with code 0', '      Tests  1 expected fail (1)'],
  ['jest', 'Tests:       2 skipped, 2 total', 'Tests:       2 skipped, 1 passed, 3 total'],
  ['jest', 'No tests found, exiting with code 0', 'Tests:       1 passed, 1 total'],
  ['mocha', '  0 passing (8ms)\n  2 pending', '  1 passing (2s)'],
  ['node --test', 'ok 1 - a suite\n# tests 0\n# pass 0', '# pass 1'],
  ['node --test', 'ℹ pass 0', 'ℹ pass 12'],
  ['go test', GO_SKIP, '--- PASS: TestB (0.00s)'],
  ['go test', GO_SKIP, 'ok  \tm/t\t(cached)'],
  [
    'go test',
    '?   \tm/n\t[no test files]\nok  \tm/o\t0.011s [no tests to run]',
    'ok  \tm/s\t0.009s\tcoverage: 8.0% of statements',
  ],
  ['go test', GO_SKIP, 'BenchmarkAdd-8   \t1000000\t  0.25 ns/op'],
  ['cargo', cargo(0), cargo(1)],
  ['cargo', cargo(0), cargo(0, 1)],
  ['cargo', cargo(0), 'parse   time:   [26.029 µs 26.251 µs 26.505 µs]'],
  ['cargo', cargo(0), '     Summary [   0.012s] 2 tests run: 2 passed, 0 skipped'],
  ['ctest', ctest(1), ctest(2)],
  ['ctest', 'No tests were found!!!', '2/2 Test #2: p ....   Passed    0.01 sec'],
  [
    'Maven',
    '[WARNING] Tests run: 2, Failures: 0, Errors: 0, Skipped: 2',
    '[INFO] Tests run: 3, Failures: 0, Errors: 0, Skipped: 2',
  ],
  ['Maven', '[INFO] No tests to run.\n[INFO] Tests are skipped.', 'Tests run: 1, Failures: 0, Errors: 0, Skipped: 0'],
  ['GoogleTest', '[  PASSED  ] 0 tests.\n[  SKIPPED ] 1 test', '[  PASSED  ] 1 test.'],
  [
    'minitest',
    '1 runs, 0 assertions, 0 failures, 0 errors, 1 skips',
    '2 runs, 1 assertions, 0 failures, 0 errors, 1 skips',
  ],
  ['Jasmine', '1 spec, 0 failures, 1 pending spec', '2 specs, 0 failures'],
  ['Playwright', '  2 skipped', '  1 passed (1.2s)'],
  ['AVA', '  1 test skipped', '  1 known failure'],
  ['Bats', '1..1\nok 1 a # skip', 'ok 2 b'],
  ['tape', '# pass  0', '# pass  2'],
  ['prove', 'Result: NOTESTS', 'Result: PASS'],
  ['prove', 'Result: NOTESTS', 'ok 1 - adds'],
])('%#: %s', (runner, skipped, passed) => {
  expect(hollowIn(skipped)).toEqual([runner]);
  for (const output of [passed, `${skipped}\n${passed}`, `${passed}\n${skipped}`]) expect(hollowIn(output)).toEqual([]);
});

test.each(['', 'OK', 'Processed 40 files, 3 skipped', '3 skipped', 'we saw 2 skipped in 4.78s', '2 warnings in 0.10s'])(
  '%j is no summary',
  (output) => expect(hollowIn(output)).toEqual([]),
);

describe('a task without "tests" or "metrics"', () => {
  test('is unmet by a summary in the part of the log that is cut, until the printed remedy is pasted', () => {
    const check = script(
      "const filler = 'line\\n'.repeat(70_000); console.log(filler + '2 skipped in 0.10s\\n' + filler)",
    );
    const repo = Repo.withPlan([task('t', ['a'], { check, metrics: {} })], { a: '' });
    const { code, stderr } = repo.cli('checkpoint t');
    expect([code, repo.records.t.result]).toEqual([1, 'unmet']);
    repo.editTask('t', JSON.parse(`{${/add (".*\}) to the task/.exec(stderr)[1]}}`)).must('checkpoint t');
    expect(repo.status().skipped).toEqual(['t']);
  });

  const javascript = "test('a', { skip: !process.env.GPU }, () => {}); test.skip('b', () => {});";
  const python = `import os, pytest
@pytest.mark.skipif("GPU" not in os.environ, reason="no GPU")
def test_a(): pass
def test_b(): pytest.skip()
`;
  const go = `package m
import ("os"; "testing")
func TestA(t *testing.T) { if os.Getenv("GPU") == "" { t.Skip() } }
func TestB(t *testing.T) { t.Skip() }
`;
  const vitest = join(ROOT, 'node_modules/vitest/vitest.mjs');
  for (const [runner, check, files, withRunner] of [
    ['node --test', ['node', '--test'], { 'a.test.mjs': `import test from 'node:test'; ${javascript}` }, test],
    ['vitest', ['node', vitest, 'run', '--globals'], { 'a.test.mjs': javascript }, test],
    ['pytest', ['pytest'], { 'test_a.py': python }, testWith('pytest')],
    [
      'go test',
      ['go', 'test', '-v', './...'],
      { 'go.mod': 'module m\n', 'a_test.go': go, 'n/n.go': 'package n\n' },
      testWith('Go'),
    ],
  ]) {
    // Go first compiles its standard library, since the tests' home has no cache.
    withRunner(`needs one test of ${runner} to pass`, { timeout: 300_000 }, () => {
      const repo = Repo.withPlan([task('t', Object.keys(files), { check })], files);
      expect(repo.cli('checkpoint t').output).toContain(`no test passed, according to the summary of ${runner}`);
      expect(repo.records.t.result).toBe('unmet');
      repo.must('checkpoint t', { env: { GPU: '1' } });
    });
  }
});
