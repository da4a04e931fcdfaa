import { explain } from '../../core/gate/explain.js';
import { argsToRecord } from '../../core/gate/steps.js';
import type { TaskStatus } from '../../core/gate/task-status.js';
import { idsOf } from '../../core/gate/task-status.js';
import { timeOf } from '../../core/state/choose-record.js';
import { fail } from '../../core/text/errors.js';
import { quoted } from '../../core/text/format.js';
import { listNames, render } from '../../core/text/message.js';
import { failIfChanged, type Placement, placeRecords, trackedRunFiles } from '../../store/record-places.js';
import type { ProjectStatus } from '../../verify/project-status.js';
import type { Recorder } from '../recorder.js';

/** Signs records that would be current but for their signature, or replaces a signature. All of them, or none. */
export async function signRecords(
  { store, signing }: Recorder,
  { facts: { plan }, statuses }: ProjectStatus,
  ids: readonly string[],
): Promise<void> {
  const named = [...statuses.values()].filter(({ task }) => ids.includes(task.id));
  const willBeCurrent = new Set<TaskStatus>();
  for (const status of statuses.values()) {
    const waitsFor = status.waitsFor.filter((dependency) => !willBeCurrent.has(dependency));
    const isNamed = named.includes(status);
    const causes = status.causes.filter(({ code }) => code !== 'dependency' && !(isNamed && code === 'unsigned'));
    if (waitsFor.length === 0 && causes.length === 0) willBeCurrent.add(status);
    if (isNamed) failUnlessSignable({ ...status, causes, waitsFor });
  }
  for (const { task, record } of named) await signing.requireKey(plan, task, timeOf(record));
  const signed: Placement[] = [];
  for (const { task, record } of named) signed.push({ task, record: await signing.signRecord(task.id, record) });
  const tracked = await trackedRunFiles(
    store.project,
    named.map(({ task }) => task),
  );
  await store.locked(() => {
    failIfChanged(store, named);
    placeRecords(store, signed, tracked);
  });
}

function failUnlessSignable(status: TaskStatus): void {
  const { task, record, causes, waitsFor } = status;
  const name = `Task ${quoted(task.id)}`;
  if (!task.signedBy) fail('USAGE', `${name} has no "signedBy" in the plan, so it needs no signature.`);
  if (causes.length > 0 || !record.run) {
    const why = causes.length > 0 ? render(explain(status)) : 'its record was written by an older release';
    fail('USAGE', `${name} cannot be signed: ${why}.`, {
      fixes: [{ purpose: 'To record it again', args: argsToRecord(status) }],
    });
  }
  if (waitsFor.length > 0)
    fail(
      'NOT_READY',
      `${name} cannot be signed yet: it waits for ${render(listNames(idsOf(waitsFor)), quoted)}. Record or sign that first.`,
    );
}
