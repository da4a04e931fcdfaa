import { NO_BASE } from '../core/gate/base.js';
import { statusOf } from '../core/gate/reconcile.js';
import type { TaskStatus } from '../core/gate/task-status.js';
import { sameJson, sha256 } from '../core/json/digest.js';
import { type Candidate, chooseRecord } from '../core/state/choose-record.js';
import { logPathOf } from '../core/state/file-names.js';
import { type Contents, canLapse, filesOf, type TaskRecord, withFields } from '../core/state/record.js';
import { allRecords, EMPTY_STATE, recordsOf, type State } from '../core/state/state.js';
import { fileEdits } from '../store/record-files.js';
import type { Store } from '../store/store.js';
import { Checkout } from '../workspace/checkout.js';
import { loadSigners } from '../workspace/documents.js';
import { listFiles } from '../workspace/git/listing.js';
import { hashInputs } from '../workspace/hash/inputs.js';

export interface Resolution {
  /** The tasks on which the sides differed, with the record that was kept. */
  kept: { task: string; source: string; record: TaskRecord; lacksLog: boolean }[];
  /** Records whose task is not in the plan. */
  dropped: string[];
  /** The run files that were kept or taken in. */
  runFiles: string[];
}

export interface Merge extends Omit<Resolution, 'runFiles'> {
  records: Map<string, TaskRecord>;
  files: Map<string, Buffer | undefined>;
}

export interface Contest {
  candidates: readonly Candidate[];
  /** The records whose waivers may be kept. */
  waivers: readonly TaskRecord[];
}

interface Sides {
  /** The records that are kept unless a task is contested. */
  settled: ReadonlyMap<string, TaskRecord>;
  runFiles: State['runFiles'];
  contested: ReadonlyMap<string, Contest>;
  /** The files of the contested records. */
  contents: Contents;
  /** Every side's state, to find the logs and tasks that are left over. */
  states: readonly State[];
}

/** Keeps one whole record per task. Dependencies are decided first, since whether a record holds depends on theirs. */
export async function mergeRecords(
  store: Store,
  { settled, runFiles, contested, contents, states }: Sides,
): Promise<Merge> {
  const { project, plan } = store;
  const records = new Map([...settled].filter(([id]) => plan.tasks.has(id)));
  const checkout = new Checkout(project, plan, await listFiles(project.repository));
  const state = { ...EMPTY_STATE, records, runFiles };
  const contenders = [...contested.values()].flatMap(({ candidates }) => candidates.map(({ record }) => record));
  const hashes = await hashInputs(checkout, plan, () => [...allRecords(state), ...contenders]);
  const facts = {
    plan,
    state,
    tree: checkout,
    hashes,
    now: Date.now(),
    signers: loadSigners(project),
    base: NO_BASE,
    acceptances: [],
  };
  const kept: Resolution['kept'] = [];
  const statuses = new Map<string, TaskStatus>();

  for (const task of plan.tasks.values()) {
    const dependencies = task.dependsOn.flatMap((id) => statuses.get(id) ?? []);
    const { candidates = [], waivers = [] } = contested.get(task.id) ?? {};
    if (candidates.length === 0) {
      statuses.set(task.id, statusOf(task, recordsOf(state, task.id), dependencies, facts));
      continue;
    }
    const statusWith = ({ record }: Candidate) => {
      const log = contents.get(record.logHash ?? '');
      const logs = new Map(log ? [[record.log ?? '', sha256(log)]] : []);
      return statusOf(task, [record], dependencies, { ...facts, hashes: { ...hashes, logs } });
    };
    const holds = (candidate: Candidate) => statusWith(candidate).causes.every(({ code }) => code === 'dependency');
    const winner = withWaiver(chooseRecord(task, candidates, holds), waivers, statusWith);
    statuses.set(task.id, statusWith(winner));
    const record = withLogInPlace(store, task.id, winner.record, contents);
    records.set(task.id, record);
    kept.push({ task: task.id, source: winner.source, record, lacksLog: lacksLog(record, contents) });
  }

  const removed = states.flatMap((one) => [...one.records.values()].flatMap(filesOf));
  const files = fileEdits(project, { added: kept.map(({ record }) => record), removed, contents }, state);
  const dropped = [...new Set(states.flatMap((one) => [...one.records.keys()]))]
    .filter((id) => !plan.tasks.has(id))
    .sort();
  return { records, files, kept, dropped };
}

/** Any side's waiver that holds on the merged files is kept, unless the record is current. */
function withWaiver(
  winner: Candidate,
  sides: readonly TaskRecord[],
  statusWith: (candidate: Candidate) => TaskStatus,
): Candidate {
  const waivers = sides.map(({ stored }) => stored.waiver);
  const carrying = (waiver: unknown) => ({ ...winner, record: withFields(winner.record, { waiver }) });
  if (waivers.length === 0 && !winner.record.waiver) return winner;
  if (waivers.length === 0 || statusWith(winner).current) return carrying(undefined);
  const endOf = (candidate: Candidate) => {
    const { task, waiver } = statusWith(candidate);
    return waiver?.task === task.id ? waiver.until : 0;
  };
  const longest = waivers.map(carrying).reduce((best, next) => (endOf(next) > endOf(best) ? next : best));
  // One that no longer holds is kept only if the task would otherwise read as never started.
  const isOwn = waivers.some((waiver) => sameJson(waiver, winner.record.stored.waiver));
  const without = isOwn ? winner : carrying(undefined);
  return endOf(longest) > 0 || !canLapse(without.record) ? longest : without;
}

function lacksLog({ log, logHash = '' }: TaskRecord, contents: Contents): boolean {
  const bytes = contents.get(logHash);
  return log !== undefined && (!bytes || sha256(bytes) !== logHash);
}

/** The record may be from before a rename, or before the plan moved into `.stillgreen/`. Its log's path is not part of any hash. */
function withLogInPlace(store: Store, id: string, record: TaskRecord, contents: Contents): TaskRecord {
  const isMisplaced = record.log?.endsWith('.txt') && !lacksLog(record, contents);
  return isMisplaced ? withFields(record, { log: logPathOf(store.project.layout, id) }) : record;
}
