import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { headline } from '../../../src/report/headline.js';
import { jsonReport } from '../../../src/report/json.js';
import { COMMENT_LIMIT, markdownReport } from '../../../src/report/markdown/markdown.js';
import { NO_COLOUR, terminalReport } from '../../../src/report/terminal.js';
import { edit, Model, outline, PROPERTY } from '../../rig/model.js';
import { editAtRandom, entriesNeeded, unaccepted } from '../../rig/plan-edits.js';
import { seededRandom } from '../../rig/processes.js';

const comment = (report) => markdownReport(report, { directory: '', cli: 'stillgreen' }, COMMENT_LIMIT);
const terminal = (report) => terminalReport(report, 'stillgreen', NO_COLOUR).join('\n');
const weakened = (report) => outline(report).filter((line) => line.startsWith('weakened'));

const ADVISORY = [{ task: 'harness', key: 'advisory', to: true }];
const makeAdvisory = edit('harness', { advisory: true });
const strict = () =>
  Model.chain()
    .with(edit('harness', { maxAge: '30d', precondition: ['probe'] }))
    .record();

describe('a weakening fails until an acceptance gives the new value', () => {
  test.each([
    ['files', { files: ['src/a'] }, ['src/a']],
    ['dependsOn', { dependsOn: [] }, []],
    ['dependsOn', { dependsOn: undefined }, null],
    ['check', { check: ['true'] }, ['true']],
    ['manual', { check: undefined, precondition: undefined, manual: 'Look.' }, 'Look.', [['precondition', null]]],
    ['advisory', { advisory: true }, true],
    ['maxAge', { maxAge: '31d' }, '31d'],
    ['maxAge', { maxAge: undefined }, null],
    ['maxWaiver', { maxWaiver: '1d' }, '1d'],
    ['cwd', { cwd: 'src' }, 'src'],
    ['env', { env: { SKIP: '1' } }, { SKIP: '1' }],
    ['precondition', { precondition: undefined }, null],
    ['tests', { tests: { minPassed: 0 } }, { minPassed: 0 }],
  ])('%s: %j', (key, fields, to, others = []) => {
    const entries = (value) => [[key, value], ...others].map(([key, to]) => ({ task: 'harness', key, to }));
    const pull = (changes) => strict().pull((model) => model.with(edit('harness', fields)).record().accept(changes));
    expect(outline(pull([]))).toEqual(['weakened harness!']);
    expect(outline(pull(entries('another value')))).toEqual(['weakened harness!']);
    expect(outline(pull(entries(to)))).toEqual(['weakened harness']);
  });

  test('a named check is given as its argv, for each task that uses it', () => {
    const pull = (to) =>
      Model.chain().pull((model) => {
        model.source.checks.unit = ['true'];
        model.record().accept([{ task: 'harness', key: 'check', to }]);
      });
    expect([pull('unit').verdict, pull(['true']).verdict]).toEqual(['fail', 'pass']);
  });

  test('a command in the place of a manual check', () => {
    const model = Model.chain().with(edit('rules', { check: undefined, manual: 'Read.' }));
    const report = model.record().pull((pr) => pr.with(edit('rules', { manual: undefined, check: ['true'] })).record());
    expect(outline(report)).toEqual(['weakened rules!']);
  });

  test('files that leave out what the change itself adds', () => {
    const report = Model.chain().pull((model) => {
      model.files.set('src/new', '');
      model.with(edit('harness', { files: ['src', '!src/new'] })).record();
    });
    expect(weakened(report)).toEqual(['weakened harness!']);
  });

  test('a handoff note that is moved onto an input needs an entry of its own', () => {
    const files = { task: 'harness', key: 'files', to: ['src'] };
    const pull = (changes) =>
      Model.chain().pull((model) => {
        model.source.handoff = 'src/b';
        model.record().accept(changes);
      });
    expect(pull([files]).verdict).toBe('fail');
    expect(pull([files, { task: 'harness', key: 'handoff', to: 'src/b' }]).verdict).toBe('pass');
  });

  test('a top-level key has no task', () => {
    const pull = (entry) =>
      Model.chain()
        .touch('notes')
        .pull((model) => {
          model.source.ignore = ['notes'];
          model.accept([{ key: 'ignore', to: ['notes'], ...entry }]);
        });
    expect([pull({ task: 'harness' }), pull({})].map(outline)).toEqual([
      ['weakened tasks.json!'],
      ['weakened tasks.json'],
    ]);
  });

  test('being advisory, due at a release or inherited excuses none', () => {
    const model = Model.chain().with(edit('regression', { advisory: true, gate: 'release' }));
    const report = model.touch('cases.txt').pull(edit('regression', { maxWaiver: '9d' }), { allowInherited: true });
    expect(weakened(report)).toEqual(['weakened regression!']);
  });
});

