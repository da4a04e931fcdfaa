import type { Obstacle } from '../../core/gate/run-plan.js';
import type { Task } from '../../core/plan/plan.js';
import { backslashSlip } from '../../core/text/backslash.js';
import { msg } from '../../core/text/message.js';

const CSV_ADVICE =
  'A metric\'s file must be JSON or YAML, not CSV. Have the check write one of those, or print the figure and use "pattern".';

/**
 * Why a run's figures could never be read, if its paths already show that. These are not errors of the whole plan, so
 * that the records of its other tasks can still be verified.
 */
export function unreadableReport(task: Task): Obstacle | undefined {
  if (task.kind === 'manual') return undefined;
  for (const pattern of [...task.junitPatterns, ...task.metricFiles.values()]) {
    const isCsv = !task.junitPatterns.includes(pattern) && /\.csv$/i.test(pattern.text);
    const advice = isCsv ? CSV_ADVICE : backslashSlip(pattern.text);
    if (advice) return { code: 'PLAN', why: msg`its figures cannot be read from ${pattern.text}`, advice };
  }
  return undefined;
}
