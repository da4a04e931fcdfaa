import { describe, expect, test } from 'vitest';
import { annotationsFor } from '../../../src/report/annotations.js';
import { headline } from '../../../src/report/headline.js';
import { COMMENT_LIMIT, markdownReport } from '../../../src/report/markdown/markdown.js';
import { filesToBlame, reviewComment } from '../../../src/report/review-comments.js';
import { NO_COLOUR, terminalReport } from '../../../src/report/terminal.js';
import { edit, Model, problemsFrom } from '../../rig/model.js';
import { found } from '../../rig/repo.js';

const slow = (fields) => Model.chain().with(edit('regression', { gate: 'release', ...fields }));
const neverRun = ({ records }) => delete records.regression;

describe('a release task', () => {
  test.each([{}, { advisory: true }])('with %j is shown as due, with no review comment and no remedy', (fields) => {
    const report = slow(fields)
      .touch('cases.txt')
      .report({ failOn: ['stale', 'unverified'] });
    expect(headline(report)).toEqual({
      tone: 'due',
      text: '2 of 3 tasks current; 1 task is due before the next release',
    });
    expect([filesToBlame(report).size, report.remedy.gate.steps]).toEqual([0, []]);
    expect(annotationsFor(report, '', 'sg')).toMatchObject([{ level: 'notice' }]);
  });

  test('still fails when it is weakened', () => {
    const model = slow();
    const base = model.asBase();
    const report = model.with(edit('regression', { dependsOn: [] })).report({ base, failOn: ['stale', 'weakened'] });
    expect(report.findings.filter(({ fails }) => fails)).toMatchObject([{ kind: 'weakened' }]);
  });

  test.each([{}, { advisory: true }, { gate: 'merge' }])('cannot be a dependency of a merge task with %j', (fields) => {
    const model = Model.chain()
      .with(edit('harness', { gate: 'release' }))
      .with(edit('regression', fields));
    expect(problemsFrom(() => model.plan)).toMatchObject([{ code: 'PLAN' }]);
  });
});

describe('judging for a release', () => {
  test.each([
    ['a stale release task', slow().touch('cases.txt'), {}, 'fail'],
    ['one that never ran', slow().with(neverRun), {}, 'fail'],
    ['a merge task that never ran', Model.chain().with(neverRun), { failOn: ['stale'] }, 'fail'],
    ['an advisory task that never ran', slow({ advisory: true }).with(neverRun), {}, 'pass'],
    ['anything, with fail-on none', slow().with(neverRun).touch('RULES.md'), { failOn: [] }, 'pass'],
    ['what is inherited', Model.chain().touch('RULES.md'), { allowInherited: true }, 'fail'],
    ['a waived release task', slow({ maxWaiver: '3d' }).touch('cases.txt').waive('regression'), {}, 'pass'],
  ])('%s', (_, model, gate, verdict) => {
    expect(model.report({ ...gate, base: model.asBase(), release: true }).verdict).toBe(verdict);
  });

  test('labels no task as inherited', () => {
    const model = Model.chain().touch('RULES.md');
    const labels = (release) => {
      const report = model.report({ base: model.asBase(), release });
      const texts = [
        terminalReport(report, 'sg', NO_COLOUR).join('\n'),
        markdownReport(report, { directory: '', cli: 'sg' }, COMMENT_LIMIT),
      ];
      return [...texts.map((text) => text.includes('inherited')), report.findings[0].inherited];
    };
    expect([labels(false), labels(true)]).toEqual([
      [true, true, true],
      [false, false, true],
    ]);
  });

  test('needs no base to fail a task that never ran', () => {
    const base = { kind: 'not-compared', why: 'it is gone', advice: 'Fetch it.' };
    expect(slow().with(neverRun).report({ base, release: true }).verdict).toBe('fail');
  });
});

describe('a new task that never passed', () => {
  const replace = (prepare, successor) => {
    const model = Model.chain().with(prepare);
    const base = model.asBase();
    model.files.set('other.txt', '');
    model.source.tasks[0] = { id: 'new', check: ['run'], ...successor };
    return model.with(neverRun).report({ base });
  };
  const failedSince = ({ records }) =>
    Object.assign(records.regression, { status: 'pending', result: 'failed', lastPassedAt: 'once' });

  test.each([
    ['the files of a removed task', () => {}, ['cases.txt'], ['new']],
    ['one of them, through a pattern', () => {}, ['*.txt'], ['new']],
    ['those of one that passed and then failed', failedSince, ['cases.txt'], ['new']],
    ['those of one that never passed', neverRun, ['cases.txt'], []],
    ['only those of a task that stays', () => {}, ['RULES.md'], []],
    ['other files', () => {}, ['other.txt'], []],
  ])('and covers %s', (_, prepare, files, lapsed) => {
    expect(found(replace(prepare, { files }), 'lapsed')).toEqual(lapsed);
  });
});

describe('help', () => {
  const HELP = 'A maintainer runs this on the rig.';
  const comment = (model) => markdownReport(model.report(), { directory: '', cli: 'sg' }, COMMENT_LIMIT);
  const helped = () => Model.chain().with(edit('regression', { help: HELP }));

  test('comes before the commands in every format', () => {
    const report = helped().touch('cases.txt').report();
    for (const text of [
      comment(helped().touch('cases.txt')),
      terminalReport(report, 'sg', NO_COLOUR).join('\n'),
      annotationsFor(report, '', 'sg')[0].message,
      reviewComment(report, filesToBlame(report).get('cases.txt'), 'sg'),
    ]) {
      expect(text).toMatch(/A maintainer runs this on the rig.*sg checkpoint/s);
    }
  });

  test('folds the commands only if every task to recheck has it', () => {
    expect(comment(helped().touch('cases.txt'))).toContain('Commands for whoever records it');
    expect(comment(helped().touch('RULES.md'))).toContain('**To fix this,**');
  });
});