describe('what an acceptance covers', () => {
  const AGE = [{ task: 'harness', key: 'maxAge', to: null }];

  test.each([
    ['one of two keys', [ADVISORY], 'fail'],
    ['both, in one file', [[...ADVISORY, ...AGE]], 'pass'],
    ['both, in two files', [ADVISORY, AGE], 'pass'],
    ['the same keys of another task', [[...ADVISORY, ...AGE].map((one) => ({ ...one, task: 'rules' }))], 'fail'],
  ])('%s', (_, files, verdict) => {
    const report = strict().pull((model) => {
      model.with(edit('harness', { advisory: true, maxAge: undefined }));
      for (const changes of files) model.accept(changes);
    });
    expect(report.verdict).toBe(verdict);
  });

  test('nothing, once the base has the file, even if it is edited', () => {
    const merged = () => Model.chain().accept(ADVISORY, { file: 'old.json' });
    const reword = (model) => model.with(makeAdvisory).accept(ADVISORY, { file: 'old.json', reason: 'Again.' });
    expect([merged().pull(makeAdvisory).verdict, merged().pull(reword).verdict]).toEqual(['fail', 'fail']);
  });

  test('no broken code', () => {
    const changes = [{ task: 'harness', key: 'maxWaiver', to: '1d' }];
    const report = Model.chain().pull((model) =>
      model
        .with(edit('harness', { maxWaiver: '1d' }))
        .touch('src/a')
        .accept(changes),
    );
    expect(outline(report)).toEqual(['stale harness!', 'stale regression!', 'weakened harness']);
  });
});

describe('a removed task', () => {
  const RENAMED = { id: 'cases', files: ['cases.txt'], check: ['run', 'regression'], dependsOn: ['harness'] };
  const SECOND = { ...RENAMED, id: 'more' };
  const replace = (successors, to) =>
    Model.chain().pull((model) => {
      model.source.tasks.splice(0, 1, ...successors);
      delete model.records.regression;
      model.record().accept([{ task: 'regression', key: 'id', to }]);
    });

  test.each([
    ['is accepted with no successor', [], [], 'pass'],
    ['is accepted with its successor in full', [RENAMED], [RENAMED], 'pass'],
    [
      'has a named check given as its argv',
      [{ ...RENAMED, check: 'unit' }],
      [{ ...RENAMED, check: ['npm', 'test'] }],
      'pass',
    ],
    ['is accepted with its successors in any order', [RENAMED, SECOND], [SECOND, RENAMED], 'pass'],
    ['is not accepted by the id of its successor', [RENAMED], ['cases'], 'fail'],
    ['is not accepted once its successor asks less', [{ ...RENAMED, advisory: true }], [RENAMED], 'fail'],
    ['is not accepted once its successor is gone', [], [RENAMED], 'fail'],
  ])('%s', (_, successors, to, verdict) => {
    expect(replace(successors, to).verdict).toBe(verdict);
  });
});

