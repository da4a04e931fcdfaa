import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { expect, test } from 'vitest';

import { waiverInputs } from '../../src/core/gate/waivers.js';
import { fingerprint, toRecord } from '../../src/core/state/record.js';
import { annotationsFor } from '../../src/report/annotations.js';
import { cliFor } from '../../src/report/commands.js';
import { COMMENT_LIMIT, markdownReport, SUMMARY_LIMIT } from '../../src/report/markdown/markdown.js';
import { filesToBlame, reviewComment } from '../../src/report/review-comments.js';
import { NO_COLOUR, terminalReport } from '../../src/report/terminal.js';
import { Model, PROPERTY } from '../rig/model.js';

const BLOB_URL = 'https://github.example/o/r/blob/abc/';
const CONTEXT = {
  directory: '',
  cli: 'stillgreen',
  commit: 'abcdef0123',
  install: 'npm install --global github:o/s#v1',
  site: { repositoryUrl: 'https://github.example/o/r', isGitea: false, head: 'abc' },
};
const comment = (report, context) => markdownReport(report, { ...CONTEXT, ...context }, COMMENT_LIMIT);
const descendants = (node) => [node, ...(node.children ?? []).flatMap(descendants)];
const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));

test('a stale chain reads: verdict, what to recheck, the remedy, what waits', () => {
  const text = comment(
    Model.chain()
      .with(({ files }) => files.set('RULES.md', '2'))
      .report(),
  );
  expect(text.split('\n')[0]).toBe('### ❌ Stillgreen: 3 verified tasks are stale · `abcdef0`');
  expect(text).toMatch(
    /`RULES\.md` changed.*```sh\nstillgreen checkpoint --stale\n```.*github:o\/s#v1.*`regression ← harness ← rules ← RULES\.md`.*```mermaid/s,
  );
});

test('what is current is folded, with its command, time, platform and log; an attestation is never called passed', () => {
  const model = new Model(
    [
      { id: 'unit', files: ['a'], check: ['npm', 'test'] },
      { id: 'device', files: ['a'], manual: 'Look.' },
    ],
    { a: '1' },
  ).record();
  model.records.unit.platform = 'linux-x64';
  const text = comment(model.report());
  expect(text).toContain('<details><summary>2 tasks are current</summary>');
  expect(text).toContain(
    `| \`unit\` | \`npm test\` | passed 2026-05-30 12:00 UTC | \`linux-x64\` | [log](${BLOB_URL}evidence/0.txt) |`,
  );
  expect(text).toMatch(/`device` \| by hand: `Look\.` \| attested /);
});

test('it says that an interrupted check may have had effects, and which files came from the base', () => {
  const model = Model.chain().with(({ files }) => files.set('cases.txt', '2'));
  const base = model.asBase();
  model.records.rules.status = 'running';
  const text = comment(model.report({ base }));
  expect(text).toContain('`rules` did not finish. Check for side effects');
  expect(text).toContain('This branch did not change `cases.txt`. The record was already stale at the base.');
});

test('lists shrink to fit and keep their totals; the remedy stays whole', () => {
  const tasks = many(500, (n) => ({
    id: `board-${n}`,
    title: 'T'.repeat(900),
    files: ['src'],
    manual: 'M'.repeat(900),
  }));
  const model = new Model(tasks, Object.fromEntries(many(20, (n) => [`src/${'d'.repeat(200)}${n}`, '1']))).record();
  for (const path of model.files.keys()) model.files.set(path, '2');
  const text = comment(model.report());
  expect(text.length).toBeLessThan(60_000);
  expect(text).toContain('(500 in all)');
  expect(text.match(/^stillgreen attest /gm)).toHaveLength(500);
});

test.each([{ manual: 'Look.' }, { check: ['x'], sideEffects: true }])(
  'a remedy that cannot fit says how to see the rest (%j)',
  (kind) => {
    const model = new Model(
      many(6000, (n) => ({ id: `${'검'.repeat(58)}${n}`, files: ['a'], ...kind })),
      { a: '1' },
    ).record();
    const report = model.with(({ files }) => files.set('a', '2')).report();
    expect(comment(report).length).toBeLessThan(60_000);
    expect(comment(report)).toMatch(/```sh\nstillgreen (attest|checkpoint) 검.*\nstillgreen status\n```/s);
    expect(Buffer.byteLength(markdownReport(report, CONTEXT, SUMMARY_LIMIT))).toBeLessThan(2 ** 20);
  },
);

const PIECES = [
  '@octocat',
  '#1',
  '<img src=x>',
  '</details>',
  '-->',
  '[a](b)',
  'www.example.com',
  'https://example.com',
  '`',
  '``',
  '```',
  '|',
  '\\',
  '\\|',
  '\n',
  '\r',
  '\n\n# ',
  ' ',
  '"',
  "'",
  '$(x)',
  '::error::',
  '##[group]',
  '\u001b[31m',
  '\u202e',
  '&lt;',
  '~~',
  '_',
  '\ud800',
];
const hostileText = fc
  .array(fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: 'binary', maxLength: 2 })), {
    minLength: 1,
    maxLength: 6,
  })
  .map((pieces) => `${pieces.join('').replaceAll('\0', '')}zq`);
const hostileId = fc
  .constantFrom('www.example.com', 'a_b_c', 'GH-1', 'mailto:x', 'x:smile:', 'deadbeef0')
  .map((id) => `${id}zq`);

