import { whoApproves } from '../core/gate/signatures.js';
import type { TaskStatus } from '../core/gate/task-status.js';
import { waiverInputs } from '../core/gate/waivers.js';
import type { JsonObject } from '../core/json/document.js';
import { isBranchTask, type Plan, placeOfTask } from '../core/plan/plan.js';
import { withFields } from '../core/state/record.js';
import { recordOf } from '../core/state/state.js';
import { fail } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { durationMs } from '../core/text/time.js';
import { failIfChanged, placeRecords, trackedRunFiles } from '../store/record-places.js';
import type { ProjectStatus } from '../verify/project-status.js';
import { reasonToStore } from './reason.js';
import type { Recorder } from './recorder.js';

/** RFC 3339 has four digits for the year. */
const LATEST = Date.UTC(9999, 11, 31);

interface WaiverRequest {
  ids: readonly string[];
  reason: string;
  /** The default is each task's `maxWaiver`. */
  duration: string | undefined;
}

/** Adds a waiver to each record, and changes nothing else there. All of them, or none. Gives when each ends. */
export async function waive(
  recorder: Recorder,
  { facts: { plan }, statuses }: ProjectStatus,
  { ids, reason: typed, duration }: WaiverRequest,
): Promise<Map<string, string>> {
  const { store, signing, by } = recorder;
  const reason = await reasonToStore(recorder, typed, 'why the task cannot be recorded now');
  const named = [...statuses.values()].filter(({ task }) => ids.includes(task.id));
  const lengths = named.map((status) => lengthOfWaiver(plan, status, duration));
  for (const { task } of named) await signing.requireKeyToWaive(plan, task);

  const now = Date.now();
  const [waivers, ends] = [new Map<string, JsonObject>(), new Map<string, string>()];
  for (const [index, status] of named.entries()) {
    const { id } = status.task;
    const until = new Date(Math.min(now + (lengths[index] ?? 0), LATEST)).toISOString();
    const waiver = {
      reason,
      by,
      at: new Date(now).toISOString(),
      until,
      inputs: waiverInputs(plan, status),
    };
    waivers.set(id, whoApproves(plan, status.task) ? await signing.signWaiver(id, waiver) : waiver);
    ends.set(id, until);
  }
  const tracked = await trackedRunFiles(
    store.project,
    named.map(({ task }) => task),
  );
  await store.locked(() => {
    const branchTasks = named.filter(({ task }) => isBranchTask(task));
    failIfChanged(store, branchTasks);
    const placements = named.map(({ task, record }) => ({
      task,
      record: withFields(isBranchTask(task) ? record : recordOf(store.read(), task.id), {
        waiver: waivers.get(task.id),
      }),
    }));
    placeRecords(store, placements, tracked);
  });
  return ends;
}

function lengthOfWaiver(plan: Plan, { task, current }: TaskStatus, duration: string | undefined): number {
  const name = `Task ${quoted(task.id)}`;
  if (task.maxWaiver === undefined) {
    const advice = 'To allow waivers, add "maxWaiver": "7d" to it in the plan. Reviewers will see that as a weakening.';
    fail('USAGE', `${name} cannot be waived. ${advice}`, placeOfTask(plan, task));
  }
  if (current) fail('USAGE', `${name} is current, so there is nothing to waive.`);
  if (duration !== undefined && durationMs(duration) > durationMs(task.maxWaiver)) {
    fail(
      'USAGE',
      `${name} can be waived for at most ${task.maxWaiver}, its maxWaiver. Give a shorter --for.`,
      placeOfTask(plan, task, 'maxWaiver'),
    );
  }
  return durationMs(duration ?? task.maxWaiver);
}
