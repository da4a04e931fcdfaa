import type { Outcome } from '../../core/gate/judge.js';
import type { Problem } from '../../core/text/errors.js';
import { firstLines, pluralize, truncate } from '../../core/text/format.js';
import { formatTime } from '../../core/text/time.js';
import { commandLine, commandLines } from '../commands.js';
import { codeBlock, codeSpan } from '../escape.js';
import { headline } from '../headline.js';
import { problemLines } from '../problems.js';
import type { MarkdownContext } from './blocks.js';
import { reportSections } from './sections.js';

export const COMMENT_LIMIT = 59_000;
/** A summary may have 1 MiB of UTF-8, and a UTF-16 unit takes at most three bytes. */
export const SUMMARY_LIMIT = 340_000;

const ROW_LIMITS = [200, 50, 20, 5, 1];
const MARKS = { good: '✅', due: '🕒', warning: '⚠️', bad: '❌' };

/** Stays within `limit` characters by shortening lists. The commands go last, and only if they alone are too long. */
export function markdownReport(outcome: Outcome, context: MarkdownContext, limit: number): string {
  const title = titleOf(outcome, context);
  const remedy = outcome.verdict === 'error' ? [] : commandLines(outcome.remedy.gate.steps, context.cli);
  const render = (rows: number, commands: string[]) => {
    const sections =
      outcome.verdict === 'error'
        ? errorSections(outcome.problems, context, rows)
        : reportSections({ ...context, report: outcome, rows, names: rows > 5 ? 5 : 1 }, commands);
    return `${[title, ...sections].join('\n\n')}\n`;
  };
  for (const rows of ROW_LIMITS.slice(limit > COMMENT_LIMIT ? 0 : 1)) {
    const text = render(rows, remedy);
    if (text.length <= limit) return text;
  }
  return render(1, firstCommands(remedy, limit - render(1, ['']).length - 500, context.cli));
}

function titleOf(outcome: Outcome, { directory, commit, otherCheckout, isModified, asOf }: MarkdownContext): string {
  const { tone, text } = headline(outcome);
  const project = directory === '' ? '' : ` in ${codeSpan(directory)}`;
  const commits = [otherCheckout, commit].flatMap((id) => (id ? codeSpan(id.slice(0, 7)) : []));
  return [
    `### ${MARKS[tone]} Stillgreen${project}: ${text}`,
    commit && commits.join(', not the head ') + (isModified ? ', but the files differ from that commit' : ''),
    asOf !== undefined && `as of ${formatTime(asOf)}`,
  ]
    .filter(Boolean)
    .join(' · ');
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
    `# Too long for one page (${pluralize(commands.length, 'command')} in all). This lists the rest:`,
    commandLine(['status'], cli),
  ];
}

function errorSections(problems: readonly Problem[], { cli, install }: MarkdownContext, rows: number): string[] {
  const shown = firstLines(problems, rows, (problem) => {
    const [text = '', ...stack] = problemLines({ ...problem, fixes: [] }, cli);
    const fixes = (problem.fixes ?? []).flatMap(({ purpose, args }) => [
      `${purpose}, run:`,
      codeBlock('sh', [commandLine(args, cli)]),
    ]);
    return [codeBlock('text', [...sentences(truncate(text, 3000)), ...stack]), ...fixes];
  });
  return install && problems.some(({ fixes }) => fixes)
    ? [...shown, `Install the CLI with ${codeSpan(install)}.`]
    : shown;
}

/** A code block scrolls sideways, which would hide the end of a message: the part that says what to do. */
function sentences(text: string): string[] {
  return text.split(/(?<=[.?]) (?=[A-Z])/);
}
