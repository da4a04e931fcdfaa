import { accessSync, constants, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Digest, sha256 } from '../core/json/digest.js';
import { checkSize } from '../core/json/document.js';
import type { Plan, Task } from '../core/plan/plan.js';
import { planFile, readPlan } from '../core/plan/read-plan.js';
import { decodeState, encodeEntry, encodeState, stateFile } from '../core/state/codec.js';
import type { TaskRecord } from '../core/state/record.js';
import { type Contents, filesOf, NEVER_RUN, type RecordFile } from '../core/state/record.js';
import { EMPTY_STATE, recordOf, type State, withoutBlankLeftovers } from '../core/state/state.js';
import { fail, unlessItFails } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { confined, inProject, inRepository, isBelow } from '../core/text/paths.js';
import { Disk, preciseStats, stampOf } from '../workspace/disk.js';
import { readDocument, readStateBytes } from '../workspace/documents.js';
import type { Project } from '../workspace/project.js';
import { byteLengthOf, type Content, explainWriteError, writeAtomically } from './atomic-write.js';
import { removeFile } from './held-files.js';
import { KeptRuns } from './kept-runs.js';
import { Locks } from './locks.js';
import { type Scratch, scratchFolders, scratchFor } from './scratch.js';

/** By path relative to the project. Undefined deletes the file. */
export type FileEdits = ReadonlyMap<string, Buffer | undefined>;

/** The one place that writes a project's state and logs. Read, decide and write inside `locked`. */
export class Store {
  readonly locks: Locks;
  readonly keptRuns: KeptRuns;
  private readonly stateFile: string;
  /** The file as it was last read or written. A digest stands in for a stamp that cannot be trusted. */
  private known: { stamp?: string; digest?: Digest; size: number; state: State } = { size: 0, state: EMPTY_STATE };
  private knownPlan: { bytes: Buffer | undefined; plan: Plan };

  static async open(project: Project, plan: Plan): Promise<Store> {
    return new Store(project, plan, await scratchFor(project, join(project.directory, project.layout.evidence)));
  }

  private constructor(
    readonly project: Project,
    plan: Plan,
    private readonly scratch: Scratch,
  ) {
    this.keptRuns = new KeptRuns(scratch);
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

  /** Gives the same object for as long as the file is unchanged. */
  read(): State {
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

  /** When the state was last written, on the file system's clock. */
  lastWriteNs(): bigint {
    return preciseStats(this.stateFile)?.ctimeNs ?? 0n;
  }

  /** Changes some records, or removes them. `contents` has those of their files that have to be written. */
  update(changes: ReadonlyMap<string, TaskRecord | undefined>, contents: Contents = new Map()): void {
    const before = this.read();
    const records = new Map(before.records);
    const left: string[] = [];
    for (const [id, record] of changes) {
      const named = new Set(filesOf(record ?? NEVER_RUN).map(({ path }) => path));
      const dropped = this.ownFiles(recordOf(before, id), ({ path }) => !named.has(path)).map(({ path }) => path);
      // A hand-written record may name someone's own file, which a new run should not delete.
      left.push(...dropped.filter((path) => !record || path.endsWith('.txt')));
      if (record) records.set(id, record);
      else records.delete(id);
    }
    const changed = [...changes.values()].filter((record) => record !== undefined);
    this.replace({ ...before, records }, this.editsFor(changed, contents, left, records.values()));
  }

  /** The files to write for `changed`, and those of `left` to delete because no record of `all` names them. */
  editsFor(
    changed: readonly TaskRecord[],
    contents: Contents,
    left: Iterable<string>,
    all: Iterable<TaskRecord>,
  ): FileEdits {
    const edits = new Map<string, Buffer | undefined>(Array.from(left, (path) => [path, undefined]));
    for (const record of edits.size > 0 ? all : []) for (const { path } of this.ownFiles(record)) edits.delete(path);
    for (const record of changed) {
      for (const { path, hash } of this.ownFiles(record, ({ hash }) => contents.has(hash)))
        edits.set(path, contents.get(hash));
    }
    return edits;
  }

  /** Logs go first. If we die in between, the old record fails on its log and nothing is wrongly current. */
  replace(given: State, logs: FileEdits): void {
    const { directory, layout } = this.project;
    // A plan that is being edited must not cost a run its result. Until it loads again, no entry is added or dropped.
    const plan = unlessItFails(() => this.reloadPlan());
    const state = plan ? withoutBlankLeftovers(plan, given) : given;
    const pieces = encodeState(state, plan?.tasks.keys() ?? []);
    const size = byteLengthOf(pieces);
    checkSize(stateFile(layout.state), size);
    const files = new Map<string, Content>();
    for (const [log, content] of logs) if (content) files.set(join(directory, log), content);
    writeAtomically(this.scratch, files.set(this.stateFile, pieces));
    const stamp = this.stamp();
    this.known = { stamp, digest: stamp === undefined ? sha256(Buffer.concat(pieces)) : undefined, size, state };
    for (const [log, content] of logs) if (!content) removeFile(join(directory, log));
  }

  /** Like `update`, and gives a function that takes the change back. */
  updateRevocably(id: string, record: TaskRecord): () => void {
    const earlier = this.read().records.get(id);
    // A state that someone wrote by hand, or none at all, is put back exactly.
    const original =
      this.read().locate || this.read() === EMPTY_STATE ? { bytes: readStateBytes(this.project) } : undefined;
    this.update(new Map([[id, record]]));
    const written = this.known.state;
    return () => {
      if (!original || this.read() !== written) this.update(new Map([[id, earlier]]));
      else if (original.bytes) writeAtomically(this.scratch, new Map([[this.stateFile, original.bytes]]));
      else removeFile(this.stateFile);
    };
  }

  /** Called before a check runs, so that its result is not lost for lack of room. */
  failIfNoRoom({ id }: Task, recordBytes: number): void {
    const earlierBytes = encodeEntry(id, recordOf(this.read(), id)).length;
    const { path, maxMiB } = stateFile(this.project.layout.state);
    if (this.known.size - earlierBytes + recordBytes <= maxMiB * 2 ** 20) return;
    const advice = 'Cover fewer files, or split the project into several.';
    fail(
      'LIMIT',
      `Task ${quoted(id)} was not run, because its record would take the state past ${maxMiB} MiB. ${advice}`,
      { path },
    );
  }

  /** Those of a record's files that are in our own folders. A state is not trusted to name what we write or delete. */
  ownFiles(record: TaskRecord, isWanted: (file: RecordFile) => boolean = () => true): RecordFile[] {
    const { prefix, evidence } = this.project.layout;
    const disk = new Disk(this.project.directory);
    return filesOf(record)
      .filter(isWanted)
      .flatMap(({ path: given, hash }) => {
        const inside = confined(prefix, given);
        if (inside === undefined || !isBelow(inRepository(prefix, evidence), inside)) return [];
        const path = inProject(prefix, inside);
        const usable = (dirname(path) === evidence || disk.isReachable(path)) && !disk.stat(path)?.isDirectory();
        return usable ? { path, hash } : [];
      });
  }

  /** A record's own files as they are on disk, whatever their hashes. */
  readFiles(record: TaskRecord): Contents {
    const disk = new Disk(this.project.directory);
    return new Map(
      this.ownFiles(record).flatMap(({ path, hash }) => {
        const bytes = disk.read(path);
        return bytes ? [[hash, bytes] as const] : [];
      }),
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
