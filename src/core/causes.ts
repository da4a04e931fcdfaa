import { canonicalJson, type Digest } from './digest.js';
import type { Plan, Task } from './plan.js';
import { fingerprint, hasRun, isInterrupted, savedDefinition, type TaskRecord } from './record.js';
import { evidenceShape } from './state-schema.js';
import { DAY_MS, durationMs, parseTime } from './time.js';

export const PLAIN_CAUSES = [
  'never-run',
  'pending',
  'interrupted',
  'plan-version',
  'failed',
  'definition-changed',
  'command-changed',
  'bad-time',
  'expired',
] as const;
export const PATH_CAUSES = ['file-changed', 'file-added', 'file-removed', 'log-missing', 'log-changed'] as const;
export const TASK_CAUSES = ['upstream-changed', 'dependency'] as const;

export type PathCause = { code: (typeof PATH_CAUSES)[number]; path: string; lineEndingsOnly?: true };
export type Cause =
  | { code: (typeof PLAIN_CAUSES)[number] }
  | { code: 'incomplete'; field: string }
  | { code: (typeof TASK_CAUSES)[number]; task: string }
  | PathCause;

/** A task's files as they are now. Paths are relative to the project. */
export interface Inputs {
  files: ReadonlyMap<string, Digest>;
  /** Including patterns that match nothing. */
  unmatched: readonly string[];
}

export interface Observed {
  inputs: ReadonlyMap<string, Inputs>;
  /** By the path that a record gives; a log that cannot be read is absent. */
  logs: ReadonlyMap<string, Digest>;
  /** For files that differ from a record: their hashes with the other kind of line ending. */
  respellings: ReadonlyMap<string, readonly string[]>;
}

export const NO_INPUTS: Inputs = { files: new Map(), unmatched: [] };

/** The inputs that were changed, added or removed. */
export function differingInputs(causes: readonly Cause[]): string[] {
  return causes.flatMap((cause) => ('path' in cause && cause.code.startsWith('file-') ? cause.path : []));
}

export interface Facts {
  plan: Plan;
  observed: Observed;
  now: number;
  recordOf(id: string): TaskRecord;
}

/** Everything that keeps a record from counting, except the standing of the task's dependencies. */
export function ownCauses(task: Task, record: TaskRecord, facts: Facts): Cause[] {
  if (!hasRun(record)) return [{ code: isInterrupted(record) ? 'interrupted' : 'never-run' }];
  const causes: Cause[] = [];
  const { planVersion, argv, logHash, log, files } = record;
  const definition = savedDefinition(record);
  const redefined = definition !== undefined && canonicalJson(definition) !== canonicalJson(task.definition);
  const passed =
    task.manual === undefined ? record.result === 'passed' && record.exitCode === 0 : record.result === 'attested';

  if (planVersion !== undefined && String(planVersion) !== String(facts.plan.version))
    causes.push({ code: 'plan-version' });
  for (const field of missingFields(task, record)) causes.push({ code: 'incomplete', field });
  if (!passed) causes.push({ code: 'failed' });
  if (redefined) causes.push({ code: 'definition-changed' });
  if (argv && JSON.stringify(argv) !== JSON.stringify(task.argv)) causes.push({ code: 'command-changed' });
  if (files) {
    const now = facts.observed.inputs.get(task.id) ?? NO_INPUTS;
    for (const cause of compareFiles(files, now.files, facts.observed.respellings)) causes.push(cause);
  }
  if (log !== undefined) {
    const hash = facts.observed.logs.get(log);
    if (hash === undefined) causes.push({ code: 'log-missing', path: log });
    else if (logHash !== undefined && hash !== logHash) {
      causes.push(changed('log-changed', log, logHash, facts.observed.respellings));
    }
  }
  causes.push(...timeCauses(task, record, facts.now));
  for (const id of changedUpstream(task, record, facts, redefined)) causes.push({ code: 'upstream-changed', task: id });
  if (isInterrupted(record)) causes.push({ code: 'interrupted' });
  if (record.status === 'pending') causes.push({ code: 'pending' });
  return causes;
}

const EVIDENCE_FIELDS = Object.keys(evidenceShape) as (keyof typeof evidenceShape)[];

function missingFields(task: Task, record: TaskRecord): string[] {
  // An attestation has no exit code, and neither has a run that a signal ended.
  const needsExitCode = task.manual === undefined && (record.result ?? 'passed') === 'passed';
  return EVIDENCE_FIELDS.filter((field) => record[field] === undefined && (field !== 'exitCode' || needsExitCode));
}

export function compareFiles(
  saved: Readonly<Record<string, string>>,
  now: ReadonlyMap<string, string>,
  respellings: Observed['respellings'] = new Map(),
): PathCause[] {
  const causes: PathCause[] = [];
  let kept = 0;
  for (const path of Object.keys(saved)) {
    const hash = now.get(path);
    if (hash === undefined) causes.push({ code: 'file-removed', path });
    else {
      kept++;
      if (hash !== saved[path]) causes.push(changed('file-changed', path, saved[path] ?? '', respellings));
    }
  }
  if (kept < now.size) {
    for (const path of now.keys()) if (!Object.hasOwn(saved, path)) causes.push({ code: 'file-added', path });
  }
  return causes.sort((a, b) => (a.path < b.path ? -1 : 1));
}

function changed(
  code: PathCause['code'],
  path: string,
  saved: string,
  respellings: Observed['respellings'],
): PathCause {
  return respellings.get(path)?.includes(saved) ? { code, path, lineEndingsOnly: true } : { code, path };
}

function timeCauses(task: Task, { checkedAt }: TaskRecord, now: number): Cause[] {
  if (checkedAt === undefined) return [];
  const time = parseTime(checkedAt);
  if (time === undefined || time > now + DAY_MS) return [{ code: 'bad-time' }];
  return task.maxAge !== undefined && now - time > durationMs(task.maxAge) ? [{ code: 'expired' }] : [];
}

function changedUpstream(task: Task, { upstream }: TaskRecord, facts: Facts, redefined: boolean): string[] {
  if (!upstream) return [];
  const differing = task.dependsOn.filter((id) => {
    const now = fingerprint(facts.recordOf(id));
    return now === undefined || upstream[id] !== now;
  });
  // A dropped dependency already shows as a changed definition; any other stray entry is damage.
  if (redefined) return differing;
  const known = new Set(task.dependsOn);
  return [...differing, ...Object.keys(upstream).filter((id) => !known.has(id))];
}
