import { accessSync, constants, existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Digest, sha256 } from '../core/json/digest.js';
import { checkSize } from '../core/json/document.js';
import { IMAGES_FOLDER, RUNS_FOLDER } from '../core/plan/layout.js';
import type { Plan, Task } from '../core/plan/plan.js';
import { isBranchTask } from '../core/plan/plan.js';
import { planFile, readPlan } from '../core/plan/read-plan.js';
import { decodeState, encodeEntry, encodeRunFile, encodeState, stateFile } from '../core/state/codec.js';
import type { TaskRecord } from '../core/state/record.js';
import { type Contents, filesOf, NEVER_RUN } from '../core/state/record.js';
import { loadRunFile } from '../core/state/source.js';
import {
  EMPTY_STATE,
  idsInStateFile,
  type RunFile,
  recordOf,
  type State,
  withoutBlankLeftovers,
} from '../core/state/state.js';
import { fail, unlessItFails } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { isBelow } from '../core/text/paths.js';
import { Disk, preciseStats, stampOf } from '../workspace/disk.js';
import { failOnTooManyRunFiles, readDocument, readStateBytes, sourceOnDisk } from '../workspace/documents.js';
import type { Project } from '../workspace/project.js';
import { byteLengthOf, type Content, explainWriteError, writeAtomically } from './atomic-write.js';
import { removeFile } from './held-files.js';
import { KeptRuns } from './kept-runs.js';
import { Locks } from './locks.js';
import { type FileEdits, fileEdits } from './record-files.js';
import { failUnlessPlainFolder } from './save-files.js';
import { type Scratch, scratchFolders, scratchFor } from './scratch.js';

/** What to change. An undefined record removes the task's entry from the state file. */
export interface Edit {
  records?: ReadonlyMap<string, TaskRecord | undefined>;
  addRunFiles?: readonly RunFile[];
  removeRunFiles?: readonly RunFile[];
  /** Those files of the new records that have to be written. */
  contents?: Contents;
  /** A new text of the plan, which is written along with the records. */
  plan?: Buffer;
}

/** The one place that writes a project's state and logs. Read, decide and write inside `locked`. */
export class Store {
  readonly locks: Locks;
  readonly keptRuns: KeptRuns;
  private readonly stateFile: string;
  /** The file as it was last read or written. A digest stands in for a stamp that cannot be trusted. */
  private known: { stamp?: string; digest?: Digest; size: number; state: State } = { size: 0, state: EMPTY_STATE };
  private knownRunFiles = new Map<string, { stamp: string | undefined; file: RunFile | undefined }>();
  private whole = { stateFile: EMPTY_STATE, state: EMPTY_STATE };
  private lastWritten: string | undefined;
  private knownPlan: { bytes: Buffer | undefined; plan: Plan };

  static async open(project: Project, plan: Plan, { anySize = false } = {}): Promise<Store> {
    if (!anySize) failOnTooManyRunFiles(project.directory);
    return new Store(project, plan, await scratchFor(project, join(project.directory, project.layout.evidence)));
  }

  private constructor(
    readonly project: Project,
    plan: Plan,
    private readonly scratch: Scratch,
  ) {
    this.keptRuns = new KeptRuns(project, scratch);
    this.locks = new Locks(scratch.directory, scratch.prepare, scratchFolders(project));
    this.stateFile = join(project.directory, project.layout.state);
    this.knownPlan = { bytes: undefined, plan };
  }

  /** The plan as it was last read. */
  get plan(): Plan {
    return this.knownPlan.plan;
  }

  /** People and checks edit the plan while a run lasts. It is parsed again only if its bytes are new. */
  reloadPlan(): Plan {
    const { directory, layout } = this.project;
    const bytes =
      readDocument(directory, planFile(layout)) ?? fail('PLAN', 'The plan is gone. Restore it.', { path: layout.plan });
    if (!this.knownPlan.bytes?.equals(bytes)) this.knownPlan = { bytes, plan: readPlan(layout, bytes) };
    return this.plan;
  }

