import { describe, expect, test } from 'vitest';
import { render } from '../../../src/core/text/message.js';
import { NO_COLOUR, terminalReport } from '../../../src/report/terminal.js';
import { edit, Model, outline } from '../../rig/model.js';

const PATHS = [
  'a.js',
  'a.ts',
  'b.c',
  'd/b.c',
  'src/x',
  'src/gen/y',
  'src/gen/keep',
  'run.sh',
  'd/run.sh',
  'link',
  'lib',
];

/** `t` has the fields. `link` leads to the folder `d`, and `lib` is a submodule. */
function project(fields, ...others) {
  const tasks = [{ id: 't', files: ['a.js'], check: ['run'], ...fields }, ...others];
  const model = new Model(tasks, Object.fromEntries(PATHS.map((path) => [path, ''])));
  return Object.assign(model, { links: { link: 'd' }, submodules: ['lib'] }).record();
}

const gapsOf = (model) => model.report().gaps.get('t') ?? [];
const missed = (model) => gapsOf(model).flatMap(({ paths }) => paths);

const GAPS = [
  ['a space in braces', { files: ['*.{js, ts}'] }, ['a.ts']],
  ['a pattern that stops at the top', { files: ['*.c'] }, ['d/b.c']],
  ['the target of a link', { files: ['link'] }, ['d/b.c', 'd/run.sh']],
  ['a submodule that a pattern reaches into', { files: ['a.js', 'lib/**/*.h'] }, ['lib']],
  ['a word of the command', { check: ['sh', 'run.sh'] }, ['run.sh']],
  ['the program itself', { check: ['./run.sh'] }, ['run.sh']],
  ['a word relative to cwd', { check: ['sh', 'run.sh', '../b.c'], cwd: 'd' }, ['d/run.sh', 'b.c']],
  ['the value of an option', { check: ['run', '--config=b.c'] }, ['b.c']],
  ['a file before a test name', { check: ['run', 'b.c::test_one'] }, ['b.c']],
];

describe.each(GAPS)('%s', (_, fields, paths) => {
  const { files = ['a.js'] } = fields;

  test('is a gap, and the record stays current', () => {
    const report = project(fields).report();
    expect([missed(project(fields)), report.findings]).toEqual([paths, []]);
    expect(terminalReport(report, 'sg', NO_COLOUR).join('\n')).toMatch(/gap +t /);
  });

  test('is closed by covering it, by excluding it, or by a dependency', () => {
    expect(missed(project({ ...fields, files: [...files, ...paths] }))).toEqual([]);
    expect(missed(project({ ...fields, files: [...files, ...paths.map((path) => `!${path}`)] }))).toEqual([]);
    const far = { id: 'far', files: paths, check: ['run'] };
    const near = { id: 'near', files: ['src'], check: ['run'], dependsOn: ['far'] };
    expect(missed(project({ ...fields, dependsOn: ['near'] }, near, far))).toEqual([]);
  });

  test('is not closed by some other task', () => {
    expect(missed(project(fields, { id: 'other', files: paths, check: ['run'], dependsOn: ['t'] }))).toEqual(paths);
  });

  test('fails a change to the file', () => {
    expect(outline(project(fields).pull((model) => model.touch(paths[0])))).toEqual([`uncovered t ${paths[0]}!`]);
  });
});

test('an overruled include is a gap that its "!" pattern does not clear', () => {
  expect(missed(project({ files: ['src', '!src/gen', 'src/gen/keep'] }))).toEqual(['src/gen/keep']);
});

test('an alternative that names nothing is a gap', () => {
  expect(gapsOf(project({ files: ['{src,tset}'] })).map(({ text }) => render(text))).toEqual([
    expect.stringContaining('there is no tset'),
  ]);
});

