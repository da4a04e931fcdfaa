import { type CommandTask, type Plan, placeOfTask, type Task } from '../core/plan/plan.js';
import { fail } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { type Message, msg, render } from '../core/text/message.js';
import type { Project } from '../workspace/project.js';
import { type Readiness, runPrecondition } from './precondition.js';
import type { Interrupt } from './process/interrupt.js';
import { launchOf } from './process/launch.js';
import { requireDirectory } from './process/start.js';
import type { RecordSigner } from './signing/record-signer.js';

export interface RunContext {
  project: Project;
  plan: Plan;
  interrupt: Interrupt;
  /** Without it no key is needed, as when nothing will be recorded. */
  signing?: RecordSigner;
}

/** The one answer to "can it run here?". It checks the terminal and the key, and then runs the precondition. */
export async function whyCannotRun(task: CommandTask, context: RunContext): Promise<Readiness> {
  const why = await whatIsMissing(task, context.signing);
  if (why) return { why };
  const launch = launchOf(context.project, task);
  requireDirectory(launch, `The check of ${quoted(task.id)}`);
  return task.precondition
    ? runPrecondition({ ...launch, argv: task.precondition, interactive: false }, context)
    : { ranOn: undefined };
}

/** The part that needs none of the plan's commands. */
export async function whatIsMissing(task: Task, signing: RecordSigner | undefined): Promise<Message | undefined> {
  return whyNoTerminal(task) ?? signing?.whyCannotSign(task);
}

export function whyNoTerminal({ interactive }: Task): Message | undefined {
  return interactive && !process.stdin.isTTY ? msg`it is interactive, and standard input is not a terminal` : undefined;
}

export function describeCannotRun({ help }: Task, why: Message): Message {
  return msg`it cannot run here: ${why}.${help === undefined ? [] : msg` ${help}`}`;
}

export function failCannotRun(plan: Plan, task: Task, why: Message): never {
  const message = render(
    msg`Task ${quoted(task.id)} cannot run here: ${why}. ${task.help ?? 'Provide what it needs, or record it somewhere else.'}`,
  );
  return fail('PRECONDITION', message, placeOfTask(plan, task));
}