  async locked<T>(work: () => T): Promise<T> {
    try {
      this.checkWritable();
      return await this.locks.exclusively(work);
    } catch (error) {
      const cause = explainWriteError(error);
      if (cause === undefined) throw error;
      return fail('STATE', `The state could not be saved, and is unchanged. ${cause}`, {
        path: this.project.layout.state,
      });
    }
  }

  /** Gives the same object for as long as the state file and the run files are unchanged. */
  read(): State {
    const [stateFile, runFiles] = [this.readStateFile(), this.readRunFiles()];
    const { state } = this.whole;
    if (
      stateFile !== this.whole.stateFile ||
      runFiles.length !== state.runFiles.length ||
      runFiles.some((file, at) => file !== state.runFiles[at])
    ) {
      this.whole = { stateFile, state: runFiles.length > 0 ? { ...stateFile, runFiles } : stateFile };
    }
    return this.whole.state;
  }

  private readRunFiles(): RunFile[] {
    const source = sourceOnDisk(this.project.directory);
    const entries = (source.runFiles?.() ?? []).map((path) => {
      const [stats, known] = [preciseStats(join(this.project.directory, path)), this.knownRunFiles.get(path)];
      const stamp = stats && stampOf(stats);
      return [path, known && known.stamp === stamp ? known : { stamp, file: loadRunFile(path, source) }] as const;
    });
    this.knownRunFiles = new Map(entries);
    return entries.flatMap(([, { file }]) => file ?? []);
  }

  private readStateFile(): State {
    const stamp = this.stamp();
    if (stamp === undefined || stamp !== this.known.stamp) {
      const bytes = readStateBytes(this.project);
      const digest = stamp === undefined && bytes ? sha256(bytes) : undefined;
      const state =
        digest && digest === this.known.digest ? this.known.state : decodeState(this.project.layout.state, bytes);
      this.known = { stamp, digest, size: bytes?.length ?? 0, state };
    }
    return this.known.state;
  }

  /** When a record was last written, on the file system's clock. */
  lastWriteNs(): bigint {
    return preciseStats(this.lastWritten ?? this.stateFile)?.ctimeNs ?? 0n;
  }

  /** Changes some records of the state file, or removes them. */
  update(records: ReadonlyMap<string, TaskRecord | undefined>, contents?: Contents): void {
    this.edit({ records, contents });
  }

  /** Also deletes the logs and images that no record names any more. Without `records`, the state file stays as it is. */
  edit({ records: changes, addRunFiles = [], removeRunFiles = [], contents = new Map(), plan }: Edit): void {
    const before = this.read();
    const records = new Map(before.records);
    const removed = removeRunFiles.flatMap(({ record }) => filesOf(record));
    for (const [id, record] of changes ?? []) {
      const named = new Set(filesOf(record ?? NEVER_RUN).map(({ path }) => path));
      // A hand-written record may name someone's own file, which a new run should not delete.
      const isOurs = (path: string) => !record || path.endsWith('.txt') || isBelow(IMAGES_FOLDER, path);
      removed.push(...filesOf(recordOf(before, id)).filter(({ path }) => !named.has(path) && isOurs(path)));
      if (record) records.set(id, record);
      else records.delete(id);
    }
    const gone = new Set(removeRunFiles.map(({ path }) => path));
    const after = {
      ...before,
      records,
      runFiles: [...before.runFiles.filter(({ path }) => !gone.has(path)), ...addRunFiles],
    };
    const added = [...(changes?.values() ?? []), ...addRunFiles.map(({ record }) => record)].filter(
      (record) => record !== undefined,
    );
    const files = new Map<string, Buffer | undefined>([
      ...[...gone].map((path) => [path, undefined] as const),
      ...fileEdits(this.project, { added, removed, contents }, after),
      ...addRunFiles.map((file) => [file.path, encodeRunFile(file)] as const),
    ]);
    if (addRunFiles.length > 0) failUnlessPlainFolder(this.project, RUNS_FOLDER);
    if (plan) files.set(this.project.layout.plan, plan);
    this.write(files, changes && after);
  }

