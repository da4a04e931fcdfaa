import { describe, expect, test } from 'vitest';
import { BaseUnavailable, isRecordsOnly, loadBase, wasChanged } from '../../../src/core/gate/base.js';
import { softwareKey } from '../signing/software-keys.js';

const KEY = softwareKey('ssh-ed25519');
const [PLAN, STATE, SIGNERS] = ['tasks.json', 'state.json', 'allowed_signers'].map((name) => `.stillgreen/${name}`);
const AWAY = new BaseUnavailable('it is away', 'Fetch it.');

const planWith = (fields) =>
  JSON.stringify({ version: 1, tasks: [{ id: 't', files: ['a'], check: ['run'], ...fields }] });
const FAILURE = JSON.stringify({ format: 1, tasks: { t: { status: 'pending', result: 'failed' } } });
const PLAIN = { [PLAN]: planWith(), [STATE]: FAILURE, [SIGNERS]: KEY.line };
const SIGNED = { ...PLAIN, [PLAN]: planWith({ signedBy: ['*'] }) };

/** A file whose content is an error cannot be read. */
function load(files, changes = {}, prefix = '') {
  return loadBase(prefix, changes === AWAY ? AWAY : new Map(Object.entries(changes)), async (path) => {
    if (files[path] instanceof Error) throw files[path];
    return files[path] === undefined ? undefined : Buffer.from(files[path]);
  });
}

const signingOf = ({ signing }) =>
  signing && { hasPlan: signing.plan !== undefined, keys: signing.signers.keys.length };

describe('a base is not compared', () => {
  test.each([
    ['without its plan', { ...SIGNED, [PLAN]: AWAY }, {}, undefined],
    ['without its signers', { ...SIGNED, [SIGNERS]: AWAY }, {}, undefined],
    ['without its state', { ...SIGNED, [STATE]: AWAY }, {}, { hasPlan: true, keys: 1 }],
    ['without the list of changes', SIGNED, AWAY, { hasPlan: true, keys: 1 }],
  ])('%s, and is not taken for a broken one', async (_, files, changes, signing) => {
    const base = await load(files, changes);
    expect([base.kind, base.isBroken, signingOf(base)]).toEqual(['not-compared', undefined, signing]);
  });

  test('without its signers, but still says that it asks for signatures', async () => {
    expect((await load({ ...SIGNED, [SIGNERS]: AWAY })).usesSignatures).toBe(true);
  });

  test('if its plan is broken, and then asks for no signature', async () => {
    const base = await load({ ...SIGNED, [PLAN]: '{' });
    expect([base.kind, base.isBroken, signingOf(base)]).toEqual(['not-compared', true, { hasPlan: false, keys: 0 }]);
  });
});

test('an unexpected error is not passed over', async () => {
  await expect(load({ ...PLAIN, [STATE]: new Error('Out of memory') })).rejects.toThrow('Out of memory');
});

test.each([
  ['a state', PLAIN, false, ['t']],
  ['no state', { ...PLAIN, [STATE]: undefined }, false, []],
  ['a broken state', { ...PLAIN, [STATE]: '{' }, true, []],
  ['its files at the top', { 'tasks.json': PLAIN[PLAN], 'state.json': FAILURE }, false, ['t']],
])('a base with %s is compared', async (_, files, hasBrokenState, ids) => {
  const base = await load(files);
  expect(base).toMatchObject({ kind: 'compared', hasBrokenState });
  expect([[...base.plan.tasks.keys()], [...base.state.records.keys()]]).toEqual([['t'], ids]);
});

test('a base without a plan is compared', async () => {
  expect(await load({})).toMatchObject({ kind: 'compared', plan: undefined });
});

test.each([
  ['its plan has signatures', SIGNED, {}, 1],
  ['the change edits them', PLAIN, { [SIGNERS]: 'other' }, 1],
  ['neither is so', PLAIN, {}, 0],
])("whether the base's signers are read if %s", async (_, files, changes, keys) => {
  expect(signingOf(await load(files, changes)).keys).toBe(keys);
});

describe.each(['', 'app/'])('for a project in "%s"', (folder) => {
  const loadIn = (files, changes) =>
    load(
      { ...PLAIN, ...files },
      Object.fromEntries(Object.entries(changes).map(([path, how]) => [folder + path, how])),
      folder.slice(0, -1),
    );

  test('an acceptance is new only if the change adds it and the base lacks it', async () => {
    const [added, edited, merged] = ['added', 'edited', 'merged'].map((name) => `.stillgreen/accepted/${name}.json`);
    const changes = { [added]: 'added', [edited]: 'other', [merged]: 'added', 'elsewhere.json': 'added' };
    expect([...(await loadIn({ [merged]: '{}' }, changes)).newAcceptances]).toEqual([added]);
  });

  test('the run files that the change touches are read, and broken ones are passed over', async () => {
    const names = ['deleted.json', 'broken.json', 'log.txt', '.hidden.json', 'deep/run.json'];
    const paths = names.map((name) => `.stillgreen/runs/${name}`);
    const files = { ...Object.fromEntries(paths.map((path) => [path, FAILURE])), [paths[1]]: '{' };
    const { state } = await loadIn(files, Object.fromEntries(paths.map((path) => [path, 'other'])));
    expect(state.runFiles.map(({ path }) => path)).toEqual([paths[0]]);
  });

  test.each([
    ['logs/a', 'logs/a', true],
    ['logs\\a', 'logs/a', true],
    ['odd\\name', 'odd\\name', true],
    ['logs/a', 'logs/b', false],
  ])('whether %s is changed by a change to %s', async (path, changed, expected) => {
    const base = await loadIn({}, { [changed]: 'other' });
    expect(wasChanged(base.plan, base, path)).toBe(expected);
  });

  test.each([
    [[STATE, '.stillgreen/runs/t.json'], true],
    [[STATE, 'a'], false],
    [[PLAN], false],
  ])('whether a change to %j has only records', async (paths, expected) => {
    const base = await loadIn({}, Object.fromEntries(paths.map((path) => [path, 'other'])));
    expect(isRecordsOnly(base.plan, base)).toBe(expected);
  });
});
