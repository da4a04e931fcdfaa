import { differingInputs } from '../core/gate/causes.js';
import { mayBeCausedBy } from '../core/gate/inheritance.js';
import type { Report } from '../core/gate/judge.js';
import { idsOf, idsWhere, lacksFiles, onlyNeedsSignature, type TaskStatus } from '../core/gate/task-status.js';
import { exclusionsForOtherProject } from '../core/plan/other-projects.js';
import { recordOf } from '../core/state/state.js';
import { quoted } from '../core/text/format.js';
import { listNames, type Message, msg } from '../core/text/message.js';
import { inRepository } from '../core/text/paths.js';
import { shellLine } from '../core/text/shell.js';

/** What a reader should know before running a remedy. `limit` is the most names in a list. */
export function adviceFor(report: Report, tasks: readonly TaskStatus[], cli: string, limit: number): Message[] {
  const interrupted = idsWhere(report.statuses, ({ reason }) => reason === 'interrupted');
  const unsigned = idsOf(tasks.filter(onlyNeedsSignature)).slice(0, limit);
  const paths = [...new Set(tasks.flatMap(({ causes }) => differingInputs(causes)))];
  const { layout } = report.plan;
  const exclusions = new Set(
    paths.flatMap(
      (path) => exclusionsForOtherProject(inRepository(layout.prefix, path), layout, report.tree.has) ?? [],
    ),
  );
  return [
    interrupted.length > 0 &&
      msg`${listNames(interrupted, limit)} did not finish. Check for side effects before re-running.`,
    tasks.some(({ inputs }) => lacksFiles(inputs)) &&
      msg`A task cannot be recorded while one of its patterns matches no file. Restore the file, or edit the plan.`,
    exclusions.size > 0 &&
      msg`A task covers the records of another project, so it goes stale whenever that one is recorded. Add ${listNames([...exclusions].map(quoted), 2 * limit)} to its files.`,
    unsigned.length > 0 &&
      msg`If you made the recorded run yourself and have a listed key, ${`${cli} sign ${shellLine(unsigned)}`} signs it without a re-run.`,
    ...untouchedFileAdvice(report, tasks, limit),
  ].filter((text) => text !== false);
}

/** A file can differ from a record although the change under review did not touch it. Each reason has its own fix. */
function untouchedFileAdvice({ plan, base }: Report, tasks: readonly TaskStatus[], limit: number): Message[] {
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
    paths.size > 0 ? [say(listNames([...paths], limit))] : [];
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
