import type { Plan } from '../plan/plan.js';
import { canLapse } from '../state/record.js';
import { recordOf } from '../state/state.js';
import { fail, type Problem } from '../text/errors.js';
import { msg } from '../text/message.js';
import { inRepository } from '../text/paths.js';
import type { Base, UncomparedBase } from './base.js';
import { changeFindings, predecessorsOf } from './compare.js';
import { explainWithChain } from './explain.js';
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
import { inheritedTasks } from './inheritance.js';
import { type Remedy, remedyFor } from './remedy.js';
import type { TaskStatuses } from './task-status.js';
import { describeWaiver } from './waivers.js';

/** All that a formatter needs. It has no access to the checkout. */
export interface Report {
  facts: Pick<Facts, 'plan' | 'state' | 'base'> & { gate: Gate };
  statuses: TaskStatuses;
  findings: readonly Finding[];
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
export function judge(reconciled: Reconciled, { gate, further = [], local }: JudgeOptions): Report {
  const { facts, statuses } = reconciled;
  const { plan, state, base } = facts;
  const findings = [
    ...recordFindings(reconciled, base),
    ...(base.kind === 'compared' ? changeFindings(facts, base) : []),
    ...further,
  ]
    .map((found): Finding => {
      const excuse = excuseFor(found, plan, gate);
      const finding = {
        ...found,
        inherited: found.inherited ?? false,
        excuse,
        fails: failsOn(gate, found.kind) && !excuse,
      };
      return isDueForRelease(finding)
        ? { ...finding, text: msg`${found.text} It is due before the next release.` }
        : finding;
    })
    .sort((a, b) => rank(a) - rank(b));
  if (base.kind === 'not-compared') failIfBaseIsNeeded(facts, base, gate, findings);
  return {
    facts: { plan, state, base, gate },
    statuses,
    findings,
    verdict: findings.some(({ fails }) => fails) ? 'fail' : 'pass',
    remedy: remedyFor(reconciled, findings, gate, local ?? statuses),
  };
}

function excuseFor({ kind, task: id, inherited }: RawFinding, plan: Plan, gate: Gate): Finding['excuse'] {
  // Otherwise making a task advisory would excuse that very change.
  if (KINDS[kind].about === 'plan') return undefined;
  const task = plan.tasks.get(id ?? '');
  if (task?.gate === 'release' && !gate.release) return 'release';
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
  if (kindsThatNeedBase(gate).length > 0 || (gate.failOn.has('lapsed') && mayHaveLapsed)) {
    failBecause('The verdict depends on the base');
  }
}

/** Stale and lapsed tasks stay together, in the order in which they can be rechecked. */
function rank(finding: Finding): number {
  return isStaleOrLapsed(finding) ? 0 : FINDING_KINDS.indexOf(finding.kind);
}

/** One finding for each task that is not current. */
function recordFindings(reconciled: Reconciled, base: Base): RawFinding[] {
  const open = [...reconciled.statuses.values()].filter(({ current }) => !current);
  const compared = base.kind === 'compared' && open.length > 0 ? base : undefined;
  const inheritedOnes = compared && inheritedTasks(reconciled, compared);
  const predecessors = compared && predecessorsOf(reconciled, compared);
  return open.map((status): RawFinding => {
    const { task, record, waiver } = status;
    const { id } = task;
    const [why, inherited] = [explainWithChain(status), inheritedOnes?.has(id)];
    if (waiver) {
      const through = waiver.task === id ? [] : msg` along with ${waiver.task},`;
      return {
        kind: 'waived',
        task: id,
        text: msg`${id} is not current: ${why}. It is waived${through} ${describeWaiver(waiver)}`,
      };
    }
    if (record.status === 'verified') return { kind: 'stale', task: id, inherited, text: msg`${id} is stale: ${why}.` };
    if (canLapse(record) || (compared && canLapse(recordOf(compared.state, id)))) {
      return { kind: 'lapsed', task: id, inherited, text: msg`${id} has lapsed: ${why}.` };
    }
    const removed = predecessors?.get(id);
    if (removed === undefined) return { kind: 'unverified', task: id, text: msg`${id} has never passed: ${why}.` };
    return {
      kind: 'lapsed',
      task: id,
      text: msg`${id} takes over files from the removed task ${removed}, so it must pass too: ${why}.`,
    };
  });
}
