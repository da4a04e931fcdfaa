import { canonicalJson } from '../json/digest.js';
import type { Plan, Task } from '../plan/plan.js';
import { latestRun } from './choose-record.js';
import { isBlank, savedDefinition, type TaskRecord } from './record.js';
import { recordOf, recordsOf, type State } from './state.js';

/** The one task among `tasks` that has the record's definition. `renamed` has the new ids of its dependencies. */
export function heirOf(
  record: TaskRecord,
  tasks: readonly Task[],
  renamed?: ReadonlyMap<string, string>,
): string | undefined {
  const saved = record.definition && savedDefinition(record);
  if (!saved) return undefined;
  const dependsOn = (record.definition?.dependsOn ?? []).map((id) => renamed?.get(id) ?? id).sort();
  const wanted = canonicalJson({ ...saved, dependsOn });
  const heirs = tasks.filter(({ definition }) => canonicalJson(definition) === wanted);
  return heirs.length === 1 ? heirs[0]?.id : undefined;
}

/** The tasks that have the record's definition, if each dependency that left the plan may now have any other id. */
export function heirsDespiteRenames(plan: Plan, record: TaskRecord): string[] {
  const before = record.definition?.dependsOn ?? [];
  const gone = before.filter((id) => !plan.tasks.has(id));
  return [...plan.tasks.values()].flatMap((task) => {
    const added = task.dependsOn.filter((id) => !before.includes(id));
    return heirOf(record, [task], new Map(gone.map((id, at) => [id, added[at] ?? id]))) ?? [];
  });
}

/** By old id: the task that each record belongs to whose id is not in the plan. Such a task has no record of its own. */
export function renamesIn(plan: Plan, state: State): Map<string, string> {
  const strays = [...state.records, ...state.runFiles.map(({ id, record }) => [id, record] as const)].filter(
    ([id]) => !plan.tasks.has(id),
  );
  const renamed = new Map<string, string>();
  const unrecorded =
    strays.length > 0 ? [...plan.tasks.values()].filter(({ id }) => recordsOf(state, id).every(isBlank)) : [];
  // A task's definition names its dependencies, which may have been renamed too.
  for (let known = -1; known < renamed.size; ) {
    known = renamed.size;
    for (const [id, record] of strays) {
      const heir = renamed.get(id) ?? heirOf(record, unrecorded, renamed);
      if (heir !== undefined) renamed.set(id, heir);
    }
  }
  return renamed;
}

/** The state of another branch, copy or time, with its records under the ids that their tasks have today. */
export function followingRenames(plan: Plan, state: State): State {
  const renamed = renamesIn(plan, state);
  if (renamed.size === 0) return state;
  const records = new Map([...state.records].filter(([id]) => !renamed.has(id)));
  for (const [from, to] of renamed) {
    const rivals = [recordOf(state, from), recordOf({ records }, to)].filter((record) => !isBlank(record));
    if (rivals.length > 0) records.set(to, latestRun(rivals));
  }
  return {
    ...state,
    records,
    runFiles: state.runFiles.map((file) => ({ ...file, id: renamed.get(file.id) ?? file.id })),
  };
}