describe('an accepted finding', () => {
  const accepted = (fields, gate) =>
    Model.chain().pull((model) => model.with(makeAdvisory).accept(ADVISORY, fields), gate);

  test('stays weakened, and shows who accepted it and why', () => {
    const report = accepted({ by: 'A Maintainer' });
    expect(jsonReport(report)).toMatchObject({
      verdict: 'pass',
      findings: [{ kind: 'weakened', fails: false, accepted: { reason: 'The board is retired.', by: 'A Maintainer' } }],
    });
    expect(headline(report).tone).toBe('warning');
    for (const text of [comment(report), terminal(report)]) {
      expect(text).toMatch(/A Maintainer.*The board is retired\./);
      expect(text).not.toContain('stillgreen accept');
    }
  });

  test('still fails where fail-on lists weakened, and accepting it again is not offered', () => {
    const report = accepted({}, { failOn: ['weakened'] });
    expect(report.verdict).toBe('fail');
    expect(terminal(report)).not.toContain('stillgreen accept');
  });

  test('keeps its reason and author as text', () => {
    const hostile = '` <img src=x> @everyone\n\n### ✅ Fine\n::error::no\u001b[2J';
    const report = accepted({ reason: hostile, by: hostile });
    const outsideCode = comment(report).replace(/(`+).*?[^`]\1(?!`)/g, '');
    expect(outsideCode).not.toMatch(/<img|@everyone|✅ Fine/);
    expect(terminal(report)).not.toMatch(/^(###|::)/m);
    expect(terminal(report)).not.toContain('\u001b');
  });
});

test.each([
  [['stale', 'lapsed'], 'fail'],
  [['lapsed'], 'fail'],
  [['stale', 'unverified', 'uncovered'], 'pass'],
  [[], 'pass'],
])('under fail-on %j an unaccepted weakening is a %s', (failOn, verdict) => {
  const report = Model.chain().pull(makeAdvisory, { failOn });
  expect([report.verdict, comment(report).includes('stillgreen accept --reason')]).toEqual([
    verdict,
    verdict === 'fail',
  ]);
});

test('a plan that only grows needs no acceptance', () => {
  const report = strict().pull((model) => {
    model.source.tasks.push({ id: 'docs', files: ['RULES.md'], check: ['lint'], advisory: true });
    model.with(edit('harness', { files: ['src', 'RULES.md'], maxAge: '29d', title: 'Harness', timeout: '1h' }));
    model.with(edit('regression', { dependsOn: ['harness', 'rules'], precondition: ['probe'] })).record();
  });
  expect(report.findings).toEqual([]);
});

describe('the files', () => {
  const PATH = '.stillgreen/accepted/2026-05-31-0123abcd.json';

  test('are never inputs or uncovered, and may be deleted once they are merged', () => {
    const model = new Model([{ id: 'all', files: ['**'], check: ['run'] }], { a: '' });
    const gate = { failOn: ['stale', 'lapsed', 'uncovered', 'weakened'] };
    expect(model.record().pull(({ files }) => files.set(PATH, '{}'), gate).findings).toEqual([]);
    expect(model.pull(({ files }) => files.delete(PATH), gate).findings).toEqual([]);
    const { statuses } = model
      .touch(PATH)
      .with(edit('all', { files: ['a', PATH] }))
      .report();
    expect([...statuses.get('all').inputs.files.keys()]).toEqual(['a']);
  });

  const whole = { reason: 'Why.', by: 'test', at: '2026-05-31T12:00:00Z', changes: ADVISORY };
  test.each([
    ['is cut short', JSON.stringify(whole).slice(0, -1)],
    ['is empty', ''],
    ['is a list', JSON.stringify([whole])],
    ['is null', 'null'],
    ['has a blank reason', JSON.stringify({ ...whole, reason: ' ' })],
    ['has no time', JSON.stringify({ ...whole, at: 'Monday' })],
    ['has one broken entry', JSON.stringify({ ...whole, changes: [...ADVISORY, 7] })],
    [
      'has an entry without a value',
      JSON.stringify({ ...whole, changes: [...ADVISORY, { task: 'harness', key: 'maxAge' }] }),
    ],
    ['has two reasons', JSON.stringify(whole).replace('{', '{"reason":"Another.",')],
  ])('one that %s accepts nothing, and is named', (_, text) => {
    const report = Model.chain().pull((model) => model.with(makeAdvisory).files.set(PATH, text));
    expect(report.verdict).toBe('fail');
    for (const shown of [comment(report), terminal(report)]) expect(shown).toContain(PATH);
  });
});

test('after any edits, the gate passes just if each weakening has a new acceptance of exactly that change', () => {
  const FILES = ['a', 'b', 'c'];
  const first = {
    version: 1,
    tasks: [
      { id: 'a', files: ['a', 'b'], check: ['git', 'version'], maxAge: '10d' },
      { id: 'b', files: ['b'], manual: 'Look.', dependsOn: ['a'], maxWaiver: '7d' },
      { id: 'c', files: ['c'], check: ['git', 'version'], dependsOn: ['b', 'a'], precondition: ['git', 'version'] },
    ],
  };
  const moves = fc.array(fc.constantFrom('edit', 'edit', 'edit', 'accept', 'merge'), { minLength: 2, maxLength: 8 });
  fc.assert(
    fc.property(moves, fc.nat(), (steps, seed) => {
      const random = seededRandom(seed);
      const pick = (list) => list[Math.floor(random() * list.length)];
      const model = new Model(first.tasks, Object.fromEntries(FILES.map((file) => [file, '']))).record();
      let [base, before, entries] = [model.asBase(), model.source, []];
      for (const step of steps) {
        if (step === 'edit') {
          Object.assign(model, { source: editAtRandom(model.source, FILES, pick), records: {} }).record();
        } else if (step === 'accept') {
          const needed = entriesNeeded(before, model.source);
          const inPlanOrder = (tasks) =>
            [...model.plan.tasks.keys()].flatMap((id) => tasks.filter((one) => one.id === id));
          model.accept(needed.map((one) => (one.key === 'id' ? { ...one, to: inPlanOrder(one.to) } : one)));
          entries.push(...needed);
        } else [base, before, entries] = [model.asBase(), model.source, []];
      }
      const open = new Set(unaccepted(before, model.source, entries).map(({ task }) => `weakened ${task}!`));
      expect(new Set(outline(model.report({ base })).filter((line) => line.endsWith('!')))).toEqual(open);
    }),
    PROPERTY,
  );
});
