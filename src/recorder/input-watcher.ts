import { setTimeout as sleep } from 'node:timers/promises';
import type { Digest } from '../core/json/digest.js';
import { messageOf } from '../core/text/errors.js';
import { listNames, type Message, msg } from '../core/text/message.js';
import { inProject, inRepository } from '../core/text/paths.js';
import { EditedInputs, type WatchedFile } from './edited-inputs.js';
import type { Recorder } from './recorder.js';
import type { TaskSnapshot } from './snapshots.js';

/** A shorter check pays nothing. */
const FIRST_LOOK_MS = 1000;
const TICK_MS = 250;
const MIN_SWEEP_GAP_MS = 500;
/** Counted from the last look that found the input whole, so that an edit of three seconds is still there. */
const HOLD_MS = 2500;
/** A file that is caught in the middle of a write gets at least this long. */
const GRACE_MS = 500;
/** Reading a large file again takes long, so those have their own allowance and cannot hold up the others. */
const LARGE_BYTES = 16 << 20;
/** The share of one core that all watchers of this process may use. */
const SHARE = { small: 0.033, large: 0.007 };

let activeWatchers = 0;

/**
 * Notices an input that is edited while a check runs, even if it is put back before the end. It polls, because change
 * events are limited in number and do not cross network or container mounts.
 */
export class InputWatcher {
  private readonly startedAt = performance.now();
  private readonly timer = setTimeout(() => this.watch(), FIRST_LOOK_MS).unref();
  private watching = true;
  private found: Message | undefined;

  constructor(
    private readonly recorder: Recorder,
    private readonly before: TaskSnapshot,
  ) {}

  /** Says which inputs were edited, if any were. */
  stop(): Message | undefined {
    clearTimeout(this.timer);
    this.watching = false;
    return this.found && msg`${this.found} held other contents for part of the run`;
  }

  private async watch(): Promise<void> {
    const { statuses, facts } = this.before.projectStatus;
    const { tree } = facts;
    const expected = byRepositoryPath(
      tree.project.prefix,
      [...statuses.values()].map(({ inputs }) => inputs),
    );
    const inputs = new EditedInputs(tree, expected);
    activeWatchers++;
    try {
      const files = await inputs.files(async () => {
        // This knows the files' stamps from before the run, so it reads few of them.
        const now = await this.recorder.snapshots.inputsNow(this.before).catch(() => undefined);
        return byRepositoryPath(tree.project.prefix, now?.hashes.inputs.values() ?? []);
      });
      const large = new Set(files.filter(({ stamp }) => (stamp?.size ?? 0) > LARGE_BYTES));
      await Promise.all([
        this.patrol(
          inputs,
          files.filter((file) => !large.has(file)),
          SHARE.small,
        ),
        this.patrol(inputs, [...large], SHARE.large),
      ]);
    } catch (error) {
      if (this.watching)
        this.recorder.reporter.warn(
          msg`The inputs of ${this.before.status.task.id} can no longer be watched, so an edit that is undone would go unnoticed: ${messageOf(error)}`,
        );
      this.watching = false;
    } finally {
      activeWatchers--;
    }
  }

  /** Looks at all files as often as its share allows, and at the edited ones on every tick. */
  private async patrol(inputs: EditedInputs, files: readonly WatchedFile[], share: number): Promise<void> {
    /** When each edit will have lasted long enough. */
    let deadlines = new Map<WatchedFile, number>();
    let [lastSweep, nextSweep] = [this.startedAt, this.startedAt];
    while (this.watching && files.length > 0) {
      const [now, cpu] = [performance.now(), process.cpuUsage()];
      const isSweep = now >= Math.max(nextSweep, lastSweep + MIN_SWEEP_GAP_MS);
      const edited = await inputs.among(isSweep ? files : [...deadlines.keys()]);
      const deadline = Math.max(lastSweep + HOLD_MS, now + GRACE_MS);
      deadlines = new Map(edited.map((file) => [file, deadlines.get(file) ?? deadline]));
      if (this.watching && [...deadlines.values()].some((time) => time <= now)) return this.report(edited);
      const { user, system } = process.cpuUsage(cpu);
      // Time that was not needed is saved up, so that one burst of writes leaves no long gap.
      nextSweep += (((user + system) / 1000) * activeWatchers) / share;
      if (isSweep) lastSweep = now;
      await sleep(TICK_MS, undefined, { ref: false });
    }
  }

  private report(edited: readonly WatchedFile[]): void {
    const { store, reporter } = this.recorder;
    const paths = new Set(edited.map(({ input }) => inProject(store.project.prefix, input)));
    this.found = listNames([...paths].sort(), 5);
    this.watching = false;
    reporter.warn(
      msg`${this.found} changed while ${this.before.status.task.id} was running, so this run cannot count as a pass. Run it again once its files are left alone.`,
    );
  }
}

function byRepositoryPath(
  prefix: string,
  lists: Iterable<{ files: ReadonlyMap<string, Digest> }>,
): Map<string, Digest> {
  const hashes = new Map<string, Digest>();
  for (const { files } of new Set(lists))
    for (const [path, hash] of files) hashes.set(inRepository(prefix, path), hash);
  return hashes;
}
