import type * as z from 'zod';
import { canonicalJson, type Digest, sha256 } from './digest.js';
import { type Fields, readFields } from './fields.js';
import type { JsonObject } from './json-document.js';
import { evidenceShape, recordShape, statusSchema } from './state-schema.js';

/** A task's entry in the state. Fields that are missing or of the wrong type are undefined. */
export interface TaskRecord extends Fields<typeof recordShape> {
  status: z.output<typeof statusSchema>;
  /** As stored, with unknown and damaged fields, so that a rewrite loses nothing. */
  stored: JsonObject;
}

export function toRecord(stored: JsonObject): TaskRecord {
  return {
    ...readFields(recordShape, stored),
    status: statusSchema.safeParse(stored.status).data ?? 'pending',
    stored,
  };
}

export const NEVER_RUN = toRecord({ status: 'pending' });

export function hasRun({ status, stored }: TaskRecord): boolean {
  return status === 'verified' || 'lastPassedAt' in stored || Object.keys(evidenceShape).some((key) => key in stored);
}

export function isInterrupted({ status, stored }: TaskRecord): boolean {
  return status === 'running' || Boolean(stored.interrupted);
}

/** No run has even been started. */
export function isBlank(record: TaskRecord): boolean {
  return !hasRun(record) && !isInterrupted(record);
}

export function isPass({ result }: TaskRecord): boolean {
  return result === 'passed' || result === 'attested';
}

export function hasPassed(record: TaskRecord): boolean {
  return record.status === 'verified' || isPass(record) || Boolean(record.stored.lastPassedAt);
}

export function sameRecord(a: TaskRecord, b: TaskRecord): boolean {
  return (
    a === b || canonicalJson({ ...a.stored, status: a.status }) === canonicalJson({ ...b.stored, status: b.status })
  );
}

/** The saved definition with its lists sorted, since their order is never a change. */
export function savedDefinition({ definition }: TaskRecord): JsonObject | undefined {
  return (
    definition && { ...definition, dependsOn: definition.dependsOn.toSorted(), files: definition.files.toSorted() }
  );
}

const fingerprints = new WeakMap<TaskRecord, Digest>();

/** Names what a run was run on. A record that does not say has none. */
export function fingerprint(record: TaskRecord): Digest | undefined {
  const { argv, files, upstream } = record;
  if (!argv || !record.definition || !files || !upstream) return undefined;
  const digest =
    fingerprints.get(record) ?? sha256(canonicalJson({ argv, definition: savedDefinition(record), files, upstream }));
  fingerprints.set(record, digest);
  return digest;
}
