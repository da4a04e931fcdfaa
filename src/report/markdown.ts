import type { Outcome } from '../core/judge.js';
import { clipped, counted, grouped } from '../core/phrase.js';
import type { Problem } from '../core/problems.js';
import { remedyFor } from './commands.js';
import { codeBlock, codeSpan } from './escape.js';
import { headline } from './headline.js';
import { type MarkdownContext, reportSections } from './markdown-sections.js';
import { problemLine } from './terminal.js';

export const COMMENT_LIMIT = 59_000;
/** A summary may have 1 MiB of UTF-8, and a UTF-16 unit takes at most three bytes. */
export const SUMMARY_LIMIT = 340_000;

const ROW_LIMITS = [200, 50, 20, 5, 1];
const MARKS = { good: '✅', warning: '⚠️', bad: '❌' };

/** Stays within `limit` characters by shortening lists. The commands go last, and only if they alone are too long. */
export function markdownReport(outcome: Outcome, context: MarkdownContext, limit: number): string {
  const title = titleOf(outcome, context);
  const remedy = outcome.verdict === 'error' ? { tasks: [], commands: [] } : remedyFor(outcome, context.cli);
  const render = (rows: number, commands: string[]) => {
    const sections =
      outcome.verdict === 'error'
        ? errorSections(outcome.problems, context, rows)
        : reportSections(outcome, { ...remedy, commands }, context, rows);
    return `${[title, ...sections].join('\n\n')}\n`;
  };
  for (const rows of ROW_LIMITS.slice(limit > COMMENT_LIMIT ? 0 : 1)) {
    const text = render(rows, remedy.commands);
    if (text.length <= limit) return text;
  }
  return render(1, firstCommands(remedy.commands, limit - render(1, ['']).length - 500, context.cli));
}

function titleOf(outcome: Outcome, { directory, commit, otherCheckout }: MarkdownContext): string {
  const { tone, text } = headline(outcome);
  const project = directory === '' ? '' : ` in ${codeSpan(directory)}`;
  const commits = [otherCheckout, commit].flatMap((id) => (id ? codeSpan(id.slice(0, 7)) : []));
  return `### ${MARKS[tone]} Stillgreen${project}: ${text}${commit ? ` · ${commits.join(', not the head ')}` : ''}`;
}

function firstCommands(commands: string[], room: number, cli: string): string[] {
  const kept: string[] = [];
  let left = room;
  for (const command of commands) {
    if (command.length < left) kept.push(command);
    else if (kept.length === 0) kept.push(command.slice(0, command.lastIndexOf(' ', left)));
    left -= command.length + 1;
    if (left <= 0) break;
  }
  return [
    ...kept,
    `# Too long for one page (${counted(commands.length, 'command')} in all). This lists the rest:`,
    `${cli} status`,
  ];
}

function errorSections(problems: readonly Problem[], { install }: MarkdownContext, rows: number): string[] {
  const shown = problems
    .slice(0, rows)
    .map((problem) => codeBlock('text', wrapped(clipped(problemLine(problem), 3000))));
  const more =
    problems.length > rows
      ? [`… and ${grouped(problems.length - rows)} more (${grouped(problems.length)} in all).`]
      : [];
  const needsCli = install && problems.some(({ message }) => message.includes('stillgreen '));
  return [...shown, ...more, ...(needsCli ? [`Get the CLI with ${codeSpan(install)}.`] : [])];
}

/** A code block scrolls sideways, which would hide the end of a message: the part that says what to do. */
function wrapped(line: string): string[] {
  return line.split(/(?<=[.?]) (?=[A-Z])|(?<=run:) /);
}
