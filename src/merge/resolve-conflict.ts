import { join } from 'node:path';
import { sameJson, sha256 } from '../core/json/digest.js';
import type { JsonObject } from '../core/json/document.js';
import { RUNS_FOLDER } from '../core/plan/layout.js';
import { isBranchTask } from '../core/plan/plan.js';
import { encodeRunFile } from '../core/state/codec.js';
import { contendersInMerge, contendersWithKeptRun, waiversInMerge } from '../core/state/contenders.js';
import { isLogPath } from '../core/state/file-names.js';
import { filesOf, sameRecord, type TaskRecord } from '../core/state/record.js';
import { followingRenames } from '../core/state/renames.js';
import { loadRunFile, loadState } from '../core/state/source.js';
import { allRecords, EMPTY_STATE, recordOf, type State } from '../core/state/state.js';
import { fail, unlessItFails } from '../core/text/errors.js';
import { isBelow } from '../core/text/paths.js';
import { removeFile } from '../store/held-files.js';
import type { KeptRun } from '../store/kept-runs.js';
import { fileEdits, ownFiles } from '../store/record-files.js';
import { newRunFile } from '../store/record-places.js';
import { failUnlessPlainFolder } from '../store/save-files.js';
import type { Store } from '../store/store.js';
import { Disk } from '../workspace/disk.js';
import { readStateBytes, sourceOnDisk } from '../workspace/documents.js';
import { stageFiles } from '../workspace/git/conflicts.js';
import { currentBranch } from '../workspace/git/head.js';
import { gitPath } from '../workspace/project.js';
import { type Conflict, readConflict } from './conflict.js';
import { findFiles, versionWith } from './find-file.js';
import { type Contest, mergeRecords, type Resolution } from './merge-records.js';
import { unmergedRunFiles } from './resolve-run-files.js';

interface ConflictResolution extends Resolution {
  /** Whether state and logs were staged. They are not if only kept runs were taken in. */
  staged: boolean;
  /** Conflicted files in the evidence folder that are not a task's log. */
  untouched: string[];
}

