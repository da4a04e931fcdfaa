import { NO_BASE } from '../core/gate/base.js';
import { signatureOfRecord } from '../core/gate/signatures.js';
import type { TaskStatus } from '../core/gate/task-status.js';
import { decodeState } from '../core/state/codec.js';
import { type Evidence, evidenceOf } from '../core/state/evidence.js';
import type { TaskRecord } from '../core/state/record.js';
import { finishedRunId } from '../core/state/record.js';
import { EMPTY_STATE, recordOf } from '../core/state/state.js';
import { unlessItFails } from '../core/text/errors.js';
import { parseTime } from '../core/text/time.js';
import { versionsOf } from '../workspace/git/history.js';
import { gitPath } from '../workspace/project.js';
import type { ProjectStatus } from './project-status.js';

const MAX_RUNS = 20;

/** A task's last distinct runs, newest first: the one in the state, and those in git's history. */
export async function runHistory(
  { facts: { tree, signers, plan } }: ProjectStatus,
  { task, record }: TaskStatus,
): Promise<Evidence[]> {
  const { project } = tree;
  const runs = new Map<string, Evidence>();
  const add = (one: TaskRecord) => {
    const evidence = evidenceOf(one, signatureOfRecord(task, one, { plan, signers, base: NO_BASE })?.signer);
    if (evidence && !runs.has(finishedRunId(one))) runs.set(finishedRunId(one), evidence);
  };
  add(record);
  for await (const bytes of project.repository.inGit
    ? versionsOf(project.repository, gitPath(project, plan.layout.state))
    : []) {
    // A version that was committed with conflict markers has nothing to add.
    add(recordOf(unlessItFails(() => decodeState(plan.layout.state, bytes)) ?? EMPTY_STATE, task.id));
    if (runs.size >= MAX_RUNS) break;
  }
  return [...runs.values()].sort((a, b) => (parseTime(b.checkedAt) ?? 0) - (parseTime(a.checkedAt) ?? 0));
}
