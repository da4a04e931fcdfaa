import { FINDING_KINDS, isDueForRelease, isRoutinelyDue, isStaleOrLapsed, KINDS } from '../core/gate/findings.js';
import type { Outcome, Report } from '../core/gate/judge.js';
import { idsWhere } from '../core/gate/task-status.js';
import { capitalize, formatNumber, pluralize } from '../core/text/format.js';

type Tone = 'good' | 'due' | 'warning' | 'bad';

/** The verdict in one line. It holds no foreign text, so it needs no escaping in any format. */
export function headline(outcome: Outcome): { tone: Tone; text: string } {
  if (outcome.verdict === 'error') {
    return { tone: 'bad', text: `${pluralize(outcome.problems.length, 'error')}, so nothing could be verified` };
  }
  const { verdict, statuses, findings } = outcome;
  const troubles = [...failures(outcome), ...otherTroubles(outcome)];
  const passed = findings.filter(({ passedOnBranch }) => passedOnBranch).length;
  const due = findings.filter(isRoutinelyDue).length;
  const parts = [
    ...troubles,
    passed > 0 &&
      `${pluralize(passed, 'task')} passed on this branch, and the combination is due before the next release`,
    due > passed &&
      `${pluralize(due - passed, passed > 0 ? 'other task is' : 'task is', passed > 0 ? 'other tasks are' : 'tasks are')} due before the next release`,
  ].filter((part) => part !== false);
  if (verdict === 'fail') return { tone: 'bad', text: capitalize(parts.join('; ')) };
  if (findings.some((finding) => isStaleOrLapsed(finding) && !isRoutinelyDue(finding)))
    return { tone: 'warning', text: `${capitalize(parts.join('; '))} (not failing the gate)` };
  const current = idsWhere(statuses, (status) => status.current).length;
  const tone = troubles.length > 0 ? 'warning' : due > 0 ? 'due' : 'good';
  const count = current === 0 && passed > 0 ? [] : [currentCount(current, statuses.size)];
  return { tone, text: [...count, ...parts].join('; ') };
}

function failures({ findings }: Report): string[] {
  const failed = findings.filter((finding) => finding.failed);
  const waived = failed.filter(({ kind }) => kind === 'waived').length;
  const others = failed.length - waived;
  const recording = failed.some(({ recordsFailure }) => recordsFailure) ? ', and this change records the failure' : '';
  return [
    others > 0 && `${pluralize(others, 'task')} failed${recording}`,
    waived > 0 && `${pluralize(waived, 'task failed and is', 'tasks failed and are')} waived`,
  ].filter((part) => part !== false);
}

function otherTroubles({ findings, facts }: Report): string[] {
  const parts = FINDING_KINDS.flatMap((kind) => {
    const found = findings.filter((one) => one.kind === kind && !one.failed && !isDueForRelease(one));
    if (found.length === 0 || !(KINDS[kind].alwaysInHeadline || found.some(({ fails }) => fails))) return [];
    return (
      KINDS[kind].headline(found.length) + (found.every(({ accepted }) => accepted) ? ', and that is accepted' : '')
    );
  });
  return facts.base.kind === 'not-compared' ? [...parts, 'base not compared'] : parts;
}

function currentCount(current: number, total: number): string {
  if (total === 0) return 'The plan has no tasks';
  if (current < total) return `${formatNumber(current)} of ${pluralize(total, 'task')} current`;
  return current === 1 ? 'The one task is current' : `All ${formatNumber(current)} tasks are current`;
}
