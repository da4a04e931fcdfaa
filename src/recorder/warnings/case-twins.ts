import type { Obstacle } from '../../core/gate/run-plan.js';
import type { Task } from '../../core/plan/plan.js';
import { joinMessages, listNames, type Message, msg } from '../../core/text/message.js';
import { inProject } from '../../core/text/paths.js';
import type { Checkout } from '../../workspace/checkout.js';
import { ignoresCase } from '../../workspace/letter-case.js';
import { among, type FileList, warnOnce } from './file-lists.js';

/** Where two names share one file, a record would give both the same hash, and be stale in a clone that has both. */
export function caseTwinObstacle(tree: Checkout, task: Task): Obstacle | undefined {
  const { repository, prefix } = tree.project;
  if (!ignoresCase(repository)) return undefined;
  const twins = caseTwins(tree);
  const input = tree.coverage.select(task.patterns).paths.find((path) => twins.has(path));
  if (input === undefined) return undefined;
  const names = joinMessages(
    (twins.get(input) ?? []).map((path) => msg`${inProject(prefix, path)}`),
    ' and ',
  );
  return {
    code: 'CHECKOUT',
    why: msg`git tracks ${names}, which differ only in case, and this disk can hold only one of them`,
    advice: 'Rename one with "git mv", or drop one with "git rm --cached".',
    path: inProject(prefix, input),
  };
}

export function namesThatDifferInCase(tree: Checkout, lists: readonly FileList[]): Message[] {
  const { prefix } = tree.project;
  const twins = caseTwins(tree);
  return warnOnce(prefix, lists, among(new Set(twins.keys())), ({ tasks, paths }) => {
    const names = [...new Set(paths.flatMap((path) => twins.get(path) ?? []))].map((path) => inProject(prefix, path));
    return msg`${listNames(names, 4)} differ only in case. A clone on Windows or macOS can hold only one of them, so ${tasks} may differ there. Rename one.`;
  });
}

/** For each path that has any, all the paths that differ from it only in case, itself included. */
function caseTwins({ listing, has }: Checkout): Map<string, string[]> {
  const first = new Map<string, string>();
  const groups = new Map<string, string[]>();
  for (const path of listing.entries.keys()) {
    const folded = path.toLowerCase();
    const earlier = first.get(folded);
    if (earlier === undefined) first.set(folded, path);
    else groups.set(folded, [...(groups.get(folded) ?? [earlier]), path]);
  }
  const present = [...groups.values()].map((group) => group.filter(has)).filter(({ length }) => length > 1);
  return new Map(present.flatMap((group) => group.map((path) => [path, group] as const)));
}
