import { type Cause, type Inputs, NO_INPUTS, type Observed, ownCauses } from './causes.js';
import type { Plan, Task } from './plan.js';
import { hasRun, isInterrupted, type TaskRecord } from './record.js';
import { recordOf, type State } from './state.js';

export const REASONS = ['interrupted', 'dependency', 'current', 'recheck'] as const;

export interface Standing {
  task: Task;
  record: TaskRecord;
  inputs: Inputs;
  causes: readonly Cause[];
  reason: (typeof REASONS)[number];
  current: boolean;
  /** Not current, though all its direct dependencies are. */
  ready: boolean;
  dependencies: readonly Standing[];
  /** The direct dependencies that are not current. */
  waitsFor: readonly Standing[];
}

/** By task id, in the plan's order. */
export type Standings = ReadonlyMap<string, Standing>;

export function reconcile(plan: Plan, state: State, observed: Observed, now: number): Standings {
  const facts = { plan, observed, now, recordOf: (id: string) => recordOf(state, id) };
  const standings = new Map<string, Standing>();
  for (const task of plan.tasks.values()) {
    const record = recordOf(state, task.id);
    const dependencies = task.dependsOn.flatMap((id) => standings.get(id) ?? []);
    const waitsFor = dependencies.filter(({ current }) => !current);
    const causes = ownCauses(task, record, facts);
    for (const { task: dependency } of waitsFor) causes.push({ code: 'dependency', task: dependency.id });
    const current = record.status === 'verified' && causes.length === 0;
    standings.set(task.id, {
      task,
      record,
      inputs: observed.inputs.get(task.id) ?? NO_INPUTS,
      causes,
      reason: reasonFor(record, waitsFor.length > 0, current),
      current,
      ready: !current && waitsFor.length === 0,
      dependencies,
      waitsFor,
    });
  }
  return standings;
}

function reasonFor(record: TaskRecord, waiting: boolean, current: boolean): Standing['reason'] {
  if (isInterrupted(record)) return 'interrupted';
  if (waiting) return 'dependency';
  return current ? 'current' : 'recheck';
}

export function isStale({ record, current }: Standing): boolean {
  return record.status === 'verified' && !current;
}

/** Nothing is wrong with the task but its dependencies, so recording those may be enough. */
export function onlyWaits({ causes }: Standing): boolean {
  return causes.every(({ code }) => code === 'dependency' || code === 'upstream-changed');
}

/** Some of its side effects may have happened, so it is not run again without `--force`. */
export function needsForce({ task, reason }: Standing): boolean {
  return task.sideEffects && reason === 'interrupted';
}

export function lacksFiles({ files, unmatched }: Inputs): boolean {
  return unmatched.length > 0 || files.size === 0;
}

/** Why `checkpoint --all` and `--stale` pass a task over. */
export function leftOutBecause({ task, record, inputs }: Standing): 'manual' | 'side-effects' | 'no-files' | undefined {
  if (task.manual !== undefined) return 'manual';
  if (task.sideEffects) return 'side-effects';
  return !hasRun(record) && lacksFiles(inputs) ? 'no-files' : undefined;
}

export function idsWhere(standings: Standings, test: (standing: Standing) => boolean): string[] {
  return [...standings.values()].filter(test).map(({ task }) => task.id);
}
