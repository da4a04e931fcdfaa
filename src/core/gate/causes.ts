import { needsPassInOutput, requirementsIn, shortfalls } from '../plan/requirements.js';
import { describeFigures } from '../state/evidence.js';
import { isPass, type TaskRecord } from '../state/record.js';
import { joinMessages, type Message, msg, verbatim } from '../text/message.js';
import { formatTime, parseTime } from '../text/time.js';
import type { TaskStatus } from './task-status.js';

export type PathCause = {
  code: 'file-changed' | 'file-added' | 'file-removed' | 'mode-changed' | 'log-missing' | 'log-changed';
  path: string;
  lineEndingsOnly?: true;
  /** For a removed file: it is still on disk, but the task no longer covers it. */
  stillExists?: true;
};

/** One reason why a task is not current. */
export type Cause =
  | PathCause
  | { code: 'upstream-changed' | 'dependency'; task: string }
  | { code: 'incomplete'; field: string }
  | { code: 'never-run' | 'pending' | 'interrupted' | 'failed' | 'bad-time' | 'expired' | 'unsigned' | 'superseded' }
  | { code: 'plan-version' | 'definition-changed' | 'command-changed' };

interface CauseRules {
  /** `names` lists the paths, tasks or fields of all the causes with this code. */
  describe(names: Message, status: TaskStatus, first: Cause): Message;
  /** The file that is to blame. An input and a log are named by the cause's `path`. */
  blames: 'input' | 'log' | 'plan' | 'record' | 'signers' | 'nothing';
  /** The blamed file may not exist, so it cannot be annotated. */
  missing?: true;
}

export const CAUSES: Record<Cause['code'], CauseRules> = {
  'never-run': {
    describe: (_, { task }) => (task.kind === 'manual' ? msg`no attestation is recorded` : msg`no run is recorded`),
    blames: 'nothing',
  },
  pending: { describe: () => msg`it was reset to pending`, blames: 'nothing' },
  interrupted: {
    describe: (_, { record }) =>
      record.status === 'running'
        ? msg`its last run was interrupted, or is still going`
        : msg`its last run was interrupted`,
    blames: 'record',
  },
  'plan-version': { describe: () => msg`the plan has a new version`, blames: 'plan' },
  failed: { describe: (_, status) => describeFailure(status), blames: 'record' },
  'definition-changed': { describe: () => msg`its definition in the plan changed`, blames: 'plan' },
  'command-changed': { describe: () => msg`its command changed`, blames: 'plan' },
  'bad-time': {
    describe: (_, { record: { checkedAt } }) =>
      parseTime(checkedAt) === undefined
        ? msg`its recorded time is not an RFC 3339 time`
        : msg`its recorded time, ${verbatim(formatTime(checkedAt))}, is in the future`,
    blames: 'record',
  },
  expired: {
    describe: (_, { task }) => msg`it is older than its maxAge of ${task.maxAge ?? ''}`,
    blames: 'nothing',
  },
  incomplete: {
    describe: (names, _, first) =>
      isMismatch(first) ? msg`its record was edited by hand or badly merged` : msg`its record has no valid ${names}`,
    blames: 'record',
  },
  unsigned: { describe: (_, { signature }) => signature?.problem ?? [], blames: 'signers' },
  superseded: {
    describe: (_, { keptRun, lostFailure }) => {
      if (lostFailure) return msg`this change deletes its failed run ${lostFailure.path}`;
      return keptRun
        ? msg`a later run failed, and has not been recorded yet`
        : msg`the base has a later failure on the same files`;
    },
    blames: 'record',
  },
  'file-changed': { describe: (names) => msg`${names} changed`, blames: 'input' },
  'file-added': { describe: (names) => msg`${names} added`, blames: 'input' },
  'file-removed': {
    describe: (names, _, first) => ('stillExists' in first ? msg`it no longer covers ${names}` : msg`${names} removed`),
    blames: 'input',
    missing: true,
  },
  'mode-changed': { describe: (names) => msg`${names} lost the executable bit`, blames: 'input' },
  'log-missing': {
    describe: (names) => msg`its log ${names} is missing`,
    blames: 'log',
    missing: true,
  },
  'log-changed': { describe: (names) => msg`its log ${names} changed`, blames: 'log' },
  'upstream-changed': {
    describe: (names) => msg`it ran against a different version of ${names}`,
    blames: 'nothing',
  },
  dependency: { describe: (names) => msg`it waits for ${names}`, blames: 'nothing' },
};

export const CAUSE_CODES = Object.keys(CAUSES) as Cause['code'][];

export const FINGERPRINT_FIELD = 'run.fingerprint';

function isMismatch(cause: Cause): boolean {
  return 'field' in cause && cause.field === FINGERPRINT_FIELD;
}

/** Causes with the same key are described together. */
export function wordingKeyOf(cause: Cause): string {
  return [cause.code, 'lineEndingsOnly' in cause, 'stillExists' in cause, isMismatch(cause)].join();
}

/** Why a run that exited with 0 did not count, with its figures. */
function describeUnmet({ definition, run }: TaskRecord): Message {
  if (needsPassInOutput(requirementsIn(definition))) return msg`no test passed`;
  const found = shortfalls(requirementsIn(definition), run).map(({ text }) => text);
  if (found.length > 0) return joinMessages(found, '; ');
  return joinMessages([describeFigures(run ?? {}), msg`a report was missing or unreadable (see the log)`], '; ');
}

function describeFailure({ task, record }: TaskStatus): Message {
  if (task.kind === 'manual') {
    if (record.result !== 'failed') return msg`its record is not an attestation`;
    return record.run?.note ? msg`it was reported as failed: ${record.run.note}` : msg`it was reported as failed`;
  }
  if (record.result === 'unmet') return msg`its last run fell short: ${describeUnmet(record)}`;
  if (record.result === 'timed-out') return msg`its last run timed out`;
  if (record.result === 'inputs-changed') return msg`its inputs changed during its last run`;
  if (record.exitCode) return msg`its last run failed with exit code ${verbatim(String(record.exitCode))}`;
  if (record.signal) return msg`its last run was killed by ${record.signal}`;
  return isPass(record) || !record.result ? msg`its record shows no passing run` : msg`its last run failed`;
}

/** The inputs and logs that the causes name. */
export function pathsOf(causes: readonly Cause[]): string[] {
  return causes.flatMap((cause) => ('path' in cause ? cause.path : []));
}

/** The inputs that were changed, added or removed. */
export function differingInputs(causes: readonly Cause[]): string[] {
  return pathsOf(causes.filter(({ code }) => CAUSES[code].blames === 'input'));
}
