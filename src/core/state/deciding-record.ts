// A task can have a record in the state file and several in run files. Clocks do not order a pass and a failure among
// them. Instead, a pass lists the failures that it has seen.

import { DAY_MS, parseTime } from '../text/time.js';
import { isCleanPass, isFailure, isMarkOf, latestRun, remembers, replaces, timeOf, waivedAt } from './choose-record.js';
import { hasFailed, hasRun, isInterrupted, isPass, sameRun, type TaskRecord } from './record.js';

export interface RecordTests {
  /** Whether it is of a run on the inputs that a run would have now. */
  hasTodaysInputs(record: TaskRecord): boolean;
  /** Whether nothing keeps it from being current, apart from its dependencies. */
  holds(pass: TaskRecord): boolean;
  /** Whether it has the signature that it needs, if any. */
  isSigned(pass: TaskRecord): boolean;
}

export function decidingRecord(records: readonly TaskRecord[], tests: RecordTests): TaskRecord {
  const runs = runsAmong(records);
  const todays = runs.filter(tests.hasTodaysInputs);
  const passes = unbeatenPasses(todays);
  const holding = passes.filter(tests.holds);
  const choices =
    todays.length > 0
      ? [holding, passes, unlistedFailures(todays, tests), todays.filter(isFailure), todays]
      : [unlistedFailures(runs, tests), runs];
  const latest = latestRun(
    [...choices, records.filter(({ waiver }) => waiver), records].find(({ length }) => length > 0) ?? [],
  );
  // Signing a run that git tracks leaves an unsigned copy of it behind.
  return runs.find((record) => sameRun(record, latest) && !tests.isSigned(latest) && tests.isSigned(record)) ?? latest;
}

/** Without blank records, and without the `running` mark of a run that has finished since. */
export function runsAmong(records: readonly TaskRecord[]): TaskRecord[] {
  return records.filter((record) =>
    isInterrupted(record) ? !records.some((other) => hasFinished(record, other)) : hasRun(record),
  );
}

/** No signature covers `startedAt`, so the signed fields of a pass must also fit the mark that it claims to end. */
function hasFinished(mark: TaskRecord, result: TaskRecord): boolean {
  if (!isMarkOf(mark, result)) return false;
  return (
    !isPass(result) ||
    (timeOf(result) >= (parseTime(mark.startedAt) ?? 0) && (!hasFailed(mark) || result.run?.replaces !== undefined))
  );
}

/** A failure beats every pass that does not list it. */
export function unbeatenPasses(runs: readonly TaskRecord[]): TaskRecord[] {
  const failures = runs.filter(isFailure);
  return runs.filter((pass) => isCleanPass(pass) && failures.every((failure) => replaces(pass, failure)));
}

/** A pass that lacks its signature clears no failure. */
function unlistedFailures(runs: readonly TaskRecord[], { isSigned }: Pick<RecordTests, 'isSigned'>): TaskRecord[] {
  const passes = runs.filter((record) => isCleanPass(record) && record.run?.replaces);
  return runs.filter(
    (failure) => isFailure(failure) && !passes.some((pass) => replaces(pass, failure) && isSigned(pass)),
  );
}

/**
 * The record with the latest waiver for today's inputs, unless a pass on those has followed it. A time in the future
 * shows a wrong clock, so it follows nothing.
 */
export function recordWithWaiver(
  records: readonly TaskRecord[],
  inputs: string,
  tests: RecordTests,
  now: number,
): TaskRecord | undefined {
  const givenAt = (record: TaskRecord) => (waivedAt(record) > now + DAY_MS ? 0 : waivedAt(record));
  const [latest] = records.filter(({ waiver }) => waiver?.inputs === inputs).sort((a, b) => givenAt(b) - givenAt(a));
  const isOvertaken =
    latest &&
    records.some(
      (pass) =>
        isCleanPass(pass) &&
        timeOf(pass) > givenAt(latest) &&
        timeOf(pass) <= now &&
        !sameRun(pass, latest) &&
        !remembers(latest, pass) &&
        tests.hasTodaysInputs(pass),
    );
  return isOvertaken ? undefined : latest;
}

/**
 * Whether a finished failure on today's inputs may be deleted, given the record that then decides. Another failure
 * needs a signature too, or it could be one that an old pass already lists.
 */
export function mayBeDeleted(failure: TaskRecord, deciding: TaskRecord, tests: RecordTests): boolean {
  return (
    tests.hasTodaysInputs(deciding) && (hasFailed(deciding) || replaces(deciding, failure)) && tests.isSigned(deciding)
  );
}
