import { exclusionsForOtherProject } from '../plan/other-projects.js';
import { recordOf } from '../state/state.js';
import type { Note } from '../text/errors.js';
import { quoted } from '../text/format.js';
import { listNames, type Message, msg } from '../text/message.js';
import { inRepository } from '../text/paths.js';
import { differingInputs } from './causes.js';
import type { Facts, Reconciled } from './facts.js';
import { mayBeCausedBy } from './inheritance.js';
import { idsOf, idsWhere, lacksFiles, onlyNeedsSignature, type TaskStatus } from './task-status.js';

/** The most names in a list. */
const MAX_NAMES = 3;

/** What a reader should know before recording `tasks`. */
export function adviceFor({ facts, statuses }: Reconciled, tasks: readonly TaskStatus[]): Note[] {
  const interrupted = idsWhere(statuses, ({ reason }) => reason === 'interrupted');
  const unsigned = idsOf(tasks.filter(onlyNeedsSignature)).slice(0, 20);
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
  const signing = {
    text: msg`If you made the recorded run yourself and have a listed key, it needs no re-run.`,
    fixes: [{ purpose: 'To sign it', args: ['sign', ...unsigned] }],
  };
  return [...texts.map((text) => ({ text })), ...(unsigned.length > 0 ? [signing] : [])];
}

/** A file can differ from a record although the change under review did not touch it. Each reason has its own fix. */
function untouchedFileAdvice({ plan, base }: Facts, tasks: readonly TaskStatus[]): Message[] {
  if (base.kind !== 'compared') return [];
  const groups = {
    behind: new Set<string>(),
    inherited: new Set<string>(),
    uncommitted: new Set<string>(),
    unknown: new Set<string>(),
  };
  for (const { task, record, causes } of tasks) {
    if (causes.some(({ code }) => code === 'definition-changed')) continue;
    const isBasesRun = record.checkedAt === recordOf(base.state, task.id).checkedAt;
    for (const cause of causes) {
      if (!('path' in cause) || cause.stillExists || mayBeCausedBy(plan, base, cause)) continue;
      if (base.incoming?.has(inRepository(plan.layout.prefix, cause.path))) groups.behind.add(cause.path);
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
        msg`The run was recorded with a change to ${names} that was never committed. Commit that change, or undo it (or have git ignore the file) and record again.`,
    ),
    ...about(
      groups.unknown,
      (names) =>
        msg`This branch did not change ${names}. Either the base did, so merge it in first, or the run saw a change that was never committed.`,
    ),
  ];
}
