import { compareFiles } from '../core/causes.js';
import { listed, type Phrase, phrase } from '../core/phrase.js';
import { messageOf } from '../core/problems.js';
import type { TaskRecord } from '../core/record.js';
import { recordOf } from '../core/state.js';
import { LogWriter } from './log.js';
import { dirtySubmodules } from './preflight.js';
import type { Look, Recorder } from './recorder.js';
import { type Ending, type OutputSink, runCheck } from './run-check.js';
import { type Finish, interrupted, running } from './transitions.js';

export interface Run {
  task: string;
  result: Finish['result'] | 'interrupted';
  exitCode?: number;
  signal?: string;
  durationMs: number;
  log?: string;
  /** What happened to the inputs while the check ran. */
  disturbance?: Phrase;
}

/** Saves `running`, runs the check, hashes again, and saves what happened. */
export async function recordRun(
  recorder: Recorder,
  before: Look,
  show: OutputSink,
  interrupt: AbortSignal,
): Promise<Run> {
  const { store } = recorder;
  const { task } = before.standing;
  const transition = (change: (record: TaskRecord) => TaskRecord) => change(recordOf(store.read(), task.id));
  let unmark: (() => void) | undefined;
  try {
    const takeBack = await store.locked(() => {
      store.refuseIfRunning(task.id);
      unmark = store.locks.markRunning(task.id);
      return store.updateRevocably(task.id, transition(running));
    });
    const log = new LogWriter(store.project.directory);
    const streams = { stdout: log.stream(), stderr: log.stream() };
    const output: OutputSink = (stream, chunk) => {
      streams[stream](chunk);
      show(stream, chunk);
    };
    const ending = await runCheck(task, store.project.directory, output, interrupt).catch(async (error) => {
      await store.locked(takeBack);
      throw error;
    });
    const { exitCode, signal, durationMs, stoppedBy } = ending;
    const disturbance = stoppedBy ? undefined : await findDisturbance(recorder, before);
    // Ctrl-C also ends our own git processes, which must not be blamed on the inputs.
    if (stoppedBy === 'interrupt' || (disturbance && interrupt.aborted)) {
      await store.locked(() => store.update(new Map([[task.id, transition(interrupted)]])));
      return { task: task.id, result: 'interrupted', durationMs };
    }
    const facts = { result: resultOf(ending, disturbance), exitCode, signal, durationMs };
    const path = await store.locked(() => recorder.save(before, { ...facts, log: log.finish() }));
    return { task: task.id, ...facts, log: path, disturbance };
  } finally {
    unmark?.();
  }
}

function resultOf({ stoppedBy, exitCode }: Ending, disturbance: Phrase | undefined): Finish['result'] {
  if (stoppedBy === 'timeout') return 'timed-out';
  if (exitCode !== 0) return 'failed';
  return disturbance ? 'inputs-changed' : 'passed';
}

/** The record vouches for its dependencies' bytes too, so their files count as much as the task's own. */
async function findDisturbance(recorder: Recorder, before: Look): Promise<Phrase | undefined> {
  try {
    const { survey, standing } = await recorder.look(before.standing.task, before.survey.state);
    const changed = new Set(await dirtySubmodules(survey, standing.task));
    for (const [id, { inputs }] of before.survey.standings) {
      const now = survey.standings.get(id)?.inputs.files ?? new Map();
      for (const { path } of compareFiles(Object.fromEntries(inputs.files), now)) changed.add(path);
    }
    return changed.size > 0 ? phrase`${listed([...changed], 5)} changed during the run` : undefined;
  } catch (error) {
    return phrase`its inputs could not be read after the run: ${messageOf(error)}`;
  }
}
