import { onlyNeedsSignature } from '../core/gate/task-status.js';
import { sameRecord, type TaskRecord } from '../core/state/record.js';
import { recordOf } from '../core/state/state.js';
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
  // A record that was reset needs a new run, which is too much to ask of one that only lacks its signature.
  const due = [...statuses.values()].filter(
    (status) => !status.current && status.record.status !== 'pending' && !onlyNeedsSignature(status),
  );
  const lacksEntries = [...plan.tasks.keys()].some((id) => !state.records.has(id));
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
