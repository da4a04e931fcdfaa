import { sha256 } from '../json/digest.js';
import type { Layout } from '../plan/layout.js';
import { RUNS_FOLDER } from '../plan/layout.js';
import { isBelow } from '../text/paths.js';
import { type TaskRecord, withFields } from './record.js';
import type { RunFile } from './state.js';

/** Lower-case ASCII and no device name, to be valid everywhere. */
function slugOf(id: string): string {
  return id
    .toLowerCase()
    .replace(/[._:-]+/g, '-')
    .replace(/[^a-z0-9-]/gu, (char) => (char.codePointAt(0) ?? 0).toString(36))
    .slice(0, 48)
    .replace(/^(?:con|prn|aux|nul|com\d|lpt\d)$/, '$&-task');
}

/** One fixed name a task, so that a merge conflicts on that file alone. Repositories ignore `*.log`, hence `.txt`. */
export function logPathOf({ evidence }: Layout, id: string): string {
  return `${evidence}/${slugOf(id)}.${sha256(id).slice(0, 8)}.txt`;
}

/** Whether `logPathOf` could have given this path, for an id that may be long gone. */
export function isLogPath({ evidence }: Layout, path: string): boolean {
  return isBelow(evidence, path) && /^[a-z0-9-]+\.[0-9a-f]{8}\.txt$/.test(path.slice(evidence.length + 1));
}

/** `digits` are random, so that two branches never write the same path. */
export function runFileFor(id: string, record: TaskRecord, digits: string): RunFile {
  const stem = `${RUNS_FOLDER}/${slugOf(id)}-${digits}`;
  return {
    path: `${stem}.json`,
    id,
    record: record.log === undefined ? record : withFields(record, { log: `${stem}.txt` }),
  };
}

/** The same file under another id. Two branches that make the same rename get the same path, and merge cleanly. */
export function renamedRunFile({ path, record }: RunFile, id: string): RunFile {
  return runFileFor(id, record, /-([0-9a-f]{8})\.json$/.exec(path)?.[1] ?? sha256(path).slice(0, 8));
}
