import { includingGlobs } from '../../core/patterns/patterns.js';
import { RUNS_FOLDER } from '../../core/plan/layout.js';
import type { Plan, Task } from '../../core/plan/plan.js';
import type { TaskRecord } from '../../core/state/record.js';
import { filesOf } from '../../core/state/record.js';
import { listNames, type Message, msg } from '../../core/text/message.js';
import { inProject, inRepository, isBelow } from '../../core/text/paths.js';
import type { ProjectFacts } from '../../verify/project-status.js';
import type { Checkout } from '../../workspace/checkout.js';
import { attributesOf, isLfs, rewritingAttribute } from '../../workspace/git/attributes.js';
import { ignoredAmong } from '../../workspace/git/ignored.js';
import { type WorkTreeStatus, workTreeStatus } from '../../workspace/git/work-tree.js';
import type { Project } from '../../workspace/project.js';
import { namesThatDifferInCase } from './case-twins.js';
import { type FileList, fileListsOf } from './file-lists.js';
import { ignoredInputs } from './ignored-files.js';
import { mistakenPatterns } from './patterns.js';
import { linksOutOfSight, otherProjectsRecords } from './special-inputs.js';
import { uncommittedInputs } from './uncommitted.js';

/**
 * What a user may want to fix before spending time on these tasks. Call it once for all of them: it starts one git
 * process, or three if inputs are hidden from git. `tree` should list the whole repository.
 */
export async function warningsBeforeRecording(
  facts: ProjectFacts,
  plan: Plan,
  tasks: readonly Task[],
): Promise<Message[]> {
  const { tree } = facts;
  if (tasks.length === 0) return [];
  const lists = fileListsOf(tree, tasks);
  const { unstaged, ignored } = await statusOf(tree, lists);
  return [
    ...mistakenPatterns(tree, plan, lists),
    ...linksOutOfSight(facts, lists),
    ...ignoredInputs(tree, plan, lists, ignored),
    ...namesThatDifferInCase(tree, lists),
    ...otherProjectsRecords(tree, lists),
    ...(await uncommittedInputs(tree, lists, unstaged)),
  ];
}

/**
 * Only the warnings about inputs that other clones will lack. They explain a task that is current here but not in CI.
 */
export async function warningsAboutUncommittedInputs(tree: Checkout, tasks: readonly Task[]): Promise<Message[]> {
  if (tasks.length === 0) return [];
  const lists = fileListsOf(tree, tasks);
  return uncommittedInputs(tree, lists, (await statusOf(tree, lists)).unstaged);
}

function statusOf({ project }: Checkout, lists: readonly FileList[]): Promise<WorkTreeStatus> {
  return workTreeStatus(
    project.repository,
    lists.flatMap(({ patterns }) => includingGlobs(patterns)),
  );
}

/** What could make new records stale in another clone. Call it once for all of them. */
export async function warningsAfterRuns(project: Project, records: readonly TaskRecord[]): Promise<Message[]> {
  const { repository, prefix, layout } = project;
  if (!repository.inGit || records.length === 0) return [];
  const fromRoot = (paths: string[]) => [...new Set(paths)].map((path) => inRepository(prefix, path));
  const homeOf = ({ log = '' }: TaskRecord) =>
    isBelow(RUNS_FOLDER, log) ? log.replace(/\.txt$/, '.json') : layout.state;
  const written = [...records.map(homeOf), ...records.flatMap(filesOf).map(({ path }) => path)];
  const attributes = await attributesOf(repository, fromRoot(records.flatMap(({ files }) => Object.keys(files ?? {}))));
  const rewritten = [...attributes].filter(([, own]) => rewritingAttribute(own) && !isLfs(own)).map(([path]) => path);
  return [
    ...(await warningsAboutIgnored(project, written)),
    ...naming(project)(
      rewritten,
      (names) =>
        msg`git rewrites ${names} on checkout (filter, ident or working-tree-encoding), so the record may be stale in other clones.`,
    ),
  ];
}

/** `written` is relative to the project. */
export async function warningsAboutIgnored(project: Project, written: readonly string[]): Promise<Message[]> {
  return naming(project)(
    await ignoredAmong(
      project.repository,
      [...new Set(written)].map((path) => inRepository(project.prefix, path)),
    ),
    (names) =>
      msg`git ignores ${names}, so a commit would leave out the evidence. Change the ignore rule, or use git add --force.`,
  );
}

function naming({ prefix }: Project) {
  return (paths: readonly string[], say: (names: Message) => Message) =>
    paths.length > 0 ? [say(listNames(paths.map((path) => inProject(prefix, path))))] : [];
}
