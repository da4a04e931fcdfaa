import type { Pattern } from '../../core/patterns/patterns.js';
import type { Task } from '../../core/plan/plan.js';
import { listNames, type Message, msg } from '../../core/text/message.js';
import { inProject } from '../../core/text/paths.js';
import type { Checkout } from '../../workspace/checkout.js';

/** Tasks with the same `files`, which need to be examined only once. */
export interface FileList {
  ids: string[];
  patterns: readonly Pattern[];
  /** Repository paths. */
  paths: readonly string[];
}

export function fileListsOf({ coverage }: Checkout, tasks: readonly Task[]): FileList[] {
  const lists = new Map<unknown, FileList>();
  for (const { id, patterns } of tasks) {
    const selection = coverage.select(patterns);
    const list = lists.get(selection) ?? { ids: [], patterns, paths: selection.paths };
    lists.set(selection, list);
    list.ids.push(id);
  }
  return [...lists.values()];
}

/** The words for one warning about many tasks and paths. */
interface Subject {
  tasks: Message;
  /** "unit covers", or "unit, lint cover" */
  tasksCover: Message;
  names: Message;
  paths: string[];
}

/** One warning for all the paths that `find` gives, or none if it gives none. */
export function warnOnce(
  prefix: string,
  lists: readonly FileList[],
  find: (list: FileList) => readonly string[],
  say: (subject: Subject) => Message,
): Message[] {
  const found = new Set<string>();
  const ids = lists.flatMap((list) => {
    const paths = find(list);
    for (const path of paths) found.add(path);
    return paths.length > 0 ? list.ids : [];
  });
  if (found.size === 0) return [];
  const paths = [...found].sort();
  const tasks = listNames(ids);
  const tasksCover = ids.length === 1 ? msg`${tasks} covers` : msg`${tasks} cover`;
  return [say({ tasks, tasksCover, paths, names: listNames(paths.map((path) => inProject(prefix, path))) })];
}

/** Finds the inputs that are in a set, which is usually empty. */
export function among(suspects: ReadonlySet<string>): (list: FileList) => readonly string[] {
  return ({ paths }) => (suspects.size === 0 ? [] : paths.filter((path) => suspects.has(path)));
}
