import { NO_BASE } from '../core/gate/base.js';
import { statusOf } from '../core/gate/reconcile.js';
import type { TaskStatus } from '../core/gate/task-status.js';
import { sha256 } from '../core/json/digest.js';
import { type Candidate, chooseRecord } from '../core/state/choose-record.js';
import { logPathOf } from '../core/state/log-name.js';
import { type Contents, canLapse, type TaskRecord } from '../core/state/record.js';
import { EMPTY_STATE, recordOf, type State } from '../core/state/state.js';
import { withFields } from '../core/state/transitions.js';
import type { FileEdits, Store } from '../store/store.js';
import { Checkout } from '../workspace/checkout.js';
import { loadSigners } from '../workspace/documents.js';
import { listFiles } from '../workspace/git/listing.js';
import { hashInputs } from '../workspace/hash/inputs.js';

export interface Resolution {
  /** The tasks on which the sides differed, with the record that was kept. */
  kept: { task: string; source: string; record: TaskRecord; lacksLog: boolean }[];
  /** Records whose task is not in the plan. */
  dropped: string[];
}

export interface Merge extends Resolution {
  records: Map<string, TaskRecord>;
  files: FileEdits;
}

interface Sides {
  /** The records that are kept unless a task is contested. */
  settled: ReadonlyMap<string, TaskRecord>;
  contested: ReadonlyMap<string, readonly Candidate[]>;
  /** The files of the contested records. */
  contents: Contents;
  /** Every side's state, to find the waivers, and the logs and tasks that are left over. */
  states: readonly State[];
}

/** Keeps one whole record per task. Dependencies are decided first, since whether a record holds depends on theirs. */
export async function mergeRecords(store: Store, { settled, contested, contents, states }: Sides): Promise<Merge> {
  const { project, plan } = store;
  const records = new Map([...settled].filter(([id]) => plan.tasks.has(id)));
  const checkout = new Checkout(project, plan, await listFiles(project.repository));
  const hashes = await hashInputs(checkout, plan, () => records.values());
  const state = { ...EMPTY_STATE, records };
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
    const candidates = contested.get(task.id) ?? [];
    if (candidates.length === 0) {
      statuses.set(task.id, statusOf(task, recordOf(facts.state, task.id), dependencies, facts));
      continue;
    }
    const statusWith = ({ record }: Candidate) => {
      const log = contents.get(record.logHash ?? '');
      const logs = new Map(log ? [[record.log ?? '', sha256(log)]] : []);
      return statusOf(task, record, dependencies, { ...facts, hashes: { ...hashes, logs } });
    };
    const holds = (candidate: Candidate) => statusWith(candidate).causes.every(({ code }) => code === 'dependency');
    const winner = withWaiver(
      chooseRecord(task, candidates, holds),
      states.map((state) => recordOf(state, task.id)),
      statusWith,
    );
    statuses.set(task.id, statusWith(winner));
    const record = withLogInPlace(store, task.id, winner.record, contents);
    records.set(task.id, record);
    kept.push({ task: task.id, source: winner.source, record, lacksLog: lacksLog(record, contents) });
  }

  const named = states.flatMap((one) => [...one.records.values()]).flatMap((record) => store.ownFiles(record));
  const changed = kept.map(({ record }) => record);
  const files = store.editsFor(
    changed,
    contents,
    named.map(({ path }) => path),
    records.values(),
  );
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
  const waivers = [winner.record, ...sides].filter(({ waiver }) => waiver).map(({ stored }) => stored.waiver);
  if (waivers.length === 0) return winner;
  const carrying = (waiver: unknown) => ({ ...winner, record: withFields(winner.record, { waiver }) });
  if (statusWith(winner).current) return carrying(undefined);
  const endOf = (candidate: Candidate) => {
    const { task, waiver } = statusWith(candidate);
    return waiver?.task === task.id ? waiver.until : 0;
  };
  const longest = waivers.map(carrying).reduce((best, next) => (endOf(next) > endOf(best) ? next : best));
  // One that no longer holds is kept only if the task would otherwise read as never started.
  return endOf(longest) > 0 || !canLapse(winner.record) ? longest : winner;
}

function lacksLog({ log, logHash = '' }: TaskRecord, contents: Contents): boolean {
  const bytes = contents.get(logHash);
  return log !== undefined && (!bytes || sha256(bytes) !== logHash);
}

/** The record may be from before the plan moved into `.stillgreen/`. Its log's path is not part of any hash. */
function withLogInPlace(store: Store, id: string, record: TaskRecord, contents: Contents): TaskRecord {
  const isMisplaced =
    record.log?.endsWith('.txt') && !lacksLog(record, contents) && store.ownFiles(record).length === 0;
  return isMisplaced ? withFields(record, { log: logPathOf(store.project.layout, id) }) : record;
}
