import { describe, expect, test } from 'vitest';
import { layoutsOf } from '../../../src/core/plan/layout.js';
import { jsonReport } from '../../../src/report/json.js';
import { COMMENT_LIMIT, markdownReport } from '../../../src/report/markdown/markdown.js';
import { edit, Model, NOW, outline } from '../../rig/model.js';
import { softwareKey } from '../signing/software-keys.js';

const DAY = 86_400_000;
const APPROVERS = ['*@maintainers.example'];

function keyOf(principal) {
  const key = softwareKey('ssh-ed25519');
  return { ...key, line: key.line.replace('rig@hw.example', principal) };
}
const KEYS = {
  maintainer: keyOf('lead@maintainers.example'),
  rig: keyOf('rig@hw.example'),
  lab: keyOf('bench@lab.example'),
  stranger: keyOf('new@maintainers.example'),
  nobody: undefined,
};
const LISTED = KEYS.maintainer.line + KEYS.rig.line + KEYS.lab.line;

/** `board` and `bench` each have signers of their own, and `docs` has none. */
function project(top) {
  const task = (id, signedBy) => ({ id, files: [id], check: ['run'], maxWaiver: '3d', signedBy });
  const tasks = [task('board', ['*@hw.example']), task('bench', ['*@lab.example']), task('docs')];
  const model = new Model(tasks, { board: '', bench: '', docs: '', allowed_signers: LISTED }, top);
  return model.record().sign('board', KEYS.rig).sign('bench', KEYS.lab);
}

const setTop = (fields) => (model) => Object.assign(model.source, fields);
const addLine = (line) => (model) => model.files.set('allowed_signers', LISTED + line);
/** The names of the keys with which `change` passes. */
const whoCan = (top, change) =>
  Object.keys(KEYS).filter((name) => project(top).pull((model) => change(model, KEYS[name])).verdict === 'pass');
const ANYONE = Object.keys(KEYS);

describe.each([
  ['waive', (id) => (model, key) => model.touch(id).waive(id, { key })],
  [
    'accept a weakening of',
    (id) => (model, key) =>
      model.with(edit(id, { advisory: true })).accept([{ task: id, key: 'advisory', to: true }], { key }),
  ],
  [
    'accept the removal of',
    (id) => (model, key) => {
      model.source.tasks = model.source.tasks.filter((task) => task.id !== id);
      delete model.records[id];
      model.accept([{ task: id, key: 'id', to: [] }], { key });
    },
  ],
])('who can %s', (_, change) => {
  test.each([
    ['a signed task, with approvers', { approvers: APPROVERS }, 'board', ['maintainer']],
    ['a plain task, with approvers', { approvers: APPROVERS }, 'docs', ['maintainer']],
    ['a signed task, without them', {}, 'board', ['rig']],
    ['a plain task, without them', {}, 'docs', ANYONE],
  ])('%s', (_, top, id, names) => {
    expect(whoCan(top, change(id))).toEqual(names);
  });
});

test('an approver cannot sign a run in the place of its signers', () => {
  const rerun = (model, key) => key && model.touch('board').record('board').sign('board', key);
  expect(whoCan({ approvers: APPROVERS }, (model, key) => rerun(model, key) ?? model.touch('board'))).toEqual(['rig']);
});

describe('a pull request cannot admit itself', () => {
  const accepting = (change, entry) => (model, key) => model.with(change).accept([entry], { key });
  const approvers = (to) => accepting(setTop({ approvers: to }), { key: 'approvers', to: to ?? null });
  const newLine = (line) => accepting(addLine(line), { key: 'allowed_signers', to: [line.trim()] });
  const asPrincipal = (principal) => newLine(KEYS.stranger.line.replace(/^\S+/, principal));
  const withApprovers = { approvers: APPROVERS };

  test.each([
    ['removing approvers', withApprovers, approvers(undefined), ['maintainer']],
    ['widening them', withApprovers, approvers([...APPROVERS, '*@hw.example']), ['maintainer']],
    ['dropping an exception', { approvers: ['*', '!rig@*'] }, approvers(['*']), ['maintainer', 'lab']],
    ["adding an approver's key", withApprovers, newLine(KEYS.stranger.line), ['maintainer']],
    ['adding any key where there are approvers', withApprovers, asPrincipal('a@b.example'), ['maintainer']],
    ["adding a key for one task's signers", {}, asPrincipal('new@hw.example'), ['rig']],
    ['adding one whose principal is a pattern', {}, asPrincipal('*@hw.example'), ['rig']],
    ['adding one that counts only later', {}, asPrincipal('new@hw.example valid-after="20300101Z"'), ['rig']],
    ['adding one that fits no task', {}, asPrincipal('a@b.example'), ANYONE],
    ['adding one that fits both tasks', {}, asPrincipal('*'), []],
    ['adding approvers where two teams sign', {}, approvers(APPROVERS), []],
    [
      'widening signedBy',
      {},
      accepting(edit('board', { signedBy: ['*'] }), { task: 'board', key: 'signedBy', to: ['*'] }),
      ['rig'],
    ],
  ])('by %s', (_, top, change, names) => {
    expect(whoCan(top, change)).toEqual(names);
  });

  test('where two teams have to agree, each adds a file', () => {
    const change = approvers(APPROVERS);
    const report = project().pull((model) => [KEYS.rig, KEYS.lab].map((key) => change(model, key)));
    expect(outline(report)).toEqual(['weakened tasks.json']);
  });

  test('by waiving with a key whose line an approver accepts in the same change', () => {
    const report = project(withApprovers).pull((model) => {
      newLine(KEYS.stranger.line)(model, KEYS.maintainer);
      model.touch('docs').waive('docs', { key: KEYS.stranger });
    });
    expect(outline(report)).toEqual(['stale docs!', 'weakened allowed_signers']);
  });

  test('by moving the plan beside other keys that an earlier change left there', () => {
    const model = project(withApprovers);
    model.files.set('.stillgreen/allowed_signers', LISTED + KEYS.stranger.line);
    const report = model.pull((pr) => Object.assign(pr, { layout: layoutsOf('')[0] }));
    expect(outline(report)).toContain('weakened .stillgreen/allowed_signers!');
  });
});