test.each([
  ['an unused extension', { files: ['*.{js,jsx}'] }],
  ['a pattern that asks for the top only', { files: ['./*.c'] }],
  ['an ordinary exclusion', { files: ['src', '!src/gen'] }],
  ['a folder in the command', { check: ['run', 'src', '.'] }],
  ['a file that git does not list', { check: ['run', 'build/out', '/run.sh', '../run.sh'] }],
  ['a name that exists only outside cwd', { check: ['run', 'a.ts'], cwd: 'd' }],
  ['a report', { check: ['run', 'b.c'], tests: { junit: 'b.c' } }],
  ["a metric's file", { check: ['run', '--out=b.c'], metrics: { m: { file: 'b.c', pointer: '/m', min: 0 } } }],
  ['a link that the task does not cover', { files: ['src'] }],
  ['the text of a manual task', { check: undefined, manual: 'run.sh' }],
])('%s is no gap', (_, fields) => {
  expect(gapsOf(project(fields))).toEqual([]);
});

describe("a changed gap fails as its task's staleness would", () => {
  const scripted = (fields) => project({ check: ['sh', 'run.sh'], ...fields });
  const change = (model) => model.touch('run.sh');

  test.each([
    [{ advisory: true }, {}, 'pass'],
    [{ gate: 'release' }, {}, 'pass'],
    [{ gate: 'release' }, { release: true }, 'fail'],
    [{}, { allowInherited: true }, 'fail'],
    [{}, { failOn: ['lapsed'] }, 'fail'],
    [{}, { failOn: [] }, 'pass'],
  ])('a task with %j under %j: %s', (fields, gate, verdict) => {
    expect(scripted(fields).pull(change, gate).verdict).toBe(verdict);
  });

  test("also where the plan's ignore has the file", () => {
    const model = scripted().with(({ source }) => Object.assign(source, { ignore: ['*.sh'] }));
    expect(model.pull(change).verdict).toBe('fail');
  });

  test('also when the change adds the file', () => {
    expect(outline(project({ files: ['*.c'] }).pull((model) => model.touch('src/new.c')))).toEqual([
      'uncovered t src/new.c!',
    ]);
  });

  test('also under a waiver that the base gave before the file changed', () => {
    const waived = scripted({ maxWaiver: '3d' }).touch('a.js').waive('t');
    expect(waived.pull(change).verdict).toBe('fail');
  });

  test('not when another file changes, or once the plan covers it', () => {
    expect(scripted().pull((model) => model.touch('b.c')).verdict).toBe('pass');
    const cover = edit('t', { files: ['a.js', 'run.sh'] });
    expect(scripted().pull((model) => model.with(change).with(cover).record()).findings).toEqual([]);
  });
});

test.each([
  ['into a submodule', 'lib/include', ['lib']],
  ['to a file that patterns pass over', '.stillgreen/setup.sh', ['.stillgreen/setup.sh']],
])('a link that leads %s leaves a gap', (_, target, paths) => {
  const model = project({ files: ['link'] }).touch('.stillgreen/setup.sh');
  expect(missed(Object.assign(model, { links: { link: target } }))).toEqual(paths);
});

test('a gap is not closed by a dependency that does not cover it', () => {
  const dependency = { id: 'd', files: ['src'], check: ['run'] };
  expect(missed(project({ check: ['sh', 'run.sh'], dependsOn: ['d'] }, dependency))).toEqual(['run.sh']);
});

test.each([
  ['another command', { check: ['run'] }],
  ['the same letters in other words', { check: ['shrun', '.sh'] }],
  ['the same command in another folder', { check: ['sh', 'run.sh'], cwd: 'src' }],
])('a gap is found after a task with %s', (_, fields) => {
  const model = project(fields, { id: 'next', files: ['a.js'], check: ['sh', 'run.sh'] });
  expect([...model.report().gaps.keys()]).toEqual(['next']);
});

test.each(['a-b=c.sh', 'a-b=c.sh::test_one'])('%s is not taken for an option', (word) => {
  expect(missed(project({ check: ['sh', word] }).touch('a-b=c.sh'))).toEqual(['a-b=c.sh']);
});
