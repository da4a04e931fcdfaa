import { describe, expect, test } from 'vitest';
import { annotationsFor } from '../../../src/report/annotations.js';
import { headline } from '../../../src/report/headline.js';
import { jsonReport } from '../../../src/report/json.js';
import { COMMENT_LIMIT, markdownReport } from '../../../src/report/markdown/markdown.js';
import { closingComment, filesToBlame } from '../../../src/report/review-comments.js';
import { NO_COLOUR, terminalReport } from '../../../src/report/terminal.js';
import { edit, Model, NOW } from '../../rig/model.js';
import { CHAIN, found } from '../../rig/repo.js';

const HOUR = 3_600_000;
const END = Date.parse('2026-06-03T12:00:00Z');

const inRecord = (id, fields) => (model) => Object.assign(model.records[id], fields);
const inWaiver = (fields) => (model) => Object.assign(model.records.rules.waiver, fields);
const waivable = () =>
  Model.chain().with(({ source }) => source.tasks.map((task) => Object.assign(task, { maxWaiver: '3d' })));
const waived = () => waivable().touch('RULES.md').waive('rules');
const kinds = (report) => report.findings.map(({ task, kind }) => `${task} ${kind}`);

describe('a waiver', () => {
  test('lets the task and what waits for it through, and makes none of them current', () => {
    const report = jsonReport(waived().report());
    expect(report).toMatchObject({ verdict: 'pass', skipped: [], stale: CHAIN });
    expect(found(report, 'waived')).toEqual(CHAIN);
    for (const { message } of report.findings)
      expect(message).toContain('2026-06-03 12:00 UTC by test: The rig is down.');
  });

  test.each([
    [{ failOn: ['waived'] }, 'fail'],
    [{ failOn: ['stale', 'lapsed', 'unverified'] }, 'pass'],
    [{ release: true }, 'pass'],
    [{ now: END }, 'pass'],
    [{ now: END + 1 }, 'fail'],
  ])('under %j the verdict is %s', (gate, verdict) => {
    expect(waived().report(gate).verdict).toBe(verdict);
  });

  test.each([
    ['a file changes', (model) => model.touch('RULES.md'), 'changed after it was waived'],
    ['the command changes', edit('rules', { check: ['other'] }), 'changed after it was waived'],
    ['the definition changes', edit('rules', { env: { A: '1' } }), 'changed after it was waived'],
    ['the plan has a new version', ({ source }) => source.version++, 'changed after it was waived'],
    ['maxWaiver is removed', edit('rules', { maxWaiver: undefined }), 'has no maxWaiver'],
    ['maxWaiver shrinks', edit('rules', { maxWaiver: '71h' }), 'longer than its maxWaiver'],
    ['its end is moved by hand', inWaiver({ until: '2026-06-03T12:00:01Z' }), 'longer than its maxWaiver'],
    ['it is dated ahead', inWaiver({ at: '2026-06-02T12:00:01Z' }), 'in the future'],
    ['its end is not a time', inWaiver({ until: 'Monday' }), 'valid times'],
    ['its reason is blank', inWaiver({ reason: ' ' }), 'lacks a reason'],
    ['it has no inputs', inWaiver({ inputs: undefined }), 'changed after it was waived'],
    ['the task needs a signature', edit('rules', { signedBy: ['*'] }), 'does not count'],
  ])('stops holding when %s', (_, change, why) => {
    const report = jsonReport(waived().with(change).report());
    expect(found(report, 'stale')).toEqual(CHAIN);
    expect(report.findings[0].message).toContain(why);
  });

  test.each([
    ['its title and help change', edit('rules', { title: 'Rules', help: 'Ask.' })],
    ['maxWaiver grows', edit('rules', { maxWaiver: '9d' })],
    ['a run fails', inRecord('rules', { status: 'pending', result: 'failed', exitCode: 1 })],
    ['a run is interrupted', inRecord('rules', { status: 'running' })],
    ['the clock that dated it was a day ahead', inWaiver({ at: '2026-06-02T12:00:00Z' })],
  ])('still holds when %s', (_, change) => {
    expect(found(waived().with(change).report(), 'waived')).toEqual(CHAIN);
  });

  test('is for the files of all dependencies, whether or not those were recorded since', () => {
    const model = waivable().touch('RULES.md', 'cases.txt').waive('regression');
    expect(kinds(model.report())).toEqual(['rules stale', 'harness stale', 'regression waived']);
    expect(kinds(model.record('rules', 'harness').report())).toEqual(['regression waived']);
    expect(kinds(model.touch('RULES.md').record('rules', 'harness').report())).toEqual(['regression stale']);
  });

  test('leaves a task that never ran lapsed, not unverified', () => {
    const model = waivable()
      .with(({ records }) => delete records.regression)
      .waive('regression');
    expect(kinds(model.report({ release: true }))).toEqual(['regression waived']);
    expect(kinds(model.report({ now: END + 1 }))).toEqual(['regression lapsed']);
  });

  test('is not mentioned once a rollback makes the task current', () => {
    expect(
      waived()
        .with(({ files }) => files.set('RULES.md', 'r'))
        .report().findings,
    ).toEqual([]);
  });
});

