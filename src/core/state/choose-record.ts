import { isObject } from '../json/document.js';
import type { Task } from '../plan/plan.js';
import { parseTime } from '../text/time.js';
import {
  fingerprint,
  hasFailed,
  hasPassed,
  isBlank,
  isInterrupted,
  isPass,
  NEVER_RUN,
  type TaskRecord,
  withFields,
} from './record.js';
import { lastPassOf } from './transitions.js';

/** One side's record of a task. */
export interface Candidate {
  record: TaskRecord;
  /** Where it comes from, in words. */
  source: string;
}

/** When the record's run ended. An interrupted record has the time of the run before it. */
export function timeOf(record: TaskRecord): number {
  return parseTime(record.checkedAt) ?? Number.NEGATIVE_INFINITY;
}

/** When its latest run ended, or started if it did not end. */
export function lastActivityOf(record: TaskRecord): number {
  return Math.max(timeOf(record), (isInterrupted(record) && parseTime(record.startedAt)) || Number.NEGATIVE_INFINITY);
}

/** When its waiver was given, or 0. */
export function waivedAt({ waiver }: TaskRecord): number {
  return parseTime(waiver?.at) ?? 0;
}

export function isCleanPass(record: TaskRecord): boolean {
  return isPass(record) && !isInterrupted(record);
}

/**
 * On the same inputs, a later failure or an interruption beats a pass. Next comes one that holds, and then the newest.
 */
export function chooseRecord<T extends Candidate>(task: Task, all: readonly T[], holds: (one: T) => boolean): T {
  const candidates = all.filter(({ record }) => !all.some((other) => isMarkOf(record, other.record)));
  const unbeaten = candidates.filter(
    ({ record }) => !candidates.some((other) => overrules(task, other.record, record)),
  );
  const holding = unbeaten.filter(holds);
  const winner = (holding.length > 0 ? holding : unbeaten).reduce((best, next) =>
    lastActivityOf(next.record) > lastActivityOf(best.record) ? next : best,
  );
  return rememberingPass(winner, all);
}

/**
 * Whether `mark` is the `running` mark of the very run that produced `result`, as a stash or a commit may preserve it.
 */
export function isMarkOf(mark: TaskRecord, result: TaskRecord): boolean {
  if (!isInterrupted(mark) || isInterrupted(result) || !result.run || result.startedAt === undefined) return false;
  // An older release copies `startedAt` and `run` into the marks of later runs.
  const cameLater = isObject(mark.stored.run) && mark.stored.run.at === result.checkedAt;
  return mark.startedAt === result.startedAt && !cameLater;
}

export function overrules(task: Task, other: TaskRecord, pass: TaskRecord): boolean {
  if (!isCleanPass(pass) || isCleanPass(other) || isMarkOf(other, pass)) return false;
  // An interrupted record shows the inputs of the run before it, but its side effects matter whatever it ran on.
  if (isInterrupted(other) && task.sideEffects) return true;
  return fingerprint(other) === fingerprint(pass) && (isInterrupted(other) || isAfter(other, pass));
}

/** A failure that remembers the pass came after it, whatever the two clocks say. */
export function isAfter(failure: TaskRecord, pass: TaskRecord): boolean {
  return timeOf(failure) >= timeOf(pass) || remembers(failure, pass);
}

export function remembers(failure: TaskRecord, pass: TaskRecord): boolean {
  return pass.checkedAt !== undefined && failure.lastPassedAt === pass.checkedAt;
}

/** A failure that knows of no earlier pass would read as work not started, and that passes the gate. */
export function rememberingPass<T extends Candidate>(winner: T, others: readonly Pick<Candidate, 'record'>[]): T {
  const passed = others.find(({ record }) => hasPassed(record));
  if (hasPassed(winner.record) || !passed || isBlank(winner.record)) return winner;
  return { ...winner, record: withFields(winner.record, { lastPassedAt: lastPassOf(passed.record) }) };
}

/** How a pass names a failure in `run.replaces`. */
export function failureKey({ startedAt, checkedAt }: TaskRecord): string | undefined {
  return startedAt ?? checkedAt;
}

export function replaces(pass: TaskRecord, failure: TaskRecord): boolean {
  return pass.run?.replaces?.includes(failureKey(failure) ?? '') ?? false;
}

/** Whether `other` is a finished run that did not pass, on the inputs of `pass` and after it. */
export function supersedes(other: TaskRecord, pass: TaskRecord, now: number): boolean {
  if (!isCleanPass(pass) || !hasFailed(other) || replaces(pass, other)) return false;
  const inputsOf = (record: TaskRecord) => `${record.planVersion} ${fingerprint(record)}`;
  // Clocks can be wrong, and a failure from the future would outlast every new pass.
  const isLater = remembers(other, pass) || (timeOf(other) > timeOf(pass) && timeOf(other) <= now);
  return isLater && inputsOf(other) === inputsOf(pass);
}

/** Any run that did not pass, or was interrupted. */
export function isFailure(record: TaskRecord): boolean {
  return hasFailed(record) || isInterrupted(record);
}

/** What a new pass lists in `run.replaces`. */
export function failuresAmong(records: readonly TaskRecord[]): string[] {
  return [...new Set(records.filter(isFailure).flatMap((record) => failureKey(record) ?? []))];
}

/** The record whose run came last, or else any that there is. */
export function latestRun(records: readonly TaskRecord[]): TaskRecord {
  return records.reduce(
    (latest, next) => (lastActivityOf(next) > lastActivityOf(latest) ? next : latest),
    records[0] ?? NEVER_RUN,
  );
}
