import type { JsonFile } from '../json/syntax.js';
import type { Layout } from '../plan/layout.js';
import type { Plan } from '../plan/plan.js';
import { decodeState, stateFile } from './codec.js';
import type { State } from './state.js';

/** Where a project's records are read from: the disk, a commit, the API, a stage of git's index, or a copy. */
export interface StateSource {
  /** By path relative to the project. Undefined if there is no such file. */
  read(file: JsonFile): Uint8Array | undefined;
  /** How errors name a file, if not by its path. */
  nameOf?(path: string): string;
}

/** For files that had to be fetched first. */
export function sourceOf(files: Iterable<readonly [string, Uint8Array | undefined]>): StateSource {
  const byPath = new Map(files);
  return { read: ({ path }) => byPath.get(path) };
}

/** With a `plan`, records of tasks that are not in it are errors too. */
export function loadState(layout: Layout, source: StateSource, plan?: Plan): State {
  return decodeState(source.nameOf?.(layout.state) ?? layout.state, source.read(stateFile(layout.state)), plan);
}
