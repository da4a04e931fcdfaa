import { ACCEPTED_FOLDER, holdsRecords, layoutsOf, RUNS_FOLDER } from '../plan/layout.js';
import type { Plan } from '../plan/plan.js';
import { readPlan } from '../plan/read-plan.js';
import { parseSigners, type Signers } from '../signing/allowed-signers.js';
import { isRunFile, loadRunFile, loadState, sourceOf } from '../state/source.js';
import { EMPTY_STATE, type State } from '../state/state.js';
import { StillgreenError, unlessItFails } from '../text/errors.js';
import { confined, inProject, inRepository, isBelow } from '../text/paths.js';
import type { CurrentHashes, Facts } from './facts.js';

/** The repository paths that differ from the base. A rename is a removal and an addition. */
export type Changes = ReadonlyMap<string, 'added' | 'other'>;

/** What the base says about signatures. A pull request must satisfy it too, so that it cannot admit its own key. */
interface BaseSigning {
  /** Undefined if the base has no plan, or a broken one. */
  plan: Plan | undefined;
  /** Read only if its plan has `signedBy`, or if the file was changed. */
  signers: Signers;
}

export interface ComparedBase {
  kind: 'compared';
  /** Undefined only for a base that was not read from a commit. */
  commit?: string;
  /** Undefined if the base has none. */
  plan: Plan | undefined;
  state: State;
  /** Its state does not load, and counts as empty. */
  hasBrokenState?: boolean;
  changes: Changes;
  /** The acceptances that the change adds, by path relative to the project. */
  newAcceptances: ReadonlySet<string>;
  /** A merge queue's group of pull requests, each of which has been judged by itself. */
  isMergeGroup?: boolean;
  /** With a test merge checked out: the files of the pull request's head. Otherwise the files on disk are the head. */
  head?: CurrentHashes | 'not-fetched';
  /** What suggested commands need after `--base`, unless the default base will do. */
  ref?: string;
  /** The repository paths that the base has changed since the branch left it, if that is known. */
  incoming?: ReadonlySet<string>;
  signing: BaseSigning;
}

export interface UncomparedBase {
  kind: 'not-compared';
  /** Continues "The base was not compared: ". */
  why: string;
  /** One or more sentences on how to make it comparable. */
  advice: string;
  /** Undefined if not even the base's plan and signers could be read. */
  signing?: BaseSigning;
  /** Its plan was read and does not load, so there is no point in reading it from elsewhere. */
  isBroken?: boolean;
  /** Its plan was read and has `signedBy`, whether or not its signers could be read too. */
  usesSignatures?: boolean;
}

interface NoBase {
  kind: 'none';
  signing?: undefined;
  /**
   * Only in the Action. What is `merged` has been through a pull request, so it touches no branch task. A push to some
   * `other-branch` has not.
   */
  commit?: 'merged' | 'other-branch';
}

export type Base = ComparedBase | UncomparedBase | NoBase;

export const NO_BASE: Base = { kind: 'none' };

/** Some part of the base could not be read. */
export class BaseUnavailable extends Error {
  constructor(
    readonly why: string,
    readonly advice: string,
  ) {
    super(why);
  }
}

/** For `catch`: gives a `BaseUnavailable` back as a value, and throws anything else. */
export function ifUnavailable(error: unknown): BaseUnavailable {
  if (error instanceof BaseUnavailable) return error;
  throw error;
}

export function notCompared(error: unknown, signing?: BaseSigning): UncomparedBase {
  if (error instanceof StillgreenError) {
    const [first] = error.problems;
    const why = `its own ${first?.path} is broken at line ${first?.line}`;
    const advice =
      'Fix that file on the base branch. Until then, record every task, and limit "fail-on" to stale and lapsed.';
    return { kind: 'not-compared', why, advice, signing, isBroken: true };
  }
  const { why, advice } = ifUnavailable(error);
  return { kind: 'not-compared', why, advice, signing };
}

/** Gives undefined if the base has no such file. If it cannot tell, it throws `BaseUnavailable`. */
type ReadBaseFile = (projectPath: string) => Promise<Uint8Array | undefined>;
type ReadBaseFiles = (projectPaths: readonly string[]) => Promise<(Uint8Array | undefined)[]>;

