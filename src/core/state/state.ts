import { canonicalJson } from '../json/digest.js';
import type { JsonDocument, JsonObject } from '../json/document.js';
import type { Plan } from '../plan/plan.js';
import { isBranchTask } from '../plan/plan.js';
import type { Problem } from '../text/errors.js';
import { quoted, truncate } from '../text/format.js';
import { isBlank, NEVER_RUN, sameRecord, savedDefinition, type TaskRecord } from './record.js';

/** One record of a branch task. */
export interface RunFile {
  /** Relative to the project. */
  path: string;
  id: string;
  record: TaskRecord;
}

export interface State {
  /** Those of the state file. */
  records: ReadonlyMap<string, TaskRecord>;
  /** Sorted by path. Some may be of tasks that are not in the plan. */
  runFiles: readonly RunFile[];
  /** Top-level fields that this release does not know. */
  extras: JsonObject;
  /** Undefined without a file. */
  locate?: JsonDocument['locate'];
}

export const EMPTY_STATE: State = { records: new Map(), runFiles: [], extras: {} };

export function recordOf({ records }: Pick<State, 'records'>, id: string): TaskRecord {
  return records.get(id) ?? NEVER_RUN;
}

const runFilesById = new WeakMap<State['runFiles'], Map<string, RunFile[]>>();

export function runFilesOf({ runFiles }: State, id: string): readonly RunFile[] {
  let byId = runFilesById.get(runFiles);
  if (!byId) {
    byId = new Map();
    for (const file of runFiles) byId.get(file.id)?.push(file) ?? byId.set(file.id, [file]);
    runFilesById.set(runFiles, byId);
  }
  return byId.get(id) ?? [];
}

/** A task's record in the state file, which may be blank, and then those in its run files. */
export function recordsOf(state: State, id: string): TaskRecord[] {
  return [recordOf(state, id), ...runFilesOf(state, id).map(({ record }) => record)];
}

export function allRecords({ records, runFiles }: State): TaskRecord[] {
  return [...records.values(), ...runFiles.map(({ record }) => record)];
}

export function sameRecords(a: State, b: State, id: string): boolean {
  const [ours, theirs] = [recordsOf(a, id), recordsOf(b, id)];
  return ours.length === theirs.length && ours.every((record, at) => sameRecord(record, theirs[at] as TaskRecord));
}

/** An error for each record whose task is not in the plan. */
export function unknownRecords(plan: Plan, state: State): Problem[] {
  const unknown = [...state.records].filter(([id]) => !plan.tasks.has(id));
  const neverRun = unknown.length > 0 ? [...plan.tasks.values()].filter(({ id }) => isBlank(recordOf(state, id))) : [];
  const byDefinition = new Map(neverRun.reverse().map(({ id, definition }) => [canonicalJson(definition), id]));
  return unknown.map(([id, record]) => {
    const [shown, renamed] = [truncate(id, 200), byDefinition.get(canonicalJson(savedDefinition(record)))];
    const rename =
      renamed === undefined
        ? []
        : [{ purpose: 'If you renamed the task', args: ['rename', ...asOperands(shown, renamed)] }];
    return {
      code: 'UNKNOWN_STATE_ID',
      ...state.locate?.(['tasks', id]),
      message: `The state has a record of ${quoted(id)}, but the plan has no such task.`,
      fixes: [...rename, { purpose: 'If you removed the task on purpose', args: ['forget', ...asOperands(shown)] }],
    };
  });
}

/** Entries of tasks that left the plan can go without a word if they hold nothing. */
export function withoutBlankLeftovers(plan: Plan, state: State): State {
  const leftovers = new Set(
    [...state.records.keys()].filter((id) => !plan.tasks.has(id) && isBlank(recordOf(state, id))),
  );
  return leftovers.size === 0
    ? state
    : { ...state, records: new Map([...state.records].filter(([id]) => !leftovers.has(id))) };
}

export function asOperands(...ids: string[]): string[] {
  return ids.some((id) => id.startsWith('-')) ? ['--', ...ids] : ids;
}

/** The tasks that have an entry in the state file even without a record. */
export function idsInStateFile({ tasks }: Plan): string[] {
  return [...tasks.values()].filter((task) => !isBranchTask(task)).map(({ id }) => id);
}
