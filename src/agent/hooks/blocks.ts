// When a stop is blocked. Each objection is raised once. Straight after a block, only a way around the gate is raised,
// since an agent that cannot fix a check must be able to stop. Whatever is held back is raised at a later stop.

import type { Objection } from './objections.js';

const MAX_BLOCKS_IN_A_ROW = 3;

const WAYS_AROUND_THE_GATE: readonly Objection['kind'][] = [
  'weakened',
  'waived',
  'attested',
  'accepted',
  'deleted',
  'gone',
  'broken',
];

export function goesAroundTheGate({ kind }: Pick<Objection, 'kind'>): boolean {
  return WAYS_AROUND_THE_GATE.includes(kind);
}

export class Blocks {
  private readonly inARow: number;
  readonly isAfterBlock: boolean;

  /** `counted` is our own count, from the session's last stop. `wasSentBack` is the client's word, if it has one. */
  constructor(
    counted: number,
    private readonly wasSentBack: boolean | undefined,
  ) {
    this.inARow = wasSentBack === false ? 0 : counted;
    this.isAfterBlock = wasSentBack ?? counted > 0;
  }

  mayRaise(objection: Pick<Objection, 'kind'>): boolean {
    return this.inARow < MAX_BLOCKS_IN_A_ROW && (!this.isAfterBlock || goesAroundTheGate(objection));
  }

  countAfter(blocks: boolean): number {
    return blocks ? this.inARow + 1 : 0;
  }

  /** With no count, only the client's word keeps a block from repeating for ever. */
  get isSafeUncounted(): boolean {
    return this.wasSentBack === false;
  }
}
