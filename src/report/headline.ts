import { FINDING_KINDS, isDueForRelease, isStaleOrLapsed, KINDS } from '../core/gate/findings.js';
import type { Outcome } from '../core/gate/judge.js';
import { idsWhere } from '../core/gate/task-status.js';
import { capitalize, formatNumber, pluralize } from '../core/text/format.js';

type Tone = 'good' | 'warning' | 'bad';

/** The verdict in one line. It holds no foreign text, so it needs no escaping in any format. */
export function headline(outcome: Outcome): { tone: Tone; text: string } {
  if (outcome.verdict === 'error') {
    return { tone: 'bad', text: `${pluralize(outcome.problems.length, 'error')}, so nothing could be verified` };
  }
  const {
    verdict,
    facts: { base },
    statuses,
  } = outcome;
  const findings = outcome.findings.filter((finding) => !isDueForRelease(finding));
  const due = outcome.findings.length - findings.length;
  const parts = FINDING_KINDS.flatMap((kind) => {
    const found = findings.filter((finding) => finding.kind === kind);
    const isSaid = found.length > 0 && (KINDS[kind].alwaysInHeadline || found.some(({ fails }) => fails));
    return isSaid ? KINDS[kind].headline(found.length) : [];
  });
  if (due > 0) parts.push(`${pluralize(due, 'task is', 'tasks are')} due before the next release`);
  if (base.kind === 'not-compared') parts.push('base not compared');
  if (verdict === 'fail') return { tone: 'bad', text: capitalize(parts.join('; ')) };

  if (findings.some(isStaleOrLapsed))
    return { tone: 'warning', text: `${capitalize(parts.join('; '))} (not failing the gate)` };
  const current = idsWhere(statuses, (status) => status.current).length;
  const isClean = current === statuses.size && parts.length === 0;
  return { tone: isClean ? 'good' : 'warning', text: [currentCount(current, statuses.size), ...parts].join('; ') };
}

function currentCount(current: number, total: number): string {
  if (total === 0) return 'The plan has no tasks';
  if (current < total) return `${formatNumber(current)} of ${pluralize(total, 'task')} current`;
  return current === 1 ? 'The one task is current' : `All ${formatNumber(current)} tasks are current`;
}
