import type { FindingKind } from '../core/findings.js';
import type { Outcome, Report } from '../core/judge.js';
import { counted, grouped } from '../core/phrase.js';

export type Tone = 'good' | 'warning' | 'bad';

const COUNTS: Record<FindingKind, (count: number) => string> = {
  stale: (count) => `${counted(count, 'verified claim is', 'verified claims are')} stale`,
  lapsed: (count) => `${counted(count, 'claim has', 'claims have')} lapsed`,
  unverified: (count) => `${counted(count, 'task has', 'tasks have')} never passed`,
  weakened: () => 'the plan was weakened',
  uncovered: (count) => `${counted(count, 'changed file is', 'changed files are')} uncovered`,
  handoff: (count) => `the handoff note makes ${counted(count, 'false claim')}`,
  instructions: (count) => `${counted(count, 'rules file')} would not survive compaction`,
};

/** The verdict in one line. It holds no foreign text, so it needs no escaping in any format. */
export function headline(outcome: Outcome): { tone: Tone; text: string } {
  if (outcome.verdict === 'error') {
    return { tone: 'bad', text: `${counted(outcome.problems.length, 'error')}, so nothing could be verified` };
  }
  const parts: string[] = [];
  let lostClaims = false;
  let weakened = false;
  for (const [kind, say] of Object.entries(COUNTS)) {
    const found = outcome.findings.filter((finding) => finding.kind === kind);
    const alwaysSaid = kind !== 'uncovered' && kind !== 'instructions';
    if (found.length === 0 || !(alwaysSaid || found.some(({ fails }) => fails))) continue;
    parts.push(say(found.length));
    lostClaims ||= kind === 'stale' || kind === 'lapsed' || kind === 'handoff';
    weakened ||= kind === 'weakened';
  }
  const passes = outcome.verdict === 'pass';
  if (passes && !lostClaims) parts.unshift(currentCount(outcome));
  if (outcome.base.kind === 'not-compared') parts.push('base not compared');
  const sentence = parts.join('; ') + (passes && lostClaims ? ' (not failing the gate)' : '');
  const doubtful = lostClaims || weakened || outcome.base.kind === 'not-compared';
  return {
    tone: passes ? (doubtful ? 'warning' : 'good') : 'bad',
    text: sentence.charAt(0).toUpperCase() + sentence.slice(1),
  };
}

function currentCount({ standings }: Report): string {
  const current = [...standings.values()].filter((standing) => standing.current).length;
  if (standings.size === 0) return 'The plan has no tasks';
  if (current < standings.size) return `${grouped(current)} of ${counted(standings.size, 'task')} current`;
  return current === 1 ? 'The one task is current' : `All ${grouped(current)} tasks are current`;
}
