import { exclusionsForOtherProject } from '../plan/other-projects.js';
import { isBranchTask } from '../plan/plan.js';
import { hasFailed } from '../state/record.js';
import { heirOf } from '../state/renames.js';
import { asOperands, recordsOf, runFilesOf } from '../state/state.js';
import type { Note } from '../text/errors.js';
import { quoted } from '../text/format.js';
import { listNames, type Message, msg } from '../text/message.js';
import { inRepository } from '../text/paths.js';
import { describeMalformed, newAcceptances } from './acceptances.js';
import { CAUSES, differingInputs } from './causes.js';
import type { Facts, Reconciled } from './facts.js';
import type { Finding } from './findings.js';
import { mayBeCausedBy } from './inheritance.js';
import { argsToRecord } from './steps.js';
import { idsOf, idsWhere, lacksFiles, onlyNeedsSignature, type TaskStatus, type TaskStatuses } from './task-status.js';

/** The most names in a list. */
const MAX_NAMES = 3;

/** What a reader should know before recording `tasks`. */
export function adviceFor(
  { facts, statuses }: Reconciled,
  tasks: readonly TaskStatus[],
  findings: readonly Finding[],
): Note[] {
  const interrupted = idsWhere(statuses, ({ reason }) => reason === 'interrupted');

  const paths = [...new Set(tasks.flatMap(({ causes }) => differingInputs(causes)))];
  const { layout } = facts.plan;
  const exclusions = new Set(
    paths.flatMap((path) => exclusionsForOtherProject(inRepository(layout.prefix, path), layout, facts.tree.has) ?? []),
  );
  const texts = [
    interrupted.length > 0 &&
      msg`${listNames(interrupted, MAX_NAMES)} did not finish. Check for side effects before re-running.`,
    tasks.some(({ inputs }) => lacksFiles(inputs)) &&
      msg`A task cannot be recorded while one of its patterns matches no file. Restore the file, or edit the plan.`,
    exclusions.size > 0 &&
      msg`A task covers the records of another project, so it goes stale whenever that one is recorded. Add ${listNames([...exclusions].map(quoted), 2 * MAX_NAMES)} to its files.`,
    ...untouchedFileAdvice(facts, tasks),
  ].filter((text) => text !== false);
  return [
    ...texts.map((text) => ({ text })),
    ...runFileAdvice(facts, statuses),
    ...signingAdvice(tasks),
    ...planAdvice(facts, statuses, findings),
  ];
}

function runFileAdvice({ plan, state, base }: Facts, statuses: TaskStatuses): Note[] {
  const all = [...statuses.values()];
  const lost = all.flatMap(({ lostFailure }) => lostFailure?.path ?? []);
  const branchTasks = [...plan.tasks.values()].filter(isBranchTask);
  const strays = new Map(
    state.runFiles.flatMap(({ id, record }) => {
      const heir = plan.tasks.has(id) ? undefined : heirOf(record, branchTasks);
      return heir !== undefined && (hasFailed(record) || statuses.get(heir)?.branch?.fails)
        ? [[id, heir] as const]
        : [];
    }),
  );
  const isPush =
    base.kind === 'none' &&
    base.commit === 'other-branch' &&
    all.some(({ task, current }) => isBranchTask(task) && !current);
  return [
    lost.length > 0 && {
      text: msg`Restore ${listNames(lost)} from the base, with its log, before any new run. Only a pass that has seen a failure can clear it.`,
    },
    ...[...strays].slice(0, MAX_NAMES).map(([from, to]) => ({
      text: msg`Some run files still have the id ${from}, so they do not count for ${to}.`,
      fixes: [
        { purpose: 'If the task was renamed, bring in the base. Then', args: ['rename', ...asOperands(from, to)] },
      ],
    })),
    isPush && {
      text: msg`A push has no base, so branch tasks count as merge tasks here. Run the workflow on ${'pull_request'} instead.`,
    },
  ].filter((note) => note !== false);
}

