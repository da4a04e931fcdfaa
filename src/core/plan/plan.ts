import type { JsonDocument, JsonObject } from '../json/document.js';
import type { Pattern } from '../patterns/patterns.js';
import { fail, type Place } from '../text/errors.js';
import { quoted } from '../text/format.js';
import { didYouMean, nearest } from '../text/suggestions.js';
import { withDependencies } from './graph.js';
import type { Layout } from './layout.js';
import type { TaskFields } from './task-fields.js';

/** The fields that a record must repeat to count for its task, as the plan has them. Both lists are sorted. */
export type Definition = JsonObject & { dependsOn: string[]; files: string[] };

/** The fields as written in the plan, and what follows from them. */
interface AnyTask extends TaskFields {
  id: string;
  /** Its position in the plan's file. */
  index: number;
  /** As it is written in the plan. */
  entry: JsonObject;
  definition: Definition;
  /** Empty for a manual task. */
  argv: string[];
  patterns: readonly Pattern[];
  /** Sorted, each once. */
  dependsOn: string[];
}

export interface CommandTask extends AnyTask {
  kind: 'command';
  /** The repository path of the folder that the check runs in. */
  directory: string;
  /** The compiled patterns of `tests.junit`. */
  junitPatterns: readonly Pattern[];
  /** The compiled pattern of each metric's `file`, by the metric's name. */
  metricFiles: ReadonlyMap<string, Pattern>;
  /** The compiled patterns of `images`. */
  imagePatterns: readonly Pattern[];
}

interface ManualTask extends AnyTask {
  kind: 'manual';
  manual: string;
}

export type Task = CommandTask | ManualTask;

export interface Plan {
  layout: Layout;
  version: string | number;
  /** Ordered by depth in the graph, then id. */
  tasks: ReadonlyMap<string, Task>;
  /** Repository paths; undefined where the plan leaves the default. */
  rules: string[] | undefined;
  handoff: string | undefined;
  ignore: readonly Pattern[];
  /** Names of environment variables, as written. */
  secrets: readonly string[];
  /** Patterns for those who may sign a waiver or an acceptance. */
  approvers: readonly string[] | undefined;
  /** Whether it has `approvers`, or some task has `signedBy`. */
  usesSignatures: boolean;
  locate: JsonDocument['locate'];
}

export function placeOfTask(plan: Plan, task: Task, key = 'id'): Place {
  return plan.locate(['tasks', task.index, key]);
}

export function taskNamed(plan: Plan, id: string): Task {
  const task = plan.tasks.get(id) ?? plan.tasks.get(id.normalize('NFC'));
  if (task) return task;
  const near = nearest(id, plan.tasks.keys());
  return fail('USAGE', `The plan has no task ${quoted(id)}. ${didYouMean(near, 'Check the spelling.')}`, {
    fixes: near === undefined ? [{ purpose: 'To list the tasks', args: ['status'] }] : [],
  });
}

/** The part of the plan that decides whether the given tasks are current. */
export function narrowTo(plan: Plan, ids: Iterable<string>): Plan {
  return { ...plan, tasks: new Map(withDependencies(plan.tasks, ids).map((task) => [task.id, task])) };
}

export function isBranchTask(task: Task | undefined): boolean {
  return task?.gate === 'branch';
}

export function hasBranchTask({ tasks }: Plan): boolean {
  return [...tasks.values()].some(isBranchTask);
}

/** The branch tasks, and all that they depend on. */
export function branchTasksOf(plan: Plan): Plan {
  return narrowTo(
    plan,
    [...plan.tasks.values()].filter(isBranchTask).map(({ id }) => id),
  );
}
