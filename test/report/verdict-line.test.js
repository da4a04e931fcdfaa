import { describe, expect, test } from 'vitest';
import { annotationsFor } from '../../src/report/annotations.js';
import { COMMENT_LIMIT, markdownReport } from '../../src/report/markdown/markdown.js';
import { NO_COLOUR, terminalReport } from '../../src/report/terminal.js';
import { edit, Model } from '../rig/model.js';

const comment = (report) => markdownReport(report, { directory: '', cli: 'sg' }, COMMENT_LIMIT);
const terminal = (report) => terminalReport(report, 'sg', NO_COLOUR).join('\n');
const unfolded = (report) => comment(report).replace(/<details>.*?<\/details>/gs, '');
const having = (fields) => Model.chain().with(edit('regression', fields));
const slow = (fields) => having({ gate: 'release', ...fields });
const neverRun = ({ records }) => delete records.regression;

test.each([
  ['all is current', slow(), /^### ✅ /],
  ['a task is due', slow().touch('cases.txt'), /^### 🕒 .*1 task is due/],
  ['a due task has never run', slow().with(neverRun), /^### 🕒 /],
  ['a release task failed', slow().fail('regression'), /^### ⚠️ .*1 task failed(?!.*due)/],
  ['it failed its first run', slow().with(neverRun).fail('regression'), /^### ⚠️ .*1 task failed$/],
  [
    'it failed, and its files changed since',
    slow().fail('regression').touch('cases.txt'),
    /^### ⚠️ .*1 task failed(?!.*due)/,
  ],
  ['an advisory task failed', having({ advisory: true }).fail('regression'), /^### ⚠️ .*1 task failed/],
  ['a merge task failed', Model.chain().fail('regression'), /^### ❌ .*1 task failed$/],
  [
    'a failed task is waived',
    having({ maxWaiver: '3d' }).fail('regression').waive('regression'),
    /^### ⚠️ .*failed.*waived/,
  ],
])('the verdict line when %s', (_, model, line) => {
  expect(comment(model.report()).split('\n')[0]).toMatch(line);
});

test('a task that is due does not hide something to look at', () => {
  const report = slow().pull((model) => {
    model.with(edit('rules', { maxWaiver: '1d' })).touch('cases.txt');
    model.accept([{ task: 'rules', key: 'maxWaiver', to: '1d' }]);
  });
  expect(comment(report)).toMatch(/^### ⚠️ .*weakened.*due/);
});

test.each([{ gate: 'release' }, { advisory: true }])(
  'a failed first run of a task with %j is not folded away',
  (fields) => {
    const report = having(fields).with(neverRun).fail('regression').report();
    expect(unfolded(report)).toMatch(/regression.*exit code 1/);
    expect(comment(report)).not.toContain('Due before the next release');
  },
);

test('a graph is drawn only if a task has a dependency', () => {
  const flat = new Model([{ id: 't', files: ['a'], check: ['run'] }], { a: '' }).record().touch('a');
  expect([flat, Model.chain().touch('RULES.md')].map((model) => comment(model.report()).includes('mermaid'))).toEqual([
    false,
    true,
  ]);
});

test.each([
  ['can be waived', having({ maxWaiver: '3d' }).touch('cases.txt'), true],
  ['cannot be waived', Model.chain().touch('cases.txt'), false],
  ['is not red', slow({ maxWaiver: '3d' }).touch('cases.txt'), false],
])('waive is offered, or not, for a task that %s', (_, model, isOffered) => {
  for (const format of [comment, terminal])
    expect(format(model.report()).includes('sg waive regression')).toBe(isOffered);
});

describe("a task's help", () => {
  const helped = () => having({ help: 'Ask for the rig.' });

  test.each([
    ['the comment', comment],
    ['the terminal', terminal],
    ['an annotation', (report) => annotationsFor(report, '', 'sg')[0].message],
  ])('follows the failure in %s', (_, format) => {
    const text = format(helped().fail('regression').report());
    expect(text).toContain('exit code 1');
    expect(text).not.toMatch(/Ask for the rig.*exit code 1/s);
  });

  test('does not fold the commands away after a failure', () => {
    expect(unfolded(helped().fail('regression').report())).toContain('sg checkpoint --stale');
  });
});

test.each([
  ['moved, on another machine', 0.5, 'linux-arm64', true],
  ['moved, on the same machine', 0.5, 'linux-x64', false],
  ['stayed, on another machine', 0.9, 'linux-arm64', false],
])('the earlier machine is named, or not, for a metric that %s', (_, accuracy, platform, isNamed) => {
  const ran =
    (at, { metrics, ...more }) =>
    ({ records }) =>
      Object.assign(records.regression, { checkedAt: at, run: { at, metrics }, ...more });
  const report = Model.chain()
    .with(ran('2026-05-30T12:00:00Z', { platform: 'linux-x64', metrics: { accuracy: 0.9 } }))
    .pull(ran('2026-05-31T12:00:00Z', { platform, metrics: { accuracy } }));
  expect(/linux-arm64.*linux-x64|linux-x64.*linux-x64/.test(comment(report))).toBe(isNamed);
});
