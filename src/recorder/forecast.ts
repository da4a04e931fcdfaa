// What a `checkpoint` would do, as far as can be told without starting anything.

import { type CheckpointRequest, type Obstacle, planRun, TaskSelection } from '../core/gate/run-plan.js';
import type { TaskStatus } from '../core/gate/task-status.js';
import type { State } from '../core/state/state.js';
import { failIfAny, type Note, type Problem, StillgreenError } from '../core/text/errors.js';
import { firstLines } from '../core/text/format.js';
import { listNames, msg } from '../core/text/message.js';
import { latestByTask } from '../store/kept-runs.js';
import type { ProjectStatus } from '../verify/project-status.js';
import { obstacleTo } from './obstacles.js';
import { launchOf, nameOfCheck } from './process/launch.js';
import { requireDirectory, requireProgram } from './process/start.js';
import type { Recorder } from './recorder.js';
import { busyReportsCheck } from './report-claim.js';

const MAX_WARNINGS = 5;

export interface LeftOut {
  task: string;
  why: Note;
}

interface Forecast {
  mayRun: TaskStatus[];
  leftOut: LeftOut[];
  problems: Problem[];
}

/** It throws the refusal of a task that was named. */
export async function forecast(
  recorder: Recorder,
  { facts, statuses }: ProjectStatus,
  request: CheckpointRequest,
): Promise<Forecast> {
  const { store, signing } = recorder;
  warnOfKeptRuns(recorder, facts.state);
  const selection = new TaskSelection(facts.plan, statuses, request);
  for (const id of request.ids ?? []) store.failIfRunning(id);
  const obstacles = new Map<string, Obstacle>();
  for (const status of statuses.values()) {
    const obstacle = selection.isDue(status) && (await obstacleTo(facts, status, signing));
    if (obstacle) obstacles.set(status.task.id, obstacle);
  }
  const decisions = [...planRun(facts.plan, statuses, request, obstacles)];
  const problems = decisions.flatMap(([, decision]) => (decision.action === 'refuse' ? decision.problem : []));
  if (selection.isByName) failIfAny(problems.slice(0, 1));
  return {
    mayRun: decisions.flatMap(([status, { action }]) => (action === 'run' ? status : [])),
    leftOut: decisions.flatMap(([{ task }, decision]) =>
      'why' in decision ? { task: task.id, why: decision.why } : [],
    ),
    problems,
  };
}

/** The forecast, with what the real call finds out only as it starts a check. */
export async function dryRun(
  recorder: Recorder,
  atStart: ProjectStatus,
  request: CheckpointRequest,
): Promise<Forecast> {
  const { store, reporter } = recorder;
  const planned = await forecast(recorder, atStart, request);
  // A dependency may well build the program or the folder.
  const tasks = planned.mayRun.flatMap(({ task, waitsFor }) =>
    task.kind === 'command' && waitsFor.length === 0 ? task : [],
  );
  const failIfReportsAreBusy = busyReportsCheck(store.project);
  const doubts: string[] = [];
  for (const task of tasks) {
    const launch = launchOf(store.project, task);
    // An earlier check may yet provide what is missing, and a precondition may leave the task out.
    let isCertain = task === tasks[0];
    try {
      store.failIfRunning(task.id);
      requireDirectory(launch, nameOfCheck(task));
      isCertain &&= !task.precondition;
      await failIfReportsAreBusy(task);
      await requireProgram(launch, nameOfCheck(task));
    } catch (error) {
      if (!(error instanceof StillgreenError)) throw error;
      if (isCertain) throw new StillgreenError([...planned.problems, ...error.problems]);
      doubts.push(error.message);
    }
  }
  for (const doubt of firstLines(doubts, MAX_WARNINGS, (text) => text))
    reporter.warn(msg`The real call may end in an error. ${doubt}`);
  return planned;
}

function warnOfKeptRuns({ store, writer, reporter }: Recorder, state: State): void {
  const kept = [...latestByTask(store.keptRuns.list(writer.branch, store.plan, state)).keys()];
  if (kept.length === 0) return;
  reporter.warn(msg`A finished run of ${listNames(kept)} has not been recorded yet.`, [
    { purpose: 'To record it without a re-run', args: ['resolve'] },
  ]);
}
