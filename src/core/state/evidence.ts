import { readFields } from '../json/fields.js';
import type { Figures } from '../plan/figures.js';
import { describeTests } from '../plan/requirements.js';
import { joinMessages, type Message, msg, verbatim } from '../text/message.js';
import { latestRun } from './choose-record.js';
import type { TaskRecord } from './record.js';
import { finishedRunId, imagesOf } from './record.js';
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
  const images = imagesOf(record).map(({ name, path }) => ({ name, path }));
  if (facts.images) facts.images = images;
  return result === undefined ? undefined : { result, checkedAt, by, platform, durationMs, log, ...facts, signer };
}

export function comparedWith(atBase: readonly TaskRecord[], record: TaskRecord, evidence: Evidence): Evidence {
  const runs = atBase.filter(({ result }) => result !== undefined);
  if (runs.length === 0) return { ...evidence, new: true };
  if (runs.some((run) => finishedRunId(run) === finishedRunId(record))) return { ...evidence, new: false };
  const { tests, metrics } = latestRun(runs).run ?? {};
  return { ...evidence, new: true, previous: { tests, metrics } };
}

/** "412 tests passed, 3 skipped; accuracy 0.91" */
export function describeFigures({ tests, metrics = {} }: Figures): Message {
  const values = Object.entries(metrics).map(([name, value]) => msg`${name} ${verbatim(String(value))}`);
  return joinMessages([tests ? describeTests(tests) : [], joinMessages(values, ', ')], '; ');
}
