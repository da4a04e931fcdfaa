import { canonicalJson } from '../json/digest.js';
import { isBranchTask } from '../plan/plan.js';
import { isMarkOf, replaces } from '../state/choose-record.js';
import { decidingRecord, mayBeDeleted, recordWithWaiver } from '../state/deciding-record.js';
import { hasFailed, isBlank, NEVER_RUN, runId, type TaskRecord } from '../state/record.js';
import { heirOf } from '../state/renames.js';
import { type RunFile, recordOf, runFilesOf } from '../state/state.js';
import type { Facts, Reconciled } from './facts.js';
import { recordTests, statusOf } from './reconcile.js';
import type { TaskStatus } from './task-status.js';
import { waiverInputs } from './waivers.js';

/** Records that can go without changing the status of any task. */
export interface Clutter {
  runFiles: RunFile[];
  /** The branch tasks whose record in the state file can go. */
  ids: string[];
}

/** `isMerged` says whether the default base has a record's file. Any other is left to the branch that brings it. */
export function findClutter({ facts, statuses }: Reconciled, isMerged: (path: string) => boolean): Clutter {
  const { plan, state } = facts;
  const clutter: Clutter = { runFiles: [], ids: [] };
  // A failure under an old id still has to reach its task, through `rename`.
  const awaitsRename = (record: TaskRecord) =>
    hasFailed(record) && heirOf(record, [...plan.tasks.values()]) !== undefined;
  clutter.runFiles.push(
    ...state.runFiles.filter(({ id, path, record }) => !plan.tasks.has(id) && isMerged(path) && !awaitsRename(record)),
  );

  for (const status of statuses.values()) {
    const { task } = status;
    const [inStateFile, files] = [recordOf(state, task.id), runFilesOf(state, task.id)];
    if (files.length === 0) continue;
    const pinned = [
      ...(isBranchTask(task) && !isBlank(inStateFile) && isMerged(plan.layout.state) ? [] : [inStateFile]),
      ...files.filter(({ path }) => !isMerged(path)).map(({ record }) => record),
    ];
    const needed = recordsToKeep(status, pinned, facts);
    if (!needed.has(inStateFile)) clutter.ids.push(task.id);
    clutter.runFiles.push(...files.filter(({ record }) => !needed.has(record)));
  }
  return clutter;
}

function recordsToKeep(status: TaskStatus, pinned: readonly TaskRecord[], facts: Facts): Set<TaskRecord> {
  const { task, records, dependencies, waiver } = status;
  const tests = recordTests(status, facts);
  const deciding = decidingRecord(records, tests);
  const waived = recordWithWaiver(records, waiverInputs(facts.plan, status), tests, facts.now);
  const isProtected = (record: TaskRecord) =>
    hasFailed(record) && tests.hasTodaysInputs(record) && !mayBeDeleted(record, deciding, tests);
  const least = [
    ...pinned,
    deciding,
    ...(waived && waiver?.task === task.id ? [waived] : []),
    ...records.filter(isProtected),
  ];
  // A record that has to stay can need another: the pass that lists it, or what has overtaken its waiver.
  const answers = records.filter(
    (record) =>
      record === waived ||
      tests.hasTodaysInputs(record) ||
      least.some((kept) => replaces(record, kept) || isMarkOf(kept, record)),
  );
  const summaryOf = ({ record, causes, failure, waiver: held }: TaskStatus) =>
    canonicalJson([runId(record), causes, Boolean(failure), held]);
  const changesNothing = (kept: Set<TaskRecord>) =>
    summaryOf(statusOf(task, [NEVER_RUN, ...records.filter((record) => kept.has(record))], dependencies, facts)) ===
    summaryOf(status);
  return [new Set(least), new Set([...least, ...answers])].find(changesNothing) ?? new Set(records);
}
