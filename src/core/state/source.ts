import { posix } from 'node:path';
import type { JsonFile } from '../json/syntax.js';
import type { Layout } from '../plan/layout.js';
import { RUNS_FOLDER } from '../plan/layout.js';
import type { Plan } from '../plan/plan.js';
import { decodeRunFile, decodeState, stateFile } from './codec.js';
import type { RunFile, State } from './state.js';

/** Where a project's records are read from: the disk, a commit, the API, a stage of git's index, or a copy. */
export interface StateSource {
  /** By path relative to the project. Undefined if there is no such file. */
  read(file: JsonFile): Uint8Array | undefined;
  /** The paths of its run files, sorted. */
  runFiles?(): readonly string[];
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
  const state = decodeState(source.nameOf?.(layout.state) ?? layout.state, source.read(stateFile(layout.state)), plan);
  const runFiles = (source.runFiles?.() ?? []).flatMap((path) => loadRunFile(path, source) ?? []);
  return runFiles.length > 0 ? { ...state, runFiles } : state;
}

/** Undefined if another process has just deleted it. */
export function loadRunFile(path: string, source: StateSource): RunFile | undefined {
  const bytes = source.read(stateFile(path));
  return bytes && decodeRunFile(path, bytes, source.nameOf?.(path));
}

export function isRunFile(path: string): boolean {
  return posix.dirname(path) === RUNS_FOLDER && /\/[^./][^/]*\.json$/s.test(path);
}
