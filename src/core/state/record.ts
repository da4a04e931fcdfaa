import type * as z from 'zod/mini';
import { canonicalJson, type Digest, sameJson, sha256 } from '../json/digest.js';
import { isObject, type JsonObject } from '../json/document.js';
import { type Fields, readFields } from '../json/fields.js';
import { evidenceShape, imageSchema, recordShape, runShape, statusSchema, waiverShape } from './schema.js';

/** A task's entry in the state. Fields that are missing or of the wrong type are undefined. */
export interface TaskRecord extends Fields<typeof recordShape> {
  status: z.output<typeof statusSchema>;
  /** Absent if an older release carried it over from an earlier run. */
  run?: Fields<typeof runShape>;
  waiver?: Fields<typeof waiverShape>;
  /** As stored, with unknown and damaged fields, so that a rewrite loses nothing. */
  stored: JsonObject;
}

export function toRecord(stored: JsonObject): TaskRecord {
  const { run, waiver, checkedAt } = stored;
  const status = statusSchema.safeParse(stored.status).data ?? 'pending';
  const record: TaskRecord = Object.assign(readFields(recordShape, stored), { status, stored });
  if (isObject(run) && typeof run.at === 'string' && run.at === checkedAt) record.run = readRun(run);
  if (isObject(waiver)) record.waiver = readFields(waiverShape, waiver);
  return record;
}

/** A damaged entry among the images does not hide the others. */
function readRun(stored: JsonObject): Fields<typeof runShape> {
  const run = readFields(runShape, stored);
  if (Array.isArray(stored.images))
    run.images ??= stored.images.flatMap((one) => imageSchema.safeParse(one).data ?? []);
  return run;
}

export const NEVER_RUN = toRecord({ status: 'pending' });

export function hasRun({ status, stored }: TaskRecord): boolean {
  return status === 'verified' || 'lastPassedAt' in stored || Object.keys(evidenceShape).some((key) => key in stored);
}

export function isInterrupted({ status, stored }: TaskRecord): boolean {
  return status === 'running' || Boolean(stored.interrupted);
}

/** It holds no run, interruption or waiver. */
export function isBlank(record: TaskRecord): boolean {
  return !hasRun(record) && !isInterrupted(record) && !record.waiver;
}

export function isPass({ result }: Pick<TaskRecord, 'result'>): boolean {
  return result === 'passed' || result === 'attested';
}

/** Its last finished run did not pass. */
export function hasFailed(record: TaskRecord): boolean {
  return record.result !== undefined && !isPass(record);
}

export function hasPassed(record: TaskRecord): boolean {
  return record.status === 'verified' || isPass(record) || Boolean(record.stored.lastPassedAt);
}

/** A task that has passed or been waived can lapse, but can never go back to being work that was not started. */
export function canLapse(record: TaskRecord): boolean {
  return hasPassed(record) || record.waiver !== undefined;
}

export function sameRecord(a: TaskRecord, b: TaskRecord): boolean {
  return a === b || sameJson({ ...a.stored, status: a.status }, { ...b.stored, status: b.status });
}

/** Equal for two copies of one run, whatever was done to the record since: a waiver, a signature, a rename. */
export function runId(record: TaskRecord): string {
  return isInterrupted(record) ? `${finishedRunId(record)} ${record.startedAt}` : finishedRunId(record);
}

/** An interrupted record still shows the run before it. */
export function finishedRunId({ checkedAt, result, run }: TaskRecord): string {
  return canonicalJson([checkedAt, result, run?.tests, run?.metrics]);
}

export function sameRun(a: TaskRecord, b: TaskRecord): boolean {
  return runId(a) === runId(b);
}

/** A file that a record vouches for. The path is as the record gives it, so it is not yet to be trusted. */
export interface RecordFile {
  path: string;
  hash: string;
}

/** The bytes of records' files, by the hash that the record gives. */
export type Contents = ReadonlyMap<string, Buffer>;

export function contentsOf(files: readonly Buffer[]): Contents {
  return new Map(files.map((bytes) => [sha256(bytes), bytes]));
}

const IMAGE_PATH = /^\.stillgreen\/images\/([0-9a-f]{64})\.(?:png|jpg)$/;

/** An entry with any other kind of path is ignored, so that a record cannot point at someone's own file. */
export function imagesOf({ run }: TaskRecord): (RecordFile & { name: string })[] {
  return (run?.images ?? []).flatMap(({ name, path }) => {
    const hash = IMAGE_PATH.exec(path)?.[1];
    return hash === undefined ? [] : { name, path, hash };
  });
}

/** What goes wherever the record goes: its log and its images. */
export function filesOf(record: TaskRecord): RecordFile[] {
  const { log, logHash = '' } = record;
  return [...(log === undefined ? [] : [{ path: log, hash: logHash }]), ...imagesOf(record)];
}

/** The saved definition with its lists sorted, since their order is never a change. */
export function savedDefinition({ definition }: TaskRecord): JsonObject | undefined {
  return (
    definition && { ...definition, dependsOn: definition.dependsOn.toSorted(), files: definition.files.toSorted() }
  );
}

/** Everything that a run depends on. */
export interface RunInputs {
  argv: readonly string[];
  definition: JsonObject;
  files: Readonly<Record<string, string>>;
  upstream: Readonly<Record<string, string | undefined>>;
}

export function fingerprintOf({ argv, definition, files, upstream }: RunInputs): Digest {
  return sha256(canonicalJson({ argv, definition, files, upstream }));
}

const fingerprints = new WeakMap<TaskRecord, Digest>();

/** Identifies what a run was run on. A record that lacks one of those fields has none. */
export function fingerprint(record: TaskRecord): Digest | undefined {
  if (fingerprints.has(record)) return fingerprints.get(record);
  const { argv, files, upstream } = record;
  const definition = savedDefinition(record);
  if (!argv || !definition || !files || !upstream) return undefined;
  fingerprints.set(record, fingerprintOf({ argv, definition, files, upstream }));
  return fingerprints.get(record);
}

/** A copy with some fields replaced. An undefined field is removed. */
export function withFields(record: TaskRecord, fields: JsonObject): TaskRecord {
  return toRecord(
    Object.fromEntries(Object.entries({ ...record.stored, ...fields }).filter(([, value]) => value !== undefined)),
  );
}
