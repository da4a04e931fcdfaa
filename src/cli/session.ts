import { homedir } from 'node:os';
import { posix, resolve } from 'node:path';
import type { Command } from 'commander';
import { createColors } from 'picocolors';
import type { Report } from '../core/gate/judge.js';
import { type Fix, type Problem, problemsOf } from '../core/text/errors.js';
import { listNames, type Message, render } from '../core/text/message.js';
import { withSlashes } from '../core/text/paths.js';
import { shellLine } from '../core/text/shell.js';
import { cliFor, fixMessage, noteMessage } from '../report/commands.js';
import { jsonText, plain, printable } from '../report/escape.js';
import { jsonErrors, jsonReport } from '../report/json.js';
import { problemLines } from '../report/problems.js';
import type { Palette } from '../report/terminal.js';
import { terminalReport } from '../report/terminal.js';
import { NoProjectError, type Project, requireProject } from '../workspace/project.js';

export type Register = (program: Command, session: Session) => void;

/** One call of the CLI: where it works, how it speaks, and how it ends. */
export class Session {
  exitCode: 0 | 1 | 2 = 0;
  json = false;
  /** As given with -C. */
  directory = '';
  readonly colours: Palette = createColors(
    Boolean(process.stdout.isTTY) && !process.env.NO_COLOR && process.env.TERM !== 'dumb',
  );

  get cli(): string {
    return cliFor(this.directory);
  }

  /** With `--json`, standard output is kept for the one document. */
  get progressStream(): NodeJS.WriteStream {
    return this.json ? process.stderr : process.stdout;
  }

  path(path = '.'): string {
    return resolve(this.directory, path);
  }

  keyFile(flag: string | undefined): string | undefined {
    return flag === undefined ? undefined : this.path(flag.replace(/^~(?=[\\/])/, homedir));
  }

  project(): Project {
    return requireProject(this.path());
  }

  say(...lines: string[]): void {
    this.progressStream.write(`${lines.join('\n')}\n`);
  }

  /** A line that offers a command. */
  suggest(purpose: string, ...args: string[]): string {
    return printable(render(fixMessage({ purpose, args }, this.cli)));
  }

  readonly warn = (text: Message, fixes?: readonly Fix[]): void => {
    process.stderr.write(`Warning: ${plain(noteMessage({ text, fixes }, this.cli))}\n`);
  };

  /** A command's result, for a script or for a person. */
  answer(json: object, lines: readonly string[]): void {
    process.stdout.write(this.json ? jsonText({ format: 1, ...json }) : `${lines.join('\n')}\n`);
  }

  /** For a report, which can be too large to put in both forms. */
  report(report: Report, more: readonly string[] = []): void {
    if (this.json) this.answer(jsonReport(report), []);
    else this.answer({}, [...terminalReport(report, this.cli, this.colours), ...more]);
  }

  /** Whatever a command threw, as problems. At the root of a monorepo it names the projects to choose from. */
  async explain(error: unknown): Promise<readonly Problem[]> {
    if (!(error instanceof NoProjectError)) return problemsOf(error);
    const { projectsBelow } = await import('../workspace/projects-below.js');
    const below = await projectsBelow(this.path()).catch(() => []);
    if (below.length === 0) return problemsOf(error);
    const flags = below.map(({ path }) => shellLine(['-C', posix.join(withSlashes(this.directory), path)]));
    const message = `There is no project here or further up, but there ${below.length === 1 ? 'is one' : 'are some'} below. Choose with ${render(listNames(flags, 20))}`;
    return [{ code: 'PLAN', message }];
  }

  fail(problems: readonly Problem[]): void {
    this.exitCode = 2;
    if (this.json) process.stdout.write(jsonText(jsonErrors(problems, this.cli)));
    else process.stderr.write(`${problems.flatMap((problem) => problemLines(problem, this.cli)).join('\n')}\n`);
  }
}

export const KEY_OPTION = ['--key <file>', "the SSH key to sign with (default: git's user.signingKey)"] as const;
export const BASE_OPTION = [
  '--base <ref>',
  'the branch that this one will be merged into (default: the default branch of upstream or origin, else main or master)',
] as const;

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  stillgreen ${line}`).join('\n')}`;
}
