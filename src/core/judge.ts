import type { Base } from './base.js';
import { inheritedTasks, type Tree, uncoveredFiles, weakenedTasks } from './compare.js';
import { explainWithChain } from './explain.js';
import { FINDING_KINDS, type Finding, type Gate, type Observation } from './findings.js';
import { phrase } from './phrase.js';
import type { Plan } from './plan.js';
import { type Problem, refuse } from './problems.js';
import type { Standing, Standings } from './reconcile.js';
import { hasPassed } from './record.js';
import { recordOf, type State } from './state.js';

/** A project's plan and state, held against its files. */
export interface Reconciled {
  plan: Plan;
  state: State;
  standings: Standings;
  tree: Tree;
}

export interface Report extends Omit<Reconciled, 'tree'> {
  verdict: 'pass' | 'fail';
  base: Base;
  findings: readonly Finding[];
}

export type Outcome = Report | { verdict: 'error'; problems: readonly Problem[] };

/** Decides the findings and the verdict. `further` are findings from outside the plan and state. */
export function judge(reconciled: Reconciled, base: Base, gate: Gate, further: readonly Observation[] = []): Report {
  const { plan, state, standings, tree } = reconciled;
  const inherited = base.kind === 'compared' ? inheritedTasks(plan, state, standings, base) : new Set<string>();
  const observations = [
    ...[...standings.values()].filter(({ current }) => !current).map((standing) => ofRecord(standing, base, inherited)),
    ...(base.kind === 'compared' ? [...weakenedTasks(plan, base, tree), ...uncoveredFiles(plan, base, tree)] : []),
    ...further,
  ];
  const isAdvisory = ({ kind, task }: Observation) =>
    kind !== 'weakened' && Boolean(plan.tasks.get(task ?? '')?.advisory);

  if (base.kind === 'not-compared') {
    const mayHaveLapsed = observations.some((found) => found.kind === 'unverified' && !isAdvisory(found));
    if (gate.failOn.has('weakened') || gate.failOn.has('uncovered') || (gate.failOn.has('lapsed') && mayHaveLapsed)) {
      refuse(
        'CHECKOUT',
        `The verdict depends on the base, but the base was not compared: ${base.why}. ` +
          'Check out with "fetch-depth: 2" (0 for a checkout of the head), so that git has the base. ' +
          'If the base itself is broken, record every task and fail only on stale and lapsed until it is mended.',
      );
    }
  }

  const findings = observations
    .map((found): Finding => {
      const excused = isAdvisory(found) || (gate.allowInherited && found.inherited);
      return { ...found, inherited: found.inherited ?? false, fails: gate.failOn.has(found.kind) && !excused };
    })
    .sort((a, b) => rank(a) - rank(b));
  return { verdict: findings.some(({ fails }) => fails) ? 'fail' : 'pass', base, plan, state, standings, findings };
}

/** Stale and lapsed claims stay together, in the order in which they can be rechecked. */
function rank({ kind }: Finding): number {
  return kind === 'lapsed' ? 0 : FINDING_KINDS.indexOf(kind);
}

function ofRecord(standing: Standing, base: Base, inheritedOnes: ReadonlySet<string>): Observation {
  const { id } = standing.task;
  const why = explainWithChain(standing);
  const inherited = inheritedOnes.has(id);
  if (standing.record.status === 'verified') {
    return { kind: 'stale', task: id, inherited, text: phrase`${id} is stale: ${why}.` };
  }
  if (hasPassed(standing.record) || (base.kind === 'compared' && hasPassed(recordOf(base.state, id)))) {
    return { kind: 'lapsed', task: id, inherited, text: phrase`${id} passed before, but has lapsed: ${why}.` };
  }
  return { kind: 'unverified', task: id, text: phrase`${id} has never passed: ${why}.` };
}
