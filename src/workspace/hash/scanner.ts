import type * as Crypto from 'node:crypto';
import type * as Fs from 'node:fs';

/**
 * A scan as it crosses between threads: 64 hex digits of SHA-256 and one letter. That is `c` for a file with CRLF, `b`
 * for one with CRLF and also NUL, `p` for one that starts like a Git LFS pointer, and `-` for any other.
 */
export type PackedScan = string;
/** `onLarge` gets the size of a file that takes more than one read, before the rest is read. */
type ScanFile = (file: string, onLarge?: (size: number) => void) => PackedScan | undefined;

/** Work that several threads share. */
export interface ScanJob {
  root: string;
  /** Joined by NUL: one string is far cheaper to hand to a thread than many. */
  paths: string;
  /** The next index to take, and how many are finished. */
  counters: Int32Array;
  scans: Uint8Array;
}

export const SCAN_LENGTH = 65;

// Threads get the two functions below as source text, which spares them loading the whole bundle.
// So neither may refer to anything outside itself.

/** The scanner gives nothing for what is not a regular file, and throws if a file cannot be read. */
export function createScanner(fs: typeof Fs, crypto: typeof Crypto): ScanFile {
  // A large allocation starts 16 bytes into a page, and some AMD processors copy far more slowly to that offset.
  const buffer = Buffer.allocUnsafeSlow(48 + (1 << 18)).subarray(48);
  const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;
  const hasCrlf = (bytes: Buffer) => bytes.includes(13) && bytes.includes('\r\n', 0, 'latin1');
  // Reading at a position fails on a pipe, so the usual file needs no `stat`.
  const fill = (descriptor: number, position: number) => {
    let length = 0;
    for (let read = -1; read !== 0 && length < buffer.length; length += read) {
      read = fs.readSync(descriptor, buffer, length, buffer.length - length, position + length);
    }
    return buffer.subarray(0, length);
  };
  return (file, onLarge) => {
    if (O_NOFOLLOW === undefined && !fs.lstatSync(file).isFile()) return undefined;
    const descriptor = fs.openSync(file, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    try {
      let bytes = fill(descriptor, 0);
      if (bytes.length > 0 && bytes.length < buffer.length) {
        const digest = crypto.hash('sha256', bytes);
        if (bytes.length < 1024 && bytes.toString('latin1', 0, 16) === 'version https://') return `${digest}p`;
        return digest + (hasCrlf(bytes) ? (bytes.includes(0) ? 'b' : 'c') : '-');
      }
      const stats = fs.fstatSync(descriptor);
      if (!stats.isFile()) return undefined;
      onLarge?.(stats.size);
      const hash = crypto.createHash('sha256');
      let [crlf, nul, afterCr] = [false, false, false];
      for (let position = 0; bytes.length > 0; bytes = fill(descriptor, position)) {
        hash.update(bytes);
        crlf ||= (afterCr && bytes[0] === 10) || hasCrlf(bytes);
        nul ||= bytes.includes(0);
        afterCr = bytes.at(-1) === 13;
        position += bytes.length;
      }
      return hash.digest('hex') + (crlf ? (nul ? 'b' : 'c') : '-');
    } finally {
      fs.closeSync(descriptor);
    }
  };
}

/** Takes files until none is left. A file that gives no scan keeps zero bytes, for the caller to look into. */
export function drainJob(job: ScanJob, scanFile: ScanFile, onLarge?: (size: number) => void): void {
  const paths = job.paths.split('\0');
  const scans = Buffer.from(job.scans.buffer);
  const length = scans.length / paths.length;
  for (let at = Atomics.add(job.counters, 0, 1); at < paths.length; at = Atomics.add(job.counters, 0, 1)) {
    try {
      scans.write(scanFile(`${job.root}/${paths[at]}`, onLarge) ?? '', at * length, 'latin1');
    } catch {
      // The caller repeats this file by itself and reports the error.
    }
    Atomics.add(job.counters, 1, 1);
  }
}
