// Which records get to compete in `chooseRecord`, for each way in which two of them can meet.

import { sameJson } from '../json/digest.js';
import type { Task } from '../plan/plan.js';
import { parseTime } from '../text/time.js';
import {
  type Candidate,
  isAfter,
  isCleanPass,
  isMarkOf,
  lastActivityOf,
  overrules,
  rememberingPass,
  remembers,
  timeOf,
  waivedAt,
} from './choose-record.js';
import { hasRun, isBlank, isInterrupted, sameRecord, sameRun, type TaskRecord, withFields } from './record.js';

/** A task's record in the three stages of a git conflict, and in the working tree. */
type MergeSides = Record<'base' | 'ours' | 'theirs' | 'onDisk', TaskRecord>;

/** Waivers are merged separately, and a rename moves the log. */
const BESIDE_THE_POINT = { waiver: undefined, log: undefined };

export function contendersInMerge({ base, ours, theirs, onDisk }: MergeSides, now: number): Candidate[] {
  const same = (a: TaskRecord, b: TaskRecord) =>
    sameRecord(withFields(a, BESIDE_THE_POINT), withFields(b, BESIDE_THE_POINT));
  const sides = same(ours, theirs)
    ? [{ source: 'both sides', record: ours }]
    : [
        { source: 'ours', record: ours },
        { source: 'theirs', record: theirs },
      ].filter(({ record }) => !same(record, base));
  const isNew = (hasRun(onDisk) || isInterrupted(onDisk)) && ![base, ours, theirs].some((one) => sameRun(one, onDisk));
  if (!isNew) return sides;
  // A run that no side has was made since the merge began. Only a pass must also look newer, in case it was copied in.
  const since = rememberingPass({ source: 'a run since the merge', record: onDisk }, sides);
  const isLatest = sides.every(({ record }) => timeOf(record) < timeOf(onDisk) || timeOf(record) > now);
  return isCleanPass(onDisk) && !isLatest ? [...sides, since] : [since];
}

/** A kept run replaces older records. A kept pass still competes with other passes, which may fit the files better. */
export function contendersWithKeptRun(sides: readonly Candidate[], kept: TaskRecord, now: number): Candidate[] {
  const isLater = ({ record }: Candidate) =>
    lastActivityOf(record) > lastActivityOf(kept) && lastActivityOf(record) <= now;
  return [
    rememberingPass({ source: 'a run that could not be saved', record: kept }, sides),
    ...sides.filter((side) => isLater(side) || (isCleanPass(kept) && isCleanPass(side.record))),
  ];
}

/** Empty if the copies have nothing new. Ours is their common ancestor, so it yields to a newer run. */
export function contendersFromCopies(task: Task, mine: Candidate, copies: readonly Candidate[]): Candidate[] {
  const differing = copies.filter(({ record }) => !isBlank(record) && !sameRecord(record, mine.record));
  const recent = differing.filter(({ record }) => !isOutdated(task, record, mine.record));
  const news = recent.map((candidate) => rememberingPass(candidate, [mine]));
  if (recent.some(({ record }) => isLater(record, mine.record))) return news;
  return news.length > 0 || differing.some(({ record }) => record.waiver) ? [mine, ...news] : [];
}

/** The records whose waivers survive a merge. One that a side withdrew or shortened stays so. */
export function waiversInMerge({ base, ours, theirs, onDisk }: MergeSides): TaskRecord[] {
  const same = (a: TaskRecord, b: TaskRecord) => sameJson(a.stored.waiver, b.stored.waiver);
  if (onDisk.waiver && ![base, ours, theirs].some((side) => same(side, onDisk))) return [onDisk];
  const changed = [ours, theirs].filter((side) => !same(side, base));
  if (changed.length === 0) return base.waiver ? [base] : [];
  const endOf = ({ waiver }: TaskRecord) => parseTime(waiver?.until) ?? 0;
  const given = changed.filter(({ waiver }) => waiver);
  const shortened = given.filter((side) => side.waiver?.inputs === base.waiver?.inputs && endOf(side) < endOf(base));
  if (shortened.length === 0) return given;
  return given.length < changed.length ? [] : shortened.sort((a, b) => endOf(a) - endOf(b)).slice(0, 1);
}

/** An old copy must not bring back a waiver that we have replaced since. */
export function waiversFromCopies(mine: TaskRecord, copies: readonly TaskRecord[]): TaskRecord[] {
  const isReplaced = (copy: TaskRecord) =>
    copy.waiver?.inputs === mine.waiver?.inputs && waivedAt(copy) < waivedAt(mine);
  return [mine, ...copies.filter((copy) => !isReplaced(copy))].filter(({ waiver }) => waiver);
}

/** Whether a result that was saved has given way to something older. `replaced` is the record from before its run. */
export function wasUndone(onDisk: TaskRecord, result: TaskRecord, replaced: TaskRecord): boolean {
  // A later run by another process is kept. The record that ours replaced is not, whatever its clock said.
  return sameRun(onDisk, replaced) || isMarkOf(onDisk, result) || lastActivityOf(onDisk) <= lastActivityOf(result);
}

function isLater(record: TaskRecord, mine: TaskRecord): boolean {
  if (isCleanPass(record))
    return (timeOf(record) > lastActivityOf(mine) && !remembers(mine, record)) || isMarkOf(mine, record);
  // An older release does not say when an interrupted run started.
  if (isInterrupted(record)) return record.startedAt === undefined || lastActivityOf(record) >= lastActivityOf(mine);
  return hasRun(record) && isAfter(record, mine);
}

/** An old copy must not undo a later run: neither a pass with its old failure, nor a failure with its old pass. */
function isOutdated(task: Task, record: TaskRecord, mine: TaskRecord): boolean {
  if (isLater(record, mine)) return false;
  if (isCleanPass(record)) return overrules(task, mine, record);
  // Someone still has to look at the side effects of an interrupted run.
  return !(isInterrupted(record) && task.sideEffects);
}
