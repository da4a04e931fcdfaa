// What the brief, the hooks and the handoff block may tell an agent to run. Vouching for work is a person's job,
// so they never offer attest, waive, accept, sign or forget --force.

import { argsFor } from '../core/gate/steps.js';
import { onlyNeedsSignature, type TaskStatus } from '../core/gate/task-status.js';
import { interrupted } from '../core/state/transitions.js';
import type { Fix, Problem } from '../core/text/errors.js';
import { firstLines, truncate } from '../core/text/format.js';
import { formatDuration } from '../core/text/time.js';
import { commandLine, commandToRecord } from '../report/commands.js';
import { printable } from '../report/escape.js';
import { problemLines } from '../report/problems.js';

const LONG_RUN_MS = 60_000;
const MAX_PROBLEMS = 10;

/** A sentence if only a person can make the task current; undefined if an agent can. */
export function whyPersonIsNeeded(status: TaskStatus): string | undefined {
  if (onlyNeedsSignature(status)) return 'A person must add their signature to its record.';
  if (status.task.kind === 'manual') return 'A person must do this check and record the result.';
  return status.task.interactive ? 'A person must run this check, because it needs a terminal.' : undefined;
}

/** A result that waits in git's directory is recorded without another run. */
export function commandForAgent(status: TaskStatus, cli: string): string {
  return status.keptRun ? commandLine(argsFor({ run: 'resolve' }), cli) : commandToRecord(status, cli);
}

/** Whether a task that is not current holds up only the next release. */
export function canWaitForRelease({ task, branch }: TaskStatus): boolean {
  return task.gate === 'release' || branch?.fails === false;
}

export function lastDuration({ task, record }: TaskStatus): string | undefined {
  return task.kind === 'command' && record.durationMs !== undefined ? formatDuration(record.durationMs) : undefined;
}

export function isLongRun(status: TaskStatus): boolean {
  return (status.record.durationMs ?? 0) > LONG_RUN_MS && whyPersonIsNeeded(status) === undefined;
}

/** The plan's `help`, to go before anything else about rechecking the task. */
export function helpOf({ task }: TaskStatus): string | undefined {
  return task.help && truncate(task.help, 400);
}

/** For a task that is known not to be running, so that its explanation does not say that it may be. */
export function asStopped(status: TaskStatus): TaskStatus {
  return status.record.status === 'running' ? { ...status, record: interrupted(status.record) } : status;
}

/** An agent is not even told that these exist. */
function opensTheGate({ args: [command] }: Fix): boolean {
  return command === 'waive' || command === 'accept';
}

function isForAPerson({ args: [command = '', ...rest] }: Fix): boolean {
  return ['attest', 'sign'].includes(command) || (command === 'forget' && rest.includes('--force'));
}

export function problemsForAgent(problems: readonly Problem[], cli: string): string[] {
  return firstLines(problems, MAX_PROBLEMS, (problem) => {
    const fixes = problem.fixes?.filter((fix) => !opensTheGate(fix)) ?? [];
    return [
      ...problemLines({ ...problem, fixes: fixes.filter((fix) => !isForAPerson(fix)) }, cli),
      ...fixes.filter(isForAPerson).map(({ purpose }) => printable(`  ${purpose}, ask a person.`)),
    ].map((line) => truncate(line, 800));
  });
}

export function invocationNote(invocation: string | undefined): string[] {
  return invocation === undefined ? [] : [`Here "stillgreen" stands for: ${printable(invocation)}`];
}
