import { isBranchTask } from '../plan/plan.js';
import { fail, type Problem } from '../text/errors.js';
import { msg } from '../text/message.js';
import { inRepository } from '../text/paths.js';
import type { UncomparedBase } from './base.js';
import { withBranchVerdicts } from './branch-verdict.js';
import { changedGaps, changeFindings } from './compare.js';
import type { Facts, Reconciled } from './facts.js';
import {
  FINDING_KINDS,
  type Finding,
  failsOn,
  type Gate,
  isDueForRelease,
  isStaleOrLapsed,
  KINDS,
  kindsThatNeedBase,
  type RawFinding,
} from './findings.js';
import { type Gap, GapFinder } from './gaps.js';
import { recordFindings } from './record-findings.js';
import { type Remedy, remedyFor } from './remedy.js';
import type { TaskStatuses } from './task-status.js';
import { isSuperseded } from './task-status.js';

/** All that a formatter needs. It has no access to the checkout. */
export interface Report {
  facts: Pick<Facts, 'plan' | 'state' | 'base'> & { gate: Gate };
  statuses: TaskStatuses;
  findings: readonly Finding[];
  /** By task id. They do not make a record stale, but the task cannot be recorded again. */
  gaps: ReadonlyMap<string, readonly Gap[]>;
  verdict: 'pass' | 'fail';
  remedy: Remedy;
}

interface JudgeOptions {
  gate: Gate;
  /** Findings from outside the plan and state. */
  further?: readonly RawFinding[];
  /** The tasks as `checkpoint` would see them, which is today and without a base. The remedy has to work there. */
  local?: TaskStatuses;
}

export type Outcome = Report | { verdict: 'error'; problems: readonly Problem[] };

/** Decides the findings, the verdict and the remedy. */
export function judge(given: Reconciled, { gate, further = [], local }: JudgeOptions): Report {
  const { facts } = given;
  const statuses = gate.release ? given.statuses : withBranchVerdicts(given);
  const reconciled = { facts, statuses };
  const { plan, state, base } = facts;
  const gaps = base.kind === 'compared' ? changedGaps(reconciled, base) : [];
  const inGaps = new Set(gaps.map(({ path }) => path));
  const ofChange = base.kind === 'compared' ? changeFindings(facts, base) : [];
  const findings = [
    ...recordFindings(reconciled),
    ...gaps,
    ...ofChange.filter(({ kind, path }) => kind !== 'uncovered' || !inGaps.has(path)),
    ...further,
  ]
    .map((found): Finding => {
      const excuse = excuseFor(found, statuses, gate);
      const finding = {
        ...found,
        inherited: found.inherited ?? false,
        excuse,
        fails: failsOn(gate, found) && !excuse,
      };
      return isDueForRelease(finding) && !finding.passedOnBranch
        ? { ...finding, text: msg`${found.text} It is due before the next release.` }
        : finding;
    })
    .sort((a, b) => rank(a) - rank(b));
  if (base.kind === 'not-compared') failIfBaseIsNeeded(facts, base, gate, findings);
  let remedy: Remedy | undefined;
  return {
    facts: { plan, state, base, gate },
    statuses,
    findings,
    verdict: findings.some(({ fails }) => fails) ? 'fail' : 'pass',
    // The JSON report has neither of these, so they are worked out on demand.
    get gaps() {
      return GapFinder.for(facts).all();
    },
    get remedy() {
      remedy ??= remedyFor(reconciled, findings, gate, local ?? statuses);
      return remedy;
    },
  };
}

function excuseFor({ kind, task: id, inherited }: RawFinding, statuses: TaskStatuses, gate: Gate): Finding['excuse'] {
  // Otherwise making a task advisory would excuse that very change.
  if (KINDS[kind].about === 'plan') return undefined;
  const status = statuses.get(id ?? '');
  const task = status?.task;
  if (status && isSuperseded(status) && KINDS[kind].about === 'record') return task?.advisory ? 'advisory' : undefined;
  if (task?.gate === 'release' && !gate.release) return 'release';
  // A waiver still fails where `fail-on` lists it, and a changed gap is in no run on the branch.
  if (status?.branch?.fails === false && KINDS[kind].about === 'record' && kind !== 'waived') return 'branch';
  if (task?.advisory) return 'advisory';
  return inherited && gate.allowInherited && !gate.release ? 'inherited' : undefined;
}

function failIfBaseIsNeeded(
  { plan, tree }: Facts,
  base: UncomparedBase,
  gate: Gate,
  findings: readonly Finding[],
): void {
  const failBecause = (need: string) =>
    fail('CHECKOUT', `${need}, but the base was not compared: ${base.why}. ${base.advice}`);
  const usesSignatures = plan.usesSignatures || base.usesSignatures;
  if (!base.signing && (usesSignatures || tree.has(inRepository(plan.layout.prefix, plan.layout.signers)))) {
    failBecause("Signatures must satisfy the base's plan and allowed_signers");
  }
  // Only the base can tell whether a task without a pass has lapsed. For a release it fails either way.
  const mayHaveLapsed = !gate.release && findings.some(({ kind, excuse }) => kind === 'unverified' && !excuse);
  const hangsOnChange =
    !gate.release && findings.some(({ task, fails }) => fails && isBranchTask(plan.tasks.get(task ?? '')));
  if (hangsOnChange && !base.isBroken) failBecause('A branch task is judged by what the change touches');
  // A pull request can mend a broken plan. Any other base that cannot be read could hide a weakening.
  const wouldPassUnseen = !base.isBroken && !findings.some(({ fails }) => fails);
  if (kindsThatNeedBase(gate).length > 0 || (gate.failOn.has('lapsed') && (mayHaveLapsed || wouldPassUnseen))) {
    failBecause('The verdict depends on the base');
  }
}

/** Stale and lapsed tasks stay together, in the order in which they can be rechecked. */
function rank(finding: Finding): number {
  return isStaleOrLapsed(finding) ? 0 : FINDING_KINDS.indexOf(finding.kind);
}
