import { expect, test } from 'vitest';
import { parseSigners } from '../../../src/core/signing/allowed-signers.js';
import { edit, Model, problemsFrom } from '../../rig/model.js';
import { softwareKey } from '../signing/software-keys.js';

const KEY = softwareKey('ssh-ed25519');
const UNREAD = { kind: 'not-compared', why: 'it is away', advice: 'Fetch it.' };
const READ = { ...UNREAD, signing: { plan: undefined, signers: parseSigners(undefined) } };
const BROKEN = { ...READ, isBroken: true };

const nothing = () => {};
const listKey = ({ files }) => files.set('allowed_signers', KEY.line);
const signed = (model) =>
  model
    .with(edit('rules', { signedBy: ['*'] }))
    .with(listKey)
    .sign('rules', KEY);

/** The verdict, or the error that takes its place. */
function outcome(change, options) {
  const model = Model.chain().with(change);
  const [problem] = problemsFrom(() => model.report(options));
  return problem ? `${problem.code} ${problem.message.split(',')[0]}` : model.report(options).verdict;
}

const SIGNATURES = "CHECKOUT Signatures must satisfy the base's plan and allowed_signers";

test.each([
  ['a plan with signatures', signed, UNREAD, SIGNATURES],
  ['such a plan without its signers', edit('rules', { signedBy: ['*'] }), UNREAD, SIGNATURES],
  ['a plan that has dropped them, but left the file', listKey, UNREAD, SIGNATURES],
  ['signatures that only the base asks for', nothing, { ...UNREAD, usesSignatures: true }, SIGNATURES],
  ["a plan with signatures, once the base's signers are known", signed, READ, 'pass'],
  ['no signatures anywhere', nothing, UNREAD, 'pass'],
])('whatever fail-on lists: %s', (_, change, base, expected) => {
  expect(outcome(change, { base, failOn: ['stale'] })).toBe(expected);
});

const unrecord = ({ records }) => delete records.regression;
const DEPENDS = 'CHECKOUT The verdict depends on the base';

test.each([
  ['every task is current', nothing, 'pass'],
  ['a record is missing', unrecord, DEPENDS],
  [
    'a record is missing beside an advisory task that is stale',
    (model) => {
      model.with(edit('regression', { dependsOn: [] })).with(edit('harness', { advisory: true }));
      model.touch('src/a').with(unrecord);
    },
    DEPENDS,
  ],
  [
    "an advisory task's record is missing",
    (model) => model.with(edit('regression', { advisory: true })).with(unrecord),
    'pass',
  ],
])('against a base with a broken plan, where %s', (_, change, expected) => {
  expect(outcome(change, { base: BROKEN })).toBe(expected);
});

test.each([
  ['branch', {}, 'CHECKOUT A branch task is judged by what the change touches'],
  ['branch', { base: BROKEN }, 'fail'],
  ['branch', { release: true }, 'fail'],
  ['merge', {}, 'fail'],
])('a stale %s task (%#)', (gate, options, expected) => {
  const change = (model) => model.with(edit('regression', { gate })).touch('cases.txt');
  expect(outcome(change, { base: READ, ...options })).toBe(expected);
});
