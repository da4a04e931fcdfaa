import { layoutsOf } from './layout.js';
import type { Plan } from './plan.js';
import { Refusal } from './problems.js';
import { readPlan } from './read-plan.js';
import { EMPTY_STATE, readState, type State } from './state.js';

/** The repository paths that differ from the base. A rename is a removal and an addition. */
export type Changes = ReadonlyMap<string, 'added' | 'other'>;

export interface ComparedBase {
  kind: 'compared';
  /** Undefined if the base has none. */
  plan: Plan | undefined;
  state: State;
  changes: Changes;
}

export type Base = ComparedBase | { kind: 'not-compared'; why: string } | { kind: 'none' };

export const NO_BASE: Base = { kind: 'none' };

/** `read` gives a file of the base's tree, nothing if it has none, and throws if it cannot tell. */
export async function loadBase(
  prefix: string,
  changes: Changes,
  read: (projectPath: string) => Promise<Uint8Array | undefined>,
): Promise<Base> {
  for (const layout of layoutsOf(prefix)) {
    const planBytes = await read(layout.plan);
    if (!planBytes) continue;
    const stateBytes = await read(layout.state);
    try {
      return { kind: 'compared', plan: readPlan(layout, planBytes), state: readState(layout, stateBytes), changes };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const [first] = error.problems;
      return { kind: 'not-compared', why: `its own ${first?.path} is broken at line ${first?.line}` };
    }
  }
  return { kind: 'compared', plan: undefined, state: EMPTY_STATE, changes };
}
