import { withDependencies } from './graph.js';
import type { JsonDocument } from './json-document.js';
import type { Layout } from './layout.js';
import { didYouMean, nearest } from './nearest.js';
import type { Pattern } from './patterns.js';
import { quoted } from './phrase.js';
import { type Place, refuse } from './problems.js';

/** What a record must repeat to count for a task. Both lists are sorted. */
export type Definition = ({ check: string | string[] } | { manual: string }) & { dependsOn: string[]; files: string[] };

export interface Task {
  id: string;
  /** Its position in the plan's file. */
  index: number;
  definition: Definition;
  /** Empty for a manual task. */
  argv: string[];
  manual: string | undefined;
  patterns: readonly Pattern[];
  /** Sorted, each once. */
  dependsOn: readonly string[];
  title: string | undefined;
  timeout: string | undefined;
  maxAge: string | undefined;
  sideEffects: boolean;
  advisory: boolean;
}

export interface Plan {
  layout: Layout;
  version: string | number;
  /** Ordered by depth in the graph, then id. */
  tasks: ReadonlyMap<string, Task>;
  /** Repository paths; undefined where the plan leaves the default. */
  rules: string[] | undefined;
  handoff: string | undefined;
  ignore: readonly Pattern[];
  locate: JsonDocument['locate'];
}

export function placeOfTask(plan: Plan, task: Task, key = 'id'): Place {
  return plan.locate(['tasks', task.index, key]);
}

export function taskNamed(plan: Plan, id: string): Task {
  const task = plan.tasks.get(id) ?? plan.tasks.get(id.normalize('NFC'));
  if (task) return task;
  const advice = didYouMean(nearest(id, plan.tasks.keys()), '"stillgreen status" lists the tasks.');
  return refuse('USAGE', `The plan has no task ${quoted(id)}. ${advice}`);
}

/** The part of the plan that decides whether the given tasks are current. */
export function narrowTo(plan: Plan, ids: Iterable<string>): Plan {
  return { ...plan, tasks: new Map(withDependencies(plan.tasks, ids).map((task) => [task.id, task])) };
}
