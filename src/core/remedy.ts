import { withDependencies } from './graph.js';
import type { Plan } from './plan.js';
import { leftOutBecause, needsForce, onlyWaits, type Standing, type Standings } from './reconcile.js';
import { fingerprint, hasPassed, toRecord } from './record.js';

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
  const mendsItself = selfMending(wanted);
  for (const standing of wanted) {
    let number = 0;
    for (const dependency of standing.waitsFor) {
      const comesTooLate = isSwept(standing) && !isSwept(dependency);
      number = Math.max(number, (roundOf.get(dependency) ?? 0) + Number(comesTooLate));
    }
    roundOf.set(standing, number);
    const round = rounds[number] ?? { sweeps: false, named: [] };
    rounds[number] = round;
    if (isSwept(standing)) round.sweeps = true;
    else if (!mendsItself.has(standing)) round.named.push(standing);
  }
  const steps: Step[] = [];
  for (const { sweeps, named } of rounds) {
    if (sweeps) steps.push({ run: 'stale' });
    for (const standing of named) {
      const { task } = standing;
      const run = needsForce(standing) ? 'forced' : 'named';
      const last = steps.at(-1);
      if (task.manual !== undefined) steps.push({ run: 'attest', id: task.id });
      else if (last?.run === run) last.ids.push(task.id);
      else steps.push({ run, ids: [task.id] });
    }
  }
  return steps;
}

/** Manual tasks that are current again once their dependencies pass on today's bytes. `attest` would refuse those. */
function selfMending(wanted: readonly Standing[]): Set<Standing> {
  const mending = new Set<Standing>();
  if (!wanted.some(({ task, ready }) => task.manual !== undefined && !ready)) return mending;
  const coming = new Map<string, string | undefined>();
  for (const standing of wanted) {
    const { task, record, inputs, dependencies } = standing;
    const upstream = Object.fromEntries(
      dependencies.map((one) => [one.task.id, coming.get(one.task.id) ?? fingerprint(one.record)]),
    );
    const files = Object.fromEntries(inputs.files);
    coming.set(task.id, fingerprint(toRecord({ argv: task.argv, definition: task.definition, files, upstream })));
    if (task.manual !== undefined && onlyWaits(standing) && coming.get(task.id) === fingerprint(record))
      mending.add(standing);
  }
  return mending;
}
