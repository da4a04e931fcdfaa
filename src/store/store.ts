import { accessSync, constants, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Digest, sha256 } from '../core/json/digest.js';
import { checkSize } from '../core/json/document.js';
import type { Plan, Task } from '../core/plan/plan.js';
import { planFile, readPlan } from '../core/plan/read-plan.js';
import { decodeState, encodeEntry, encodeState, stateFile } from '../core/state/codec.js';
import type { TaskRecord } from '../core/state/record.js';
import { EMPTY_STATE, recordOf, type State, withoutBlankLeftovers } from '../core/state/state.js';
import { fail, unlessItFails } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { confined, inProject, inRepository, isBelow } from '../core/text/paths.js';
import { Disk, preciseStats, stampOf } from '../workspace/disk.js';
import { readDocument, readStateBytes } from '../workspace/documents.js';
import type { Project } from '../workspace/project.js';
import { byteLengthOf, type Content, explainWriteError, writeAtomically } from './atomic-write.js';
import { removeFile } from './held-files.js';
import { Locks } from './locks.js';
import { ParkedRuns } from './parked-runs.js';
import { type Scratch, scratchFor } from './scratch.js';

/** By path relative to the project. Undefined deletes a log. */
export type LogEdits = ReadonlyMap<string, Uint8Array | undefined>;

/** The one place that writes a project's state and logs. Read, decide and write inside `locked`. */
export class Store {
  readonly locks: Locks;
  readonly parked: ParkedRuns;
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
    this.locks = new Locks(scratch.directory, scratch.prepare);
    this.parked = new ParkedRuns(scratch);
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

  /** Changes some records, or removes them, and deletes the logs that no record names any more. */
  update(changes: ReadonlyMap<string, TaskRecord | undefined>, logs: LogEdits = new Map()): void {
    const before = this.read();
    const records = new Map(before.records);
    const orphans = new Set<string | undefined>();
    for (const [id, record] of changes) {
      const log = records.get(id)?.log === record?.log ? undefined : this.ownLog(records.get(id));
      // A hand-written record may name someone's own file, which a new run should not delete.
      if (!record || log?.endsWith('.txt')) orphans.add(log);
      if (record) records.set(id, record);
      else records.delete(id);
    }
    orphans.delete(undefined);
    if (orphans.size > 0) for (const record of records.values()) orphans.delete(this.ownLog(record));
    const deletions = [...orphans].map((log) => [log as string, undefined] as const);
    this.replace({ records, extras: before.extras }, new Map([...deletions, ...logs]));
  }

  /** Logs go first. If we die in between, the old record fails on its log and nothing is wrongly current. */
  replace(given: State, logs: LogEdits): void {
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

  /** A record's log, if it is in the evidence folder. A state is not trusted to name what we write or delete. */
  ownLog(record: TaskRecord | undefined): string | undefined {
    const { prefix, evidence } = this.project.layout;
    const path = confined(prefix, record?.log ?? '');
    if (path === undefined || !isBelow(inRepository(prefix, evidence), path)) return undefined;
    const log = inProject(prefix, path);
    const disk = new Disk(this.project.directory);
    const usable = (dirname(log) === evidence || disk.isReachable(log)) && !disk.stat(log)?.isDirectory();
    return usable ? log : undefined;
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
