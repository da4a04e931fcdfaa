import { sha256 } from '../json/digest.js';
import type { JsonObject } from '../json/document.js';
import type { Fields } from '../json/fields.js';
import type { Plan } from '../plan/plan.js';
import { logPathOf } from './file-names.js';
import { fingerprintOf, hasPassed, isPass, NEVER_RUN, type RunInputs, type TaskRecord, withFields } from './record.js';
import { type RESULTS, recordShape, type runShape } from './schema.js';

/** When the task last passed, as far as the record knows. */
export function lastPassOf(record: TaskRecord): unknown {
  if (record.status === 'verified' || isPass(record)) return record.checkedAt || 'unknown';
  return hasPassed(record) ? record.stored.lastPassedAt : undefined;
}

/** If only its status showed that a record had passed, that must outlive the status, or the gate would turn green. */
function withStatus(record: TaskRecord, fields: JsonObject): TaskRecord {
  const remembered = record.status === 'verified' && !isPass(record) ? { lastPassedAt: lastPassOf(record) } : {};
  return withFields(record, { ...remembered, ...fields });
}

export function running(record: TaskRecord, startedAt: string): TaskRecord {
  return withStatus(record, { status: 'running', startedAt });
}

export function interrupted(record: TaskRecord): TaskRecord {
  return withStatus(record, { status: 'pending', interrupted: true });
}

export function setBack(record: TaskRecord): TaskRecord {
  return record.status === 'running' ? interrupted(record) : withStatus(record, { status: 'pending' });
}

/** How a run or an attestation ended. */
export interface Finish {
  result: (typeof RESULTS)[number];
  exitCode?: number;
  signal?: string;
  startedAt?: string;
  checkedAt: string;
  durationMs?: number;
  by: string | undefined;
  platform: string;
  facts: Omit<Fields<typeof runShape>, 'at' | 'fingerprint' | 'signature'>;
  log: Uint8Array;
}

/** The record of a run that finished. */
export function finished(plan: Plan, id: string, inputs: RunInputs, finish: Finish): TaskRecord {
  const { result, exitCode, signal, startedAt, checkedAt, durationMs, by, platform, facts, log } = finish;

  const known = Object.entries(facts).filter(([, value]) => value !== undefined);
  return withFields(NEVER_RUN, {
    status: result === 'passed' || result === 'attested' ? 'verified' : 'pending',
    result,
    exitCode,
    signal,
    startedAt,
    checkedAt,
    planVersion: plan.version,
    run: { at: checkedAt, fingerprint: fingerprintOf(inputs), ...Object.fromEntries(known) },
    ...inputs,
    log: logPathOf(plan.layout, id),
    logHash: sha256(log),
    by,
    platform,
    durationMs,
  });
}

const OWN_FIELDS = new Set(['status', 'run', 'waiver', ...Object.keys(recordShape)]);

/**
 * A finished run takes over the unknown fields of the record that it replaces. A failure also keeps its last pass and
 * waiver.
 */
export function replacing(earlier: TaskRecord, run: TaskRecord): TaskRecord {
  const unknown = Object.entries(earlier.stored).filter(([key]) => !OWN_FIELDS.has(key));
  const kept = isPass(run)
    ? {}
    : { lastPassedAt: lastPassOf(earlier) ?? run.lastPassedAt, waiver: earlier.stored.waiver ?? run.stored.waiver };
  return unknown.length === 0 && isPass(run) ? run : withFields(run, { ...kept, ...Object.fromEntries(unknown) });
}
