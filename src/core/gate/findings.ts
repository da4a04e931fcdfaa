import { fail, type Place } from '../text/errors.js';
import { pluralize, quoted } from '../text/format.js';
import type { Message } from '../text/message.js';
import { didYouMean, nearest } from '../text/suggestions.js';
import type { Accepted } from './acceptances.js';
import type { Weakening } from './weakenings.js';

interface KindRules {
  /** The annotation's level, if the finding does not fail. */
  level: 'warning' | 'notice';
  /** What the verdict line says of so many. */
  headline(count: number): string;
  /** Whether the verdict line names them even if none fails. */
  alwaysInHeadline: boolean;
  /** Whether it can only be found by comparing with a base. */
  needsBase: boolean;
  /** What is wrong: the task's record, the plan's strength, or some file. */
  about: 'record' | 'plan' | 'file';
}

/** In the order in which reports list them. */
export const KINDS = {
  stale: {
    level: 'warning',
    headline: (count) => `${pluralize(count, 'verified task is', 'verified tasks are')} stale`,
    alwaysInHeadline: true,
    needsBase: false,
    about: 'record',
  },
  lapsed: {
    level: 'warning',
    headline: (count) => `${pluralize(count, 'task has', 'tasks have')} lapsed`,
    alwaysInHeadline: true,
    needsBase: false,
    about: 'record',
  },
  waived: {
    level: 'warning',
    headline: (count) => `${pluralize(count, 'task is', 'tasks are')} waived`,
    alwaysInHeadline: true,
    needsBase: false,
    about: 'record',
  },
  unverified: {
    level: 'notice',
    headline: (count) => `${pluralize(count, 'task has', 'tasks have')} never passed`,
    alwaysInHeadline: true,
    needsBase: false,
    about: 'record',
  },
  weakened: {
    level: 'warning',
    headline: () => 'the plan was weakened',
    alwaysInHeadline: true,
    needsBase: true,
    about: 'plan',
  },
  uncovered: {
    level: 'notice',
    headline: (count) => `${pluralize(count, 'changed file is', 'changed files are')} uncovered`,
    alwaysInHeadline: false,
    needsBase: true,
    about: 'file',
  },
  handoff: {
    level: 'warning',
    headline: (count) => `the handoff note makes ${pluralize(count, 'false claim')}`,
    alwaysInHeadline: true,
    needsBase: false,
    about: 'file',
  },
  instructions: {
    level: 'warning',
    headline: (count) => `${pluralize(count, 'rules file')} would not survive compaction`,
    alwaysInHeadline: false,
    needsBase: false,
    about: 'file',
  },
} satisfies Record<string, KindRules>;

type FindingKind = keyof typeof KINDS;
export const FINDING_KINDS = Object.keys(KINDS) as FindingKind[];

/** A finding before the gate has judged it. */
export interface RawFinding {
  kind: FindingKind;
  task?: string;
  /** Relative to the project. */
  path?: string;
  line?: number;
  /** Where to annotate, if not at `path`. */
  place?: Place;
  inherited?: boolean;
  /** Letting it through would switch the gate off, so it also fails where `fail-on` has `lapsed`. */
  opensGate?: boolean;
  /** The task's last run did not pass. */
  failed?: boolean;
  /** The change does nothing but record that failure. */
  recordsFailure?: boolean;
  /** Against a base: the change leaves the task alone. */
  untouched?: boolean;
  /** A branch task passed on the change, though not on the checked-out files. */
  passedOnBranch?: true;
  weakenings?: readonly Weakening[];
  accepted?: Accepted;
  text: Message;
}

export interface Finding extends RawFinding {
  inherited: boolean;
  /** Why it cannot fail the gate, whatever `fail-on` lists. */
  excuse: 'advisory' | 'release' | 'branch' | 'inherited' | undefined;
  fails: boolean;
}

export interface Gate {
  failOn: ReadonlySet<FindingKind>;
  allowInherited: boolean;
  /** Judge for a release: release tasks count, nothing is inherited, and every task must have passed. */
  release: boolean;
}

export const DEFAULT_GATE: Gate = { failOn: new Set(['stale', 'lapsed']), allowInherited: false, release: false };

export function failsOn({ failOn, release }: Gate, { kind, opensGate }: RawFinding): boolean {
  if (failOn.has(kind) || (opensGate && failOn.has('lapsed'))) return true;
  return release && kind === 'unverified' && failOn.size > 0;
}

export function kindsThatNeedBase({ failOn }: Gate): FindingKind[] {
  return [...failOn].filter((kind) => KINDS[kind].needsBase);
}

export function isStaleOrLapsed({ kind }: RawFinding): boolean {
  return kind === 'stale' || kind === 'lapsed';
}

export function isAboutRecord({ kind }: RawFinding): boolean {
  return KINDS[kind].about === 'record';
}

/** A task that has to be recorded before the next release, but does not hold up this change. */
export function isDueForRelease(finding: Finding): boolean {
  return (
    (finding.excuse === 'release' || finding.excuse === 'branch') && isAboutRecord(finding) && finding.kind !== 'waived'
  );
}

/** Due, and with no failure for anyone to look at. */
export function isRoutinelyDue(finding: Finding): boolean {
  return isDueForRelease(finding) && !finding.failed;
}

/** The tasks to label as inherited. At the release gate that means nothing. */
export function inheritedIds(findings: readonly Finding[], { release }: Gate): Set<string> {
  if (release) return new Set();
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
        `List any of ${FINDING_KINDS.join(', ')}, or just "none".`,
      );
      return fail('USAGE', `fail-on has ${quoted(word)}, which is not a kind of finding. ${advice}`);
    }),
  );
}
