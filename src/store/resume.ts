import type { TaskStatus } from '../core/gate/task-status.js';
import { isBranchTask } from '../core/plan/plan.js';
import { sameRecord, type TaskRecord } from '../core/state/record.js';
import { idsInStateFile, recordOf } from '../core/state/state.js';
import { setBack } from '../core/state/transitions.js';
import type { ProjectStatus } from '../verify/project-status.js';
import { Store } from './store.js';

interface Resumed {
  setBack: string[];
  /** Running right now in another process. */
  live: string[];
}

/** Saves what `status` found: records that are not current become pending. */
export async function resume({ facts: { plan, state, tree }, statuses }: ProjectStatus): Promise<Resumed> {
  const resumed: Resumed = { setBack: [], live: [] };
  // A record that was reset needs a new run, which is too much to ask where signing or `resolve` would do.
  const signable = new Set<TaskStatus>();
  for (const status of statuses.values()) {
    const { record, causes, waitsFor } = status;
    const lacksOnlySignatures = causes.every(
      ({ code }) => code === 'dependency' || (code === 'unsigned' && record.run),
    );
    if (lacksOnlySignatures && waitsFor.every((dependency) => signable.has(dependency))) signable.add(status);
  }
  const due = [...statuses.values()].filter(
    (status) =>
      !status.current &&
      status.record.status !== 'pending' &&
      !signable.has(status) &&
      !status.keptRun &&
      !isBranchTask(status.task),
  );
  const lacksEntries = idsInStateFile(plan).some((id) => !state.records.has(id));
  if (due.length === 0 && !lacksEntries) return resumed;
  const store = await Store.open(tree.project, plan);
  await store.locked(() => {
    const latest = store.read();
    const changes = new Map<string, TaskRecord>();
    for (const { task, record } of due) {
      // A run may have ended in the meantime, and its record is newer than what we saw.
      if (!sameRecord(record, recordOf(latest, task.id))) continue;
      if (record.status === 'running' && store.locks.isRunning(task.id)) resumed.live.push(task.id);
      else changes.set(task.id, setBack(record));
    }
    resumed.setBack = [...changes.keys()];
    if (changes.size > 0 || lacksEntries) store.update(changes);
  });
  return resumed;
}
