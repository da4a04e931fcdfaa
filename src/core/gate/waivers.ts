import { canonicalJson, type Digest, sha256 } from '../json/digest.js';
import type { Plan } from '../plan/plan.js';
import { type Message, msg, verbatim } from '../text/message.js';
import { DAY_MS, durationMs, formatTime, parseTime } from '../text/time.js';
import type { Cause } from './causes.js';
import type { Facts } from './facts.js';
import { guardsItsWaiver, signatureOfWaiver } from './signatures.js';
import { expectedFingerprint, idsOf, type Subject, type TaskStatus } from './task-status.js';

/** A waiver that holds. */
export interface Waiver {
  /** The task whose record has it. A task that only waits for waived ones shares the waiver that ends first. */
  task: string;
  reason: string;
  by: string | undefined;
  at: number;
  until: number;
}

/**
 * What a waiver is for: the plan's version, and today's definition, argv and files of the task and its dependencies.
 */
export function waiverInputs({ version }: Plan, status: Subject): Digest {
  return sha256(canonicalJson({ planVersion: String(version), fingerprint: expectedFingerprint(status) }));
}

/** For a task that is not current: the waiver that covers it, or why its own no longer does. */
export function waiverOf(status: TaskStatus, facts: Facts): Pick<TaskStatus, 'waiver' | 'waiverProblem'> {
  const own = status.record.waiver ? ownWaiver(status, facts) : {};
  const shared = own.waiver ? undefined : sharedWaiver(status, facts);
  return shared ? { waiver: shared } : own;
}

function ownWaiver(status: TaskStatus, facts: Facts): Pick<TaskStatus, 'waiver' | 'waiverProblem'> {
  const { task, record } = status;
  const { reason = '', by, inputs } = record.waiver ?? {};
  const [at, until] = [parseTime(record.waiver?.at), parseTime(record.waiver?.until)];
  const because = (waiverProblem: Message) => ({ waiverProblem });
  if (at === undefined || until === undefined || reason.trim() === '')
    return because(msg`its waiver lacks a reason or valid times`);
  if (until < facts.now) return because(msg`its waiver ended ${verbatim(formatTime(until))}`);
  if (at > facts.now + DAY_MS) return because(msg`its waiver is dated in the future`);
  if (task.maxWaiver === undefined) return because(msg`its waiver does not count, because the task has no maxWaiver`);
  if (until - at > durationMs(task.maxWaiver))
    return because(msg`its waiver is longer than its maxWaiver of ${task.maxWaiver}`);
  if (inputs !== waiverInputs(facts.plan, status))
    return because(msg`its files or definition changed after it was waived`);
  const problem = signatureOfWaiver(task, record, facts)?.problem;
  if (problem) return because(msg`its waiver does not count (${problem})`);
  return { waiver: { task: task.id, reason, by, at, until } };
}

/** A task cannot be recorded on top of a waived one, so it is let through if nothing else is wrong with it. */
function sharedWaiver({ task, causes, waitsFor }: TaskStatus, facts: Facts): Waiver | undefined {
  if (!waitsFor[0]?.waiver || guardsItsWaiver(task, facts)) return undefined;
  const waivers = waitsFor.flatMap(({ waiver }) => waiver ?? []);
  const waived = new Set(idsOf(waitsFor));
  const isExcused = (cause: Cause) => cause.code === 'pending' || ('task' in cause && waived.has(cause.task));
  if (waivers.length < waitsFor.length || !causes.every(isExcused)) return undefined;
  return waivers.reduce((first, next) => (next.until < first.until ? next : first));
}

/** "until 2026-06-01 12:00 UTC by NAME: REASON" */
export function describeWaiver({ reason, by, until }: Waiver): Message {
  return msg`until ${verbatim(formatTime(until))}${by === undefined ? [] : msg` by ${by}`}: ${reason}`;
}
