import { spawnSync } from 'node:child_process';
import { closeSync, constants, mkdtempSync, openSync, readSync, rmSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The file descriptors of a pipe. The caller closes both. */
interface Pipe {
  read: number;
  write: number;
}

/** Starting `mkfifo` costs as much as a tiny check, so each call makes several pipes. */
const BATCH = 16;
const spare: Pipe[] = [];

/**
 * A real pipe, or undefined where none can be made. Node's own "pipes" are sockets, which a command cannot reopen
 * as `/dev/stderr`, and one of them cannot serve both streams.
 */
export function openPipe(): Pipe | undefined {
  if (spare.length === 0 && process.platform !== 'win32') {
    try {
      makePipes();
    } catch {
      // There is no `mkfifo`, or no writable temporary folder. The command can still run with Node's pipes.
    }
  }
  return spare.pop();
}

/** Reads a pipe, and closes it at the end. */
export class PipeReader extends Socket {
  constructor(private readonly descriptor: number) {
    super({ fd: descriptor, writable: false });
  }

  /** Reads without waiting for an event. macOS sends none when the last writer closes a named pipe. */
  poll(): void {
    if (this.destroyed) return;
    const buffer = Buffer.allocUnsafe(1 << 16);
    let length: number;
    try {
      length = readSync(this.descriptor, buffer);
    } catch {
      // The pipe is empty, and someone still holds it.
      return;
    }
    this.push(length > 0 ? buffer.subarray(0, length) : null);
  }
}

/** The names are deleted at once, so nobody else can open the pipes and nothing is left behind. */
function makePipes(): void {
  const folder = mkdtempSync(join(tmpdir(), 'stillgreen-'));
  try {
    const paths = Array.from({ length: BATCH }, (_, index) => join(folder, String(index)));
    spawnSync('mkfifo', paths, { stdio: 'ignore', env: { PATH: `/usr/bin:/bin:${process.env.PATH}` } });
    for (const path of paths) spare.push(openBothEnds(path));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function openBothEnds(path: string): Pipe {
  // Opening either end waits for the other, unless the reader comes first and does not block.
  const read = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    return { read, write: openSync(path, constants.O_WRONLY) };
  } catch (error) {
    closeSync(read);
    throw error;
  }
}