/** Ends a git conflict in the records and their files, and takes in kept runs. Undefined if there is nothing to do. */
export async function resolveConflict(store: Store): Promise<ConflictResolution | undefined> {
  const { project, plan } = store;
  const { repository, layout } = project;
  const conflict = await readConflict(store);
  const { unmerged, leftBehind } = conflict;
  const source = sourceOnDisk(project.directory);
  const stampNow = () => sha256(readStateBytes(project) ?? '');
  const stamp = stampNow();
  const onDisk = unlessItFails(() => loadState(layout, { read: source.read })) ?? EMPTY_STATE;
  const restored = await unmergedRunFiles(project, unmerged);
  const intact = (source.runFiles?.() ?? []).filter((path) => !unmerged.has(path));
  const present = [...intact.flatMap((path) => loadRunFile(path, source) ?? []), ...restored.keys()];
  const keptRuns = store.keptRuns.list(await currentBranch(repository), plan, { ...onDisk, runFiles: present });
  const inConflict = unmerged.size > 0 || leftBehind.length > 0 || conflict.hasStrayMarkers;
  if (!inConflict && keptRuns.length === 0) {
    if (!repository.inGit)
      fail('USAGE', 'There is no conflict to resolve outside git. To take in other copies, add --from DIR.');
    return undefined;
  }

  const isForRunFile = ({ task }: KeptRun) => isBranchTask(plan.tasks.get(task));
  const added = keptRuns.filter(isForRunFile).map(({ task, record }) => newRunFile(task, record));
  const runFiles = [...present, ...added];
  const [base, ours, theirs, disk] = [conflict.base, conflict.ours, conflict.theirs, onDisk].map((state) =>
    followingRenames(plan, state),
  ) as [State, State, State, State];
  const sides = { base, ours, theirs, onDisk: onDisk === EMPTY_STATE ? undefined : disk };
  const contested = contestsIn(
    store,
    conflict,
    sides,
    keptRuns.filter((run) => !isForRunFile(run)),
  );

  const damaged = runFiles
    .filter((file) => restored.has(file) || added.includes(file) || hasDamagedFile(store, conflict, file.record))
    .map(({ record }) => record);
  const contenders = [...contested.values()].flatMap(({ candidates }) => candidates.map(({ record }) => record));
  const contents = await findFiles(
    project,
    [...contenders, ...damaged],
    new Map(keptRuns.flatMap((run) => [...run.contents])),
  );
  const states = [ours, theirs, disk];
  const { records, files, kept, dropped } = await mergeRecords(store, {
    settled: ours.records,
    runFiles,
    contested,
    contents,
    states,
  });

  const after = { records, runFiles, extras: mergeExtras(conflict) };
  // An image or a log that is in conflict stays only if a record names it.
  const removed = [...unmerged]
    .filter((path) => !isBelow(layout.evidence, path) || isLogPath(layout, path))
    .map((path) => ({ path, hash: '' }));
  for (const [path, bytes] of fileEdits(project, { added: damaged, removed, contents }, after)) files.set(path, bytes);
  for (const [{ path }, bytes] of restored) files.set(path, bytes);
  for (const file of added) files.set(file.path, encodeRunFile(file));
  const writesState =
    contested.size > 0 ||
    dropped.length > 0 ||
    unmerged.has(layout.state) ||
    conflict.hasStrayMarkers ||
    leftBehind.length > 0;
  await store.locked(() => {
    if (stampNow() !== stamp) fail('BUSY', 'Another process changed the state in the meantime. Run the command again.');
    if (added.length > 0) failUnlessPlainFolder(project, RUNS_FOLDER);
    store.write(files, writesState ? after : undefined);
  });
  for (const run of keptRuns) store.keptRuns.remove(run);
  for (const { id, record } of added)
    kept.push({ task: id, source: 'a run that could not be saved', record, lacksLog: false });
  const resolution = { kept, dropped, runFiles: [...restored.keys()].map(({ path }) => path) };
  if (!inConflict || !repository.inGit) return { ...resolution, staged: false, untouched: [] };

  const named = new Set(
    ownFiles(project, [...states, base, after].flatMap(allRecords).flatMap(filesOf)).map(({ path }) => path),
  );
  const staged = new Set([
    ...(writesState ? [layout.state] : []),
    ...files.keys(),
    ...[...unmerged].filter((path) => named.has(path)),
  ]);
  for (const path of leftBehind) removeFile(join(repository.root, path));
  await stageFiles(repository, [...[...staged].map((path) => gitPath(project, path)), ...leftBehind]);
  return { ...resolution, staged: true, untouched: [...unmerged].filter((path) => !staged.has(path)) };
}

/** The tasks on whose record in the state file the sides differ. `onDisk` is undefined if that file does not load. */
function contestsIn(
  store: Store,
  conflict: Conflict,
  states: Record<'base' | 'ours' | 'theirs', State> & { onDisk: State | undefined },
  keptRuns: readonly KeptRun[],
): Map<string, Contest> {
  const contested = new Map<string, Contest>();
  for (const id of store.plan.tasks.keys()) {
    const of = (state: State | undefined) => recordOf(state ?? EMPTY_STATE, id);
    const sides = {
      base: of(states.base),
      ours: of(states.ours),
      theirs: of(states.theirs),
      onDisk: of(states.onDisk),
    };
    const runs = keptRuns.filter(({ task }) => task === id);
    const isSettled = [states.theirs, states.onDisk ?? states.ours].every((state) => sameRecord(of(state), sides.ours));
    if (isSettled && runs.length === 0 && !hasDamagedFile(store, conflict, sides.ours)) continue;
    const now = Date.now();
    const candidates = runs.reduce(
      (others, { record }) => contendersWithKeptRun(others, record, now),
      contendersInMerge(sides, now),
    );
    contested.set(id, { candidates, waivers: waiversInMerge(sides) });
  }
  return contested;
}

function hasDamagedFile(store: Store, { unmerged, hasStrayMarkers }: Conflict, record: TaskRecord): boolean {
  const disk = new Disk(store.project.directory);
  return ownFiles(store.project, filesOf(record)).some(
    ({ path, hash }) => unmerged.has(path) || (hasStrayMarkers && !versionWith(hash, [disk.read(path)])),
  );
}

/** Top-level fields that this release does not know: theirs wins only where ours is the ancestor's. */
function mergeExtras({ base, ours, theirs }: Conflict): JsonObject {
  const extras = { ...theirs.extras, ...ours.extras };
  for (const [key, value] of Object.entries(theirs.extras))
    if (sameJson(ours.extras[key], base.extras[key])) extras[key] = value;
  return extras;
}
