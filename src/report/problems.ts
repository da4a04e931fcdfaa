import type { Problem } from '../core/text/errors.js';
import { render } from '../core/text/message.js';
import { fixMessage } from './commands.js';
import { printable } from './escape.js';

/** The message, and then each fix on a line of its own, so that it can be pasted. */
export function problemText({ message, stack = [], fixes = [] }: Problem, cli: string): string[] {
  return [message, ...stack, ...fixes.map((fix) => render(fixMessage(fix, cli)))];
}

export function problemLines(problem: Problem, cli: string): string[] {
  const { code, path, line, column } = problem;
  const place = [path, line, column].filter((part) => part !== undefined).join(':');
  const [message, ...fixes] = problemText(problem, cli);
  return [[place, code, message].filter(Boolean).join('  '), ...fixes.map((fix) => `  ${fix}`)].map(printable);
}
