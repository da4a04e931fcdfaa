import { explainWithChain } from '../core/gate/explain.js';
import { remedySteps, tasksToRecord } from '../core/gate/remedy.js';
import { lacksFiles, type TaskStatus } from '../core/gate/task-status.js';
import { PathIndex } from '../core/patterns/path-index.js';
import { includingGlobs, matches } from '../core/patterns/patterns.js';
import { hasForeignSyntax, misreadSyntax } from '../core/plan/pattern-mistakes.js';
import { placeOfTask, type Task } from '../core/plan/plan.js';
import { fail } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { listNames, type Message, msg, render } from '../core/text/message.js';
import { inProject, isBelow } from '../core/text/paths.js';
import { argsFor, commandFor } from '../report/commands.js';
import type { ProjectStatus } from '../verify/project-status.js';
import type { Checkout } from '../workspace/checkout.js';
import { listIgnored } from '../workspace/git/ignored.js';
import { listFiles } from '../workspace/git/listing.js';
import { isSubmoduleDirty } from '../workspace/git/submodules.js';
import { failOnCaseTwins } from './warnings/case-twins.js';

export function failNotReady({ plan, statuses }: ProjectStatus, { task, waitsFor }: TaskStatus, cli: string): never {
  const ids = waitsFor.map((dependency) => dependency.task.id);
  const [first, ...later] = remedySteps(tasksToRecord(plan, statuses, ids), { useStale: false }).slice(0, 5);
  const why = waitsFor[0] ? render(explainWithChain(waitsFor[0])) : '';
  const message = `Task ${quoted(task.id)} is not ready, because it waits for ${render(listNames(ids), quoted)} (${why}).`;
  // Each command gets a line of its own, since no way to chain them works in every shell.
  return fail('NOT_READY', first ? `${message} First run: ${commandFor(first, cli)}` : message, {
    ...placeOfTask(plan, task, 'dependsOn'),
    fixes: later.map((step) => ({ purpose: 'After that', args: argsFor(step) })),
  });
}

/** Refuses a task that cannot be recorded as it stands. */
export async function preflight(projectStatus: ProjectStatus, status: TaskStatus, cli: string): Promise<void> {
  const { task, inputs, waitsFor } = status;
  if (waitsFor.length > 0) failNotReady(projectStatus, status, cli);
  if (lacksFiles(inputs)) {
    const message = `Task ${quoted(task.id)} cannot be recorded: ${render(await whyNoFiles(projectStatus, status), quoted)}.`;
    fail(
      'NO_MATCH',
      `${message} Add the files, or correct "files" in the plan.`,
      placeOfTask(projectStatus.plan, task, 'files'),
    );
  }
  failOnCaseTwins(projectStatus.tree, task);
  const [dirty] = await dirtySubmodules(projectStatus, task);
  if (dirty !== undefined) {
    const message = `The submodule ${quoted(dirty)} is dirty, so its commit id does not stand for what the check would see.`;
    fail('CHECKOUT', `${message} Commit or discard the changes in it.`, { path: dirty });
  }
}

/** A clause without a final full stop. */
export async function whyNoFiles({ tree }: ProjectStatus, { task, inputs }: TaskStatus): Promise<Message> {
  if (inputs.unmatched.length === 0) return msg`its "!" patterns exclude every file that the others match`;
  const { repository, prefix } = tree.project;
  const patterns = task.patterns.filter(({ text }) => inputs.unmatched.includes(text));
  const globs = includingGlobs(patterns);
  const nothing = msg`no file matches ${listNames(inputs.unmatched)}`;
  if (globs.some((glob) => tree.index.find(glob).some(tree.has))) {
    return msg`${nothing}. The state and logs are never inputs. The plan, the handoff note and files in .stillgreen are inputs only when named exactly`;
  }
  const ignored = (await listIgnored(repository, globs)).find((path) => globs.some((glob) => matches(glob, path)));
  if (ignored) return msg`${nothing}, because git ignores ${inProject(prefix, ignored)}`;
  const submodule = [...tree.listing.submodules].find((path) =>
    globs.some(({ base }) => base === path || isBelow(path, base)),
  );
  if (submodule)
    return msg`${nothing}. A submodule is covered whole or not at all, so write ${inProject(prefix, submodule)}`;
  if (!patterns.some(hasForeignSyntax)) return nothing;
  // The tree may list only what the patterns reach as they are typed.
  const index = new PathIndex((await listFiles(repository)).entries.keys());
  const [misread] = patterns.flatMap((pattern) => misreadSyntax(pattern, { index, prefix }) ?? []);
  if (!misread) return nothing;
  const fix = typeof misread.fix === 'string' ? msg`Write ${misread.fix}` : misread.fix;
  return msg`no file matches ${misread.pattern.text}: ${misread.reason}. ${fix}`;
}

export async function dirtySubmodules({ tree }: { tree: Checkout }, task: Task): Promise<string[]> {
  const { repository, prefix } = tree.project;
  const dirty: string[] = [];
  for (const path of tree.coverage.select(task.patterns).paths) {
    if (!tree.listing.submodules.has(path) || !tree.disk.stat(`${tree.diskPath(path)}/.git`)) continue;
    if (await isSubmoduleDirty(repository, tree.disk.locate(tree.diskPath(path)))) dirty.push(inProject(prefix, path));
  }
  return dirty;
}
