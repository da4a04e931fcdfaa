import { statSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import type { Task } from '../core/plan/plan.js';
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
} from '../core/state/choose-record.js';
import { decodeState, stateFile } from '../core/state/codec.js';
import { hasRun, isBlank, isInterrupted, sameRecord, type TaskRecord } from '../core/state/record.js';
import { recordOf, type State } from '../core/state/state.js';
import { fail } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { withSlashes } from '../core/text/paths.js';
import type { Store } from '../store/store.js';
import { Disk } from '../workspace/disk.js';
import { readDocument } from '../workspace/documents.js';
import { gitPath } from '../workspace/project.js';
import { logOf } from './find-log.js';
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
  const candidateOf = ({ name, state, home }: Copy, id: string): Candidate => {
    const record = recordOf(state, id);
    const log = store.ownLog(record)?.slice(layout.home.length);
    return { source: name, record, log: logOf(record, [log === undefined ? undefined : home.read(log)]) };
  };

  const contested = new Map<string, Candidate[]>();
  for (const task of store.plan.tasks.values()) {
    const mine = recordOf(own.state, task.id);
    const differing = copies.filter(({ state }) => isNews(recordOf(state, task.id), mine));
    const recent = differing
      .map((copy) => candidateOf(copy, task.id))
      .filter(({ record }) => !isOutdated(task, record, mine));
    const news = recent.map((candidate) => rememberingPass(candidate, [{ record: mine }]));
    // Ours is the common ancestor, so it yields to a newer run. With older ones it competes.
    if (recent.some(({ record }) => isLater(record, mine))) contested.set(task.id, news);
    else if (news.length > 0 || differing.some(({ state }) => recordOf(state, task.id).waiver))
      contested.set(task.id, [candidateOf(own, task.id), ...news]);
  }
  const states = [own, ...copies].map(({ state }) => state);
  const { extras } = own.state;
  const { records, logs, ...resolution } = await mergeRecords(store, { settled: own.state.records, contested, states });
  await store.locked(() => {
    for (const id of contested.keys()) store.failIfRunning(id);
    if (store.read() !== own.state)
      fail('BUSY', 'Another process changed the state in the meantime. Run the command again.');
    store.replace({ records, extras }, logs);
  });
  return resolution;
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

/** A copy that has no record of a task has nothing to say about it. */
function isNews(record: TaskRecord, mine: TaskRecord): boolean {
  return !isBlank(record) && !sameRecord(record, mine);
}

/** A copy may be a clone, the project's directory, or only the folder of its state, as an artifact often is. */
function readCopy({ project }: Store, name: string, path: string): Copy {
  const { prefix, layout } = project;
  const root = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? new Disk(path) : undefined;
  // In a whole clone, a state at the top is another project's.
  const isClone = prefix !== '' && root?.stat(gitPath(project, layout.plan));
  const places = [gitPath(project, layout.state), ...(isClone ? [] : [layout.state, 'state.json'])];
  const found = places.find((state) => root?.stat(state));
  if (found === undefined) {
    fail('USAGE', `--from names ${quoted(name)}, which has no ${layout.state}. Name a copy of this project.`);
  }
  const home = join(path, posix.dirname(found));
  const shown = withSlashes(relative(project.directory, join(path, found)));
  const bytes = readDocument(home, stateFile('state.json'));
  return { name, state: decodeState(shown, bytes), home: new Disk(home) };
}
