import type { ComparedBase } from './base.js';
import { Coverage } from './coverage.js';
import { canonicalJson } from './digest.js';
import type { Observation } from './findings.js';
import { confined, inProject, isBelow } from './layout.js';
import type { PathIndex } from './path-index.js';
import { includingGlobs } from './patterns.js';
import { joined, listed, type Phrase, phrase } from './phrase.js';
import type { Plan, Task } from './plan.js';
import type { Standings } from './reconcile.js';
import { sameRecord } from './record.js';
import { shellLine } from './shell.js';
import { recordOf, type State } from './state.js';
import { durationMs } from './time.js';

/** The checked-out files, by repository path. */
export interface Tree {
  index: PathIndex;
  coverage: Coverage;
  /** Whether a path is a candidate that has not been deleted. */
  has(path: string): boolean;
}

export function weakenedTasks(plan: Plan, base: ComparedBase, tree: Tree): Observation[] {
  if (!base.plan) return [];
  const formerCoverage = new Coverage(base.plan, tree.index);
  const lostFiles = (before: Task, after: Task) => {
    const covered = new Set(tree.coverage.select(after.patterns).paths);
    return formerCoverage
      .select(before.patterns)
      .paths.filter((path) => !covered.has(path) && base.changes.get(path) !== 'added' && tree.has(path))
      .map((path) => inProject(plan.layout.prefix, path));
  };
  return [...base.plan.tasks.values()].flatMap((before): Observation[] => {
    const after = plan.tasks.get(before.id);
    const ways = after ? weakenings(before, after, lostFiles(before, after)) : [phrase`it was removed from the plan`];
    if (ways.length === 0) return [];
    return [
      {
        kind: 'weakened',
        task: before.id,
        text: phrase`${before.id} was weakened: ${joined(ways, '; ')}. Undo that in the plan, or have a reviewer accept it.`,
      },
    ];
  });
}

function weakenings(before: Task, after: Task, lostFiles: string[]): Phrase[] {
  const ways: Phrase[] = [];
  const kept = new Set(after.dependsOn);
  const dropped = before.dependsOn.filter((id) => !kept.has(id));
  const [oldCommand, newCommand] = [shellLine(before.argv), shellLine(after.argv)];
  if (lostFiles.length > 0) ways.push(phrase`it no longer covers ${listed(lostFiles)}`);
  if (dropped.length > 0) ways.push(phrase`it no longer depends on ${listed(dropped)}`);
  if (before.manual === undefined) {
    if (after.manual !== undefined) ways.push(phrase`it became manual`);
    else if (oldCommand !== newCommand) ways.push(phrase`its command changed from ${oldCommand} to ${newCommand}`);
  }
  if (after.advisory && !before.advisory) ways.push(phrase`it became advisory`);
  if (before.maxAge !== undefined) {
    if (after.maxAge === undefined) ways.push(phrase`its maxAge of ${before.maxAge} was removed`);
    else if (durationMs(after.maxAge) > durationMs(before.maxAge)) {
      ways.push(phrase`its maxAge grew from ${before.maxAge} to ${after.maxAge}`);
    }
  }
  return ways;
}

export function uncoveredFiles(plan: Plan, base: ComparedBase, { coverage, index, has }: Tree): Observation[] {
  const { prefix } = plan.layout;
  const open = new Set(
    [...base.changes.keys()].filter((path) => isBelow(prefix, path) && !coverage.isBookkeeping(path)),
  );
  for (const selection of new Set([...plan.tasks.values()].map(({ patterns }) => coverage.select(patterns)))) {
    for (const path of selection.paths) open.delete(path);
  }
  const ignoring = includingGlobs(plan.ignore);
  const ignored = [...open].filter((path) => ignoring.some((glob) => index.matches(glob, path)));
  for (const path of index.subtract(ignored, plan.ignore)) open.delete(path);
  return [...open]
    .filter(has)
    .sort()
    .map((repositoryPath) => {
      const path = inProject(prefix, repositoryPath);
      const text = phrase`${path} changed, and no task covers it. Add it to a task's files, or to the plan's ${'ignore'}.`;
      return { kind: 'uncovered', path, text };
    });
}

/** The tasks that are not current for reasons that all held at the base too. */
export function inheritedTasks(plan: Plan, state: State, standings: Standings, base: ComparedBase): Set<string> {
  const inherited = new Set<string>();
  const former = base.plan;
  if (!former || String(former.version) !== String(plan.version)) return inherited;
  // These decide which files are inputs, so they can cause staleness without any path changing.
  if (former.handoff !== plan.handoff || former.layout.home !== plan.layout.home) return inherited;
  for (const { task, current, causes, waitsFor } of standings.values()) {
    const before = former.tasks.get(task.id);
    if (current || !before || entryOf(before) !== entryOf(task)) continue;
    if (
      waitsFor.every((dependency) => inherited.has(dependency.task.id)) &&
      !causes.some((cause) => 'path' in cause && wasChanged(plan, base, cause.path)) &&
      [task.id, ...task.dependsOn].every((id) => sameRecord(recordOf(state, id), recordOf(base.state, id)))
    ) {
      inherited.add(task.id);
    }
  }
  return inherited;
}

export function wasChanged(plan: Plan, base: ComparedBase, projectPath: string): boolean {
  const { prefix } = plan.layout;
  // A backslash is a separator in a log's path, but may be part of an input's name.
  const literal = prefix === '' ? projectPath : `${prefix}/${projectPath}`;
  return base.changes.has(literal) || base.changes.has(confined(prefix, projectPath) ?? literal);
}

function entryOf({ definition, argv, title, timeout, maxAge, sideEffects, advisory }: Task): string {
  return canonicalJson([definition, argv, title, timeout, maxAge, sideEffects, advisory]);
}
