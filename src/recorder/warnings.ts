import { posix } from 'node:path';
import { inProject, inRepository, isBelow } from '../core/layout.js';
import { includingGlobs, reachesInto, subtractingGlobs } from '../core/patterns.js';
import { listed, type Phrase, phrase } from '../core/phrase.js';
import type { Task } from '../core/plan.js';
import type { TaskRecord } from '../core/record.js';
import { attributesOf, isLfs, rewritingAttribute } from '../workspace/attributes.js';
import type { Checkout } from '../workspace/checkout.js';
import { linkTarget } from '../workspace/digests.js';
import { joinNul, splitNul, tryGit } from '../workspace/git.js';
import type { Project } from '../workspace/project.js';

/** What a user may want to mend before spending a run. */
export function warningsBeforeRun(tree: Checkout, task: Task): Phrase[] {
  const { paths } = tree.coverage.select(task.patterns);
  const pointsOutside = (path: string) => {
    if (!tree.disk.stat(tree.spelling(path))?.isSymbolicLink()) return false;
    const text = linkTarget(tree.disk.locate(tree.spelling(path))).toString();
    const target = posix.join(posix.dirname(path), text.normalize('NFC')).replace(/\/$/, '');
    return posix.isAbsolute(text) || !paths.some((input) => input === target || isBelow(target, input));
  };
  const untracked = paths.filter((path) => tree.listing.entries.get(path)?.untracked);
  const passedOver = [...tree.listing.submodules].filter(
    (path) =>
      !paths.includes(path) &&
      includingGlobs(task.patterns).some((glob) => reachesInto(glob, path)) &&
      !subtractingGlobs(task.patterns).some((glob) => tree.index.matches(glob, path)),
  );
  const about = naming(tree.project);
  return [
    ...about(
      passedOver,
      (names) =>
        phrase`${task.id} does not cover the submodule ${names}, which counts only whole. Name it in the task's files, or subtract it.`,
    ),
    ...about(
      untracked,
      (names) =>
        phrase`${task.id} covers ${names}, which git does not track yet. Without them, other clones will be stale.`,
    ),
    ...about(
      paths.filter(pointsOutside),
      (names) =>
        phrase`${task.id} covers the symbolic link ${names} but not its target, where a change would go unseen.`,
    ),
  ];
}

/** What may keep new records from holding in another clone. Asked once for all of them, to spare git processes. */
export async function warningsAfterRuns(project: Project, records: readonly TaskRecord[]): Promise<Phrase[]> {
  const { repository, prefix, layout } = project;
  if (!repository.inGit || records.length === 0) return [];
  const fromRoot = (paths: string[]) => [...new Set(paths)].map((path) => inRepository(prefix, path));
  const written = fromRoot([layout.state, ...records.flatMap(({ log }) => log ?? [])]);
  const ignored = splitNul((await tryGit(repository, ['check-ignore', '-z', '--stdin'], joinNul(written))).stdout);
  const attributes = await attributesOf(repository, fromRoot(records.flatMap(({ files }) => Object.keys(files ?? {}))));
  const rewritten = [...attributes].filter(([, own]) => rewritingAttribute(own) && !isLfs(own)).map(([path]) => path);
  const about = naming(project);
  return [
    ...about(
      ignored,
      (names) =>
        phrase`git ignores ${names}, so a commit would lack evidence. Change the ignore rule, or use git add --force.`,
    ),
    ...about(
      rewritten,
      (names) =>
        phrase`git rewrites ${names} on checkout (filter, ident or working-tree-encoding), so another clone may differ.`,
    ),
  ];
}

function naming({ prefix }: Project) {
  return (paths: readonly string[], say: (names: Phrase) => Phrase) =>
    paths.length > 0 ? [say(listed(paths.map((path) => inProject(prefix, path))))] : [];
}
