import { readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { sha256 } from '../core/json/digest.js';
import { fail } from '../core/text/errors.js';
import { isAbsent } from '../workspace/disk.js';
import { discardFile } from './held-files.js';
import { HEARTBEAT_MS, isAbandoned, localOwner, ownedName, SILENCE_MS } from './owner.js';

/** Shows other processes that a task is running. */
export interface RunMark {
  /** Notes the check's process, so that a later run can find it if we are killed. Never throws. */
  noteCheck(pid: number): void;
  release(): void;
}

/**
 * Locks that a killed process cannot leave behind. Each contender announces itself in a file of its own and
 * then looks for rivals, so two can never both see none. A dead contender's file has a name that nobody will
 * use again, so anyone may delete it, without the race that breaking a shared lock file has.
 *
 * A file's name gives its purpose and its owner (see `owner.ts`), and there are three purposes. `state` is held for the
 * moment of a write. `run` lasts while a task runs, and is taken under `state`. `check` belongs to the check's own
 * process, so it outlives a run that is killed.
 */
export class Locks {
  constructor(
    private readonly directory: string,
    private readonly prepare: () => void,
  ) {}

  /** `work` is synchronous, so the lock is never held across a wait. */
  async exclusively<T>(work: () => T): Promise<T> {
    for (const deadline = Date.now() + 2 * SILENCE_MS; Date.now() < deadline; await sleep(2 + Math.random() * 30)) {
      const file = this.announce('state');
      try {
        if (this.living('state').length === 1) return work();
      } finally {
        discardFile(file);
      }
    }
    return fail(
      'BUSY',
      'Another stillgreen process has held the state for a minute. Wait for it to finish, or stop it.',
    );
  }

  isRunning(id: string): boolean {
    return this.living(runPurpose(id)).length > 0;
  }

  /** The process id of a check that outlived its run. Ask only while the task is not running. */
  orphanOf(id: string): number | undefined {
    return this.living(checkPurpose(id))
      .map(localOwner)
      .find((pid) => pid !== undefined);
  }

  /** Call inside `exclusively`. */
  markRunning(id: string): RunMark {
    const file = this.announce(runPurpose(id));
    const files = [file];
    const heartbeat = setInterval(() => {
      try {
        utimesSync(file, new Date(), new Date());
      } catch {
        // Someone removed the mark; the run itself is unharmed.
      }
    }, HEARTBEAT_MS).unref();
    return {
      noteCheck: (pid) => {
        try {
          files.push(this.announce(checkPurpose(id), pid));
        } catch {
          // The note only serves a warning, which is not worth a run.
        }
      },
      release() {
        clearInterval(heartbeat);
        for (const one of files) discardFile(one);
      },
    };
  }

  private announce(purpose: string, pid?: number): string {
    this.prepare();
    const file = `${this.directory}/${ownedName(purpose, pid)}`;
    writeFileSync(file, '', { flag: 'wx' });
    return file;
  }

  /** Also clears away whatever dead processes left, temporary files included. */
  private living(purpose: string): string[] {
    let names: string[] = [];
    try {
      names = readdirSync(this.directory).filter((name) => !name.startsWith('.'));
    } catch (error) {
      if (!isAbsent(error)) throw error;
    }
    return names.filter((name) => {
      if (!isAbandoned(this.directory, name)) return name.startsWith(`${purpose}.`);
      discardFile(`${this.directory}/${name}`, 0);
      return false;
    });
  }
}

function checkPurpose(id: string): string {
  return `check-${sha256(id).slice(0, 16)}`;
}

export function runPurpose(id: string): string {
  return `run-${sha256(id).slice(0, 16)}`;
}
