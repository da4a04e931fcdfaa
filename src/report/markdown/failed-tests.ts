import { firstLines, pluralize } from '../../core/text/format.js';
import { codeSpan } from '../escape.js';
import { evidenceByTask, failedTestLines } from '../evidence.js';
import type { Page } from './blocks.js';
import { folded } from './blocks.js';

const OPEN_LISTS = 3;

/** The names from each task's last run. Those that the pull request recorded come first, and a long tail is folded. */
export function failedTestLists({ report, rows }: Page): string[] {
  const failed = [...evidenceByTask(report)]
    .filter(([, { failedTests }]) => failedTests?.length)
    .sort(([, a], [, b]) => Number(b.new ?? false) - Number(a.new ?? false));
  const lists = firstLines(failed, rows, ([id, evidence]) => {
    const lines = failedTestLines(evidence, codeSpan, rows > 5 ? undefined : rows);
    return `**Failed tests of** ${codeSpan(id)}\n\n${lines.map((line) => `- ${line}`).join('\n')}`;
  });
  const rest = folded(
    `Failed tests of ${pluralize(failed.length - OPEN_LISTS, 'more task')}`,
    lists.slice(OPEN_LISTS).join('\n\n'),
  );
  return [...lists.slice(0, OPEN_LISTS), ...(rest ? [rest] : [])];
}
