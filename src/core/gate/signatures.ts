import { posix } from 'node:path';
import { canonicalJson } from '../json/digest.js';
import { isObject } from '../json/document.js';
import type { Plan, Task } from '../plan/plan.js';
import type { Signers } from '../signing/allowed-signers.js';
import { checkSignature, listsSignerFor, type SignerPolicy } from '../signing/policy.js';
import { hasRun, type TaskRecord } from '../state/record.js';
import { fail } from '../text/errors.js';
import { type Message, msg, verbatim } from '../text/message.js';
import { parseTime } from '../text/time.js';
import type { Facts } from './facts.js';

type SigningFacts = Pick<Facts, 'plan' | 'signers' | 'base'>;

/** `problem` says which condition failed. With `atBase`, only the base objects. */
export type SignatureStatus =
  { signer: string; problem?: undefined; atBase?: undefined } | { signer?: undefined; problem: Message; atBase?: true };

/** Whose signature a plan asks for, if anyone's. */
type Demand = (plan: Plan, task: Task | undefined) => Omit<SignerPolicy, 'signers'> | undefined;

const whoSignsRuns: Demand = (_, task) => task?.signedBy && { patterns: task.signedBy };

/** With `approvers`, a task's `signedBy` does not matter for its waiver or for accepting its weakening. */
export const whoApproves: Demand = (plan, task) =>
  plan.approvers ? { key: 'approvers', patterns: plan.approvers } : whoSignsRuns(plan, task);

/** The text that is signed for a record: what the run claims, and for which task. */
export function signedTextOfRecord(id: string, { stored }: TaskRecord): string {
  const { by, checkedAt, exitCode, logHash, planVersion, result } = stored;
  return canonicalJson({
    by,
    checkedAt,
    exitCode,
    logHash,
    planVersion,
    result,
    run: withoutSignature(stored.run),
    task: id,
  });
}

export function signedTextOfWaiver(id: string, waiver: unknown): string {
  return canonicalJson({ task: id, waiver: withoutSignature(waiver) });
}

/** The file's name is signed too, so that a copy does not count as a new acceptance. */
export function signedTextOfAcceptance(path: string, acceptance: unknown): string {
  return canonicalJson({ file: posix.basename(path), acceptance: withoutSignature(acceptance) });
}

function withoutSignature(signed: unknown): unknown {
  return isObject(signed) ? { ...signed, signature: undefined } : signed;
}

/** Whether a waiver of the task needs the task's own signers, so that it cannot share another's. */
export function guardsItsWaiver(task: Task, { plan, base }: SigningFacts): boolean {
  const former = base.signing?.plan;
  return Boolean((task.signedBy && !plan.approvers) || (former?.tasks.get(task.id)?.signedBy && !former.approvers));
}

/** Undefined if no signature is needed, or there is no run to sign. */
export function signatureOfRecord(task: Task, record: TaskRecord, facts: SigningFacts): SignatureStatus | undefined {
  if (!hasRun(record)) return undefined;
  const signed = { signature: record.run?.signature, time: record.checkedAt };
  return check(task, facts, whoSignsRuns, signed, () => signedTextOfRecord(task.id, record));
}

export function signatureOfWaiver(
  task: Task,
  { waiver, stored }: TaskRecord,
  facts: SigningFacts,
): SignatureStatus | undefined {
  const signed = { signature: waiver?.signature, time: waiver?.at };
  return check(task, facts, whoApproves, signed, () => signedTextOfWaiver(task.id, stored.waiver));
}

/** Both the plan and the base's must be satisfied, so that a change cannot admit its own key. */
function check(
  task: Task,
  { plan, signers, base: { signing } }: SigningFacts,
  demand: Demand,
  { signature, time }: { signature: string | undefined; time: string | undefined },
  signedText: () => string,
): SignatureStatus | undefined {
  const [ours, theirs] = [demand(plan, task), signing?.plan && demand(signing.plan, signing.plan.tasks.get(task.id))];
  if (!ours && !theirs) return undefined;
  const at = parseTime(time);
  if (at === undefined) return { problem: msg`its signature cannot be checked without a valid time` };
  const signed = { signature, message: signedText(), at };
  const own: SignatureStatus | undefined = ours && checkSignature({ ...ours, signers }, signed);
  if (own?.problem || !theirs || !signing) return own;
  const atBase = checkSignature({ ...theirs, signers: signing.signers }, signed);
  if ('signer' in atBase) return own ?? atBase;
  const problem = msg`under the base's ${verbatim(theirs.key ?? 'signedBy')} and allowed_signers, which count until this change is merged, ${atBase.problem}`;
  return { problem, atBase: true };
}

export function failIfNoApprover(plan: Plan, { keys }: Signers): void {
  if (!plan.approvers || listsSignerFor(plan.approvers, keys)) return;
  const message = `"approvers" matches no key in ${plan.layout.signers}, so once it was merged nobody could change it. Correct the patterns, or add an approver's key to that file.`;
  fail('PLAN', message, plan.locate(['approvers']));
}
