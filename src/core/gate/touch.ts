import { sameJson } from '../json/digest.js';
import { PathIndex } from '../patterns/path-index.js';
import { Coverage } from '../plan/coverage.js';
import type { ComparedBase } from './base.js';
import type { Facts } from './facts.js';

/** How a change bears on a task: through its own entry or files, through the plan's version, or through what it depends on. */
export type Touch = 'own' | 'version' | 'dependency';

/** The tasks that a change adds, redefines or changes a file of, and all that depend on them. */
export function touchedTasks({ plan, tree }: Facts, base: ComparedBase): Map<string, Touch> {
  const changed = new Coverage(plan, new PathIndex(base.changes.keys(), tree.index.submodules));
  const isNewVersion = String(base.plan?.version) !== String(plan.version);
  const touched = new Map<string, Touch>();
  for (const { id, definition, argv, patterns, dependsOn } of plan.tasks.values()) {
    const before = base.plan?.tasks.get(id);
    const isRedefined = !before || !sameJson([before.definition, before.argv], [definition, argv]);
    if (isRedefined || changed.select(patterns).paths.length > 0) touched.set(id, 'own');
    else if (isNewVersion) touched.set(id, 'version');
    else if (dependsOn.some((dependency) => touched.has(dependency))) touched.set(id, 'dependency');
  }
  return touched;
}
