// A merge or release task has one record, in the state file. A branch task gets a new run file for each record, and
// only loses those that git does not track. So two branches never write the same path, and never conflict.

import { randomBytes } from 'node:crypto';
import type { TaskStatus } from '../core/gate/task-status.js';
import { RUNS_FOLDER } from '../core/plan/layout.js';
import { isBranchTask, type Task } from '../core/plan/plan.js';
import { logPathOf, runFileFor } from '../core/state/file-names.js';
import { type Contents, sameRecord, type TaskRecord, withFields } from '../core/state/record.js';
import { type RunFile, recordsOf, runFilesOf } from '../core/state/state.js';
import { fail } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { inProject, isBelow } from '../core/text/paths.js';
import { Disk } from '../workspace/disk.js';
import { attributesOf } from '../workspace/git/attributes.js';
import { trackedBelow } from '../workspace/git/listing.js';
import { gitPath, type Project } from '../workspace/project.js';
import { readFiles } from './record-files.js';
import type { Store } from './store.js';

const FOLDED = '* linguist-generated\n';

/** What git says about the run files. Ask just before taking the lock, since work under it cannot wait for git. */
export interface Tracked {
  paths: ReadonlySet<string>;
  /** Whether a pull request's diff folds run files already. */
  areFolded: boolean;
}

export async function trackedRunFiles(project: Project, tasks: readonly Task[]): Promise<Tracked> {
  const { repository, prefix } = project;
  if (!repository.inGit || !tasks.some(isBranchTask)) return { paths: new Set(), areFolded: true };
  const folder = gitPath(project, RUNS_FOLDER);
  const [paths, attributes] = await Promise.all([
    trackedBelow(repository, folder),
    attributesOf(repository, [`${folder}/any.json`]),
  ]);
  const areFolded = [...attributes.values()].some((own) => own.has('linguist-generated'));
  return { paths: new Set(paths.map((path) => inProject(prefix, path.normalize('NFC')))), areFolded };
}

export function newRunFile(id: string, record: TaskRecord): RunFile {
  return runFileFor(id, record, randomBytes(4).toString('hex'));
}

export interface Placement {
  task: Task;
  record: TaskRecord;
  /** Its files, unless they are on disk where it says. */
  contents?: Contents;
}

/** Writes each record where its task's gate says, all or none. Gives them as they were stored. Call inside the lock. */
export function placeRecords(store: Store, placements: readonly Placement[], tracked: Tracked): TaskRecord[] {
  const { project } = store;
  const state = store.read();
  const records = new Map<string, TaskRecord>();
  const [addRunFiles, removeRunFiles]: [RunFile[], RunFile[]] = [[], []];
  const contents = new Map<string, Buffer>();
  const stored = placements.map(({ task, record, contents: given }) => {
    const isMoved = isBranchTask(task) || isBelow(RUNS_FOLDER, record.log ?? '');
    for (const [hash, bytes] of given ?? (isMoved ? readFiles(project, record) : [])) contents.set(hash, bytes);
    if (!isBranchTask(task)) {
      records.set(task.id, isMoved ? withFields(record, { log: logPathOf(project.layout, task.id) }) : record);
      return records.get(task.id) as TaskRecord;
    }
    const file = newRunFile(task.id, record);
    addRunFiles.push(file);
    removeRunFiles.push(...runFilesOf(state, task.id).filter(({ path }) => !tracked.paths.has(path)));
    return file.record;
  });
  store.edit({ records: records.size > 0 ? records : undefined, addRunFiles, removeRunFiles, contents });
  const attributes = `${RUNS_FOLDER}/.gitattributes`;
  if (addRunFiles.length > 0 && !tracked.areFolded && !new Disk(project.directory).stat(attributes))
    store.write(new Map([[attributes, Buffer.from(FOLDED)]]));
  return stored;
}

/** Commands decide on a task's records outside the lock, so they ask this inside it. */
export function failIfChanged(store: Store, statuses: readonly TaskStatus[]): void {
  const state = store.read();
  for (const { task, records } of statuses) {
    const now = recordsOf(state, task.id);
    if (now.length !== records.length || now.some((record, at) => !sameRecord(record, records[at] as TaskRecord)))
      fail('BUSY', `Another process changed the record of ${quoted(task.id)} in the meantime. Run the command again.`);
  }
}
