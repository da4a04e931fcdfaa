import { sameJson } from '../json/digest.js';
import { includingGlobs } from '../patterns/patterns.js';
import { Coverage } from '../plan/coverage.js';
import type { Plan, Task } from '../plan/plan.js';
import { TASK_FIELDS, TASK_KEYS } from '../plan/task-fields.js';
import { canLapse } from '../state/record.js';
import { recordOf } from '../state/state.js';
import { joinMessages, listNames, msg } from '../text/message.js';
import { inProject, isBelow } from '../text/paths.js';
import type { ComparedBase } from './base.js';
import type { Facts, Reconciled, Tree } from './facts.js';
import type { RawFinding } from './findings.js';
import { addedSigners } from './signatures.js';

/** What a change did to the plan's strength and reach. */
export function changeFindings(facts: Facts, base: ComparedBase): RawFinding[] {
  const { plan, tree } = facts;
  return [
    ...weakenedTasks(plan, base, tree),
    ...widenedIgnore(plan, base.plan, tree),
    ...addedSigners(facts, base),
    ...uncoveredFiles(plan, base, tree),
  ];
}

/** For each new task that covers a file of a removed task that had passed: that task. A rename looks like this. */
export function predecessorsOf(
  { facts: { plan, tree }, statuses }: Reconciled,
  base: ComparedBase,
): Map<string, string> {
  const predecessors = new Map<string, string>();
  if (!base.plan) return predecessors;
  const formerCoverage = new Coverage(base.plan, tree.index);
  const ownerOf = new Map<string, string>();
  for (const { id, patterns } of base.plan.tasks.values()) {
    const record = recordOf(base.state, id);
    if (plan.tasks.has(id) || !canLapse(record)) continue;
    const matched = formerCoverage.select(patterns).paths.map((path) => inProject(plan.layout.prefix, path));
    for (const path of [...matched, ...Object.keys(record.files ?? {})]) ownerOf.set(path, id);
  }
  for (const [id, { inputs }] of ownerOf.size > 0 ? statuses : []) {
    const taken = base.plan.tasks.has(id) ? undefined : [...inputs.files.keys()].find((path) => ownerOf.has(path));
    if (taken !== undefined) predecessors.set(id, ownerOf.get(taken) ?? '');
  }
  return predecessors;
}

function widenedIgnore(plan: Plan, former: Plan | undefined, tree: Tree): RawFinding[] {
  const texts = ({ ignore }: Plan) => ignore.map(({ text }) => text);
  if (!former || sameJson(texts(plan), texts(former))) return [];
  const hidden = notCovered(
    plan,
    tree,
    includingGlobs(plan.ignore).flatMap((glob) => tree.index.find(glob)),
  );
  const hiddenBefore = new Set(tree.index.filter(hidden, former.ignore));
  const paths = tree.index
    .subtract(hidden, plan.ignore)
    .filter((path) => !hiddenBefore.has(path) && tree.has(path))
    .map((path) => inProject(plan.layout.prefix, path));
  if (paths.length === 0) return [];
  const text = msg`The plan's ${'ignore'} now hides ${listNames(paths)}, which no task covers. Undo that, or ask a reviewer to accept it.`;
  return [{ kind: 'weakened', path: plan.layout.plan, place: plan.locate(['ignore']), text }];
}

function weakenedTasks(plan: Plan, base: ComparedBase, tree: Tree): RawFinding[] {
  if (!base.plan) return [];
  const formerCoverage = new Coverage(base.plan, tree.index);
  const weakenings = (before: Task, after: Task) => {
    const covered = new Set(tree.coverage.select(after.patterns).paths);
    const lostFiles = formerCoverage
      .select(before.patterns)
      .paths.filter((path) => !covered.has(path) && base.changes.get(path) !== 'added' && tree.has(path))
      .map((path) => inProject(plan.layout.prefix, path));
    return TASK_KEYS.flatMap((key) => TASK_FIELDS[key].weakenings({ before, after, lostFiles }));
  };
  return [...base.plan.tasks.values()].flatMap((before): RawFinding[] => {
    const after = plan.tasks.get(before.id);
    const ways = after ? weakenings(before, after) : [msg`it was removed from the plan`];
    if (ways.length === 0) return [];
    const text = msg`${before.id} was weakened: ${joinMessages(ways, '; ')}. Undo that, or ask a reviewer to accept it.`;
    return [{ kind: 'weakened', task: before.id, text }];
  });
}

/** `init` never edits an existing plan, so it cannot add these to `ignore`. */
const WRITTEN_BY_INIT =
  /^\.github\/workflows\/stillgreen(?:-[\w-]+)?\.yml$|(?:^|\/)\.stillgreen\/(?:(?:tasks|tasks\.schema|state|biome)\.json|\.gitattributes|\.prettierrc)$/;

function uncoveredFiles(plan: Plan, base: ComparedBase, tree: Tree): RawFinding[] {
  const uncovered = notCovered(plan, tree, base.changes.keys());
  const ignored = new Set(tree.index.filter(uncovered, plan.ignore));
  return uncovered
    .filter((path) => !ignored.has(path) && tree.has(path))
    .filter((path) => !(base.changes.get(path) === 'added' && WRITTEN_BY_INIT.test(path)))
    .map((repositoryPath) => {
      const path = inProject(plan.layout.prefix, repositoryPath);
      const text = msg`${path} changed, and no task covers it. Add it to a task's files, or to the plan's ${'ignore'}.`;
      return { kind: 'uncovered', path, text };
    });
}

/** Those of the project's own files among `paths` that no task covers, sorted. */
function notCovered(plan: Plan, { coverage }: Tree, paths: Iterable<string>): string[] {
  const left = new Set([...paths].filter((path) => isBelow(plan.layout.prefix, path) && !coverage.isBookkeeping(path)));
  for (const selection of new Set([...plan.tasks.values()].map(({ patterns }) => coverage.select(patterns)))) {
    for (const path of selection.paths) left.delete(path);
  }
  return [...left].sort();
}