function signingAdvice(tasks: readonly TaskStatus[]): Note[] {
  const refusedByBase = tasks.filter(({ signature }) => signature?.atBase);
  const noLongerSigned = idsOf(refusedByBase.filter(({ task }) => !task.signedBy));
  const otherKey = idsOf(refusedByBase.filter(({ task }) => task.signedBy));
  const unsigned = idsOf(tasks.filter((status) => status.task.signedBy && onlyNeedsSignature(status)));
  return [
    noLongerSigned.length > 0 && {
      text: msg`The base still asks for a signature on ${listNames(noLongerSigned)}. Put ${'signedBy'} back and record with a key that the base lists, or merge its removal by itself first.`,
    },
    otherKey.length > 0 && {
      text: msg`Only a key that the base lists can sign ${listNames(otherKey)}. To use a new key, merge it by itself first.`,
    },
    unsigned.length > 0 && {
      text: msg`If you made the recorded run yourself and have a listed key, it needs no re-run.`,
      fixes: [{ purpose: 'To sign it', args: ['sign', ...unsigned.slice(0, 20)] }],
    },
  ].filter((note) => note !== false);
}

function planAdvice(facts: Facts, statuses: TaskStatuses, findings: readonly Finding[]): Note[] {
  const { base } = facts;
  const withGaps = new Set(findings.flatMap(({ kind, fails, task }) => (kind === 'uncovered' && fails && task) || []));
  // A weakening that is not accepted names them itself.
  const isNamed = findings.some(({ kind, accepted }) => kind === 'weakened' && !accepted);
  const malformed = base.kind === 'compared' && !isNamed ? describeMalformed(newAcceptances(facts, base)) : [];
  return [
    ...[...withGaps].slice(0, MAX_NAMES).map((id) => ({
      text: msg`A changed file is missing from the files of ${id}. Correct the plan first.`,
      fixes: [{ purpose: 'Then', args: argsToRecord({ ...(statuses.get(id) as TaskStatus), current: false }) }],
    })),
    ...(malformed.length > 0 ? [{ text: malformed }] : []),
  ];
}

/** A file can differ from a record although the change under review did not touch it. Each reason has its own fix. */
function untouchedFileAdvice({ plan, state, base }: Facts, tasks: readonly TaskStatus[]): Message[] {
  if (base.kind !== 'compared') return [];
  const groups = {
    behind: new Set<string>(),
    inherited: new Set<string>(),
    uncommitted: new Set<string>(),
    unknown: new Set<string>(),
  };
  for (const { task, record, causes, branch, failure } of tasks) {
    const isIncoming = (path: string) => base.incoming?.has(inRepository(plan.layout.prefix, path));
    if (isIncoming(plan.layout.plan)) groups.behind.add(plan.layout.plan);
    if (branch?.because === 'unproven' && branch.movedFile !== undefined) groups.behind.add(branch.movedFile);
    // A pass can only clear a failure that is in its checkout.
    const failed = branch?.because === 'failed' && runFilesOf(state, task.id).find((file) => file.record === failure);
    if (failed && isIncoming(failed.path)) groups.behind.add(failed.path);
    if (causes.some(({ code }) => code === 'definition-changed')) continue;
    const isBasesRun = recordsOf(base.state, task.id).some((other) => other.checkedAt === record.checkedAt);
    if (branch) {
      // What the base has changed costs a branch task no run, so these matter only if nothing else explains the red.
      const isUnexplained =
        branch.because === 'unproven' && !isBasesRun && !causes.some((cause) => mayBeCausedBy(plan, base, cause));
      for (const path of isUnexplained ? differingInputs(causes) : []) groups.uncommitted.add(path);
      continue;
    }
    for (const cause of causes) {
      if (!('path' in cause) || cause.stillExists) continue;
      if (isIncoming(cause.path) && CAUSES[cause.code].blames === 'input') groups.behind.add(cause.path);
      // A branch task's pass is expected to lack what the base has changed since.
      else if (isBranchTask(task) || mayBeCausedBy(plan, base, cause)) continue;
      else if (isBasesRun) groups.inherited.add(cause.path);
      else groups[base.incoming ? 'uncommitted' : 'unknown'].add(cause.path);
    }
  }
  const about = (paths: Set<string>, say: (names: Message) => Message) =>
    paths.size > 0 ? [say(listNames([...paths], MAX_NAMES))] : [];
  return [
    ...about(
      groups.behind,
      (names) => msg`The base has changed ${names}. Update the branch first, so that you record the same files.`,
    ),
    ...about(
      groups.inherited,
      (names) => msg`This branch did not change ${names}. The record was already stale at the base.`,
    ),
    ...about(
      groups.uncommitted,
      (names) =>
        msg`The run seems to have seen a change to ${names} that was never committed. Commit that change, or undo it (or have git ignore the file) and record again.`,
    ),
    ...about(
      groups.unknown,
      (names) =>
        msg`This branch did not change ${names}. Either the base did, so merge it in first, or the run saw a change that was never committed.`,
    ),
  ];
}
