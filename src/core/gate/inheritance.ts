import { sameJson } from '../json/digest.js';
import type { Plan, Task } from '../plan/plan.js';
import { TASK_FIELDS, TASK_KEYS } from '../plan/task-fields.js';
import { hasFailed, sameRecord, sameRun } from '../state/record.js';
import { recordOf, recordsOf, runFilesOf, sameRecords } from '../state/state.js';
import { confined } from '../text/paths.js';
import { type ComparedBase, isRecordsOnly, wasChanged } from './base.js';
import { CAUSES, type Cause } from './causes.js';
import type { Facts, Reconciled } from './facts.js';
import { statusOf } from './reconcile.js';
import { hasTodaysInputs, type TaskStatus } from './task-status.js';
import type { Touch } from './touch.js';

/** The tasks that are not current for reasons that all held at the base too. */
export function inheritedTasks(
  { facts, statuses }: Reconciled,
  base: ComparedBase,
  touched: ReadonlyMap<string, Touch>,
): Set<string> {
  const { plan, state } = facts;
  const inherited = new Set<string>();
  const former = base.plan;
  if (!former || String(former.version) !== String(plan.version)) return inherited;
  // These decide which files are inputs, so they can cause staleness without any path changing.
  const settings = ({ handoff, layout, usesSignatures }: Plan) => [handoff, layout.home, usesSignatures];
  if (!sameJson(settings(former), settings(plan))) return inherited;

  const signersChanged = wasChanged(plan, base, plan.layout.signers);
  const heldAtBase = (cause: Cause) =>
    cause.code !== 'superseded' &&
    !(CAUSES[cause.code].blames === 'signers' && signersChanged) &&
    !mayBeCausedBy(plan, base, cause);
  // No cause need show that a change broke a waiver, since the task was not current before the change either.
  const mayBreakAnyWaiver = signersChanged || changesAttributes(base) || !sameJson(former.approvers, plan.approvers);
  const isAsAtBase = (id: string) =>
    sameRecords(state, base.state, id) || isOnlyTidied(statuses.get(id) as TaskStatus, facts, base);
  // `resume` may have set the record back, which leaves its run as it was.
  const sameRuns = (id: string) =>
    isAsAtBase(id) ||
    (sameRun(recordOf(state, id), recordOf(base.state, id)) && runFilesOf(base.state, id).length === 0);
  const behindFailure = new Set<TaskStatus>();

  for (const status of statuses.values()) {
    const { task, record, current, causes, waitsFor } = status;
    const before = former.tasks.get(task.id);
    if (current || !before || !sameJson(entryOf(before), entryOf(task))) continue;
    if (record.waiver && (mayBreakAnyWaiver || touched.has(task.id))) continue;
    if (!waitsFor.every((dependency) => inherited.has(dependency.task.id))) continue;
    const waitsForFailure = waitsFor.some((dependency) => behindFailure.has(dependency)) && sameRuns(task.id);
    if (waitsForFailure || recordsFailure(plan, status, base)) behindFailure.add(status);
    if (behindFailure.has(status) || (causes.every(heldAtBase) && [task.id, ...task.dependsOn].every(isAsAtBase)))
      inherited.add(task.id);
  }
  return inherited;
}

/** Whether the change only deletes run files of the task that did not decide, as `tidy` does. */
function isOnlyTidied({ task, record, records, dependencies }: TaskStatus, facts: Facts, base: ComparedBase): boolean {
  const atBase = recordsOf(base.state, task.id);
  return (
    records.length < atBase.length &&
    records.every((kept) => atBase.some((other) => sameRecord(other, kept))) &&
    sameRecord(statusOf(task, atBase, dependencies, facts).record, record)
  );
}

/** Whether the change does nothing but record that the task fails on the base's own files. */
export function recordsFailure(plan: Plan, status: TaskStatus, base: ComparedBase): boolean {
  const { task, record } = status;
  if (!hasFailed(record) || !hasTodaysInputs(plan, status, record)) return false;
  return !recordsOf(base.state, task.id).some((other) => sameRun(other, record)) && isRecordsOnly(plan, base);
}

/** Whether the change touched the cause's file, or a `.gitattributes` above it, which decides how it is hashed. */
export function mayBeCausedBy(plan: Plan, base: ComparedBase, cause: Cause): boolean {
  if (!('path' in cause)) return false;
  if (wasChanged(plan, base, cause.path)) return true;
  if (cause.code !== 'file-changed' && cause.code !== 'log-changed') return false;
  const segments = (confined(plan.layout.prefix, cause.path) ?? '').split('/');
  return segments.some((_, depth) => base.changes.has([...segments.slice(0, depth), '.gitattributes'].join('/')));
}

function changesAttributes({ changes }: ComparedBase): boolean {
  return [...changes.keys()].some((path) => `/${path}`.endsWith('/.gitattributes'));
}

/** Everything that the plan says about a task. A flag set to false is the same as none. */
function entryOf(task: Task): unknown[] {
  const settings = TASK_KEYS.filter((key) => !TASK_FIELDS[key].inDefinition).map((key) => task[key] || undefined);
  return [task.definition, task.argv, ...settings];
}
