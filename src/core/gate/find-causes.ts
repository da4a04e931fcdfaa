import { sameJson } from '../json/digest.js';
import type { Task } from '../plan/plan.js';
import { type Requirements, shortfalls } from '../plan/requirements.js';
import { fingerprint, hasRun, isInterrupted, savedDefinition, type TaskRecord } from '../state/record.js';
import { evidenceShape } from '../state/schema.js';
import { DAY_MS, durationMs, parseTime } from '../text/time.js';
import { type Cause, FINGERPRINT_FIELD, type PathCause } from './causes.js';
import { type CurrentHashes, type Facts, NO_INPUTS } from './facts.js';
import { idsOf, type TaskStatus } from './task-status.js';

/**
 * Everything that keeps a record from counting, except its signature and dependencies that are not current. Without
 * `dependencies`, it does not ask which of their versions the record ran against.
 */
export function ownCauses(task: Task, record: TaskRecord, facts: Facts, dependencies?: readonly TaskStatus[]): Cause[] {
  if (!hasRun(record)) return [{ code: isInterrupted(record) ? 'interrupted' : 'never-run' }];
  const { plan, hashes } = facts;
  const { planVersion, argv, files } = record;
  const definition = savedDefinition(record);
  const redefined = definition !== undefined && !sameJson(definition, task.definition);
  const passed =
    task.kind === 'manual' ? record.result === 'attested' : record.result === 'passed' && record.exitCode === 0;

  const causes: Cause[] = [];
  if (planVersion !== undefined && String(planVersion) !== String(plan.version)) causes.push({ code: 'plan-version' });
  for (const field of missingFields(task, record)) causes.push({ code: 'incomplete', field });
  for (const field of flawsOfRun(record, passed && !redefined ? task : {})) causes.push({ code: 'incomplete', field });
  if (!passed) causes.push({ code: 'failed' });
  if (redefined) causes.push({ code: 'definition-changed' });
  if (argv && !sameJson(argv, task.argv)) causes.push({ code: 'command-changed' });
  const inputs = hashes.inputs.get(task.id) ?? NO_INPUTS;
  for (const cause of files ? compareFiles(files, inputs.files, hashes) : []) causes.push(cause);
  for (const path of record.run?.executable ?? []) {
    if (hashes.notExecutable?.has(path) && inputs.files.has(path)) causes.push({ code: 'mode-changed', path });
  }
  causes.push(...logCauses(record, hashes), ...timeCauses(task, record, facts.now));
  for (const id of dependencies ? changedUpstream(task, record, dependencies, redefined) : [])
    causes.push({ code: 'upstream-changed', task: id });
  if (isInterrupted(record)) causes.push({ code: 'interrupted' });
  if (record.status === 'pending') causes.push({ code: 'pending' });
  return causes;
}

const EVIDENCE_FIELDS = Object.keys(evidenceShape) as (keyof typeof evidenceShape)[];

function missingFields(task: Task, record: TaskRecord): string[] {
  // An attestation has no exit code, and neither has a run that a signal ended.
  const needsExitCode = task.kind === 'command' && (record.result ?? 'passed') === 'passed';
  return EVIDENCE_FIELDS.filter((field) => record[field] === undefined && (field !== 'exitCode' || needsExitCode));
}

function flawsOfRun(record: TaskRecord, requirements: Requirements): string[] {
  const fields = shortfalls(requirements, record.run).map(({ field }) => field);
  const actual = record.run && fingerprint(record);
  return actual && actual !== record.run?.fingerprint ? [FINGERPRINT_FIELD, ...fields] : fields;
}

export function compareFiles(
  saved: Readonly<Record<string, string>>,
  now: ReadonlyMap<string, string>,
  hashes?: CurrentHashes,
): PathCause[] {
  const causes: PathCause[] = [];
  let kept = 0;
  for (const path of Object.keys(saved)) {
    const hash = now.get(path);
    if (hash === undefined)
      causes.push({ code: 'file-removed', path, ...(hashes?.exists?.(path) && { stillExists: true }) });
    else {
      kept++;
      if (hash !== saved[path]) causes.push(changed('file-changed', path, saved[path] ?? '', hashes));
    }
  }
  if (kept < now.size) {
    for (const path of now.keys()) if (!Object.hasOwn(saved, path)) causes.push({ code: 'file-added', path });
  }
  return causes.sort((a, b) => (a.path < b.path ? -1 : 1));
}

function changed(code: PathCause['code'], path: string, saved: string, hashes: CurrentHashes | undefined): PathCause {
  return hashes?.eolHashes?.(path).includes(saved) ? { code, path, lineEndingsOnly: true } : { code, path };
}

function logCauses({ log, logHash }: TaskRecord, hashes: CurrentHashes): Cause[] {
  if (log === undefined) return [];
  const hash = hashes.logs.get(log);
  if (hash === undefined) return [{ code: 'log-missing', path: log }];
  if (hash === 'too-large') return [{ code: 'log-changed', path: log }];
  return logHash === undefined || hash === logHash ? [] : [changed('log-changed', log, logHash, hashes)];
}

function timeCauses(task: Task, { checkedAt }: TaskRecord, now: number): Cause[] {
  if (checkedAt === undefined) return [];
  const time = parseTime(checkedAt);
  if (time === undefined || time > now + DAY_MS) return [{ code: 'bad-time' }];
  return task.maxAge !== undefined && now - time > durationMs(task.maxAge) ? [{ code: 'expired' }] : [];
}

function changedUpstream(
  task: Task,
  { upstream }: TaskRecord,
  dependencies: readonly TaskStatus[],
  redefined: boolean,
): string[] {
  if (!upstream) return [];
  const differing = idsOf(
    dependencies.filter(
      ({ task: { id }, record }) => fingerprint(record) === undefined || upstream[id] !== fingerprint(record),
    ),
  );
  // A dropped dependency already shows as a changed definition. Any other stray entry is damage.
  if (redefined) return differing;
  const known = new Set(task.dependsOn);
  return [...differing, ...Object.keys(upstream).filter((id) => !known.has(id))];
}
