import { signatureOfRecord } from '../core/gate/signatures.js';
import type { TaskStatus } from '../core/gate/task-status.js';
import { RUNS_FOLDER } from '../core/plan/layout.js';
import type { Plan } from '../core/plan/plan.js';
import { type Evidence, evidenceOf } from '../core/state/evidence.js';
import type { TaskRecord } from '../core/state/record.js';
import { finishedRunId, isBlank } from '../core/state/record.js';
import { renamesIn } from '../core/state/renames.js';
import { loadState, sourceOf } from '../core/state/source.js';
import { EMPTY_STATE, recordOf } from '../core/state/state.js';
import { unlessItFails } from '../core/text/errors.js';
import { parseTime } from '../core/text/time.js';
import { versionsOf } from '../workspace/git/history.js';
import { gitPath } from '../workspace/project.js';
import type { ProjectStatus } from './project-status.js';

const MAX_RUNS = 20;

/** A task's last distinct runs, newest first: those in the checkout, and those in git's history. `plan` is the whole plan. */
export async function runHistory(
  { facts }: ProjectStatus,
  plan: Plan,
  { task, records }: TaskStatus,
): Promise<Evidence[]> {
  const { project } = facts.tree;
  const { repository, layout } = project;
  const runs = new Map<string, Evidence>();
  /** The task's ids, past and present. */
  const ids = new Set([task.id]);
  const add = (record: TaskRecord) => {
    const evidence = evidenceOf(record, signatureOfRecord(task, record, facts)?.signer);
    if (evidence && !runs.get(finishedRunId(record))?.signer) runs.set(finishedRunId(record), evidence);
  };
  records.forEach(add);
  for (const path of repository.inGit ? [layout.state, `${RUNS_FOLDER}/`] : []) {
    const limit = runs.size + MAX_RUNS;
    for await (const bytes of versionsOf(repository, gitPath(project, path))) {
      // A version that was committed with conflict markers has nothing to add.
      const state = unlessItFails(() => loadState(layout, sourceOf([[layout.state, bytes]]))) ?? EMPTY_STATE;
      const renamed = path === layout.state ? renamesIn(plan, state) : undefined;
      for (const [id, record] of state.records) {
        // A rename keeps the record, so the same run under another id shows one even if the definition has changed since.
        const isMoved =
          !plan.tasks.has(id) &&
          record.checkedAt !== undefined &&
          runs.has(finishedRunId(record)) &&
          isBlank(recordOf(state, task.id));
        if (isMoved || renamed?.get(id) === task.id) ids.add(id);
        if (ids.has(id)) add(record);
      }
      if (runs.size >= limit) break;
    }
  }
  return [...runs.values()]
    .sort((a, b) => (parseTime(b.checkedAt) ?? 0) - (parseTime(a.checkedAt) ?? 0))
    .slice(0, MAX_RUNS);
}
