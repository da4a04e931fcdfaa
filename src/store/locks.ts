import { existsSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sha256 } from '../core/json/digest.js';
import { errnoOf, fail } from '../core/text/errors.js';
import { isAbsent } from '../workspace/disk.js';
import { discardFile } from './held-files.js';
import { HEARTBEAT_MS, isAbandoned, localOwner, ownedName, SILENCE_MS } from './owner.js';
import { survivorOf } from './process-status.js';

const OF_CHECK = 'check-';

export interface LockFile {
  directory: string;
  name: string;
  purpose: string;
  /** The process that keeps it alive, if that is one of this machine's. */
  pid: number | undefined;
}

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
 * A file's name gives its purpose and its owner (see `owner.ts`). `state` is held for the moment of a write. `run` lasts
 * while a task runs, and is taken under `state`. `check` belongs to the check's own process, so it outlives a run that
 * is killed. Each process writes in the one folder that it can, and looks in all that the others may have used.
 */
export class Locks {
  private readonly otherFolders: readonly string[];

  constructor(
    private readonly directory: string,
    private readonly prepare: () => void,
    allFolders: readonly string[] = [],
  ) {
    this.otherFolders = allFolders.filter((folder) => folder !== directory);
  }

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
    return this.living(checkPurpose(runPurpose(id))).find(({ pid }) => pid !== undefined)?.pid;
  }

  /** Call inside `exclusively`. */
  markRunning(id: string): RunMark {
    return this.hold(runPurpose(id));
  }

  /** Keeps a file for as long as a run lasts. The note of the run's check gets the same content. */
  hold(purpose: string, content = ''): RunMark & { name: string } {
    const file = this.announce(purpose, content);
    const files = [file];
    const heartbeat = setInterval(() => {
      try {
        for (const one of files) utimesSync(one, new Date(), new Date());
      } catch {
        // Someone removed the mark; the run itself is unharmed.
      }
    }, HEARTBEAT_MS).unref();
    return {
      name: basename(file),
      noteCheck: (pid) => {
        try {
          files.push(this.announce(checkPurpose(purpose), content, pid));
        } catch {
          // The note matters only if we are killed, which is not worth a run.
        }
      },
      release() {
        clearInterval(heartbeat);
        // The note goes first, since by itself it would mean that we were killed.
        for (const one of files.reverse()) discardFile(one);
      },
    };
  }

  private announce(purpose: string, content = '', pid?: number): string {
    this.prepare();
    const file = `${this.directory}/${ownedName(purpose, pid)}`;
    try {
      writeFileSync(file, content, { flag: 'wx' });
    } catch (error) {
      discardFile(file, 0);
      throw error;
    }
    return file;
  }

  /** Also clears our own folder of whatever dead processes left, temporary files included. */
  private living(purpose: string): LockFile[] {
    const own = livingFiles([this.directory], (file) => discardFile(file, 0));
    return [...own, ...livingFiles(this.otherFolders)].filter((file) => file.purpose === purpose);
  }
}

/** The files in scratch folders whose owners are alive. A check lives for as long as any process of its group does. */
export function livingFiles(folders: readonly string[], onAbandoned?: (file: string) => void): LockFile[] {
  return folders.flatMap((directory) =>
    namesIn(directory).flatMap((name) => {
      const file = { directory, name, purpose: name.replace(/\..*/s, ''), pid: localOwner(name) };
      if (!isAbandoned(directory, name)) return file;
      const pid = name.startsWith(OF_CHECK) && file.pid ? survivorOf(file.pid) : undefined;
      if (pid === undefined) onAbandoned?.(`${directory}/${name}`);
      return pid === undefined ? [] : { ...file, pid };
    }),
  );
}

function namesIn(directory: string): string[] {
  // Most of these folders never exist, and an exception costs far more than a look.
  if (!existsSync(directory)) return [];
  try {
    return readdirSync(directory).filter((name) => !name.startsWith('.'));
  } catch (error) {
    // A sandbox may hide a folder that other processes use.
    if (isAbsent(error) || ['EACCES', 'EPERM'].includes(errnoOf(error) ?? '')) return [];
    throw error;
  }
}

export function checkPurpose(purposeOfRun: string): string {
  return OF_CHECK + purposeOfRun;
}

export function runPurpose(id: string): string {
  return `run-${sha256(id).slice(0, 16)}`;
}
