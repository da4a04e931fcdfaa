import { type Plan, placeOfTask, type Task } from '../../core/plan/plan.js';
import { backslashSlip } from '../../core/text/backslash.js';
import { fail } from '../../core/text/errors.js';
import { quoted } from '../../core/text/format.js';

/**
 * Refuses a run whose figures could never be read. These are not errors of the plan, so that the records of its other
 * tasks can still be verified.
 */
export function failIfReportsUnreadable(plan: Plan, task: Task): void {
  if (task.kind === 'manual') return;
  const named = [
    ...task.junitPatterns.map(({ text }) => ({ key: 'tests', text })),
    ...[...task.metricFiles.values()].map(({ text }) => ({ key: 'metrics', text })),
  ];
  for (const { key, text } of named) {
    const isCsv = key === 'metrics' && /\.csv$/i.test(text);
    const why = isCsv ? CSV_ADVICE : backslashSlip(text);
    if (why) fail('PLAN', `Task ${quoted(task.id)} cannot read ${quoted(text)}. ${why}`, placeOfTask(plan, task, key));
  }
}

const CSV_ADVICE =
  'A metric\'s file must be JSON or YAML, not CSV. Have the check write one of those, or print the figure and use "pattern".';