/** Every kind of row at once, each holding foreign text that ends in "zq". */
function hostileReport(id, [path, title, word, platform]) {
  const tasks = [
    { id, title, files: ['src'], check: ['run', word] },
    { id: 'behind', title, files: ['src'], manual: word, dependsOn: [id] },
    { id: 'current', title, files: ['fixed'], check: [word] },
  ];
  const metrics = { [title]: { pattern: '(.)' } };
  tasks.push(
    { id: 'measured', files: ['fixed'], check: [word], metrics, maxAge: '49h' },
    { id: 'waived', files: ['src'], check: [word], maxWaiver: '1d', help: title },
    { id: 'slow', files: ['src'], check: [word], gate: 'release', help: title },
  );
  tasks[0].help = word;
  const model = new Model(tasks, { [`src/${path}`]: '1', fixed: '1' }).record();
  const base = model.asBase();
  model.source.tasks.push({ id: 'new', title, files: ['fixed'], manual: word });
  model.source.tasks.push({ id: 'planned', title, files: ['later'], manual: word });
  model.task(id).check.push(title);
  model.accept([{ task: id, key: 'check', to: model.task(id).check }], { reason: word, by: title });
  model.files.set(`src/${path}`, '2').set(`other/${path}`, '1');
  Object.assign(model.records.current, { platform, log: `evidence/${path}` });
  model.logs[`evidence/${path}`] = 'ok';
  const { measured, waived } = model.records;
  const facts = { precondition: platform, note: word, tester: title, agent: path, metrics: { [title]: 1 } };
  Object.assign(measured, {
    by: word,
    run: { at: measured.checkedAt, fingerprint: fingerprint(toRecord(measured)), ...facts },
  });
  const inputs = waiverInputs(model.plan, model.report().statuses.get('waived'));
  waived.waiver = { reason: word, by: title, at: '2026-06-01T00:00:00Z', until: '2026-06-01T13:00:00Z', inputs };
  return model.report({ base });
}

const hostileCase = fc.tuple(hostileId, fc.tuple(hostileText, hostileText, hostileText, hostileText));

test('the sample with foreign text has every section', () => {
  expect(comment(hostileReport('id', ['a', 'b', 'c', 'd']))).toMatch(
    /Recheck.*Waiting.*Accepted.*Waived, not verified.*Recorded in this pull request.*Due before the next release.*Expiring soon.*never passed.*are current/s,
  );
});

test('no id, path, title, command, help, note, reason or metric name yields a mention, a link, HTML or a broken table', () => {
  fc.assert(
    fc.property(hostileCase, ([id, texts]) => {
      const report = hostileReport(id, texts);
      const context = { directory: texts[0], cli: cliFor(texts[0]) };
      const problems = [{ code: 'PLAN', path: texts[0], message: texts.join('. A') }];
      const notes = [...filesToBlame(report).values()].map((stale) => reviewComment(report, stale, context.cli));
      for (const text of [comment(report, context), comment({ verdict: 'error', problems }, context), ...notes]) {
        for (const node of descendants(
          fromMarkdown(text, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }),
        )) {
          if (node.type === 'text') expect(node.value).not.toMatch(/zq|[@#<|`]/);
          if (node.type === 'html')
            expect(node.value).toMatch(/^(<details( open)?><summary>[\w ]+<\/summary>|<\/details>|<br>)$/);
          if (node.type === 'link')
            expect([node.url.startsWith(BLOB_URL), node.children[0].value]).toEqual([true, 'log']);
          if (node.type === 'table') expect(new Set(node.children.map((row) => row.children.length)).size).toBe(1);
          if (node.lang === 'mermaid')
            expect(node.value.match(/".*"/g).join('')).toMatch(/^("([\p{L}\p{M}\p{N}./-]|#\d+;)+")+$/u);
          expect(['image', 'definition', 'delete', 'emphasis', 'footnoteReference']).not.toContain(node.type);
        }
      }
    }),
    { ...PROPERTY, numRuns: 200 },
  );
});

test('no foreign text yields a terminal code or a workflow command', () => {
  fc.assert(
    fc.property(hostileCase, ([id, texts]) => {
      const report = hostileReport(id, texts);
      const cli = cliFor(texts[0]);
      for (const line of [
        ...terminalReport(report, cli, NO_COLOUR),
        ...annotationsFor(report, '', cli).map(({ message }) => message),
      ]) {
        expect(line).not.toMatch(/^\s*::|##\[|[\p{Cc}\u202e]/u);
      }
    }),
    PROPERTY,
  );
});

test('the offer to waive stands with the tasks, and the offer to accept with the weakenings', () => {
  const model = new Model([{ id: 't', files: ['a'], check: ['run'], maxWaiver: '1d' }], { a: '1' }).record();
  const report = model.pull(() => Object.assign(model.touch('a').task('t'), { maxWaiver: '2d' }));
  const text = markdownReport(report, { directory: '', cli: 'sg' }, COMMENT_LIMIT);
  expect(text).toMatch(/sg waive t.*\*\*The plan was weakened\*\*.*sg accept/s);
});

test('a fork is named as one where the only command accepts a weakening', () => {
  const model = new Model([{ id: 't', files: ['a'], check: ['run'] }], { a: '1' }).record();
  const report = model.pull(() => Object.assign(model.task('t'), { advisory: true }));
  const text = markdownReport(report, { directory: '', cli: 'sg', isFromFork: true }, COMMENT_LIMIT);
  expect(text).toMatch(/the fork's code.*sg accept/s);
});