  /** Logs go first. If we die in between, the old record fails on its log and nothing is wrongly current. */
  write(edits: FileEdits, given?: State): void {
    const { directory, layout } = this.project;
    const files = new Map<string, Content>();
    for (const [path, content] of edits) if (content) files.set(join(directory, path), content);
    const encoded = given && this.encode(given, edits.get(layout.plan));
    if (encoded) files.set(this.stateFile, encoded.pieces);
    writeAtomically(this.scratch, files);
    this.lastWritten = [...files.keys()].at(-1);
    if (encoded) {
      const [{ pieces, size, state }, stamp] = [encoded, this.stamp()];
      this.known = { stamp, digest: stamp === undefined ? sha256(Buffer.concat(pieces)) : undefined, size, state };
    }
    for (const [path, content] of edits) if (!content) removeFile(join(directory, path));
  }

  private encode(given: State, newPlan: Buffer | undefined): { pieces: Buffer[]; size: number; state: State } {
    const { layout } = this.project;
    // A plan that is being edited must not cost a run its result. Until it loads again, no entry is added or dropped.
    const plan = newPlan ? readPlan(layout, newPlan) : unlessItFails(() => this.reloadPlan());
    const state = { ...(plan ? withoutBlankLeftovers(plan, given) : given), runFiles: [], locate: undefined };
    const pieces = encodeState(state, plan ? idsInStateFile(plan) : []);
    const size = byteLengthOf(pieces);
    checkSize(stateFile(layout.state), size);
    return { pieces, size, state };
  }

  /** Like `update`, and gives a function that takes the change back. */
  updateRevocably(id: string, record: TaskRecord): () => void {
    const state = this.readStateFile();
    const earlier = state.records.get(id);
    // A state that someone wrote by hand, or none at all, is put back exactly.
    const original = state.locate || state === EMPTY_STATE ? { bytes: readStateBytes(this.project) } : undefined;
    this.update(new Map([[id, record]]));
    const written = this.known.state;
    return () => {
      if (!original || this.readStateFile() !== written) this.update(new Map([[id, earlier]]));
      else if (original.bytes) writeAtomically(this.scratch, new Map([[this.stateFile, original.bytes]]));
      else removeFile(this.stateFile);
    };
  }

  /** Called before a check runs, so that its result is not lost for lack of room. */
  failIfNoRoom(task: Task, recordBytes: number): void {
    const { id } = task;
    const earlierBytes = encodeEntry(id, recordOf(this.read(), id)).length;
    const { path, maxMiB } = stateFile(this.project.layout.state);
    if ((isBranchTask(task) ? 0 : this.known.size - earlierBytes) + recordBytes <= maxMiB * 2 ** 20) return;
    const advice = 'Cover fewer files, or split the project into several.';
    fail(
      'LIMIT',
      `Task ${quoted(id)} was not run, because its record would take the state past ${maxMiB} MiB. ${advice}`,
      { path },
    );
  }

  failIfRunning(id: string): void {
    if (this.locks.isRunning(id)) fail('BUSY', `Task ${quoted(id)} is already running. Wait for that run, or stop it.`);
  }

  /** Undefined where the file system keeps times so coarsely that two writes could look alike. */
  private stamp(): string | undefined {
    const stats = preciseStats(this.stateFile);
    return stats && stats.ctimeNs % 10_000_000n !== 0n ? stampOf(stats) : undefined;
  }

  /** Before a check runs, so that its result is not lost for lack of a place to put it. */
  private checkWritable(): void {
    const { directory, layout } = this.project;
    const stats = new Disk(directory).stat(layout.evidence);
    if (stats && !stats.isDirectory()) {
      fail('STATE', 'Logs are kept in this folder, but it is a file or a symbolic link. Move it away.', {
        path: layout.evidence,
      });
    }
    for (const folder of [layout.home, layout.evidence].map((path) => join(directory, path))) {
      if (existsSync(folder)) accessSync(folder, constants.W_OK);
    }
  }
}
