import type { TaskStatus } from '../core/gate/task-status.js';
import type { CommandTask } from '../core/plan/plan.js';
import type { Finish } from '../core/state/transitions.js';
import type { Message } from '../core/text/message.js';
import type { RunMark } from '../store/locks.js';
import { readHeadCommit, reflogSize } from '../workspace/git/head.js';
import { findInputChanges } from './input-changes.js';
import { InputWatcher } from './input-watcher.js';
import type { Interrupt } from './process/interrupt.js';
import { orphanWarning } from './process/orphan.js';
import type { OutputSink } from './process/output-reader.js';
import type { Recorder } from './recorder.js';
import { claimReports, type Postponed } from './report-claim.js';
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

interface RunRequest {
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

/**
 * Records one run, unless it is postponed. The state is locked only for the first and the last step.
 *
 * 1. Claim the task's reports and the task, and save it as `running`, so that no old pass survives a run that is killed.
 * 2. Run the check, and watch its inputs meanwhile. If it cannot be started, put the old record back.
 * 3. Hash the inputs again. The result counts only for inputs that did not change.
 * 4. Judge the exit code and the reports, and save the log and the record.
 */
export async function recordRun(recorder: Recorder, request: RunRequest): Promise<Run | Postponed> {
  const { store, reporter } = recorder;
  const { task, before, interrupt } = request;
  store.failIfNoRoom(task, estimateRecordBytes(before.status));
  const reports = await claimReports(store, task, interrupt, reporter.warn);
  if ('waited' in reports) return reports;
  try {
    return await runAndSave(recorder, request, reports);
  } finally {
    reports.release();
  }
}

async function runAndSave(recorder: Recorder, request: RunRequest, reports: RunMark): Promise<Run> {
  const { store, writer } = recorder;
  const { warn } = recorder.reporter;
  const { task, before, interrupt } = request;
  const { repository } = store.project;
  const [commit, reflog] = [await readHeadCommit(repository), await reflogSize(repository)];
  const { mark, startedAt, timeNs, takeBack } = await claimTask(recorder, before.status);
  const watcher = new InputWatcher(recorder, before);
  const onStart = (pid: number) => {
    reports.noteCheck(pid);
    mark.noteCheck(pid);
  };
  try {
    const orphan = orphanWarning(store.locks, task.id);
    if (orphan) warn(orphan);
    const { project, plan } = store;
    const { exit, conclude } = await runCheck({ ...request, project, plan, warn, onStart }).catch(async (error) => {
      await store.locked(takeBack);
      throw error;
    });
    const { exitCode, signal, durationMs, stoppedBy } = exit;
    const undoneEdits = watcher.stop();
    const inputChanges = stoppedBy
      ? undefined
      : ((await findInputChanges(recorder, before, { timeNs, commit, reflogSize: reflog })) ?? undoneEdits);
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
    watcher.stop();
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

function claimTask({ store, writer }: Recorder, status: TaskStatus) {
  const { id } = status.task;
  return store.locked(() => {
    store.failIfRunning(id);
    const startedAt = new Date().toISOString();
    const takeBack = writer.markRunning(status, startedAt);
    return { startedAt, takeBack, timeNs: store.lastWriteNs(), mark: store.locks.markRunning(id) };
  });
}
