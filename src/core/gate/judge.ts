import type { Plan } from '../plan/plan.js';
import { canLapse } from '../state/record.js';
import { recordOf, type State } from '../state/state.js';
import { fail, type Problem } from '../text/errors.js';
import { msg } from '../text/message.js';
import { inRepository } from '../text/paths.js';
import type { Base, UncomparedBase } from './base.js';
import { changeFindings, predecessorsOf, type Tree } from './compare.js';
import { explainWithChain } from './explain.js';
import type { Facts } from './find-causes.js';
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
import type { TaskStatuses } from './task-status.js';
import { describeWaiver } from './waivers.js';

/** A project's plan and state, compared with its files. */
export interface Reconciled extends Facts {
  state: State;
  statuses: TaskStatuses;
  tree: Tree;
  /** What `checkpoint` would see, if `statuses` are for another time or include the base's demands. */
  localStatuses?: TaskStatuses;
}

export interface Report extends Reconciled {
  verdict: 'pass' | 'fail';
  base: Base;
  gate: Gate;
  findings: readonly Finding[];
}

export type Outcome = Report | { verdict: 'error'; problems: readonly Problem[] };

/** Decides the findings and the verdict. `further` are findings from outside the plan and state. */
export function judge(reconciled: Reconciled, base: Base, gate: Gate, further: readonly RawFinding[] = []): Report {
  const findings = [
    ...recordFindings(reconciled, base),
    ...(base.kind === 'compared' ? changeFindings(reconciled, base) : []),
    ...further,
  ]
    .map((found): Finding => {
      const excuse = excuseFor(found, reconciled.plan, gate);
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
  if (base.kind === 'not-compared') failIfBaseIsNeeded(reconciled, base, gate, findings);
  return { ...reconciled, verdict: findings.some(({ fails }) => fails) ? 'fail' : 'pass', base, gate, findings };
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
  { plan, tree }: Reconciled,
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
