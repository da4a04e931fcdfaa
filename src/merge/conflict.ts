import { posix } from 'node:path';
import { sameJson } from '../core/json/digest.js';
import { ConflictMarkersError } from '../core/json/syntax.js';
import { holdsRecords, layoutAround } from '../core/plan/layout.js';
import { decodeState } from '../core/state/codec.js';
import { logPathOf } from '../core/state/file-names.js';
import { sameRecord, savedDefinition, type TaskRecord } from '../core/state/record.js';
import { loadState, sourceOf } from '../core/state/source.js';
import { EMPTY_STATE, recordOf, type State } from '../core/state/state.js';
import { setBack } from '../core/state/transitions.js';
import { decode } from '../core/text/encoding.js';
import { fail, unlessItFails } from '../core/text/errors.js';
import { inProject } from '../core/text/paths.js';
import type { Store } from '../store/store.js';
import { Disk } from '../workspace/disk.js';
import { readStateBytes, sourceOnDisk } from '../workspace/documents.js';
import { listUnmerged } from '../workspace/git/conflicts.js';
import { readBlobs } from '../workspace/git/objects.js';
import { gitPath, type Project } from '../workspace/project.js';
import { sidesOfText } from './markers.js';

/** The versions of the state that a merge has to reconcile. */
export interface Conflict {
  base: State;
  ours: State;
  theirs: State;
  /** The state, logs, run files and images that git lists as unmerged, relative to the project. */
  unmerged: ReadonlySet<string>;
  /** Our unmerged files at a place that the project was moved from, as git names them. */
  leftBehind: readonly string[];
  /** The markers were staged or committed, so git no longer shows a conflict. */
  hasStrayMarkers: boolean;
}

export async function readConflict(store: Store): Promise<Conflict> {
  const { project } = store;
  const { repository, prefix, layout } = project;
  const all = repository.inGit ? await listUnmerged(repository) : [];
  const own = all.map((path) => inProject(prefix, path.normalize('NFC')));
  const unmerged = new Set(own.filter((path) => holdsRecords(layout, path)));
  const moved = await conflictAtFormerPlace(store, all);
  const known = { unmerged, leftBehind: moved.paths, hasStrayMarkers: false };
  if (unmerged.has(layout.state)) {
    const [base, ours, theirs] = await readStages(project, gitPath(project, layout.state));
    return { ...known, base: base ?? EMPTY_STATE, ours: ours ?? EMPTY_STATE, theirs: theirs ?? EMPTY_STATE };
  }
  try {
    const state = loadState(layout, { read: sourceOnDisk(project.directory).read });
    const [base = state, ours = state, theirs = state] = moved.stages ?? [];
    return { ...known, base, ours, theirs };
  } catch (error) {
    if (!(error instanceof ConflictMarkersError)) throw error;
    return { ...known, ...sidesOfMarkers(project), base: EMPTY_STATE, hasStrayMarkers: true };
  }
}

/** The ancestor's, ours and theirs. Undefined where that side has no such file. */
async function readStages({ repository, layout }: Project, path: string): Promise<(State | undefined)[]> {
  const names = [1, 2, 3].map((stage) => `:${stage}:${path}`);
  const blobs = await readBlobs(repository, names);
  const read = (at: number) =>
    blobs[at] && loadState(layout, { ...sourceOf([[layout.state, blobs[at]]]), nameOf: () => names[at] ?? path });
  // After a criss-cross merge git's made-up ancestor may itself hold markers. Both sides then count as changed.
  return [unlessItFails(() => read(0)) ?? EMPTY_STATE, read(1), read(2)];
}

/**
 * Git follows a move only for files that stayed similar. The rest are in conflict at the old place, where no plan is
 * left.
 */
async function conflictAtFormerPlace(
  { project, plan }: Store,
  unmerged: readonly string[],
): Promise<{ paths: string[]; stages?: (State | undefined)[] }> {
  const disk = new Disk(project.repository.root);
  const logNames = new Set([...plan.tasks.keys()].map((id) => posix.basename(logPathOf(project.layout, id))));
  const abandoned = unmerged.filter((path) => {
    const former = layoutAround(path);
    return former !== undefined && !disk.stat(former.plan);
  });
  const paths = abandoned.filter((path) => logNames.has(posix.basename(path)));
  for (const path of abandoned.filter((one) => layoutAround(one)?.state === one)) {
    const stages = await readStages(project, path).catch(() => []);
    const records = stages.flatMap((state) => [...(state?.records ?? [])]);
    if (
      records.some(
        ([id, record]) => record.definition && sameJson(savedDefinition(record), plan.tasks.get(id)?.definition),
      )
    ) {
      return { paths: [...paths, path], stages };
    }
  }
  return { paths };
}

/** Each record is one line, so taking one side of every hunk gives whole records. */
function sidesOfMarkers(project: Project): { ours: State; theirs: State } {
  const path = project.layout.state;
  const text = decode(readStateBytes(project) ?? new Uint8Array());
  const isSpreadOut = /^\s*"status": "\w+",\s*$/m.test(text);
  const [ours, theirs] = sidesOfText(text).map((side) => unlessItFails(() => decodeState(path, Buffer.from(side))));
  if (!ours || !theirs) {
    const advice = 'Delete the file, and record every task again. An older version of it could hide a later failure.';
    fail('STATE', `The conflict markers are nested or were edited, so the two sides cannot be told apart. ${advice}`, {
      path,
    });
  }
  // After a formatter has spread a record out, git may have spliced two runs. Only `run.fingerprint` would show that.
  const trusted = (state: State, other: State): State => {
    const isDoubtful = (id: string, record: TaskRecord) =>
      isSpreadOut && !record.run && !sameRecord(record, recordOf(other, id));
    return {
      ...state,
      records: new Map(
        [...state.records].map(([id, record]) => [id, isDoubtful(id, record) ? setBack(record) : record]),
      ),
    };
  };
  return { ours: trusted(ours, theirs), theirs: trusted(theirs, ours) };
}
