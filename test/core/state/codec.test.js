import { expect, test } from 'vitest';
import { decodeRunFile, decodeState, encodeRunFile, encodeState } from '../../../src/core/state/codec.js';
import { toRecord } from '../../../src/core/state/record.js';
import { isRunFile } from '../../../src/core/state/source.js';
import { Model, problemsFrom } from '../../rig/model.js';

const bytesOf = (value) => Buffer.from(JSON.stringify(value));
const codesFrom = (work) => problemsFrom(work).map(({ code }) => code);
const FAILURE = { status: 'pending', result: 'failed', files: { a: '1' }, ticket: 7 };

test.each([
  ['a list', [], 'STATE'],
  ['no format', { tasks: {} }, 'STATE'],
  ['a later format', { format: 2, tasks: {} }, 'STATE'],
  ['a list of tasks', { format: 1, tasks: [FAILURE] }, 'STATE'],
  ['a record that is text', { format: 1, tasks: { rules: 'failed' } }, 'STATE'],
  ['an unknown status', { format: 1, tasks: { rules: { status: 'failed' } } }, 'STATE'],
  ['a record of no task', { format: 1, tasks: { gone: FAILURE } }, 'UNKNOWN_STATE_ID'],
])('a state with %s is an error, and is not read as empty', (_, value, code) => {
  expect(codesFrom(() => decodeState('state.json', bytesOf(value), Model.chain().plan))).toEqual([code]);
});

test.each([{}, { a: { status: 'verified' }, b: FAILURE }])('a run file needs exactly one task (%#)', (tasks) => {
  expect(codesFrom(() => decodeRunFile('run.json', bytesOf({ format: 1, tasks })))).toEqual(['STATE']);
});

test.each([
  ['t-1.json', true],
  ['t-1.json.orig', false],
  ['.t-1.json', false],
  ['old/t-1.json', false],
])('whether %s is a run file', (name, expected) => {
  expect(isRunFile(`.stillgreen/runs/${name}`)).toBe(expected);
});

test('a state is written whole and in order, with each record on one line so that git cannot splice two', () => {
  const state = decodeState('state.json', bytesOf({ format: 1, owner: 'lab', tasks: { b: FAILURE } }));
  expect(
    Buffer.concat(encodeState(state, ['c', 'a']))
      .toString()
      .split('\n'),
  ).toEqual([
    '{',
    '  "format": 1,',
    '  "owner": "lab",',
    '  "tasks": {',
    '    "a": {',
    '      "status": "pending"',
    '    },',
    '    "b": {',
    '      "status": "pending", "result": "failed", "ticket": 7, "files": {"a":"1"}',
    '    },',
    '    "c": {',
    '      "status": "pending"',
    '    }',
    '  }',
    '}',
    '',
  ]);
});

test('a run file reads back as it was written', () => {
  const file = { path: 'run.json', id: 't', record: toRecord(FAILURE) };
  expect(decodeRunFile(file.path, encodeRunFile(file))).toEqual(file);
});
