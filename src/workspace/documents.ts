import { readdirSync, readFileSync } from 'node:fs';
import { type AcceptanceFile, readAcceptance } from '../core/gate/acceptances.js';
import { checkSize } from '../core/json/document.js';
import type { JsonFile } from '../core/json/syntax.js';
import { ACCEPTED_FOLDER, RUNS_FOLDER } from '../core/plan/layout.js';
import type { Plan } from '../core/plan/plan.js';
import { planFile, readPlan } from '../core/plan/read-plan.js';
import { MAX_SIGNERS_BYTES, parseSigners, type Signers } from '../core/signing/allowed-signers.js';
import { stateFile } from '../core/state/codec.js';
import { loadState, type StateSource } from '../core/state/source.js';
import { type State, unknownRecords, withoutBlankLeftovers } from '../core/state/state.js';
import { fail, failIfAny, messageOf, problemsOf, StillgreenError } from '../core/text/errors.js';
import { formatNumber } from '../core/text/format.js';
import { Disk, lstatIfPresent, preciseStats, readHead } from './disk.js';
import type { Project } from './project.js';

/** Undefined only if there is no such file. A link is refused: it could lead out of the repository. */
export function readDocument(directory: string, file: JsonFile): Buffer | undefined {
  const disk = new Disk(directory);
  const place = { path: file.path, line: 1 };
  try {
    const stats = lstatIfPresent(disk.locate(file.path));
    if (!stats) return undefined;
    if (!stats.isFile() || !disk.isReachable(file.path)) {
      fail(file.code, 'This is not a regular file, or lies behind a symbolic link. Put the file itself here.', place);
    }
    checkSize(file, stats.size);
    return readFileSync(disk.locate(file.path));
  } catch (error) {
    if (error instanceof StillgreenError) throw error;
    return fail(file.code, `The file cannot be read (${messageOf(error)}). Check its permissions.`, place);
  }
}

export function readStateBytes(project: Project): Buffer | undefined {
  return readDocument(project.directory, stateFile(project.layout.state));
}

/** Roughly how many files the records list, without reading them: a path and its hash take about 100 bytes. */
export function estimateFileCount({ directory, layout }: Project): number {
  return Number(preciseStats(`${directory}/${layout.state}`)?.size ?? 0) / 100;
}

export function loadPlan({ directory, layout }: Project): Plan {
  return readPlan(layout, readDocument(directory, planFile(layout)) ?? new Uint8Array());
}

const MAX_RUN_FILES = 2000;
const MAX_RUN_FILES_MIB = 256;

export function sourceOnDisk(directory: string): StateSource {
  return { read: (file) => readDocument(directory, file), runFiles: () => jsonFilesIn(directory, RUNS_FOLDER) };
}

export function loadProjectState({ directory, layout }: Project, plan?: Plan): State {
  failOnTooManyRunFiles(directory);
  return loadState(layout, sourceOnDisk(directory), plan);
}

/** Before any is read, so that the refusal is quick. */
export function failOnTooManyRunFiles(directory: string): void {
  const paths = jsonFilesIn(directory, RUNS_FOLDER);
  let bytes = 0;
  for (const path of paths.length > MAX_RUN_FILES ? [] : paths) {
    const size = lstatIfPresent(`${directory}/${path}`)?.size ?? 0;
    checkSize(stateFile(path), size);
    bytes += size;
  }
  if (paths.length <= MAX_RUN_FILES && bytes <= MAX_RUN_FILES_MIB * 2 ** 20) return;
  fail('LIMIT', `There are over ${formatNumber(MAX_RUN_FILES)} run files, or over ${MAX_RUN_FILES_MIB} MiB of them.`, {
    path: RUNS_FOLDER,
    fixes: [{ purpose: 'To delete those that no longer count', args: ['tidy'] }],
  });
}

/** If the plan is broken, the state's errors are reported along with its own. */
export function loadPlanOrFail(project: Project): Plan {
  try {
    return loadPlan(project);
  } catch (planError) {
    throw new StillgreenError([...problemsOf(planError), ...problemsOfState(project)]);
  }
}

function problemsOfState(project: Project) {
  try {
    loadProjectState(project);
    return [];
  } catch (error) {
    return problemsOf(error);
  }
}

/** A file that is missing, unreadable or a link lists nobody. */
export function loadSigners({ directory, layout }: Project): Signers {
  const disk = new Disk(directory);
  try {
    const isFile = disk.stat(layout.signers)?.isFile();
    return parseSigners(isFile ? readHead(disk.locate(layout.signers), MAX_SIGNERS_BYTES + 1) : undefined);
  } catch {
    return parseSigners(undefined);
  }
}

/** For recording, which drops the entries that removed tasks left behind if they hold nothing. */
export function loadForRecording(project: Project): { plan: Plan; state: State; hasLeftovers: boolean } {
  const plan = loadPlanOrFail(project);
  const onDisk = loadProjectState(project);
  const state = withoutBlankLeftovers(plan, onDisk);
  failIfAny(unknownRecords(plan, state));
  return { plan, state, hasLeftovers: state !== onDisk };
}

/** The paths of the JSON files in one of the project's folders, sorted. A folder behind a link has none. */
export function jsonFilesIn(directory: string, folder: string): string[] {
  const disk = new Disk(directory);
  const names = disk.isDirectory(folder) ? readdirSync(disk.locate(folder)) : [];
  return names
    .filter((name) => /^[^.].*\.json$/s.test(name))
    .sort()
    .map((name) => `${folder}/${name}`);
}

export function loadAcceptances({ directory }: Project): AcceptanceFile[] {
  const disk = new Disk(directory);
  return jsonFilesIn(directory, ACCEPTED_FOLDER).map((path) => readAcceptance(path, disk.read(path)));
}
