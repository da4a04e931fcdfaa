// A check can end while the state is in conflict or cannot be written, after a switch of branch, or after its task has
// left the plan. Its result then waits in the scratch folder, one for each task and branch, until `resolve` records it
// or a newer run replaces it.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { sha256 } from '../core/json/digest.js';
import { isObject, type JsonObject } from '../core/json/document.js';
import type { Plan } from '../core/plan/plan.js';
import { isMarkOf, lastActivityOf } from '../core/state/choose-record.js';
import { type Contents, contentsOf, imagesOf, type TaskRecord, toRecord } from '../core/state/record.js';
import { heirsDespiteRenames } from '../core/state/renames.js';
import { recordsOf, type State } from '../core/state/state.js';
import type { Project } from '../workspace/project.js';
import { writeAtomically } from './atomic-write.js';
import { discardFile } from './held-files.js';
import { KEPT_RUN_PREFIX, keptRunFiles } from './kept-run-files.js';
import type { Scratch } from './scratch.js';

interface RunToKeep {
  task: string;
  /** The branch that it ran on. */
  branch: string | undefined;
  /** The tasks that had its definition at the time, apart from `dependsOn`. None can be this task under a new id. */
  twins: string[];
  record: TaskRecord;
  contents: Contents;
}

export interface KeptRun extends RunToKeep {
  file: string;
}

export class KeptRuns {
  constructor(
    private readonly project: Project,
    private readonly scratch: Scratch,
  ) {}

  add({ task, branch, twins, record, contents }: RunToKeep): void {
    const [log, ...images] = [record.logHash ?? '', ...imagesOf(record).map(({ hash }) => hash)].map((hash) =>
      contents.get(hash)?.toString('base64'),
    );
    const text = JSON.stringify({ task, branch, twins, record: record.stored, log, images: images.filter(Boolean) });
    const file = join(this.scratch.directory, KEPT_RUN_PREFIX + sha256(JSON.stringify([task, branch])).slice(0, 16));
    writeAtomically(this.scratch, new Map([[file, text]]));
  }

  list(branch: string | undefined, plan: Plan, state: State): KeptRun[] {
    return listKeptRuns(keptRunFiles(this.project), branch, plan, state);
  }

  remove({ file }: KeptRun): void {
    discardFile(file);
  }
}

/**
 * The runs made on `branch`, and those whose `running` mark was carried along from another, oldest first. Each has the
 * id that its task has today. One whose task is not in the plan is left out.
 */
export function listKeptRuns(
  files: readonly string[],
  branch: string | undefined,
  plan: Plan,
  state: State,
): KeptRun[] {
  return files
    .flatMap((file) => readKeptRun(file) ?? [])
    .flatMap((run) => {
      if (plan.tasks.has(run.task)) return run;
      const [task, second] = heirsDespiteRenames(plan, run.record).filter((id) => !run.twins.includes(id));
      return task === undefined || second !== undefined ? [] : { ...run, task };
    })
    .filter((run) => run.branch === branch || recordsOf(state, run.task).some((mark) => isMarkOf(mark, run.record)))
    .sort((a, b) => lastActivityOf(a.record) - lastActivityOf(b.record));
}

export function latestByTask(runs: readonly KeptRun[]): Map<string, TaskRecord> {
  return new Map(runs.map(({ task, record }) => [task, record]));
}

function readKeptRun(file: string): KeptRun | undefined {
  const schema = z.object({
    task: z.string(),
    branch: z.optional(z.string()),
    twins: z.optional(z.array(z.string())),
    record: z.custom<JsonObject>(isObject),
    log: z.optional(z.string()),
    images: z.optional(z.array(z.string())),
  });
  try {
    const { task, branch, twins = [], record, log, images = [] } = schema.parse(JSON.parse(readFileSync(file, 'utf8')));
    const contents = contentsOf(
      [...(log === undefined ? [] : [log]), ...images].map((text) => Buffer.from(text, 'base64')),
    );
    return { file, task, branch, twins, record: toRecord(record), contents };
  } catch {
    // Another process has just taken it.
    return undefined;
  }
}
