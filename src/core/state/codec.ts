import { canonicalJson } from '../json/digest.js';
import { isObject, type JsonPath, readJson } from '../json/document.js';
import type { JsonFile } from '../json/syntax.js';
import type { Plan } from '../plan/plan.js';
import { fail, failIfAny } from '../text/errors.js';
import { quoted } from '../text/format.js';
import { NEVER_RUN, type TaskRecord, toRecord } from './record.js';
import { STATE_FORMAT, statusSchema } from './schema.js';
import { EMPTY_STATE, type RunFile, recordOf, type State, unknownRecords } from './state.js';

const RESTORE = 'Correct it, or restore the file from git.';

export function stateFile(path: string): JsonFile {
  return {
    path,
    code: 'STATE',
    maxMiB: 128,
    locateDepth: 3,
    onDamage: RESTORE,
    onConflict: { fixes: [{ purpose: 'To merge the records', args: ['resolve'] }] },
  };
}

/** With a `plan`, records of tasks that are not in it are errors too. */
export function decodeState(path: string, bytes: Uint8Array | undefined, plan?: Plan): State {
  if (!bytes) return EMPTY_STATE;
  const { value, problems, locate } = readJson(stateFile(path), bytes);
  const report = (at: JsonPath, message: string) => problems.push({ code: 'STATE', ...locate(at), message });
  if (!isObject(value)) fail('STATE', `The state must be an object with "format" and "tasks". ${RESTORE}`, locate([]));
  const { format, tasks, ...extras } = value;
  if (typeof format === 'number' && format > STATE_FORMAT) {
    const message = `The state has format ${format}, but this release reads format ${STATE_FORMAT}. Upgrade Stillgreen.`;
    fail('STATE', message, locate(['format']));
  }
  if (format !== STATE_FORMAT)
    report(['format'], `"format" must be ${STATE_FORMAT}, not ${quoted(format)}. ${RESTORE}`);
  if (!isObject(tasks)) report(['tasks'], `"tasks" must be an object of records by task id. ${RESTORE}`);

  const records = new Map<string, TaskRecord>();
  for (const [id, stored] of Object.entries(isObject(tasks) ? tasks : {})) {
    if (!isObject(stored)) {
      report(['tasks', id], `The record of ${quoted(id)} must be an object. ${RESTORE}`);
    } else if ('status' in stored && !statusSchema.safeParse(stored.status).success) {
      const advice = 'Set it to "pending" and record the task again. Only a run can make it "verified".';
      report(['tasks', id, 'status'], `Task ${quoted(id)} has the unknown status ${quoted(stored.status)}. ${advice}`);
    }
    records.set(id, isObject(stored) ? toRecord(stored) : NEVER_RUN);
  }
  const state = { records, runFiles: [], extras, locate };
  failIfAny([...(plan ? unknownRecords(plan, state) : []), ...problems].sort((a, b) => (a.line ?? 0) - (b.line ?? 0)));
  return state;
}

/** A run file is a state with one task. */
export function decodeRunFile(path: string, bytes: Uint8Array, name = path): RunFile {
  const { records, locate } = decodeState(name, bytes);
  const [[id, record] = [], ...others] = records;
  if (id !== undefined && record && others.length === 0) return { path, id, record };
  return fail(
    'STATE',
    `A run file must have exactly one task, but this has ${records.size}. ${RESTORE}`,
    locate?.(['tasks']),
  );
}

export function encodeRunFile({ id, record }: RunFile): Buffer {
  return Buffer.concat(encodeState({ ...EMPTY_STATE, records: new Map([[id, record]]) }, []));
}

/**
 * Three lines a task, with all of a record's fields on the middle one. Git then merges whole records:
 * different tasks never conflict, and no merge can splice two runs into one that never happened.
 * Each of `ids` gets an entry even without a record, so that two first runs do not land in the same gap.
 */
export function encodeState(state: State, ids: Iterable<string>): Buffer[] {
  const sorted = [...new Set([...ids, ...state.records.keys()])].sort();
  const extras = Object.entries(state.extras).map(([key, value]) => `  ${member(key, JSON.stringify(value))},\n`);
  const entries = sorted.map((id) => encodeEntry(id, recordOf(state, id)));
  if (entries[0]) entries[0] = entries[0].subarray(','.length);
  return [
    Buffer.from(`{\n  "format": ${STATE_FORMAT},\n${extras.join('')}  "tasks": {`),
    ...entries,
    Buffer.from('\n  }\n}\n'),
  ];
}

/** A run rewrites the state twice for each task, and nearly all records are the same each time. */
const encoded = new WeakMap<TaskRecord, { id: string; bytes: Buffer }>();

/** With the comma that precedes it. */
export function encodeEntry(id: string, record: TaskRecord): Buffer {
  const known = encoded.get(record);
  if (known?.id === id) return known.bytes;
  const { status: _, files, ...rest } = record.stored;
  const members = Object.entries({ status: record.status, ...rest })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => member(key, JSON.stringify(value)));
  // `JSON.stringify` would put names that look like integers first.
  if (files !== undefined) members.push(member('files', canonicalJson(files)));
  const bytes = Buffer.from(`,\n    ${JSON.stringify(id)}: {\n      ${members.join(', ')}\n    }`);
  encoded.set(record, { id, bytes });
  return bytes;
}

function member(key: string, json: string): string {
  return `${JSON.stringify(key)}: ${json}`;
}
