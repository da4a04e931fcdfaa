import type { Digest } from '../json/digest.js';
import { PathIndex } from '../patterns/path-index.js';
import { Coverage } from '../plan/coverage.js';
import { withDependencies } from '../plan/graph.js';
import type { Plan } from '../plan/plan.js';
import { fingerprintOf } from '../state/record.js';
import { inProject } from '../text/paths.js';
import type { Changes } from './base.js';
import type { CurrentHashes } from './facts.js';

/**
 * Identifies a change as a task sees it: the definition and argv of the task and its dependencies, and those of their
 * files that differ from the base. It stays the same when the base is brought in, so a pass can outlive that.
 */
export function changeDigest(
  plan: Plan,
  id: string,
  changes: Changes,
  hashes: Pick<CurrentHashes, 'inputs'>,
  submodules: ReadonlySet<string>,
): Digest {
  const changed = new Coverage(plan, new PathIndex(changes.keys(), submodules));
  const digests = new Map<string, Digest>();
  for (const { id: own, definition, argv, patterns, dependsOn } of withDependencies(plan.tasks, [id])) {
    const paths = changed.select(patterns).paths.map((path) => inProject(plan.layout.prefix, path));
    const files = Object.fromEntries(paths.map((path) => [path, hashes.inputs.get(own)?.files.get(path) ?? 'deleted']));
    const upstream = Object.fromEntries(dependsOn.map((dependency) => [dependency, digests.get(dependency)]));
    digests.set(own, fingerprintOf({ definition, argv, files, upstream }));
  }
  return digests.get(id) as Digest;
}
