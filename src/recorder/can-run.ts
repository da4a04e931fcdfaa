import { problemOf } from '../core/gate/run-plan.js';
import type { CommandTask, Plan, Task } from '../core/plan/plan.js';
import { StillgreenError } from '../core/text/errors.js';
import type { Message } from '../core/text/message.js';
import type { Project } from '../workspace/project.js';
import { cannotRunHere, whyNoTerminal } from './obstacles.js';
import { type Readiness, runPrecondition } from './precondition.js';
import type { Interrupt } from './process/interrupt.js';
import { launchOf, nameOfCheck } from './process/launch.js';
import { requireDirectory } from './process/start.js';

interface RunContext {
  project: Project;
  plan: Plan;
  interrupt: Interrupt;
}

/** The last step before a check starts: it looks for the terminal and the folder, and runs the precondition. */
export async function whyCannotRun(task: CommandTask, context: RunContext): Promise<Readiness> {
  const why = whyNoTerminal(task);
  if (why) return { why };
  const launch = launchOf(context.project, task);
  requireDirectory(launch, nameOfCheck(task));
  return task.precondition
    ? runPrecondition({ ...launch, argv: task.precondition, interactive: false }, context)
    : { ranOn: undefined };
}

export function failCannotRun(plan: Plan, task: Task, why: Message): never {
  throw new StillgreenError([problemOf(plan, task, cannotRunHere(task, why))]);
}
