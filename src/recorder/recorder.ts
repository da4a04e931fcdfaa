import { userInfo } from 'node:os';
import { detectAgent } from 'std-env';
import { runInputsOf } from '../core/gate/task-status.js';
import type { Plan } from '../core/plan/plan.js';
import { failuresAmong } from '../core/state/choose-record.js';
import type { TaskRecord } from '../core/state/record.js';
import { contentsOf, fingerprint, isPass } from '../core/state/record.js';
import { type Finish, finished, replacing } from '../core/state/transitions.js';
import { type Fix, messageOf } from '../core/text/errors.js';
import type { Message } from '../core/text/message.js';
import { ResultWriter } from '../store/result-writer.js';
import { Store } from '../store/store.js';
import { gitConfig } from '../workspace/git/config.js';
import type { Project } from '../workspace/project.js';
import { RecordSigner } from './signing/record-signer.js';
import { Snapshots, type TaskSnapshot } from './snapshots.js';
import { warningsAfterRuns } from './warnings/warnings.js';

interface Reporter {
  warn(text: Message, fixes?: readonly Fix[]): void;
}

export interface Saved {
  record: TaskRecord;
  /** Why a record that needs a signature was saved without one. */
  signingError?: string;
}

/** What running a check and attesting have in common. */
export class Recorder {
  readonly snapshots: Snapshots;

  /** `key` is an absolute path. */
  static async open(project: Project, plan: Plan, reporter: Reporter, key?: string): Promise<Recorder> {
    const [store, by] = await Promise.all([Store.open(project, plan), whoIsRecording(project)]);
    return new Recorder(store, await ResultWriter.open(store), new RecordSigner(project, key), reporter, by);
  }

  private constructor(
    readonly store: Store,
    readonly writer: ResultWriter,
    readonly signing: RecordSigner,
    readonly reporter: Reporter,
    readonly by: string | undefined,
  ) {
    this.snapshots = new Snapshots(store, writer.branch);
  }

  /** The result is saved before it is signed, since signing can wait for a person or fail. */
  async save(
    { projectStatus, status, executable, change }: TaskSnapshot,
    finish: Omit<Finish, 'by' | 'platform' | 'checkedAt'> & { log: Buffer; images?: readonly Buffer[] },
  ): Promise<Saved> {
    const { task, record: before } = status;
    const inputs = runInputsOf(status, ({ record }) => fingerprint(record));
    const run = finished(projectStatus.facts.plan, task.id, inputs, {
      ...finish,
      facts: {
        ...finish.facts,
        agent: detectAgent().name?.slice(0, 100),
        change,
        executable: unlessEmpty(executable),
        replaces: isPass(finish) ? unlessEmpty(failuresAmong(status.records)) : undefined,
      },
      by: this.by,
      platform: `${process.platform}-${process.arch}`,
      checkedAt: new Date().toISOString(),
    });
    const contents = contentsOf([finish.log, ...(finish.images ?? [])]);
    const record = await this.writer.save({ task, record: replacing(before, run), contents, before });
    if (!task.signedBy) return { record };
    try {
      return { record: await this.writer.amend(task.id, await this.signing.signRecord(task.id, record)) };
    } catch (error) {
      return { record, signingError: messageOf(error) };
    }
  }

  async warnAboutRecords(): Promise<void> {
    for (const warning of await warningsAfterRuns(this.store.project, this.writer.records)) this.reporter.warn(warning);
  }
}

async function whoIsRecording({ repository }: Project): Promise<string | undefined> {
  const name = process.env.GITHUB_ACTOR || (await gitConfig(repository, 'user.name'));
  try {
    return name || userInfo().username;
  } catch {
    // A container's user may have no name.
    return undefined;
  }
}

function unlessEmpty(list: readonly string[]): string[] | undefined {
  return list.length > 0 ? list.toSorted() : undefined;
}
