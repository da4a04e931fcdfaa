import { join } from 'node:path';
import { sameJson } from '../core/json/digest.js';
import type { JsonObject } from '../core/json/document.js';
import type { Candidate } from '../core/state/choose-record.js';
import { contendersInMerge, contendersWithKeptRun } from '../core/state/contenders.js';
import { sameRecord, type TaskRecord } from '../core/state/record.js';
import { EMPTY_STATE, recordOf, type State } from '../core/state/state.js';
import { fail, unlessItFails } from '../core/text/errors.js';
import { removeFile } from '../store/held-files.js';
import type { Store } from '../store/store.js';
import { Disk } from '../workspace/disk.js';
import { stageFiles } from '../workspace/git/conflicts.js';
import { currentBranch } from '../workspace/git/head.js';
import { gitPath } from '../workspace/project.js';
import { type Conflict, readConflict } from './conflict.js';
import { findFiles, versionWith } from './find-file.js';
import { mergeRecords, type Resolution } from './merge-records.js';

interface ConflictResolution extends Resolution {
  /** Whether state and logs were staged. They are not if only kept runs were taken in. */
  staged: boolean;
  /** Conflicted files in the evidence folder that are not a task's log. */
  untouched: string[];
}

/** Ends a git conflict in state and evidence, and takes in kept runs. Undefined if there is nothing to do. */
export async function resolveConflict(store: Store): Promise<ConflictResolution | undefined> {
  const { project, plan } = store;
  const conflict = await readConflict(store);
  const { base, ours, theirs, unmerged, leftBehind } = conflict;
  const readOnDisk = () => unlessItFails(() => store.read()) ?? EMPTY_STATE;
  const onDisk = readOnDisk();
  const keptRuns = store.keptRuns.list(await currentBranch(project.repository), onDisk);
  const inConflict = unmerged.size > 0 || leftBehind.length > 0 || conflict.hasStrayMarkers;
  if (!inConflict && keptRuns.length === 0) {
    if (!project.repository.inGit)
      fail('USAGE', 'There is no conflict to resolve outside git. To take in other copies, add --from DIR.');
    return undefined;
  }

  const contested = new Map<string, Candidate[]>();
  for (const id of plan.tasks.keys()) {
    const run = keptRuns.find(({ task }) => task === id);
    const isSettled = [theirs, onDisk === EMPTY_STATE ? ours : onDisk].every((state) =>
      sameRecord(recordOf(state, id), recordOf(ours, id)),
    );
    if (isSettled && !run && !hasDamagedFile(store, conflict, recordOf(ours, id))) continue;
    const of = (state: State) => recordOf(state, id);
    const sides = contendersInMerge(
      { base: of(base), ours: of(ours), theirs: of(theirs), onDisk: of(onDisk) },
      Date.now(),
    );
    contested.set(id, run ? contendersWithKeptRun(sides, run.record, Date.now()) : sides);
  }

  const states = [ours, theirs, onDisk];
  const contenders = [...contested.values()].flat().map(({ record }) => record);
  const contents = await findFiles(project, contenders, new Map(keptRuns.flatMap((run) => [...run.contents])));
  const { records, files, ...resolution } = await mergeRecords(store, {
    settled: ours.records,
    contested,
    contents,
    states,
  });
  await store.locked(() => {
    if (readOnDisk() !== onDisk)
      fail('BUSY', 'Another process changed the state in the meantime. Run the command again.');
    store.replace({ records, extras: mergeExtras(conflict) }, files);
  });
  for (const run of keptRuns) store.keptRuns.remove(run);
  if (!inConflict || !project.repository.inGit) return { ...resolution, staged: false, untouched: [] };

  const named = new Set(
    [...states, base]
      .flatMap((state) => [...state.records.values()].flatMap((record) => store.ownFiles(record)))
      .map(({ path }) => path),
  );
  const staged = new Set([project.layout.state, ...files.keys(), ...[...unmerged].filter((path) => named.has(path))]);
  for (const path of leftBehind) removeFile(join(project.repository.root, path));
  await stageFiles(project.repository, [...[...staged].map((path) => gitPath(project, path)), ...leftBehind]);
  return { ...resolution, staged: true, untouched: [...unmerged].filter((path) => !staged.has(path)) };
}

function hasDamagedFile(store: Store, { unmerged, hasStrayMarkers }: Conflict, record: TaskRecord): boolean {
  const disk = new Disk(store.project.directory);
  return store
    .ownFiles(record)
    .some(({ path, hash }) => unmerged.has(path) || (hasStrayMarkers && !versionWith(hash, [disk.read(path)])));
}

/** Top-level fields that this release does not know: theirs wins only where ours is the ancestor's. */
function mergeExtras({ base, ours, theirs }: Conflict): JsonObject {
  const extras = { ...theirs.extras, ...ours.extras };
  for (const [key, value] of Object.entries(theirs.extras))
    if (sameJson(ours.extras[key], base.extras[key])) extras[key] = value;
  return extras;
}
