import { join } from 'node:path';
import type { CommandTask } from '../../core/plan/plan.js';
import { quoted } from '../../core/text/format.js';
import { withSlashes } from '../../core/text/paths.js';
import { environmentWithoutHookVariables } from '../../workspace/git/run.js';
import type { Project } from '../../workspace/project.js';

/** How a command of the plan is started. */
export interface Launch {
  argv: readonly string[];
  /** Absolute. */
  directory: string;
  /** That folder as the plan spells it. */
  cwd?: string;
  /** The whole environment. Masking looks for secrets in it. */
  environment: NodeJS.ProcessEnv;
  /** It gets standard input and the terminal. */
  interactive: boolean;
}

/** The subject of a message about a task's check. */
export function nameOfCheck({ id }: CommandTask): string {
  return `The check of ${quoted(id)}`;
}

export function launchOf(project: Project, task: CommandTask): Launch {
  const directory = join(project.directory, withSlashes(task.cwd ?? ''));
  const environment = withVariables(environmentWithoutHookVariables(), { PWD: directory, ...task.env });
  return { argv: task.argv, directory, cwd: task.cwd, environment, interactive: task.interactive ?? false };
}

/** On Windows `Path` and `PATH` are one variable, and given both, Node would pick by alphabet. */
function withVariables(inherited: NodeJS.ProcessEnv, added: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const replaced = new Set(process.platform === 'win32' ? Object.keys(added).map((name) => name.toUpperCase()) : []);
  const kept = Object.entries(inherited).filter(([name]) => !replaced.has(name.toUpperCase()));
  return { ...Object.fromEntries(kept), ...added };
}
