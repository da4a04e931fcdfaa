import { includingGlobs, reachesInto } from '../patterns/patterns.js';
import type { Selection } from '../plan/coverage.js';
import { mistakesInFiles, type PatternMistake } from '../plan/pattern-mistakes.js';
import type { CommandTask, Task } from '../plan/plan.js';
import { namesAsOutput } from '../plan/report-globs.js';
import { quoted } from '../text/format.js';
import { listNames, type Message, msg } from '../text/message.js';
import { confined, inProject, isBelow } from '../text/paths.js';
import type { Facts } from './facts.js';

/** Files that a task plainly means, but that neither it nor a dependency covers. */
export interface Gap {
  /** Repository paths. Empty for an alternative of a pattern that names nothing. */
  paths: readonly string[];
  /** Whole sentences: what is missed, and how to cover or exclude it. */
  text: Message;
}

interface Suspicion {
  paths: readonly string[];
  /** Whether a `!` pattern that matches a file shows that it was left out on purpose. */
  canBeExcluded: boolean;
  /** Gets the paths that are left, relative to the project. */
  describe(paths: string[]): Message;
}

const MAX_WORD_LENGTH = 1000;

const finders = new WeakMap<Facts, GapFinder>();

export class GapFinder {
  private found: Map<string, Gap[]> | undefined;
  private readonly byPatterns = new Map<Selection, PatternMistake[]>();
  private readonly byCommand = new Map<string, string[]>();
  private readonly covered = new Map<Selection, Set<string>>();
  private readonly coveringTasks = new Map<string, Set<string>>();

  /** The same facts get the same finder, which remembers what it has worked out. */
  static for(facts: Facts): GapFinder {
    const finder = finders.get(facts) ?? new GapFinder(facts);
    finders.set(facts, finder);
    return finder;
  }

  private constructor(private readonly facts: Facts) {}

  /** Only the tasks that have any. */
  all(): Map<string, Gap[]> {
    const tasks = [...this.facts.plan.tasks.values()];
    this.found ??= new Map(
      tasks.map((task) => [task.id, this.of(task)] as const).filter(([, { length }]) => length > 0),
    );
    return this.found;
  }

  of(task: Task): Gap[] {
    const { plan, tree } = this.facts;
    const mistakes = this.mistakesOf(task);
    const suspicions: Suspicion[] = [
      ...mistakes.map(({ missed = [], isOverruled, text }) => ({
        paths: missed.filter((path) => tree.coverage.isOrdinary(path)),
        canBeExcluded: !isOverruled,
        describe: () => text,
      })),
      ...this.linkTargets(task),
      ...this.submodules(task),
      ...this.namedInCommand(task),
    ];
    const gaps = suspicions.flatMap(({ paths: suspects, canBeExcluded, describe }): Gap[] => {
      const paths = (canBeExcluded ? tree.index.subtract(suspects, task.patterns) : suspects).filter(
        (path) => !tree.coverage.isOutput(path) && !this.covers(task, path) && tree.has(path),
      );
      return paths.length > 0
        ? [{ paths, text: describe(paths.map((path) => inProject(plan.layout.prefix, path))) }]
        : [];
    });
    return [...mistakes.flatMap(({ absent, text }) => (absent ? { paths: [], text } : [])), ...gaps];
  }

  private mistakesOf({ patterns }: Task): PatternMistake[] {
    const { plan, tree } = this.facts;
    const selection = tree.coverage.select(patterns);
    const mistakes =
      this.byPatterns.get(selection) ?? mistakesInFiles(patterns, { index: tree.index, prefix: plan.layout.prefix });
    this.byPatterns.set(selection, mistakes);
    return mistakes;
  }

  private linkTargets(task: Task): Suspicion[] {
    const { plan, tree, hashes } = this.facts;
    const { index, coverage } = tree;
    return [...(hashes.links ?? [])]
      .filter(([link]) => this.coversItself(task, link))
      .map(([link, targets]) => ({
        paths: targets.flatMap((base) => [
          ...index.within(base).filter((path) => path === base || coverage.isOrdinary(path)),
          ...[...index.submodules].filter((submodule) => isBelow(submodule, base)),
        ]),
        canBeExcluded: true,
        describe: (paths) =>
          msg`The link ${inProject(plan.layout.prefix, link)} is covered, but it leads to ${listNames(paths)}. ${coverOrExclude(paths)}`,
      }));
  }

  private submodules({ patterns }: Task): Suspicion[] {
    return [...this.facts.tree.index.submodules]
      .filter((path) => includingGlobs(patterns).some((glob) => reachesInto(glob, path)))
      .map((path) => ({
        paths: [path],
        canBeExcluded: true,
        describe: (paths) =>
          msg`A pattern reaches into ${listNames(paths)}, but a submodule is covered whole or not at all. ${coverOrExclude(paths)}`,
      }));
  }

  private namedInCommand(task: Task): Suspicion[] {
    if (task.kind === 'manual') return [];
    const key = [task.directory, ...task.argv].join('\0');
    const inCommand =
      this.byCommand.get(key) ?? pathsInCommand(task).filter((path) => this.facts.tree.index.includes(path));
    this.byCommand.set(key, inCommand);
    const paths = inCommand.filter((path) => !namesAsOutput(task, path));
    if (paths.length === 0) return [];
    const describe = (named: string[]) => msg`Its command names ${listNames(named)}. ${coverOrExclude(named)}`;
    return [{ paths: [...new Set(paths)], canBeExcluded: true, describe }];
  }

  private coversItself({ patterns }: Task, path: string): boolean {
    const selection = this.facts.tree.coverage.select(patterns);
    const paths = this.covered.get(selection) ?? new Set(selection.paths);
    this.covered.set(selection, paths);
    return paths.has(path);
  }

  /** One pass over the plan answers for every task, since a long chain may name the same script throughout. */
  private covers(task: Task, path: string): boolean {
    if (this.coversItself(task, path)) return true;
    if (task.dependsOn.length === 0) return false;
    let ids = this.coveringTasks.get(path);
    if (!ids) {
      const found = new Set<string>();
      for (const other of this.facts.plan.tasks.values()) {
        if (other.dependsOn.some((id) => found.has(id)) || this.coversItself(other, path)) found.add(other.id);
      }
      ids = found;
      this.coveringTasks.set(path, ids);
    }
    return ids.has(task.id);
  }
}

function pathsInCommand({ argv, directory }: CommandTask): string[] {
  return (
    argv
      .filter(({ length }) => length <= MAX_WORD_LENGTH)
      // As in `--config=tox.ini` and `tests/test_io.py::test_read`.
      .map((word) => (/^-.*=|::/.test(word) ? word.replace(/^-[^=]*=|::.*/gs, '') : word))
      .flatMap((word) => confined(directory, word) ?? [])
  );
}

function coverOrExclude(paths: readonly string[]): Message {
  const entries = (sign: string) => listNames(paths.map((path) => quoted(sign + path)));
  return msg`Add ${entries('')} to the task's "files", or ${entries('!')} if a change there does not matter.`;
}
