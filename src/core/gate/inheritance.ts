import { sameJson } from '../json/digest.js';
import { PathIndex } from '../patterns/path-index.js';
import { Coverage } from '../plan/coverage.js';
import { withDependencies } from '../plan/graph.js';
import type { Plan, Task } from '../plan/plan.js';
import { TASK_FIELDS, TASK_KEYS } from '../plan/task-fields.js';
import { sameRecord } from '../state/record.js';
import { recordOf } from '../state/state.js';
import { confined } from '../text/paths.js';
import { type ComparedBase, wasChanged } from './base.js';
import { CAUSES, type Cause } from './causes.js';
import type { Reconciled } from './facts.js';
import { idsWhere, type TaskStatuses } from './task-status.js';

/** The tasks that are not current for reasons that all held at the base too. */
export function inheritedTasks({ facts: { plan, state }, statuses }: Reconciled, base: ComparedBase): Set<string> {
  const inherited = new Set<string>();
  const former = base.plan;
  if (!former || String(former.version) !== String(plan.version)) return inherited;
  // These decide which files are inputs, so they can cause staleness without any path changing.
  const settings = ({ handoff, layout, usesSignatures }: Plan) => [handoff, layout.home, usesSignatures];
  if (!sameJson(settings(former), settings(plan))) return inherited;

  const signersChanged = wasChanged(plan, base, plan.layout.signers);
  const heldAtBase = (cause: Cause) =>
    !(CAUSES[cause.code].blames === 'signers' && signersChanged) && !mayBeCausedBy(plan, base, cause);
  const brokenWaivers = waiversAtRisk(plan, former, statuses, base);

  for (const status of statuses.values()) {
    const { task, current, causes, waitsFor } = status;
    const before = former.tasks.get(task.id);
    if (current || !before || !sameJson(entryOf(before), entryOf(task)) || brokenWaivers.has(task.id)) continue;
    if (
      waitsFor.every((dependency) => inherited.has(dependency.task.id)) &&
      causes.every(heldAtBase) &&
      [task.id, ...task.dependsOn].every((id) => sameRecord(recordOf(state, id), recordOf(base.state, id)))
    ) {
      inherited.add(task.id);
    }
  }
  return inherited;
}

/**
 * The tasks with a waiver that the change may have broken. No cause need show it, since the task was not
 * current before the change either. A waiver also depends on everything that its task depends on.
 */
function waiversAtRisk(plan: Plan, former: Plan, statuses: TaskStatuses, base: ComparedBase): Set<string> {
  const waived = idsWhere(statuses, ({ record }) => record.waiver !== undefined);
  if (waived.length === 0 || wasChanged(plan, base, plan.layout.signers) || changesAttributes(base))
    return new Set(waived);
  const changedInputs = new Coverage(plan, new PathIndex(base.changes.keys()));
  const touched = new Set<string>();
  for (const { id, dependsOn, patterns, definition, argv } of withDependencies(plan.tasks, waived)) {
    const before = former.tasks.get(id);
    if (
      dependsOn.some((dependency) => touched.has(dependency)) ||
      !before ||
      !sameJson([before.definition, before.argv], [definition, argv]) ||
      changedInputs.select(patterns).paths.length > 0
    ) {
      touched.add(id);
    }
  }
  return new Set(waived.filter((id) => touched.has(id)));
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
