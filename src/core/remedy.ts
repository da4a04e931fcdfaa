import type { Cause } from './causes.js';
import { withDependencies } from './graph.js';
import type { Plan } from './plan.js';
import { leftOutBecause, type Standing, type Standings } from './reconcile.js';
import { hasPassed } from './record.js';

/** One command of a remedy. */
export type Step = { run: 'stale' } | { run: 'named' | 'forced'; ids: string[] } | { run: 'attest'; id: string };

/** The given tasks and those that they wait for, in the order in which they can be recorded. */
export function tasksToRecord(plan: Plan, standings: Standings, ids: Iterable<string>): Standing[] {
  return withDependencies(plan.tasks, ids)
    .flatMap(({ id }) => standings.get(id) ?? [])
    .filter(({ current }) => !current);
}

/**
 * The commands that, run in order, make `wanted` current. `--stale` does most of the work; a task that it
 * would leave out is named, and `--stale` comes again for whatever waited behind that task.
 */
export function remedySteps(wanted: readonly Standing[], { sweep = true } = {}): Step[] {
  const isSwept = (standing: Standing) => sweep && hasPassed(standing.record) && leftOutBecause(standing) === undefined;
  const rounds: { sweeps: boolean; named: Standing[] }[] = [];
  const roundOf = new Map<Standing, number>();
  const renewed = new Set<Standing>();
  for (const standing of wanted) {
    let number = 0;
    for (const dependency of standing.waitsFor) {
      const comesTooLate = isSwept(standing) && !isSwept(dependency);
      number = Math.max(number, (roundOf.get(dependency) ?? 0) + Number(comesTooLate));
    }
    roundOf.set(standing, number);
    if (standing.causes.some(altersFingerprint) || standing.waitsFor.some((dependency) => renewed.has(dependency))) {
      renewed.add(standing);
    }
    const round = rounds[number] ?? { sweeps: false, named: [] };
    rounds[number] = round;
    // A task that only waits is current again once its dependencies pass on the same bytes, and `attest` would refuse it.
    const mendsItself = !renewed.has(standing) && standing.causes.every(({ code }) => code === 'dependency');
    if (isSwept(standing)) round.sweeps = true;
    else if (!(mendsItself && standing.task.manual !== undefined)) round.named.push(standing);
  }
  const steps: Step[] = [];
  for (const { sweeps, named } of rounds) {
    if (sweeps) steps.push({ run: 'stale' });
    for (const { task, reason } of named) {
      const run = task.sideEffects && reason === 'interrupted' ? 'forced' : 'named';
      const last = steps.at(-1);
      if (task.manual !== undefined) steps.push({ run: 'attest', id: task.id });
      else if (last?.run === run) last.ids.push(task.id);
      else steps.push({ run, ids: [task.id] });
    }
  }
  return steps;
}

function altersFingerprint({ code }: Cause): boolean {
  return (
    code.startsWith('file-') ||
    code === 'definition-changed' ||
    code === 'command-changed' ||
    code === 'upstream-changed'
  );
}
