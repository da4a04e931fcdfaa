import { didYouMean, nearest } from './nearest.js';
import { type Phrase, quoted } from './phrase.js';
import { type Place, refuse } from './problems.js';

export const FINDING_KINDS = [
  'stale',
  'lapsed',
  'unverified',
  'weakened',
  'uncovered',
  'handoff',
  'instructions',
] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

/** A finding before the gate has judged it. */
export interface Observation {
  kind: FindingKind;
  task?: string;
  /** Relative to the project. */
  path?: string;
  line?: number;
  /** Where to annotate, if not at `path`. */
  place?: Place;
  inherited?: boolean;
  text: Phrase;
}

export interface Finding extends Observation {
  inherited: boolean;
  fails: boolean;
}

export interface Gate {
  failOn: ReadonlySet<FindingKind>;
  allowInherited: boolean;
}

export const DEFAULT_GATE: Gate = { failOn: new Set(['stale', 'lapsed']), allowInherited: false };

/** A claim that once held and does not now. */
export function isLostClaim({ kind }: Observation): boolean {
  return kind === 'stale' || kind === 'lapsed';
}

/** Whether the finding is about its task's own record. */
export function isAboutRecord(finding: Observation): boolean {
  return isLostClaim(finding) || finding.kind === 'unverified';
}

export function inheritedIds(findings: readonly Finding[]): Set<string> {
  return new Set(findings.flatMap(({ inherited, task }) => (inherited && task ? task : [])));
}

export function parseFailOn(text: string): ReadonlySet<FindingKind> {
  const words = text.toLowerCase().match(/[^\s,]+/g) ?? [];
  if (words.length === 0) return DEFAULT_GATE.failOn;
  if (words.length === 1 && words[0] === 'none') return new Set();
  return new Set(
    words.map((word) => {
      const kind = FINDING_KINDS.find((known) => known === word);
      if (kind) return kind;
      const advice = didYouMean(
        nearest(word, FINDING_KINDS),
        `List any of ${FINDING_KINDS.join(', ')}; or "none" alone.`,
      );
      return refuse('USAGE', `fail-on has ${quoted(word)}, which is no kind of finding. ${advice}`);
    }),
  );
}
