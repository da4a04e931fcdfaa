import { sha256 } from '../core/digest.js';
import type { JsonObject } from '../core/json-document.js';
import type { Standing } from '../core/reconcile.js';
import { fingerprint, hasPassed, isPass, type TaskRecord, toRecord } from '../core/record.js';
import { recordOf } from '../core/state.js';
import { type RESULTS, recordShape } from '../core/state-schema.js';
import type { Survey } from '../workspace/survey.js';
import { logPathOf } from './log-name.js';

/** When the task last passed, as far as the record knows. */
export function lastPassOf(record: TaskRecord): unknown {
  if (record.status === 'verified' || isPass(record)) return record.checkedAt || new Date().toISOString();
  return hasPassed(record) ? record.stored.lastPassedAt : undefined;
}

/** If only its status showed that a record had passed, that must outlive the status, or the gate would turn green. */
function withStatus(record: TaskRecord, fields: JsonObject): TaskRecord {
  const remembered = record.status === 'verified' && !isPass(record) ? { lastPassedAt: lastPassOf(record) } : {};
  return toRecord({ ...record.stored, ...remembered, ...fields });
}

export function running(record: TaskRecord): TaskRecord {
  return withStatus(record, { status: 'running' });
}

export function interrupted(record: TaskRecord): TaskRecord {
  return withStatus(record, { status: 'pending', interrupted: true });
}

export function setBack(record: TaskRecord): TaskRecord {
  return record.status === 'running' ? interrupted(record) : withStatus(record, { status: 'pending' });
}

export interface Finish {
  result: (typeof RESULTS)[number];
  exitCode?: number;
  signal?: string;
  durationMs?: number;
  by: string | undefined;
  log: Uint8Array;
}

/** The record of a run that came to an end, on the inputs that `before` found at its start. */
export function finished(earlier: TaskRecord, before: Survey, { task, inputs }: Standing, finish: Finish): TaskRecord {
  const { result, exitCode, signal, durationMs, by, log } = finish;
  const passed = result === 'passed' || result === 'attested';
  const fields = Object.entries({
    status: passed ? 'verified' : 'pending',
    result,
    exitCode,
    signal,
    checkedAt: new Date().toISOString(),
    lastPassedAt: passed ? undefined : lastPassOf(earlier),
    planVersion: before.plan.version,
    definition: task.definition,
    argv: task.argv,
    upstream: Object.fromEntries(task.dependsOn.map((id) => [id, fingerprint(recordOf(before.state, id))])),
    log: logPathOf(before.plan.layout, task.id),
    logHash: sha256(log),
    by,
    platform: `${process.platform}-${process.arch}`,
    durationMs,
    files: Object.fromEntries(inputs.files),
  });
  const unknown = Object.entries(earlier.stored).filter(
    ([key]) => key !== 'status' && !Object.hasOwn(recordShape, key),
  );
  return toRecord(Object.fromEntries([...fields.filter(([, value]) => value !== undefined), ...unknown]));
}
