import { join } from 'node:path';
import { sameJson } from '../core/json/digest.js';
import type { JsonObject } from '../core/json/document.js';
import { type Candidate, isCleanPass, lastActivityOf, rememberingPass, timeOf } from '../core/state/choose-record.js';
import { hasRun, isInterrupted, sameRecord, type TaskRecord } from '../core/state/record.js';
import { EMPTY_STATE, recordOf } from '../core/state/state.js';
import { withFields } from '../core/state/transitions.js';
import { fail, unlessItFails } from '../core/text/errors.js';
import { confined, inProject } from '../core/text/paths.js';
import { removeFile } from '../store/held-files.js';
import type { ParkedRun } from '../store/parked-runs.js';
import type { Store } from '../store/store.js';
import { Disk } from '../workspace/disk.js';
import { stageFiles } from '../workspace/git/conflicts.js';
import { currentBranch } from '../workspace/git/head.js';
import { gitPath } from '../workspace/project.js';
import { type Conflict, readConflict } from './conflict.js';
import { findLogInGit, findLogOnDisk, logOf } from './find-log.js';
import { mergeRecords, type Resolution } from './merge-records.js';

export interface ConflictResolution extends Resolution {
  /** Whether state and logs were staged. They are not if only parked runs were taken in. */
  staged: boolean;
  /** Conflicted files in the evidence folder that are not a task's log. */
  untouched: string[];
}

type Side = Omit<Candidate, 'log'> & { log?: Buffer };

/** Ends a git conflict in state and evidence, and takes in parked runs. Undefined if there is nothing to do. */
export async function resolveConflict(store: Store): Promise<ConflictResolution | undefined> {
  const { project, plan } = store;
  const conflict = await readConflict(store);
  const { base, ours, theirs, unmerged, leftBehind } = conflict;
  const readOnDisk = () => unlessItFails(() => store.read()) ?? EMPTY_STATE;
  const onDisk = readOnDisk();
  const parked = store.parked.list(await currentBranch(project.repository), onDisk);
  const inConflict = unmerged.size > 0 || leftBehind.length > 0 || conflict.hasStrayMarkers;
  if (!inConflict && parked.length === 0) {
    if (!project.repository.inGit)
      fail('USAGE', 'There is no conflict to resolve outside git. To take in other copies, add --from DIR.');
    return undefined;
  }

  const contested = new Map<string, Candidate[]>();
  for (const id of plan.tasks.keys()) {
    const run = parked.find(({ task }) => task === id);
    const sides = sidesOf(id, conflict, recordOf(onDisk, id));
    const isSettled = [theirs, onDisk === EMPTY_STATE ? ours : onDisk].every((state) =>
      sameRecord(recordOf(state, id), recordOf(ours, id)),
    );
    if (isSettled && !run && !hasDamagedLog(store, conflict, recordOf(ours, id))) continue;
    const candidates: Candidate[] = [];
    for (const side of run ? withParkedRun(sides, run) : sides)
      candidates.push({ ...side, log: side.log ?? (await findLog(store, side.record)) });
    contested.set(id, candidates);
  }

  const states = [ours, theirs, onDisk];
  const { records, logs, ...resolution } = await mergeRecords(store, { settled: ours.records, contested, states });
  await store.locked(() => {
    if (readOnDisk() !== onDisk)
      fail('BUSY', 'Another process changed the state in the meantime. Run the command again.');
    store.replace({ records, extras: mergeExtras(conflict) }, logs);
  });
  for (const run of parked) store.parked.remove(run);
  if (!inConflict || !project.repository.inGit) return { ...resolution, staged: false, untouched: [] };

  const named = new Set(
    [...states, base].flatMap((state) => [...state.records.values()].map((record) => store.ownLog(record))),
  );
  const staged = new Set([project.layout.state, ...logs.keys(), ...[...unmerged].filter((path) => named.has(path))]);
  for (const path of leftBehind) removeFile(join(project.repository.root, path));
  await stageFiles(project.repository, [...[...staged].map((path) => gitPath(project, path)), ...leftBehind]);
  return { ...resolution, staged: true, untouched: [...unmerged].filter((path) => !staged.has(path)) };
}

/** The records of a task that compete. Waivers are merged separately, so they make no difference here. */
function sidesOf(id: string, conflict: Conflict, onDisk: TaskRecord): Side[] {
  const [base, ours, theirs] = [
    recordOf(conflict.base, id),
    recordOf(conflict.ours, id),
    recordOf(conflict.theirs, id),
  ];
  const same = (a: TaskRecord, b: TaskRecord) =>
    sameRecord(withFields(a, { waiver: undefined }), withFields(b, { waiver: undefined }));
  const sides = same(ours, theirs)
    ? [{ source: 'both sides', record: ours }]
    : [
        { source: 'ours', record: ours },
        { source: 'theirs', record: theirs },
      ].filter(({ record }) => !same(record, base));
  const runOf = (record: TaskRecord) => [record.startedAt, record.checkedAt, record.result, isInterrupted(record)];
  const isNew =
    (hasRun(onDisk) || isInterrupted(onDisk)) &&
    ![base, ours, theirs].some((record) => sameJson(runOf(record), runOf(onDisk)));
  if (!isNew) return sides;
  // A run that no side has was made since the merge began. Only a pass must also look newer, in case it was copied in.
  const since = rememberingPass({ source: 'a run since the merge', record: onDisk, log: undefined }, sides);
  const isLatest = sides.every(({ record }) => timeOf(record) < timeOf(onDisk) || timeOf(record) > Date.now());
  return isCleanPass(onDisk) && !isLatest ? [...sides, since] : [since];
}

/**
 * A parked run replaces older records. A parked pass still competes with other passes, which may fit the merged files
 * better.
 */
function withParkedRun(sides: readonly Side[], { record, log }: ParkedRun): Side[] {
  const ended = lastActivityOf(record);
  const later = sides.filter(
    (side) => lastActivityOf(side.record) > ended && lastActivityOf(side.record) <= Date.now(),
  );
  const passes = isCleanPass(record) ? sides.filter((side) => isCleanPass(side.record)) : [];
  return [
    rememberingPass({ source: 'a run that could not be saved', record, log }, sides),
    ...new Set([...later, ...passes]),
  ];
}

function hasDamagedLog(store: Store, { unmerged, hasStrayMarkers }: Conflict, record: TaskRecord): boolean {
  const log = store.ownLog(record);
  if (log === undefined) return false;
  return unmerged.has(log) || (hasStrayMarkers && !logOf(record, [new Disk(store.project.directory).read(log)]));
}

async function findLog({ project }: Store, record: TaskRecord): Promise<Buffer | undefined> {
  const path = confined(project.prefix, record.log ?? '');
  if (path === undefined || record.log === undefined) return undefined;
  const log = inProject(project.prefix, path);
  return project.repository.inGit ? findLogInGit(project, record, log) : findLogOnDisk(project, record, log);
}

/** Top-level fields that this release does not know: theirs wins only where ours is the ancestor's. */
function mergeExtras({ base, ours, theirs }: Conflict): JsonObject {
  const extras = { ...theirs.extras, ...ours.extras };
  for (const [key, value] of Object.entries(theirs.extras))
    if (sameJson(ours.extras[key], base.extras[key])) extras[key] = value;
  return extras;
}
