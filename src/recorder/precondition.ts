import type { Plan, Task } from '../core/plan/plan.js';
import { truncate } from '../core/text/format.js';
import { type Message, msg, verbatim } from '../core/text/message.js';
import { shellLine } from '../core/text/shell.js';
import type { Project } from '../workspace/project.js';
import { secretsInEnvFiles } from './output/env-files.js';
import { LogWriter } from './output/log.js';
import { maskFor } from './output/mask.js';
import { firstCharacters } from './output/plain-text.js';
import type { Interrupt } from './process/interrupt.js';
import type { Launch } from './process/launch.js';
import { runCommand } from './process/run-command.js';
import { CannotStartError } from './process/start.js';

const PRECONDITION_TIMEOUT_MS = 60_000;

/** `why` continues "it cannot run here: ". `ranOn` is what the precondition printed. */
export type Readiness = { why: Message } | { why?: undefined; ranOn: string | undefined };

const hiddenByCommand = new WeakMap<readonly string[], string[]>();

/** The secrets that were masked when the task's precondition last ran, since its excerpt is part of the record. */
export function hiddenByPrecondition({ precondition }: Task): string[] {
  return (precondition && hiddenByCommand.get(precondition)) ?? [];
}

export async function runPrecondition(
  launch: Launch,
  { project, plan, interrupt }: { project: Project; plan: Plan; interrupt: Interrupt },
): Promise<Readiness> {
  const command = truncate(shellLine(launch.argv), 200);
  const mask = await maskFor(project, plan.secrets, launch);
  let hasText = false;
  const onLine = (line: string) => {
    hasText ||= line.trim() !== '';
  };
  const log = new LogWriter(mask, onLine);
  const output = (chunk: Buffer) => void log.write(chunk);
  try {
    const exit = await runCommand(launch, {
      name: 'The precondition',
      timeoutMs: PRECONDITION_TIMEOUT_MS,
      output,
      interrupt,
    });
    mask.learn(await secretsInEnvFiles(project.repository, launch.directory, plan.secrets));
    const text = (await log.finish()).toString();
    const said = hasText ? firstCharacters(text) : undefined;
    hiddenByCommand.set(launch.argv, said?.includes('***') ? [...mask.hidden] : []);
    if (exit.exitCode === 0 && !exit.stoppedBy) return { ranOn: said };
    const how =
      exit.stoppedBy === 'timeout'
        ? `did not finish in ${PRECONDITION_TIMEOUT_MS / 1000} seconds`
        : `failed with ${exit.signal ?? `exit code ${exit.exitCode}`}`;
    return { why: msg`its precondition ${command} ${verbatim(how)}${said ? msg` (${said})` : []}` };
  } catch (error) {
    if (!(error instanceof CannotStartError)) throw error;
    return { why: msg`its precondition cannot be started (${error.reason.replace(/\.$/, '')})` };
  }
}