test.each([
  ['narrowing approvers', project({ approvers: [...APPROVERS, '*@hw.example'] }), setTop({ approvers: APPROVERS })],
  ['adding an exception', project({ approvers: ['*'] }), setTop({ approvers: ['*', '!rig@*'] })],
  [
    'adding approvers where no task is signed',
    Model.chain().with(({ files }) => files.set('allowed_signers', LISTED)),
    setTop({ approvers: APPROVERS }),
  ],
  ['removing a key', project(), ({ files }) => files.set('allowed_signers', KEYS.rig.line + KEYS.lab.line)],
])('%s is no weakening', (_, model, change) => {
  expect(outline(model.pull(change))).toEqual([]);
});

describe("an acceptance's signature", () => {
  const PATH = '.stillgreen/accepted/a.json';
  const pull = (fields, tamper = () => {}) =>
    project({ approvers: APPROVERS }).pull((model) =>
      model
        .with(edit('docs', { advisory: true }))
        .accept([{ task: 'docs', key: 'advisory', to: true }], { key: KEYS.maintainer, file: 'a.json', ...fields })
        .with(tamper),
    );
  const rewrite = (change) => (model) => model.files.set(PATH, change(model.files.get(PATH)));
  const ago = (ms) => ({ at: new Date(NOW - ms).toISOString() });

  test('names its signer in the report and the comment', () => {
    const report = pull();
    const accepted = { reason: 'The board is retired.', by: 'test', signer: 'lead@maintainers.example' };
    expect(jsonReport(report).findings).toMatchObject([{ accepted }]);
    const comment = markdownReport(report, { directory: '', cli: 'stillgreen' }, COMMENT_LIMIT);
    for (const text of Object.values(accepted)) expect(comment).toContain(text);
  });

  test.each([
    ['the file is formatted', {}, rewrite((text) => JSON.stringify(JSON.parse(text), null, 4))],
    ['it is 30 days old', ago(30 * DAY), undefined],
  ])('holds when %s', (_, fields, tamper) => {
    expect(pull(fields, tamper).verdict).toBe('pass');
  });

  test.each([
    ['the reason is edited', {}, rewrite((text) => text.replace('retired', 'fine')), 'does not match'],
    ['a key is added', {}, rewrite((text) => text.replace('{', '{"note":1,')), 'does not match'],
    [
      'the file is renamed',
      {},
      ({ files }) => files.set(PATH.replace('a.json', 'b.json'), files.get(PATH)).delete(PATH),
      'does not match',
    ],
    ['it is over 30 days old', ago(30 * DAY + 1), undefined, 'over 30 days old'],
    ['it is dated next week', ago(-7 * DAY), undefined, 'in the future'],
  ])('does not hold when %s', (_, fields, tamper, why) => {
    expect(jsonReport(pull(fields, tamper)).findings).toMatchObject([
      { fails: true, message: expect.stringContaining(why) },
    ]);
  });
});

describe('a signed task that waits for a waived one', () => {
  const waiting = (top) =>
    project(top)
      .with(edit('board', { dependsOn: ['docs'] }))
      .record('board')
      .sign('board', KEYS.rig);
  const waiveDocs = (key) => (model) => model.touch('docs').waive('docs', { key });

  test('does not share a waiver that its signers did not give', () => {
    expect(outline(waiting().with(waiveDocs()).report())).toEqual(['stale board!', 'waived docs']);
  });

  test('nor does it when the change drops its signedBy', () => {
    const report = waiting().pull((model) => model.with(edit('board', { signedBy: undefined })).with(waiveDocs()));
    expect(outline(report)).toContain('stale board!');
  });

  test("shares an approver's", () => {
    const report = waiting({ approvers: APPROVERS }).pull(waiveDocs(KEYS.maintainer));
    expect(outline(report)).toEqual(['waived docs', 'waived board']);
  });
});
