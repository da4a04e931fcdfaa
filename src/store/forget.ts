import { fail } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { didYouMean, nearest } from '../core/text/suggestions.js';
import type { Store } from './store.js';

/** Removes records with their logs: all of them, or none. */
export async function forget(store: Store, ids: readonly string[], force: boolean): Promise<void> {
  const { records } = store.read();
  for (const id of ids) {
    if (store.plan.tasks.has(id)) {
      if (!force) fail('USAGE', `Task ${quoted(id)} is still in the plan. Remove it there first, or add --force.`);
    } else if (!records.has(id)) {
      const advice = didYouMean(nearest(id, records.keys()), 'Check the spelling.');
      fail('USAGE', `Neither the state nor the plan has a task ${quoted(id)}. ${advice}`, {
        fixes: [{ purpose: 'To list the records whose task has left the plan', args: ['status'] }],
      });
    }
  }
  await store.locked(() => {
    for (const id of ids) store.failIfRunning(id);
    store.update(new Map(ids.map((id) => [id, undefined])));
  });
}
