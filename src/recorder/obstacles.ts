import { GapFinder } from '../core/gate/gaps.js';
import type { Obstacle } from '../core/gate/run-plan.js';
import { lacksFiles, type TaskStatus } from '../core/gate/task-status.js';
import { includingGlobs, matches } from '../core/patterns/patterns.js';
import { whyLiteral } from '../core/plan/pattern-mistakes.js';
import type { Task } from '../core/plan/plan.js';
import { backslashSlip } from '../core/text/backslash.js';
import { listNames, type Message, msg, render } from '../core/text/message.js';
import { inProject, isBelow } from '../core/text/paths.js';
import type { ProjectFacts } from '../verify/project-status.js';
import type { Checkout } from '../workspace/checkout.js';
import { listIgnored } from '../workspace/git/ignored.js';
import { isSubmoduleDirty } from '../workspace/git/submodules.js';
import { unreadableReport } from './results/report-paths.js';
import type { RecordSigner } from './signing/record-signer.js';
import { caseTwinObstacle } from './warnings/case-twins.js';

const MAX_GAPS = 5;

/** What keeps a task from being recorded here, as far as can be told without starting any of the plan's commands. */
export async function obstacleTo(
  facts: ProjectFacts,
  status: TaskStatus,
  signer: RecordSigner,
): Promise<Obstacle | undefined> {
  const { task } = status;
  const inFiles = (await obstacleInFiles(facts, status)) ?? unreadableReport(task);
  const why = inFiles ? undefined : (whyNoTerminal(task) ?? (await signer.whyCannotSign(task)));
  return why ? cannotRunHere(task, why) : inFiles;
}

export async function obstacleInFiles(facts: ProjectFacts, status: TaskStatus): Promise<Obstacle | undefined> {
  const { tree } = facts;
  const { task, inputs } = status;
  if (lacksFiles(inputs)) {
    const advice =
      inputs.unmatched.map(backslashSlip).find(Boolean) ?? 'Add the files, or correct "files" in the plan.';
    return { code: 'NO_MATCH', why: await whyNoFiles(tree, status), advice };
  }
  const gaps = GapFinder.for(facts).of(task).slice(0, MAX_GAPS);
  if (gaps.length > 0) {
    const advice = [...new Set(gaps.map(({ text }) => render(text)))].join(' ');
    return { code: 'NO_MATCH', why: msg`it does not cover all the files that it plainly means`, advice };
  }
  const [dirty] = await dirtySubmodules({ tree }, task);
  if (dirty === undefined) return caseTwinObstacle(tree, task);
  const why = msg`the submodule ${dirty} is dirty, so its commit id does not stand for what the check would see`;
  return { code: 'CHECKOUT', why, advice: 'Commit or discard the changes in it.', path: dirty };
}

export function whyNoTerminal({ interactive }: Task): Message | undefined {
  return interactive && !process.stdin.isTTY ? msg`it is interactive, and standard input is not a terminal` : undefined;
}

export function cannotRunHere({ help }: Task, why: Message): Obstacle {
  return { code: 'PRECONDITION', why, advice: help ?? 'Provide what it needs, or record it somewhere else.' };
}

async function whyNoFiles(tree: Checkout, { task, inputs }: TaskStatus): Promise<Message> {
  if (inputs.unmatched.length === 0) return msg`its "!" patterns exclude every file that the others match`;
  const { repository, prefix } = tree.project;
  const globs = includingGlobs(task.patterns.filter(({ text }) => inputs.unmatched.includes(text)));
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
  const [literal] = inputs.unmatched.map(whyLiteral).filter(Boolean);
  return literal ? msg`${nothing}: ${literal}` : nothing;
}

export async function dirtySubmodules({ tree }: { tree: Checkout }, task: Task): Promise<string[]> {
  const { repository, prefix } = tree.project;
  const dirty: string[] = [];
  for (const path of tree.listing.submodules.size > 0 ? tree.coverage.select(task.patterns).paths : []) {
    if (!tree.listing.submodules.has(path) || !tree.disk.stat(`${tree.diskPath(path)}/.git`)) continue;
    if (await isSubmoduleDirty(repository, tree.disk.locate(tree.diskPath(path)))) dirty.push(inProject(prefix, path));
  }
  return dirty;
}
