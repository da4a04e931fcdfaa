import { runFilesOf } from '../core/state/state.js';
import { fail } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { didYouMean, nearest } from '../core/text/suggestions.js';
import type { Store } from './store.js';

/** Removes records with their logs: all of them, or none. */
export async function forget(store: Store, ids: readonly string[], force: boolean): Promise<void> {
  const state = store.read();
  const known = new Set([...state.records.keys(), ...state.runFiles.map(({ id }) => id)]);
  for (const id of ids) {
    if (store.plan.tasks.has(id)) {
      if (!force) fail('USAGE', `Task ${quoted(id)} is still in the plan. Remove it there first, or add --force.`);
    } else if (!known.has(id)) {
      const advice = didYouMean(nearest(id, known), 'Check the spelling.');
      fail('USAGE', `Neither the state nor the plan has a task ${quoted(id)}. ${advice}`, {
        fixes: [{ purpose: 'To list the records whose task has left the plan', args: ['status'] }],
      });
    }
  }
  await store.locked(() => {
    for (const id of ids) store.failIfRunning(id);
    const now = store.read();
    const inStateFile = ids.filter((id) => now.records.has(id));
    store.edit({
      records: inStateFile.length > 0 ? new Map(inStateFile.map((id) => [id, undefined])) : undefined,
      removeRunFiles: ids.flatMap((id) => runFilesOf(now, id)),
    });
  });
}
