import { statSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import type { Candidate } from '../core/state/choose-record.js';
import { contendersFromCopies } from '../core/state/contenders.js';
import { loadState, type StateSource } from '../core/state/source.js';
import { recordOf, type State } from '../core/state/state.js';
import { fail } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { withSlashes } from '../core/text/paths.js';
import type { Store } from '../store/store.js';
import { Disk } from '../workspace/disk.js';
import { readDocument } from '../workspace/documents.js';
import { gitPath } from '../workspace/project.js';
import { versionWith } from './find-file.js';
import { mergeRecords, type Resolution } from './merge-records.js';

interface Copy {
  name: string;
  state: State;
  /** The folder of its state file. */
  home: Disk;
}

/** Takes in the records of other copies of the project, such as the shards of a CI matrix. */
export async function resolveCopies(store: Store, directories: ReadonlyMap<string, string>): Promise<Resolution> {
  const { directory, layout } = store.project;
  const own: Copy = { name: 'this project', state: store.read(), home: new Disk(join(directory, layout.home)) };
  const copies = [...directories].map(([name, path]) => readCopy(store, name, path));
  const contested = new Map<string, Candidate[]>();
  const contents = new Map<string, Buffer>();
  for (const task of store.plan.tasks.values()) {
    const candidateOf = ({ name, state }: Copy) => ({ source: name, record: recordOf(state, task.id) });
    const contenders = contendersFromCopies(task, candidateOf(own), copies.map(candidateOf));
    if (contenders.length === 0) continue;
    contested.set(task.id, contenders);
    for (const { state, home } of [own, ...copies]) {
      for (const { path, hash } of store.ownFiles(recordOf(state, task.id))) {
        const bytes = versionWith(hash, [home.read(path.slice(layout.home.length))]);
        if (bytes) contents.set(hash, bytes);
      }
    }
  }
  const states = [own, ...copies].map(({ state }) => state);
  const { extras } = own.state;
  const { records, files, ...resolution } = await mergeRecords(store, {
    settled: own.state.records,
    contested,
    contents,
    states,
  });
  await store.locked(() => {
    for (const id of contested.keys()) store.failIfRunning(id);
    if (store.read() !== own.state)
      fail('BUSY', 'Another process changed the state in the meantime. Run the command again.');
    store.replace({ records, extras }, files);
  });
  return resolution;
}

/** A copy may be a clone, the project's directory, or only the folder of its state, as an artifact often is. */
function readCopy({ project }: Store, name: string, path: string): Copy {
  const { prefix, layout } = project;
  const root = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? new Disk(path) : undefined;
  // In a whole clone, a state at the top is another project's.
  const isClone = prefix !== '' && root?.stat(gitPath(project, layout.plan));
  const places = [gitPath(project, layout.state), ...(isClone ? [] : [layout.state, posix.basename(layout.state)])];
  const found = places.find((state) => root?.stat(state));
  if (found === undefined) {
    fail('USAGE', `--from names ${quoted(name)}, which has no ${layout.state}. Name a copy of this project.`);
  }
  const home = join(path, posix.dirname(found));
  const inHome = (own: string) => own.slice(layout.home.length);
  const source: StateSource = {
    read: (file) => readDocument(home, { ...file, path: inHome(file.path) }),
    nameOf: (own) => withSlashes(relative(project.directory, join(home, inHome(own)))),
  };
  return { name, state: loadState(layout, source), home: new Disk(home) };
}
