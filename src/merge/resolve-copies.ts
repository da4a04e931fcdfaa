import { statSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import { OWN_FOLDER, RUNS_FOLDER } from '../core/plan/layout.js';
import { encodeRunFile } from '../core/state/codec.js';
import { contendersFromCopies, waiversFromCopies } from '../core/state/contenders.js';
import { renamedRunFile } from '../core/state/file-names.js';
import { filesOf, type TaskRecord } from '../core/state/record.js';
import { followingRenames } from '../core/state/renames.js';
import { loadState, type StateSource } from '../core/state/source.js';
import { type RunFile, recordOf, runFilesOf, type State } from '../core/state/state.js';
import { fail } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { withSlashes } from '../core/text/paths.js';
import { fileEdits, ownFiles } from '../store/record-files.js';
import { failUnlessPlainFolder } from '../store/save-files.js';
import type { Store } from '../store/store.js';
import { Disk } from '../workspace/disk.js';
import { jsonFilesIn, readDocument } from '../workspace/documents.js';
import { gitPath } from '../workspace/project.js';
import { versionWith } from './find-file.js';
import { type Contest, mergeRecords, type Resolution } from './merge-records.js';

interface Copy {
  name: string;
  state: State;
  /** By path relative to the project. */
  read(path: string): Buffer | undefined;
}

/** Takes in the records of other copies of the project, such as the shards of a CI matrix. */
export async function resolveCopies(store: Store, directories: ReadonlyMap<string, string>): Promise<Resolution> {
  const { project, plan } = store;
  const disk = new Disk(project.directory);
  const before = store.read();
  const own: Copy = { name: 'this project', state: followingRenames(plan, before), read: (path) => disk.read(path) };
  const copies = [...directories].map(([name, path]) => readCopy(store, name, path));
  const contents = new Map<string, Buffer>();
  const collectFiles = ({ read }: Copy, record: TaskRecord) => {
    for (const { path, hash } of ownFiles(project, filesOf(record))) {
      const bytes = versionWith(hash, [read(path)]);
      if (bytes) contents.set(hash, bytes);
    }
  };

  const contested = new Map<string, Contest>();
  for (const task of plan.tasks.values()) {
    const candidateOf = ({ name, state }: Copy) => ({ source: name, record: recordOf(state, task.id) });
    const [mine, theirs] = [candidateOf(own), copies.map(candidateOf)];
    const candidates = contendersFromCopies(task, mine, theirs);
    if (candidates.length === 0) continue;
    contested.set(task.id, {
      candidates,
      waivers: waiversFromCopies(
        mine.record,
        theirs.map(({ record }) => record),
      ),
    });
    for (const copy of [own, ...copies]) collectFiles(copy, candidateOf(copy).record);
  }

  // Run files never compete for a place, so every one that is new here is taken.
  const added = new Map<string, RunFile>();
  const known = new Set(before.runFiles.map(({ path }) => path));
  for (const copy of copies) {
    for (const file of copy.state.runFiles.filter(({ id }) => plan.tasks.has(id))) {
      const placed = renamedRunFile(file, file.id);
      if (
        known.has(placed.path) ||
        (known.has(file.path) && runFilesOf(before, file.id).some(({ path }) => path === file.path))
      )
        continue;
      collectFiles(copy, file.record);
      added.set(placed.path, placed);
    }
  }

  const runFiles = [...before.runFiles, ...added.values()];
  const states = [own, ...copies].map(({ state }) => state);
  const { records, files, ...resolution } = await mergeRecords(store, {
    settled: own.state.records,
    runFiles,
    contested,
    contents,
    states,
  });
  const after = { ...before, records, runFiles };
  const taken = [...added.values()];
  for (const edit of fileEdits(project, { added: taken.map(({ record }) => record), removed: [], contents }, after))
    files.set(...edit);
  for (const file of taken) files.set(file.path, encodeRunFile(file));
  await store.locked(() => {
    for (const id of contested.keys()) store.failIfRunning(id);
    if (store.read() !== before)
      fail('BUSY', 'Another process changed the state in the meantime. Run the command again.');
    if (added.size > 0) failUnlessPlainFolder(project, RUNS_FOLDER);
    store.write(files, contested.size > 0 || resolution.dropped.length > 0 ? after : undefined);
  });
  return { ...resolution, runFiles: [...added.keys()] };
}

/** A copy may be a clone, the project's directory, or only the folder of its records, as an artifact often is. */
function readCopy({ project, plan }: Store, name: string, path: string): Copy {
  const { prefix, layout } = project;
  const root = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? new Disk(path) : undefined;
  const inClone = (own: string) => gitPath(project, own);
  const inFolder = (own: string) => (own.startsWith(OWN_FOLDER) ? own.slice(OWN_FOLDER.length) : own);
  // In a whole clone, records at the top are another project's.
  const forms =
    prefix !== '' && root?.stat(inClone(layout.plan)) ? [inClone] : [inClone, (own: string) => own, inFolder];
  const placeOf = forms.find((form) => [layout.state, RUNS_FOLDER].some((own) => root?.stat(form(own))));
  if (!root || !placeOf) {
    fail(
      'USAGE',
      `--from names ${quoted(name)}, which has neither ${layout.state} nor run files. Name a copy of this project.`,
    );
  }
  const source: StateSource = {
    read: (file) => readDocument(path, { ...file, path: placeOf(file.path) }),
    runFiles: () => jsonFilesIn(path, placeOf(RUNS_FOLDER)).map((file) => `${RUNS_FOLDER}/${posix.basename(file)}`),
    nameOf: (own) => withSlashes(relative(project.directory, join(path, placeOf(own)))),
  };
  return { name, state: followingRenames(plan, loadState(layout, source)), read: (own) => root.read(placeOf(own)) };
}
