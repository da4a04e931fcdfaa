import { PathIndex } from '../../core/patterns/path-index.js';
import { Coverage } from '../../core/plan/coverage.js';
import { withDependencies } from '../../core/plan/graph.js';
import type { Task } from '../../core/plan/plan.js';
import { listNames, type Message, msg } from '../../core/text/message.js';
import { inProject } from '../../core/text/paths.js';
import type { ProjectFacts } from '../../verify/project-status.js';
import { findBranchPoint } from '../../workspace/git/base.js';
import { changesBetween } from '../../workspace/git/changes.js';

/** A merge task has to pass on the merged files, so a run from before the base was brought in would not count. */
export async function wastedRunWarnings(
  { plan, tree }: ProjectFacts,
  tasks: readonly Task[],
  ref: string | undefined,
): Promise<Message[]> {
  const { repository, prefix } = tree.project;
  const merging = tasks.filter(({ gate = 'merge' }) => gate === 'merge');
  const point = merging.length > 0 ? await findBranchPoint(repository, ref) : undefined;
  if (!point?.commit || point.commit === point.tip) return [];
  const incoming = await changesBetween(repository, point.commit, point.tip).catch(() => new Map());
  const changed = new Coverage(plan, new PathIndex(incoming.keys(), tree.index.submodules));
  const [paths, affected] = [new Set<string>(), new Set<string>()];
  for (const { id, patterns, dependsOn } of withDependencies(
    plan.tasks,
    merging.map((task) => task.id),
  )) {
    const own = changed.select(patterns).paths;
    for (const path of own) paths.add(inProject(prefix, path));
    if (own.length > 0 || dependsOn.some((dependency) => affected.has(dependency))) affected.add(id);
  }
  const ids = merging.map(({ id }) => id).filter((id) => affected.has(id));
  if (ids.length === 0) return [];
  return [
    msg`${point.name} has changed ${listNames([...paths])} since this branch left it, so a run of ${listNames(ids)} would be stale in the pull request. Merge or rebase first, or the run is wasted.`,
  ];
}