/** Reads the plan and the signers first, because signatures are checked against them even if the rest is missing. */
export async function loadBase(
  prefix: string,
  changes: Changes | BaseUnavailable,
  read: ReadBaseFile,
  readAll: ReadBaseFiles = (paths) => Promise.all(paths.map(read)),
): Promise<Base> {
  let plan: Plan | undefined;
  let signing: BaseSigning | undefined;
  try {
    plan = await loadPlan(prefix, read);
    signing = { plan, signers: parseSigners(plan?.usesSignatures ? await read(plan.layout.signers) : undefined) };
    if (changes instanceof BaseUnavailable) return notCompared(changes, signing);
    const compared = {
      kind: 'compared',
      plan,
      state: EMPTY_STATE,
      changes,
      newAcceptances: new Set<string>(),
      signing,
    } as const;
    if (!plan) return compared;
    const { layout } = plan;
    if (!plan.usesSignatures && changes.has(inRepository(prefix, layout.signers)))
      signing.signers = parseSigners(await read(layout.signers));
    // The API calls a file "added" if the branch adds it, even if the base has gained the same file since.
    for (const path of changedBelow(prefix, changes, ACCEPTED_FOLDER, 'added')) {
      if (!(await read(path))) compared.newAcceptances.add(path);
    }
    const source = sourceOf([[layout.state, await read(layout.state)]]);
    const state = unlessItFails(() => loadState(layout, source));
    const paths = changedBelow(prefix, changes, RUNS_FOLDER).filter(isRunFile);
    const files = await readAll(paths);
    const changed = sourceOf(paths.map((path, at) => [path, files[at]]));
    // A broken one is passed over, so that a pull request can delete it.
    const runFiles = paths.flatMap((path) => unlessItFails(() => loadRunFile(path, changed)) ?? []);
    return { ...compared, state: { ...(state ?? EMPTY_STATE), runFiles }, hasBrokenState: !state };
  } catch (error) {
    // Only the plan is parsed before `signing` is known, and a broken plan demands no signature.
    if (error instanceof StillgreenError) signing ??= { plan: undefined, signers: parseSigners(undefined) };
    return { ...notCompared(error, signing), usesSignatures: plan?.usesSignatures };
  }
}

export function atCommit(base: Base, commit: string): Base {
  return base.kind === 'compared' ? { ...base, commit } : base;
}

/** `loadBase` reads only the run files that a change touches. The base shares the others with the checkout. */
export function withSharedRunFiles(base: Base, { plan, state, tree }: Facts): Base {
  if (base.kind !== 'compared' || state.runFiles.length === 0) return base;
  const shared = state.runFiles.filter(
    ({ path }) => !wasChanged(plan, base, path) && tree.index.includes(inRepository(plan.layout.prefix, path)),
  );
  const runFiles = [...base.state.runFiles, ...shared].sort((a, b) => (a.path < b.path ? -1 : 1));
  return { ...base, state: { ...base.state, runFiles } };
}

/** Relative to the project. */
function changedBelow(prefix: string, changes: Changes, folder: string, how?: 'added'): string[] {
  const inGit = inRepository(prefix, folder);
  return [...changes].flatMap(([path, change]) =>
    isBelow(inGit, path) && change === (how ?? change) ? inProject(prefix, path) : [],
  );
}

async function loadPlan(prefix: string, read: ReadBaseFile): Promise<Plan | undefined> {
  for (const layout of layoutsOf(prefix)) {
    const bytes = await read(layout.plan);
    if (bytes) return readPlan(layout, bytes);
  }
  return undefined;
}

export function wasChanged(plan: Plan, base: ComparedBase, projectPath: string): boolean {
  const { prefix } = plan.layout;
  // A backslash is a separator in a log's path, but may be part of an input's name.
  const literal = prefix === '' ? projectPath : `${prefix}/${projectPath}`;
  return base.changes.has(literal) || base.changes.has(confined(prefix, projectPath) ?? literal);
}

/** Whether a change has nothing but this project's state, logs, run files and images. */
export function isRecordsOnly({ layout }: Plan, { changes }: ComparedBase): boolean {
  return [...changes.keys()].every((path) => holdsRecords(layout, inProject(layout.prefix, path)));
}
