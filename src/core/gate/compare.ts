import { Coverage } from '../plan/coverage.js';
import type { Plan } from '../plan/plan.js';
import { canLapse } from '../state/record.js';
import { recordsOf } from '../state/state.js';
import { joinMessages, msg } from '../text/message.js';
import { inProject } from '../text/paths.js';
import { parseTime } from '../text/time.js';
import { describeAccepted, describeMalformed, newAcceptances, standingOf } from './acceptances.js';
import type { ComparedBase } from './base.js';
import type { Facts, Reconciled, Tree } from './facts.js';
import type { RawFinding } from './findings.js';
import { GapFinder } from './gaps.js';
import { plannedWork, type TaskStatus } from './task-status.js';
import { notCovered, weakenedParts } from './weakenings.js';

/** What a change did to the plan's strength and reach. */
export function changeFindings(facts: Facts, base: ComparedBase): RawFinding[] {
  const files = newAcceptances(facts, base);
  const malformed = describeMalformed(files);
  const weakened = weakenedParts(facts, base).map((found): RawFinding => {
    const standings = found.weakenings.map((weakening) => standingOf(weakening, files, facts.now));
    const accepted = standings.every((one) => one.accepted) ? standings.at(-1)?.accepted : undefined;
    const problems = [standings.find(({ problem }) => problem)?.problem ?? [], malformed];
    const remark = accepted ? describeAccepted(accepted) : joinMessages(problems, ' ');
    const text = joinMessages([found.text, remark], ' ');
    return { ...found, kind: 'weakened', text, accepted, opensGate: !accepted };
  });
  return [...weakened, ...uncoveredFiles(facts.plan, base, facts.tree)];
}

/** A changed file that a task plainly means holds up the change, as if the task covered it. */
export function changedGaps({ facts, statuses }: Reconciled, base: ComparedBase): RawFinding[] {
  const planned = plannedWork(statuses);
  return [...GapFinder.for(facts).all()].flatMap(([id, gaps]) => {
    const { record, waiver } = statuses.get(id) as TaskStatus;
    // A waiver that the base gave would not survive this change if the task covered the file.
    const isWaived =
      waiver && !recordsOf(base.state, waiver.task).some((one) => parseTime(one.waiver?.at) === waiver.at);
    const opensGate = !isWaived && (canLapse(record) || !planned.has(id));
    const changed = new Map(
      gaps.flatMap((gap) => gap.paths.filter((one) => base.changes.has(one)).map((one) => [one, gap] as const)),
    );
    return [...changed].map(([repositoryPath, gap]): RawFinding => {
      const path = inProject(facts.plan.layout.prefix, repositoryPath);
      const text = msg`${path} changed, and ${id} does not cover it. ${gap.text}`;
      return { kind: 'uncovered', task: id, path, text, opensGate };
    });
  });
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
    const record = recordsOf(base.state, id).find(canLapse);
    if (plan.tasks.has(id) || !record) continue;
    const matched = formerCoverage.select(patterns).paths.map((path) => inProject(plan.layout.prefix, path));
    for (const path of [...matched, ...Object.keys(record.files ?? {})]) ownerOf.set(path, id);
  }
  for (const [id, { inputs }] of ownerOf.size > 0 ? statuses : []) {
    const taken = base.plan.tasks.has(id) ? undefined : [...inputs.files.keys()].find((path) => ownerOf.has(path));
    if (taken !== undefined) predecessors.set(id, ownerOf.get(taken) ?? '');
  }
  return predecessors;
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
