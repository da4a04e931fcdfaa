/**
 * What a line of a runner says: how many tests passed. A summary in which none did gives 0, and a line that turns out
 * to say nothing gives undefined.
 */
type Reading = (groups: string[]) => number | undefined;

interface Runner {
  name: string;
  /** Each pattern must match a whole line. */
  lines: [pattern: RegExp, read: Reading][];
  /** A runner whose summary makes this one's lines count for nothing. */
  overruledBy?: string;
}

const none: Reading = () => 0;
const one: Reading = () => 1;
/** The first group, less the others. */
const remainder: Reading = ([total, ...others]) => others.reduce((left, count) => left - Number(count), Number(total));
/** For runners whose output for a skipped suite we have not seen: a pass counts, but no line is an empty summary. */
const ifAny: Reading = (groups) => remainder(groups) || undefined;

/** Adds up the counts that `pattern` finds in a list such as "1 passed, 2 skipped". */
function sumOf(pattern: RegExp, list = ''): number {
  return [...list.matchAll(pattern)].reduce((sum, [, count]) => sum + Number(count), 0);
}

const passesIn: Reading = ([list]) => sumOf(/(\d+) (?:(?:subtests )?passed|xfailed|xpassed|expected fail)/g, list);

/** One row for each runner. Some rows remember earlier lines, so each run needs a table of its own. */
export function knownRunners(): Runner[] {
  return [
    {
      name: 'pytest',
      lines: [
        [
          /(?:=+ )?(no tests ran|\d+ (?:passed|failed|skipped|deselected|xfailed|xpassed)(?:, \d+ [a-z]+(?: [a-z]+)?)*) in \d+\.\d+(?:s| seconds)(?: \([^)]+\))?(?: =+)?/,
          passesIn,
        ],
      ],
    },
    unittest(),
    {
      name: 'vitest',
      lines: [
        [/ *Tests {2,}((?:\d+ [a-z]+(?: fail)? \| )*\d+ [a-z]+(?: fail)?) \(\d+\)/, passesIn],
        [/ *Tests {2,}no tests|No test files found, exiting with code 0/, none],
      ],
    },
    {
      name: 'jest',
      lines: [
        [/Tests: +((?:\d+ [a-z]+, )*)\d+ total/, passesIn],
        [/No tests found, exiting with code 0/, none],
      ],
    },
    { name: 'mocha', lines: [[/ *(\d+) passing \(\d+(?:ms|[smhd])\)/, remainder]] },
    { name: 'node --test', lines: [[/[#ℹ] pass (\d+)/, remainder]] },
    goTest(),
    {
      name: 'cargo',
      lines: [
        [
          /test result: \w+\. (\d+) passed; \d+ failed; \d+ ignored; (\d+) measured(?:;.*)?/,
          ([passed, measured]) => Number(passed) + Number(measured),
        ],
        // A benchmark of Criterion.
        [/.*\btime: +\[(?:[\d.]+ \S?s ){2}[\d.]+ \S?s\]/, one],
      ],
    },
    ctest(),
    {
      name: 'Maven',
      lines: [
        [/(?:\[[A-Z]+\] )?Tests run: (\d+), Failures: (\d+), Errors: (\d+), Skipped: (\d+)(?:, .*)?/, remainder],
        [/\[INFO\] (?:No tests to run|Tests are skipped)\./, none],
      ],
    },
    {
      name: 'GoogleTest',
      lines: [
        [/\[ {2}PASSED {2}\] (\d+) tests?\./, remainder],
        // A benchmark of Google Benchmark.
        [/\S+ +[\d.]+ [num]?s +[\d.]+ [num]?s +\d+(?: .*)?/, one],
      ],
    },
    { name: 'minitest', lines: [[/(\d+) runs, \d+ assertions, (\d+) failures, (\d+) errors, (\d+) skips/, remainder]] },
    { name: 'Jasmine', lines: [[/(\d+) specs?, (\d+) failures?(?:, (\d+) pending specs?)?/, remainder]] },
    {
      name: 'Playwright',
      lines: [
        [/ {2}\d+ skipped/, none],
        [/ +(\d+) (?:passed|flaky)(?: \([\d.]+(?:ms|[smhd])\))?/, remainder],
      ],
    },
    {
      name: 'AVA',
      lines: [
        [/ {2}\d+ tests? (?:skipped|todo)/, none],
        [/ +(\d+) (?:tests? passed|known failures?)(?: \[[\d:]+\])?/, remainder],
      ],
    },
    {
      name: 'Bats',
      lines: [
        [/ok \d+ (?!- |#)(.+)/, ([name = '']) => (/ # skip\b/i.test(name) ? 0 : 1)],
        [/(\d+) tests?, (\d+) failures?(?:, (\d+) skipped)?(?: in \d+ seconds?)?/, remainder],
      ],
    },
    { name: 'tape', lines: [[/# pass {2}(\d+)/, remainder]] },
    { name: 'prove', lines: [[/Result: (NOTESTS|PASS)/, ([result]) => Number(result === 'PASS')]] },
    // Node prints "ok" for a suite that it skipped.
    { name: 'TAP', lines: [[/ok \d+(?: - (?!.*# (?:SKIP|skip|TODO)).*)?/, one]], overruledBy: 'node --test' },
    { name: 'Gradle', lines: [[/\S.* > .* PASSED/, one]] },
    { name: 'RSpec', lines: [[/(\d+) examples?, (\d+) failures?(?:, (\d+) pending)?/, ifAny]] },
    { name: 'dotnet', lines: [[/Passed! +- Failed: +\d+, Passed: +(\d+),.*/, ifAny]] },
    { name: 'PHPUnit', lines: [[/OK \((\d+) tests?, \d+ assertions?\)/, ifAny]] },
    { name: 'nextest', lines: [[/ *Summary \[[ \d.]+s\] [\d/]+ tests? run: (\d+) passed.*/, ifAny]] },
    { name: 'Bun', lines: [[/ +(\d+) pass/, ifAny]] },
  ];
}

function unittest(): Runner {
  let [lastRow, row] = ['', ''];
  let ran: number | undefined;
  const noteDots: Reading = ([dots = '']) => {
    lastRow = dots;
    return undefined;
  };
  const noteCount: Reading = ([count]) => {
    [ran, row, lastRow] = [Number(count), lastRow, ''];
    return undefined;
  };
  const conclude: Reading = ([details]) => {
    if (ran === undefined) return undefined;
    // Some versions leave skipped tests out of "Ran N tests", and all leave out a skipped class.
    const passed = /[.x]/.test(row) ? 1 : ran - sumOf(/(?:skipped|\(failures|errors)=(\d+)/g, details);
    [ran, row] = [undefined, ''];
    return passed;
  };
  return {
    name: 'unittest',
    lines: [
      // The row of dots is the one that has a skip in it, since other programs print dots too.
      [/([.x]*s[.sx]*)/, noteDots],
      [/Ran (\d+) tests? in [\d.]+s/, noteCount],
      [/(?:OK|FAILED|NO TESTS RAN)( \([a-z =,\d]+\))?/, conclude],
      [/\w+ \([\w.]+\) \.\.\. (?:ok|expected failure)/, one],
    ],
  };
}

function goTest(): Runner {
  /** Whether this package has said what became of its tests. Otherwise its "ok" has to be taken for a pass. */
  let isVerbose = false;
  const conclude: Reading = ([rest = '']) => {
    const passed = isVerbose || rest.includes('[no tests to run]') ? 0 : 1;
    isVerbose = false;
    return passed;
  };
  const skip: Reading = () => {
    isVerbose = true;
    return 0;
  };
  return {
    name: 'go test',
    lines: [
      [/.*--- PASS: \S+(?: \([\d.]+s\))?|Benchmark\S*\s+\d+\s+[\d.]+ \S+\/op.*/, one],
      [/ *--- SKIP: \S+(?: \([\d.]+s\))?|testing: warning: no tests to run/, skip],
      [/ok\s+\S+\s+(?:[\d.]+s|\(cached\))(\s+(?:coverage: .*|\[no tests to run\]))?/, conclude],
      [/\?\s+\S+\s+\[no test files\]/, none],
    ],
  };
}

function ctest(): Runner {
  // Its summary counts a skipped test as passed.
  let skipped = 0;
  const conclude: Reading = ([failed, total]) => {
    const passed = Number(total) - Number(failed) - skipped;
    skipped = 0;
    return passed;
  };
  return {
    name: 'ctest',
    lines: [
      [/ *\d+\/\d+ Test +#\d+: .*\*\*\*Skipped(?: +[\d.]+ sec)?/, () => void skipped++],
      [/ *\d+\/\d+ Test +#\d+: .* Passed +[\d.]+ sec/, one],
      [/\d+% tests passed(?:, (\d+) tests failed)? out of (\d+)/, conclude],
      [/No tests were found!!!/, none],
    ],
  };
}
