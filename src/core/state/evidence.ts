import { readFields } from '../json/fields.js';
import type { Figures } from '../plan/figures.js';
import { describeTests } from '../plan/requirements.js';
import { joinMessages, type Message, msg, verbatim } from '../text/message.js';
import type { TaskRecord } from './record.js';
import { finishedRunId } from './record.js';
import type { RunFacts } from './schema.js';
import { runFactsShape } from './schema.js';

/** What a finished run tells a reviewer. The JSON report prints it as it is. */
export interface Evidence extends RunFacts {
  result: string;
  checkedAt?: string;
  by?: string;
  platform?: string;
  durationMs?: number;
  log?: string;
  signer?: string;
  /** Only against a base: its time, result or figures are not the base's. */
  new?: boolean;
  /** The base's figures, if it is new and the base had a run. */
  previous?: Figures;
}

export function evidenceOf(record: TaskRecord, signer?: string): Evidence | undefined {
  const { result, checkedAt, by, platform, durationMs, log } = record;
  const facts = readFields(runFactsShape, record.run ?? {});
  return result === undefined ? undefined : { result, checkedAt, by, platform, durationMs, log, ...facts, signer };
}

/** `before` is the base's record. */
export function comparedWith(before: TaskRecord, record: TaskRecord, evidence: Evidence): Evidence {
  if (before.result === undefined) return { ...evidence, new: true };
  if (finishedRunId(before) === finishedRunId(record)) return { ...evidence, new: false };
  return { ...evidence, new: true, previous: { tests: before.run?.tests, metrics: before.run?.metrics } };
}

/** "412 tests passed, 3 skipped; accuracy 0.91" */
export function describeFigures({ tests, metrics = {} }: Figures): Message {
  const values = Object.entries(metrics).map(([name, value]) => msg`${name} ${verbatim(String(value))}`);
  return joinMessages([tests ? describeTests(tests) : [], joinMessages(values, ', ')], '; ');
}
