import { isObject, type JsonDocument, type JsonObject, type JsonPath, readJson } from './json-document.js';
import type { JsonFile } from './json-syntax.js';
import type { Layout } from './layout.js';
import { clipped, quoted } from './phrase.js';
import type { Plan } from './plan.js';
import { type Problem, refuse, refuseAny } from './problems.js';
import { NEVER_RUN, type TaskRecord, toRecord } from './record.js';
import { shellWord } from './shell.js';
import { STATE_FORMAT, statusSchema } from './state-schema.js';

export interface State {
  records: ReadonlyMap<string, TaskRecord>;
  /** Top-level fields that this release does not know. */
  extras: JsonObject;
  /** Undefined without a file. */
  locate?: JsonDocument['locate'];
}

export const EMPTY_STATE: State = { records: new Map(), extras: {} };

const RESTORE = 'Correct it, or restore the file from git.';

export function stateFile(path: string): JsonFile {
  return {
    path,
    code: 'STATE',
    maxMiB: 128,
    locateDepth: 3,
    onDamage: RESTORE,
    onConflict: 'Run "stillgreen resolve", which keeps whole records.',
  };
}

export function recordOf(state: State, id: string): TaskRecord {
  return state.records.get(id) ?? NEVER_RUN;
}

/** With a `plan`, records of tasks that it lacks are errors too. */
export function readState({ state: path }: Pick<Layout, 'state'>, bytes: Uint8Array | undefined, plan?: Plan): State {
  if (!bytes) return EMPTY_STATE;
  const { value, problems, locate } = readJson(stateFile(path), bytes);
  const report = (at: JsonPath, message: string, code: Problem['code'] = 'STATE') =>
    problems.push({ code, ...locate(at), message });
  if (!isObject(value))
    refuse('STATE', `The state must be an object with "format" and "tasks". ${RESTORE}`, locate([]));
  const { format, tasks, ...extras } = value;
  if (typeof format === 'number' && format > STATE_FORMAT) {
    const message = `The state has format ${format}, and this release reads format ${STATE_FORMAT}. Upgrade Stillgreen.`;
    refuse('STATE', message, locate(['format']));
  }
  if (format !== STATE_FORMAT)
    report(['format'], `"format" must be ${STATE_FORMAT}, not ${quoted(format)}. ${RESTORE}`);
  if (!isObject(tasks)) report(['tasks'], `"tasks" must be an object of records by task id. ${RESTORE}`);

  const records = new Map<string, TaskRecord>();
  for (const [id, stored] of Object.entries(isObject(tasks) ? tasks : {})) {
    if (plan && !plan.tasks.has(id)) {
      const command = `stillgreen forget ${id.startsWith('-') ? '-- ' : ''}${shellWord(clipped(id, 200))}`;
      const message = `The state has a record of ${quoted(id)}, which the plan lacks. Put the task back, or run: ${command}`;
      report(['tasks', id], message, 'UNKNOWN_STATE_ID');
    }
    if (!isObject(stored)) {
      report(['tasks', id], `The record of ${quoted(id)} must be an object. ${RESTORE}`);
    } else if ('status' in stored && !statusSchema.safeParse(stored.status).success) {
      const advice = 'Set it to "pending" and record the task again; only a run makes it "verified".';
      report(['tasks', id, 'status'], `Task ${quoted(id)} has the unknown status ${quoted(stored.status)}. ${advice}`);
    } else records.set(id, toRecord(stored));
  }
  refuseAny(problems);
  return { records, extras, locate };
}
