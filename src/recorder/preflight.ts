import { explainWithChain } from '../core/explain.js';
import { inProject, isBelow } from '../core/layout.js';
import { matches } from '../core/patterns.js';
import { listed, type Phrase, phrase, quoted, spell } from '../core/phrase.js';
import { placeOfTask, type Task } from '../core/plan.js';
import { refuse } from '../core/problems.js';
import { lacksFiles, type Standing } from '../core/reconcile.js';
import { remedySteps, tasksToRecord } from '../core/remedy.js';
import { commandFor } from '../report/commands.js';
import { git, splitNul } from '../workspace/git.js';
import { pathspecs } from '../workspace/listing.js';
import type { Survey } from '../workspace/survey.js';
import { warningsBeforeRun } from './warnings.js';

export function refuseNotReady({ plan, standings }: Survey, { task, waitsFor }: Standing, cli: string): never {
  const ids = waitsFor.map((dependency) => dependency.task.id);
  const commands = remedySteps(tasksToRecord(plan, standings, ids), { sweep: false }).map((step) =>
    commandFor(step, cli),
  );
  const why = waitsFor[0] ? spell(explainWithChain(waitsFor[0])) : '';
  const message = `Task ${quoted(task.id)} is not ready: it depends on ${spell(listed(ids), quoted)}, not current now (${why}).`;
  return refuse(
    'NOT_READY',
    `${message} First run: ${commands.slice(0, 5).join(' && ')}`,
    placeOfTask(plan, task, 'dependsOn'),
  );
}

/** Refuses a task that cannot be recorded as it stands, and gives what to warn of before one that can. */
export async function preflight(survey: Survey, standing: Standing, cli: string): Promise<Phrase[]> {
  const { task, inputs, waitsFor } = standing;
  if (waitsFor.length > 0) refuseNotReady(survey, standing, cli);
  if (lacksFiles(inputs)) {
    const message = `Task ${quoted(task.id)} cannot be recorded: ${spell(await whyNoFiles(survey, standing), quoted)}.`;
    refuse(
      'NO_MATCH',
      `${message} Add the files, or correct "files" in the plan.`,
      placeOfTask(survey.plan, task, 'files'),
    );
  }
  const [dirty] = await dirtySubmodules(survey, task);
  if (dirty !== undefined) {
    const message = `The submodule ${quoted(dirty)} is dirty, so its commit id does not stand for what the check would see.`;
    refuse('CHECKOUT', `${message} Commit or discard the changes in it.`, { path: dirty });
  }
  return warningsBeforeRun(survey.tree, task);
}

export async function whyNoFiles({ tree }: Survey, { task, inputs }: Standing): Promise<Phrase> {
  if (inputs.unmatched.length === 0) return phrase`its patterns subtract every file that they match`;
  const { repository, prefix } = tree.project;
  const globs = task.patterns.filter(({ text }) => inputs.unmatched.includes(text)).flatMap((pattern) => pattern.globs);
  const args = ['--literal-pathspecs', 'ls-files', '-z', '-o', '-i', '--exclude-standard', '--', ...pathspecs(globs)];
  const ignored = (repository.inGit ? splitNul(await git(repository, args)) : [])
    .map((path) => path.normalize('NFC'))
    .find((path) => globs.some((glob) => matches(glob, path)));
  const submodule = [...tree.listing.submodules].find((path) =>
    globs.some(({ base }) => base === path || isBelow(path, base)),
  );
  const nothing = phrase`no file matches ${listed(inputs.unmatched)}`;
  if (globs.some((glob) => tree.index.find(glob).some(tree.has))) {
    return phrase`${nothing}: state and evidence are never inputs, and the plan, the handoff note and .stillgreen files only when named exactly`;
  }
  if (ignored) return phrase`${nothing}, because git ignores ${inProject(prefix, ignored)}`;
  return submodule ? phrase`${nothing}; a submodule counts only whole, as ${inProject(prefix, submodule)}` : nothing;
}

export async function dirtySubmodules({ tree }: Survey, task: Task): Promise<string[]> {
  const { repository, prefix } = tree.project;
  const dirty: string[] = [];
  for (const path of tree.coverage.select(task.patterns).paths) {
    if (!tree.listing.submodules.has(path) || !tree.disk.stat(`${tree.spelling(path)}/.git`)) continue;
    const inside = { ...repository, root: tree.disk.locate(tree.spelling(path)) };
    const status = await git(inside, ['status', '--porcelain', '--untracked-files=normal', '--ignore-submodules=none']);
    if (status.length > 0) dirty.push(inProject(prefix, path));
  }
  return dirty;
}
