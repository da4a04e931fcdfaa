import { expect, test } from 'vitest';
import { failIfNoApprover } from '../../../src/core/gate/signatures.js';
import { parseSigners } from '../../../src/core/signing/allowed-signers.js';
import { edit, Model, outline, problemsFrom } from '../../rig/model.js';
import { softwareKey } from '../signing/software-keys.js';

const [RIG, NEW] = [softwareKey('ssh-ed25519'), softwareKey('ssh-ed25519')];
const GUEST = NEW.line.replace('rig@hw.example', 'guest@web.example');
const SIGNED = { signedBy: ['*@hw.example'] };

const project = (fields, top) =>
  new Model([{ id: 't', files: ['a'], check: ['run'], ...fields }], { a: '', allowed_signers: RIG.line }, top)
    .record()
    .sign('t', RIG);
const addLines = (model, lines) => model.files.set('allowed_signers', RIG.line + lines.join(''));

test.each([
  ['before', [NEW.line, GUEST]],
  ['after', [GUEST, NEW.line]],
])("a key that could sign for a task needs that task's signer, %s one that could not", (_, lines) => {
  const changes = [{ key: 'allowed_signers', to: lines.map((line) => line.trim()) }];
  const verdictWith = (key) => project(SIGNED).pull((model) => addLines(model.accept(changes, { key }), lines)).verdict;
  expect([undefined, NEW, RIG].map(verdictWith)).toEqual(['fail', 'fail', 'pass']);
});

test.each([
  ['neither plan', undefined, undefined, false],
  ["only the change's plan", undefined, SIGNED.signedBy, true],
  ["only the base's plan", SIGNED.signedBy, undefined, true],
])('whether a new key is a weakening if %s has signatures', (_, before, after, expected) => {
  const report = project({ signedBy: before }).pull((model) =>
    addLines(model.with(edit('t', { signedBy: after })), [NEW.line]),
  );
  expect(outline(report).includes('weakened allowed_signers!')).toBe(expected);
});

test('a signature does not count without a time at which to judge its key', () => {
  const model = project(SIGNED).with(({ records }) => Object.assign(records.t, { checkedAt: 'Monday' }));
  expect(model.sign('t', RIG).report().statuses.get('t').causes).toContainEqual({ code: 'unsigned' });
});

test.each([
  [undefined, []],
  [['*@hw.example'], []],
  [['*@maintainers.example'], ['PLAN']],
])('the approvers %j give the errors %j', (approvers, codes) => {
  const signers = parseSigners(Buffer.from(GUEST + RIG.line));
  const problems = problemsFrom(() => failIfNoApprover(project({}, { approvers }).plan, signers));
  expect(problems.map(({ code }) => code)).toEqual(codes);
});
