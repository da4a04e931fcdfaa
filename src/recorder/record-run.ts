import { setTimeout as sleep } from 'node:timers/promises';
import type { TaskStatus } from '../core/gate/task-status.js';
import type { CommandTask } from '../core/plan/plan.js';
import type { Finish } from '../core/state/transitions.js';
import { type Message, msg } from '../core/text/message.js';
import { readHeadCommit, reflogSize } from '../workspace/git/head.js';
import { findInputChanges } from './input-changes.js';
import type { Interrupt } from './process/interrupt.js';
import { orphanWarning } from './process/orphan.js';
import type { OutputSink } from './process/output-reader.js';
import type { Recorder } from './recorder.js';
import { reportsCanOverlap } from './results/report-files.js';
import { runCheck } from './run-check.js';
import type { TaskSnapshot } from './snapshots.js';

export interface Run {
  task: string;
  result: Finish['result'] | 'interrupted';
  exitCode?: number;
  signal?: string;
  durationMs: number;
  log?: string;
  /** Its figures, or why it did not count as a pass. */
  details: Message;
  signingError?: string;
}

export interface RunRequest {
  task: CommandTask;
  before: TaskSnapshot;
  /** What the precondition printed. */
  ranOn: string | undefined;
  interrupt: Interrupt;
  /** Announces the run, and gives where its output is shown. */
  starting(): OutputSink;
}

/** Room for the figures, the signature and the other small fields of a record. */
const SMALL_FIELDS_BYTES = 16_384;

/** Another run could write the same reports, so this one was not started. */
export interface Postponed {
  /** Settles once that run has ended, or ours was interrupted. */
  waited: Promise<void>;
}

const POLL_MS = 200;

/**
 * Records one run, unless it is postponed. The state is locked only for the first and the last step.
 *
 * 1. Claim the task and save it as `running`, so that no old pass survives a run that is killed.
 * 2. Run the check. If it cannot be started, put the old record back.
 * 3. Hash the inputs again. The result counts only for inputs that did not change.
 * 4. Judge the exit code and the reports, and save the log and the record.
 */
export async function recordRun(recorder: Recorder, request: RunRequest): Promise<Run | Postponed> {
  const {
    store,
    writer,
    reporter: { warn },
  } = recorder;
  const { task, before, interrupt } = request;
  const { repository } = store.project;
  store.failIfNoRoom(task, estimateRecordBytes(before.status));
  const [commit, reflog] = [await readHeadCommit(repository), await reflogSize(repository)];
  const claim = await claimTask(recorder, task, before.status);
  if (claim.rival !== undefined) return { waited: waitFor(claim.rival, recorder, request) };
  const { mark, startedAt, timeNs, takeBack } = claim;
  try {
    const orphan = orphanWarning(store.locks, task.id);
    if (orphan) warn(orphan);
    const { project, plan } = store;
    const { exit, conclude } = await runCheck({ ...request, project, plan, warn, onStart: mark.noteCheck }).catch(
      async (error) => {
        await store.locked(takeBack);
        throw error;
      },
    );
    const { exitCode, signal, durationMs, stoppedBy } = exit;
    const inputChanges = stoppedBy
      ? undefined
      : await findInputChanges(recorder, before, { timeNs, commit, reflogSize: reflog });
    // Ctrl-C also ends our own git processes, which must not be blamed on the inputs.
    if (stoppedBy === 'interrupt' || (inputChanges && interrupt.aborted)) {
      await writer.saveInterruption(before.status, startedAt);
      return { task: task.id, result: 'interrupted', durationMs, details: [] };
    }

    const { details, ...outcome } = await conclude(inputChanges);
    const { result } = outcome;
    const facts = { commit, precondition: request.ranOn, ...outcome.facts };
    const finish = { ...outcome, exitCode, signal, startedAt, durationMs, facts };
    const { record, signingError } = await recorder.save(before, finish);
    return { task: task.id, result, exitCode, signal, durationMs, log: record.log, details, signingError };
  } finally {
    mark.release();
  }
}

function estimateRecordBytes({ task, inputs }: TaskStatus): number {
  const hashBytes = '"":"",'.length + 64;
  const lists = Buffer.byteLength(
    JSON.stringify([task.definition, task.definition.metrics, task.argv, task.dependsOn, [...inputs.files.keys()]]),
  );
  return lists + (inputs.files.size + task.dependsOn.length) * hashBytes + SMALL_FIELDS_BYTES;
}

/** Marks the task as running, unless it has a rival. */
function claimTask({ store, writer }: Recorder, task: CommandTask, status: TaskStatus) {
  const rivals = [...store.plan.tasks.values()].filter(
    (other) => other.id !== task.id && reportsCanOverlap(task, other),
  );
  return store.locked(() => {
    store.failIfRunning(task.id);
    const rival = rivals.find(({ id }) => store.locks.isRunning(id));
    if (rival) return { rival: rival.id };
    const startedAt = new Date().toISOString();
    const takeBack = writer.markRunning(status, startedAt);
    return { startedAt, takeBack, timeNs: store.lastWriteNs(), mark: store.locks.markRunning(task.id) };
  });
}

async function waitFor(other: string, { store, reporter }: Recorder, { task, interrupt }: RunRequest): Promise<void> {
  reporter.warn(msg`${task.id} is waiting for ${other}, which could write the same report files.`);
  while (store.locks.isRunning(other) && !interrupt.aborted) await sleep(POLL_MS);
}
