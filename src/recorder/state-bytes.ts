import { isObject } from '../core/json-document.js';
import type { Plan } from '../core/plan.js';
import type { TaskRecord } from '../core/record.js';
import { recordOf, type State } from '../core/state.js';
import { STATE_FORMAT } from '../core/state-schema.js';

/**
 * Three lines a task, with all of a record's fields on the middle one. Git then merges whole records:
 * different tasks never conflict, and no merge can splice two runs into one that never happened.
 */
export function stateBytes(plan: Plan, state: State): Buffer {
  const ids = [...new Set([...plan.tasks.keys(), ...state.records.keys()])].sort();
  const extras = Object.entries(state.extras).map(([key, value]) => `  ${member(key, JSON.stringify(value))},\n`);
  return Buffer.concat([
    Buffer.from(`{\n  "format": ${STATE_FORMAT},\n${extras.join('')}  "tasks": {`),
    ...ids.flatMap((id, at) => [
      Buffer.from(`${at > 0 ? ',' : ''}\n    ${JSON.stringify(id)}: {\n`),
      recordLines(recordOf(state, id)),
    ]),
    Buffer.from('\n  }\n}\n'),
  ]);
}

/** A run rewrites the state twice for each task, and nearly all records are the same each time. */
const encoded = new WeakMap<TaskRecord, Buffer>();

function recordLines(record: TaskRecord): Buffer {
  let bytes = encoded.get(record);
  if (!bytes) {
    const { status: _, files, ...rest } = record.stored;
    const members = Object.entries({ status: record.status, ...rest }).map(([key, value]) =>
      member(key, JSON.stringify(value)),
    );
    if (files !== undefined) members.push(member('files', filesText(files)));
    bytes = Buffer.from(`      ${members.join(', ')}\n    }`);
    encoded.set(record, bytes);
  }
  return bytes;
}

/** `JSON.stringify` would put names that look like integers first. */
function filesText(files: unknown): string {
  if (!isObject(files)) return JSON.stringify(files);
  const paths = Object.keys(files).sort();
  return `{${paths.map((path) => `${JSON.stringify(path)}:${JSON.stringify(files[path])}`).join(',')}}`;
}

function member(key: string, json: string): string {
  return `${JSON.stringify(key)}: ${json}`;
}
