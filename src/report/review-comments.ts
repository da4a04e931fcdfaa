import { CAUSES, type Cause } from '../core/gate/causes.js';
import { isDueForRelease, isStaleOrLapsed } from '../core/gate/findings.js';
import type { Report } from '../core/gate/judge.js';
import { idsOf, leadsWithHelp, type TaskStatus } from '../core/gate/task-status.js';
import type { Plan } from '../core/plan/plan.js';
import { listNames } from '../core/text/message.js';
import { inRepository } from '../core/text/paths.js';
import { commandLine, commandLines } from './commands.js';
import { codeBlock, codeSpan, markdown } from './escape.js';
import { FORK_CAUTION, folded } from './markdown/blocks.js';

const MAX_COMMANDS_LENGTH = 2000;

/** The files that made a task stale, by repository path, root causes first. */
export function filesToBlame({ facts: { plan }, statuses, findings }: Report): Map<string, TaskStatus[]> {
  const blamed = new Map<string, TaskStatus[]>();
  for (const finding of findings) {
    const status = statuses.get(finding.task ?? '');
    if (!status || !isStaleOrLapsed(finding) || finding.inherited || isDueForRelease(finding)) continue;
    for (const path of blamedPaths(plan, status.causes)) {
      const tasks = blamed.get(path);
      if (tasks) tasks.push(status);
      else blamed.set(path, [status]);
    }
  }
  return blamed;
}

/** Replaces a comment that has replies, once its file no longer holds up the pull request. */
export function closingComment({ facts: { plan }, statuses }: Report, path: string): string {
  // A comment on a renamed file may be about its old name, which is not known here.
  const isAffected = ({ causes, waiver }: TaskStatus) =>
    blamedPaths(plan, causes).includes(path.normalize('NFC')) ||
    (waiver && causes.some(({ code }) => code === 'file-removed'));
  const open = [...statuses.values()].filter(isAffected);
  const names = (tasks: TaskStatus[]) => markdown(listNames(idsOf(tasks), 10));
  const waived = open.filter(({ waiver }) => waiver);
  if (waived.length > 0) return `⚠️ Waived, not verified: ${names(waived)}.`;
  if (open.length > 0) return `⚠️ Still not verified: ${names(open)}.`;
  return '✅ Fixed: this file no longer makes any evidence stale.';
}

function blamedPaths({ layout }: Plan, causes: readonly Cause[]): string[] {
  const paths = causes.flatMap((cause) => {
    if ('path' in cause) return cause.path;
    return CAUSES[cause.code].blames === 'plan' ? layout.plan : [];
  });
  return [...new Set(paths.map((path) => inRepository(layout.prefix, path)))];
}

/** Names no commit, so that it needs no edit while the facts stay the same. */
export function reviewComment(report: Report, stale: readonly TaskStatus[], cli: string, isFromFork = false): string {
  const { statuses } = report;
  const affected = new Set(stale);
  for (const status of statuses.values()) {
    if (status.waitsFor.some((dependency) => affected.has(dependency))) affected.add(status);
  }
  const ids = stale.map(({ task }) => task.id);
  const behind = [...affected].slice(new Set(stale).size).map(({ task }) => task.id);
  const { tasks, steps } = report.remedy.forTasks(ids);
  const commands = commandLines(steps, cli);
  const fix =
    commands.join('').length > MAX_COMMANDS_LENGTH
      ? `${codeSpan(commandLine(['status'], cli))} lists the commands that record it again.`
      : `Record it again, and commit the result:\n\n${codeBlock('sh', commands)}`;
  return [
    `**Stillgreen:** this change makes the evidence for ${markdown(listNames(ids, 10))} stale.` +
      (behind.length > 0 ? ` Waiting behind it: ${markdown(listNames(behind, 10))}.` : ''),
    ...[...new Set(stale.flatMap(({ task }) => task.help ?? []))].slice(0, 5).map(codeSpan),
    ...(isFromFork ? [FORK_CAUTION] : []),
    tasks.every(leadsWithHelp) ? folded('Commands for whoever records it', fix) : fix,
  ].join('\n\n');
}
