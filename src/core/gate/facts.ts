import type { Digest } from '../json/digest.js';
import type { PathIndex } from '../patterns/path-index.js';
import type { Coverage } from '../plan/coverage.js';
import type { Plan } from '../plan/plan.js';
import type { Signers } from '../signing/allowed-signers.js';
import type { TaskRecord } from '../state/record.js';
import type { State } from '../state/state.js';
import type { AcceptanceFile } from './acceptances.js';
import type { Base } from './base.js';
import type { TaskStatuses } from './task-status.js';

/** A task's files as they are now. Paths are relative to the project. */
export interface Inputs {
  files: ReadonlyMap<string, Digest>;
  /** Including patterns that match nothing. */
  unmatched: readonly string[];
}

export interface CurrentHashes {
  inputs: ReadonlyMap<string, Inputs>;
  /**
   * By the path that a record gives. A log that cannot be read is absent, and one that no run could have written is not
   * read.
   */
  logs: ReadonlyMap<string, Digest | 'too-large'>;
  /** Those of the files that records list as executable which git would no longer store so. */
  notExecutable?: ReadonlySet<string>;
  /** By repository path: the inputs that are symbolic links, and where in the repository each leads. */
  links?: ReadonlyMap<string, readonly string[]>;
  /** A file's hashes with LF and with CRLF. Asked only about files that differ from a record. */
  eolHashes?(path: string): readonly string[];
  /** Whether a file is on disk. Asked only about files that a record has and its task no longer covers. */
  exists?(path: string): boolean;
}

export const NO_INPUTS: Inputs = { files: new Map(), unmatched: [] };

/** The checked-out files, by repository path. */
export interface Tree {
  index: PathIndex;
  coverage: Coverage;
  /** Whether a path is a candidate that has not been deleted. */
  has(path: string): boolean;
}

/** All that a verdict is made from. */
export interface Facts {
  plan: Plan;
  state: State;
  tree: Tree;
  hashes: CurrentHashes;
  now: number;
  /** The project's `allowed_signers`. */
  signers: Signers;
  base: Base;
  acceptances: readonly AcceptanceFile[];
  /** By task id: the results that wait in git's directory for `resolve`. */
  keptRuns?: ReadonlyMap<string, TaskRecord>;
}

/** A project's plan and state, compared with its files. */
export interface Reconciled {
  facts: Facts;
  statuses: TaskStatuses;
}
