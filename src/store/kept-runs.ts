// A check can end while the state is in conflict or cannot be written, or after a switch of branch. Its result then
// waits in the scratch folder, one for each task and branch, until `resolve` records it or a newer run replaces it.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { sha256 } from '../core/json/digest.js';
import { isObject, type JsonObject } from '../core/json/document.js';
import type { Plan } from '../core/plan/plan.js';
import { isMarkOf } from '../core/state/choose-record.js';
import { type Contents, contentsOf, type TaskRecord, toRecord } from '../core/state/record.js';
import { recordOf, type State } from '../core/state/state.js';
import { lstatIfPresent } from '../workspace/disk.js';
import { writeAtomically } from './atomic-write.js';
import { discardFile } from './held-files.js';
import type { Scratch } from './scratch.js';

interface KeptRun {
  task: string;
  /** The branch that it ran on. */
  branch: string | undefined;
  record: TaskRecord;
  contents: Contents;
}

/** Locks pass over names that start with a dot. */
const PREFIX = '.parked-';

export class KeptRuns {
  constructor(private readonly scratch: Scratch) {}

  add({ task, branch, record, contents }: KeptRun): void {
    const log = contents.get(record.logHash ?? '');
    const text = JSON.stringify({ task, branch, record: record.stored, log: log?.toString('base64') });
    writeAtomically(this.scratch, new Map([[this.fileOf({ task, branch }), text]]));
  }

  /** The runs made on `branch`, and those whose `running` mark was carried along from another. */
  list(branch: string | undefined, state: State): KeptRun[] {
    const { directory } = this.scratch;
    const names = lstatIfPresent(directory) ? readdirSync(directory).filter((name) => name.startsWith(PREFIX)) : [];
    return names
      .flatMap((name) => readKeptRun(join(directory, name)) ?? [])
      .filter((run) => run.branch === branch || isMarkOf(recordOf(state, run.task), run.record));
  }

  byTask(branch: string | undefined, _plan: Plan, state: State): Map<string, TaskRecord> {
    return new Map(this.list(branch, state).map(({ task, record }) => [task, record]));
  }

  remove(run: Pick<KeptRun, 'task' | 'branch'>): void {
    discardFile(this.fileOf(run));
  }

  private fileOf({ task, branch }: Pick<KeptRun, 'task' | 'branch'>): string {
    return join(this.scratch.directory, PREFIX + sha256(JSON.stringify([task, branch])).slice(0, 16));
  }
}

function readKeptRun(file: string): KeptRun | undefined {
  const schema = z.object({
    task: z.string(),
    branch: z.optional(z.string()),
    record: z.custom<JsonObject>(isObject),
    log: z.optional(z.string()),
  });
  try {
    const { task, branch, record, log } = schema.parse(JSON.parse(readFileSync(file, 'utf8')));
    return {
      task,
      branch,
      record: toRecord(record),
      contents: contentsOf(log === undefined ? [] : [Buffer.from(log, 'base64')]),
    };
  } catch {
    // Another process has just taken it.
    return undefined;
  }
}