describe('a task that waits for a waived one', () => {
  test.each([
    ['was reset to pending', inRecord('regression', { status: 'pending' }), 'waived'],
    ['has a changed file', (model) => model.touch('cases.txt'), 'stale'],
    ['has expired', edit('regression', { maxAge: '1h' }), 'stale'],
    ['failed', inRecord('regression', { status: 'pending', result: 'failed', lastPassedAt: 'once' }), 'lapsed'],
    ['was interrupted', inRecord('regression', { status: 'running' }), 'lapsed'],
    ['needs a signature', edit('regression', { signedBy: ['*'] }), 'stale'],
    ['never ran', ({ records }) => delete records.regression, 'unverified'],
  ])('and %s', (_, change, kind) => {
    expect(kinds(waived().with(change).report())).toContain(`regression ${kind}`);
  });

  test('in a diamond needs every side current or waived, and shares the waiver that ends first', () => {
    const task = (id, dependsOn) => ({ id, files: [id], check: ['run'], dependsOn, maxWaiver: '3d' });
    const diamond = () =>
      new Model([task('left'), task('right'), task('top', ['left', 'right'])], { left: '', right: '', top: '' })
        .record()
        .touch('left', 'right')
        .waive('left');
    expect(kinds(diamond().report())).toContain('top stale');
    expect(kinds(diamond().record('right').report())).toContain('top stale');
    const { statuses } = diamond().waive('right', { until: '2026-06-02T00:00:00Z' }).report();
    expect(statuses.get('top').waiver.task).toBe('right');
  });
});

describe('allow-inherited', () => {
  test('excuses a waiver that ended on the base', () => {
    const model = waived();
    expect(model.report({ base: model.asBase(), allowInherited: true, now: END + 1 }).verdict).toBe('pass');
  });

  test('does not excuse a waiver that the change broke by restoring a dependency', () => {
    const model = waivable().touch('RULES.md', 'cases.txt').waive('regression');
    const base = model.asBase();
    model.files.set('RULES.md', 'r');
    expect(model.report({ base, allowInherited: true }).findings).toMatchObject([{ task: 'regression', fails: true }]);
  });
});

describe('no format shows a waiver as a pass', () => {
  const failedToo = () =>
    waived()
      .with(inRecord('rules', { status: 'pending', result: 'failed', exitCode: 3 }))
      .report();

  test('the headline and the terminal', () => {
    expect(headline(waived().report())).toEqual({ tone: 'warning', text: '0 of 3 tasks current; 3 tasks are waived' });
    const text = terminalReport(failedToo(), 'stillgreen', NO_COLOUR).join('\n');
    expect(text).toMatch(/waived +rules .*exit code 3.*The rig is down/);
    expect(text).not.toMatch(/✓|^ +current/m);
  });

  test('the comment', () => {
    const text = markdownReport(failedToo(), { directory: '', cli: 'stillgreen' }, COMMENT_LIMIT);
    expect(text).toMatch(/Waived, not verified.*exit code 3.*The rig is down/s);
    expect(text).not.toMatch(/✅|:::current/);
  });

  test('annotations', () => {
    const model = waivable().touch('RULES.md').waive('rules', { reason: 'rig down' });
    expect(annotationsFor(model.report(), '', 'stillgreen').map(({ level }) => level)).toEqual(
      Array(3).fill('warning'),
    );
    const [{ message }] = annotationsFor(model.report({ failOn: ['waived'] }), '', 'stillgreen');
    expect(message).toContain('rig down. Run: stillgreen checkpoint rules harness regression');
  });

  test('a review comment that someone answered', () => {
    expect(filesToBlame(waived().report()).size).toBe(0);
    expect(closingComment(waived().report(), 'RULES.md')).toBe('⚠️ Waived, not verified: `rules`.');
    expect(closingComment(waived().record().report(), 'RULES.md')).toContain('✅ Fixed');
  });
});

describe('expiry', () => {
  const expiring = (model, now) => jsonReport(model.report({ now })).expiring;

  test('is announced in the last fifth of a maxAge', () => {
    const model = Model.chain().with(edit('harness', { maxAge: '60h' }));
    const times = [NOW - 1, NOW, NOW + 12 * HOUR, NOW + 12 * HOUR + 1];
    expect(times.map((now) => expiring(model, now))).toEqual([[], ['harness'], ['harness'], []]);
    expect(expiring(model.touch('RULES.md'), NOW)).toEqual([]);
  });

  test('is announced in the last fifth of a waiver, with the date', () => {
    expect([END - 15 * HOUR, END - 14 * HOUR].map((now) => expiring(waived(), now))).toEqual([[], ['rules']]);
    const report = waived().report({ now: END - HOUR });
    const comment = markdownReport(report, { directory: '', cli: 'stillgreen' }, COMMENT_LIMIT);
    for (const text of [comment, terminalReport(report, 'stillgreen', NO_COLOUR).join('\n')])
      expect(text).toMatch(/The waiver of `?rules`? ends 2026-06-03 12:00 UTC.*checkpoint --expiring/s);
  });
});

test('as of a time before a run, the message gives the time of the run', () => {
  const [{ message }] = jsonReport(Model.chain().report({ asOf: NOW - 96 * HOUR })).findings;
  expect(message).toContain('its recorded time, 2026-05-30 12:00 UTC, is in the future');
});
