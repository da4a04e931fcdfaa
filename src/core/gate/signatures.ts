import { canonicalJson } from '../json/digest.js';
import { isObject } from '../json/document.js';
import type { Task } from '../plan/plan.js';
import type { Signers } from '../signing/allowed-signers.js';
import { checkSignature } from '../signing/policy.js';
import { hasRun, type TaskRecord } from '../state/record.js';
import { pluralize } from '../text/format.js';
import { type Message, msg, verbatim } from '../text/message.js';
import { inRepository } from '../text/paths.js';
import { parseTime } from '../text/time.js';
import type { ComparedBase } from './base.js';
import type { Facts } from './facts.js';
import type { RawFinding } from './findings.js';

type SigningFacts = Pick<Facts, 'signers' | 'base'>;

/** `problem` says which condition failed. */
export type SignatureStatus = { signer: string; problem?: undefined } | { signer?: undefined; problem: Message };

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

function withoutSignature(signed: unknown): unknown {
  return isObject(signed) ? { ...signed, signature: undefined } : signed;
}

export function needsSignature({ id, signedBy }: Task, { base }: SigningFacts): boolean {
  return Boolean(signedBy ?? base.signing?.plan?.tasks.get(id)?.signedBy);
}

/** Undefined if no signature is needed, or there is no run to sign. */
export function signatureOfRecord(task: Task, record: TaskRecord, facts: SigningFacts): SignatureStatus | undefined {
  if (!needsSignature(task, facts) || !hasRun(record)) return undefined;
  return check(task, facts, record.run?.signature, signedTextOfRecord(task.id, record), record.checkedAt);
}

export function signatureOfWaiver(
  task: Task,
  { waiver, stored }: TaskRecord,
  facts: SigningFacts,
): SignatureStatus | undefined {
  if (!needsSignature(task, facts)) return undefined;
  return check(task, facts, waiver?.signature, signedTextOfWaiver(task.id, stored.waiver), waiver?.at);
}

function check(
  task: Task,
  facts: SigningFacts,
  signature: string | undefined,
  message: string,
  time: string | undefined,
): SignatureStatus | undefined {
  const at = parseTime(time);
  if (at === undefined) return { problem: msg`its signature cannot be checked without a valid time` };
  const under = (patterns: readonly string[] | undefined, signers: Signers): SignatureStatus | undefined =>
    patterns && checkSignature({ patterns, signers }, { signature, message, at });
  const own = under(task.signedBy, facts.signers);
  const { signing } = facts.base;
  if (own?.problem || !signing) return own;
  const atBase = under(signing.plan?.tasks.get(task.id)?.signedBy, signing.signers);
  if (!atBase?.problem) return own ?? atBase;
  return {
    problem: msg`under the base's signedBy and allowed_signers, which count until this change is merged, ${atBase.problem}`,
  };
}

/** A finding if `allowed_signers` has a line that the base's lacks. */
export function addedSigners({ plan, signers }: Facts, base: ComparedBase): RawFinding[] {
  const { layout } = plan;
  if (!base.plan || !(plan.usesSignatures || base.plan.usesSignatures)) return [];
  if (!base.changes.has(inRepository(layout.prefix, layout.signers))) return [];
  const known = new Set(base.signing.signers.lines.map(({ text }) => text));
  const added = signers.lines.filter(({ text }) => !known.has(text));
  if (!added[0]) return [];
  const text = msg`${layout.signers} has ${verbatim(pluralize(added.length, 'new or changed line'))}. Ask a reviewer to check who can sign now.`;
  return [{ kind: 'weakened', path: layout.signers, place: { path: layout.signers, line: added[0].line }, text }];
}
