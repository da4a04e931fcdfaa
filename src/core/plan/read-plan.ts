import { isObject, type JsonObject, readJson } from '../json/document.js';
import type { JsonFile } from '../json/syntax.js';
import { fail, failIfAny } from '../text/errors.js';
import { quoted, truncate } from '../text/format.js';
import { didYouMean } from '../text/suggestions.js';
import { sortByDepth } from './graph.js';
import type { Layout } from './layout.js';
import type { Plan, Task } from './plan.js';
import { PlanChecker } from './plan-checker.js';
import { argvText, readTask } from './read-task.js';
import { MAX_TASKS, planShape } from './schema.js';
import { argvSchema, hasWeakerGate } from './task-fields.js';

export function planFile(layout: Layout): JsonFile {
  return {
    path: layout.plan,
    code: 'PLAN',
    maxMiB: 8,
    locateDepth: 5,
    onDamage: 'Correct the plan at this line.',
    onConflict: {
      advice: 'Merge the plan by hand.',
      fixes: [{ purpose: 'Then, to merge the state', args: ['resolve'] }],
    },
  };
}

export function readPlan(layout: Layout, bytes: Uint8Array): Plan {
  const document = readJson(planFile(layout), bytes);
  const { value, locate } = document;
  if (!isObject(value)) fail('PLAN', 'The plan must be an object, such as { "version": 1, "tasks": [] }.', locate([]));
  const checker = new PlanChecker(layout, document);
  const top = checker.fields('The plan', planShape, value, [], ['version', 'tasks']);
  const entries = top.tasks ?? [];
  if (entries.length > MAX_TASKS) {
    fail('LIMIT', 'The plan has over 20,000 tasks. Split the project into several.', locate(['tasks']));
  }
  const tasks = readTasks(checker, readChecks(checker, isObject(value.checks) ? value.checks : {}), entries);
  checkDependencies(checker, tasks, entries);
  const plan: Plan = {
    layout,
    version: top.version ?? '',
    tasks: inOrder(checker, tasks),
    rules:
      top.rules === undefined ? undefined : [top.rules].flat().map((path) => checker.file('"rules"', path, ['rules'])),
    handoff: top.handoff === undefined ? undefined : checker.file('"handoff"', top.handoff, ['handoff']),
    ignore: checker.patterns('"ignore"', top.ignore ?? [], ['ignore']),
    secrets: top.secrets ?? [],
    approvers: top.approvers,
    usesSignatures: top.approvers !== undefined || [...tasks.values()].some(({ signedBy }) => signedBy),
    locate,
  };
  failIfAny(checker.problems.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)));
  return plan;
}

function readChecks(checker: PlanChecker, written: JsonObject): Map<string, string[]> {
  const checks = new Map<string, string[]>();
  for (const [name, value] of Object.entries(written)) {
    const argv = argvSchema.safeParse(value).data;
    checks.set(name, argv ?? []);
    if (argv) continue;
    const example = argvText(typeof value === 'string' && value.trim() ? value : 'npm test');
    checker.report(
      ['checks', name],
      `Check ${quoted(name)} must be a list of arguments, because no shell runs it. Write ${example}.`,
    );
  }
  return checks;
}

function readTasks(checker: PlanChecker, checks: ReadonlyMap<string, string[]>, entries: unknown[]): Map<string, Task> {
  const tasks = new Map<string, Task>();
  for (const [index, entry] of entries.entries()) {
    const task = readTask(checker, checks, entry, index);
    if (!task) continue;
    if (!tasks.has(task.id)) tasks.set(task.id, task);
    else checker.report(['tasks', index, 'id'], `Duplicate task id ${quoted(task.id)}. Give each task its own id.`);
  }
  return tasks;
}

function checkDependencies(checker: PlanChecker, tasks: ReadonlyMap<string, Task>, entries: unknown[]): void {
  for (const task of tasks.values()) {
    for (const id of task.dependsOn) {
      const flaw = flawOfDependency(checker, tasks, task, id);
      if (!flaw) continue;
      const written = (entries[task.index] as { dependsOn: string[] }).dependsOn;
      checker.report(
        ['tasks', task.index, 'dependsOn', written.indexOf(id)],
        `Task ${quoted(task.id)} depends on ${quoted(id)}, ${flaw}`,
      );
    }
  }
}

function flawOfDependency(
  checker: PlanChecker,
  tasks: ReadonlyMap<string, Task>,
  task: Task,
  id: string,
): string | undefined {
  const dependency = tasks.get(id);
  if (!dependency) {
    return `which the plan does not have. ${didYouMean(checker.suggest(id, tasks.keys()), 'Add that task, or remove the dependency.')}`;
  }
  if (!hasWeakerGate(dependency, task)) return undefined;
  const { gate } = dependency;
  const cost = gate === 'release' ? 'hold up pull requests too' : 'have to pass on the merged files too';
  return `a ${gate} task, which would then ${cost}. Give both "gate": "${gate}", or remove the dependency.`;
}

function inOrder(checker: PlanChecker, tasks: ReadonlyMap<string, Task>): Map<string, Task> {
  const { sorted, cycles } = sortByDepth(tasks);
  for (const cycle of cycles) {
    const loop = truncate([...cycle, ...cycle.slice(0, 1)].map(({ id }) => id).join(' → '), 2000);
    const at = ['tasks', cycle[0]?.index ?? 0, 'dependsOn'];
    checker.report(at, `Tasks depend on each other in a cycle: ${loop}. Remove one of these dependencies.`);
  }
  return new Map(sorted.map((task) => [task.id, task]));
}
