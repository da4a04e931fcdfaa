// The only place where a suggested command becomes text, so that each keeps the call's -C.

import { argsFor, argsToRecord, type Step } from '../core/gate/steps.js';
import type { TaskStatus } from '../core/gate/task-status.js';
import type { Fix, Note } from '../core/text/errors.js';
import { joinMessages, type Message, msg, verbatim } from '../core/text/message.js';
import { shellLine } from '../core/text/shell.js';

/** How to call the CLI for a project, from where the reader stands. */
export function cliFor(directory: string): string {
  if (directory === '' || directory === '.') return 'stillgreen';
  return shellLine(['stillgreen', '-C', directory.startsWith('-') ? `./${directory}` : directory]);
}

export function commandLine(args: readonly string[], cli: string): string {
  return `${cli} ${shellLine(args)}`;
}

export function commandLines(steps: readonly Step[], cli: string): string[] {
  return steps.map((step) => commandLine(argsFor(step), cli));
}

export function commandToRecord(status: TaskStatus, cli: string): string {
  return commandLine(argsToRecord(status), cli);
}

export function fixMessage({ purpose, args }: Fix, cli: string): Message {
  return msg`${verbatim(purpose)}, run: ${commandLine(args, cli)}`;
}

/** A note and its commands, in one paragraph. */
export function noteMessage({ text, fixes = [] }: Note, cli: string): Message {
  return joinMessages([text, ...fixes.map((fix) => fixMessage(fix, cli))], ' ');
}
