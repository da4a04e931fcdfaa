import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { countTests } from '../../../src/recorder/results/junit.js';
import { ROOT } from '../../rig/processes.js';
import { Repo } from '../../rig/repo.js';

const SAMPLES = join(ROOT, 'test/fixtures/junit');
const sample = (name) => readFileSync(join(SAMPLES, name), 'utf8');
const totals = ({ passed, failed, skipped }) => [passed, failed, skipped];
const count = async (content) => totals(await countTests(new Repo().write({ report: content }).path('report')));
const suite = (body, name = 's') => `<testsuite name="${name}">${body}</testsuite>`;
const stating = (attributes, body) => `<testsuite ${attributes}>${body}</testsuite>`;
const [PASS, FAIL, SKIP] = ['', '<failure/>', '<skipped/>'].map((body) => `<testcase name="a">${body}</testcase>`);

test.each(Object.entries(JSON.parse(sample('counts.json'))))('%s has the right totals', async (name, expected) => {
  const files = name.endsWith('.xml') ? [name] : readdirSync(join(SAMPLES, name)).map((file) => join(name, file));
  const counts = await Promise.all(files.map((file) => count(sample(file))));
  expect(counts.reduce((sum, next) => sum.map((value, at) => value + next[at]))).toEqual(totals(expected));
});

const utf16 = (text) => Buffer.from(`\ufeff${text.replace('utf-8', 'utf-16')}`, 'utf16le');

test.each([
  ['a byte order mark', (text) => `\ufeff${text}`],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['a blank first line', (text) => `\n${text}`],
  ['UTF-16LE', utf16],
  ['UTF-16BE', (text) => utf16(text).swap16()],
])('a report with %s counts the same', async (_, save) => {
  expect(await count(save(sample('pytest.xml')))).toEqual([1, 3, 2]);
});

test.each([
  ['a re-run replaces a failure', suite(FAIL + FAIL + PASS), [1, 0, 0]],
  ['a failure does not replace a pass', suite(PASS + FAIL), [1, 1, 0]],
  ['only the last of several failures counts', suite(FAIL + FAIL), [0, 1, 0]],
  ['two passes after a failure are no re-run', suite(FAIL + PASS + PASS), [2, 1, 0]],
  ['nor is a failure after the pass', suite(FAIL + PASS + FAIL), [1, 2, 0]],
  ['nor is a pass in a suite of the same name', `<all>${suite(FAIL)}${suite(PASS)}</all>`, [1, 1, 0]],
  ['nor is one in another file', suite(`${FAIL}<testcase name="a" file="b"/>`), [1, 1, 0]],
  ['nor is one outside any suite', `<testsuites>${FAIL}${PASS}</testsuites>`, [1, 1, 0]],
  ['attempts that "tests" leaves out do not count', stating('tests="1"', PASS + PASS + FAIL), [0, 1, 0]],
  ['no more attempts go than it leaves out', stating('tests="3"', PASS.repeat(4)), [3, 0, 0]],
  ['an attempt that goes removes no failure', stating('tests="2"', PASS + FAIL + PASS), [1, 1, 0]],
  ['a case without a namesake is no attempt', stating('tests="1"', `${PASS}<testcase name="b"/>`), [2, 0, 0]],
  [
    'attributes count',
    suite('<testcase result="skipped"/><testcase status="FAILED"/><testcase result="error"/>'),
    [0, 2, 1],
  ],
  ['stated skips count', stating('tests="3" skipped="2"', PASS), [1, 0, 2]],
  ['stated skips take the room of passes only', stating('tests="2" skipped="2"', PASS + FAIL), [0, 1, 2]],
  [
    'a skip that is stated twice is one',
    `<testsuites skipped="1">${stating('skipped="1"', '')}</testsuites>`,
    [0, 0, 1],
  ],
  ['suites may nest deeply', `<testsuite>${PASS}`.repeat(20_000) + '</testsuite>'.repeat(20_000), [20_000, 0, 0]],
  ['a skip replaces nothing', suite(FAIL + SKIP), [0, 1, 1]],
  ['a namesake in another suite is no re-run', `<all>${suite(FAIL)}${suite(PASS, 'other')}</all>`, [1, 1, 0]],
  ['a case without a name is no re-run', suite('<testcase><error/></testcase><testcase/>'), [1, 1, 0]],
  ['an error outside any case is a failure', suite(`${PASS}<error/>`), [1, 1, 0]],
  ['markup in output is text', suite(`<system-out><![CDATA[${FAIL}]]></system-out><!-- ${FAIL} -->`), [0, 0, 0]],
  ['escaped control characters are allowed', suite('<testcase name="&#x1b;&#0;">&#27;</testcase>'), [1, 0, 0]],
  [
    'a long message does not hide the attributes after it',
    suite(`<testcase><skipped message="${'x'.repeat(200_000)}" type="todo"/><failure/></testcase>`),
    [0, 0, 1],
  ],
])('%s', async (_, report, expected) => {
  expect(await count(report)).toEqual(expected);
});

test('the first ten cases that count as failed are named, in their order', async () => {
  const failing = (name) => `<testcase name="${name}"><failure/></testcase>`;
  const report = suite(FAIL + failing('b') + PASS + failing('b') + suite([...'cdefghijklm'].map(failing).join('')));
  expect((await countTests(new Repo().write({ report }).path('report'))).failedNames).toEqual([...'bcdefghijk']);
});

test.each([
  ['not well-formed', `<testsuite><!${'a'.repeat(1000)}`],
  ['it is empty', ''],
  ['cut off', `<testsuite>${PASS}`],
  ['cut off', `<testsuite>${PASS}</testsui`],
  ['cut off', `${suite(PASS)}<testsuite><testcase`],
  ['not JUnit', '<coverage><error/></coverage>'],
  ['not JUnit', ' \n'],
  ['not well-formed XML (line 1', '{ "passed": 3 }'],
  ['not well-formed XML (line 2', '<testsuite>\n<testcase></testsuite>'],
  ['DOCTYPE', `<!DOCTYPE t [<!ENTITY a "b">]>${suite(PASS)}`],
])('%#: a report is refused: %s', async (why, report) => {
  await expect(count(report)).rejects.toThrow(why);
});
