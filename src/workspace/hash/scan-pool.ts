import crypto from 'node:crypto';
import fs from 'node:fs';
import { availableParallelism } from 'node:os';
import type { Worker } from 'node:worker_threads';
import { type Scan, unpackScan } from './scan.js';
import { createScanner, drainJob, SCAN_LENGTH, type ScanJob } from './scanner.js';

const MAX_HELPERS = 3;
/** Below both of these, the work is done before a thread has started. */
const MANY_FILES = 2000;
const MANY_BYTES = 8 << 20;

const HELPER_SOURCE = `
  const scanFile = (${createScanner})(require('node:fs'), require('node:crypto'));
  const { parentPort } = require('node:worker_threads');
  parentPort.once('message', (job) => parentPort.postMessage((${drainJob})(job, scanFile)));
`;

/** A thread that does one job and exits. */
interface Helper {
  worker: Worker;
  finished: Promise<unknown>;
}

const scanner = createScanner(fs, crypto);
const idleHelpers: Helper[] = [];

/** Undefined for what is not a regular file. Throws if the file cannot be read. */
export function scanFile(file: string): Scan | undefined {
  return unpackScan(scanner(file));
}

/** A thread takes a while to start, so a caller that expects many files can have that happen meanwhile. */
export function expectFiles(count: number): void {
  if (count >= MANY_FILES) startHelpers(count);
}

/**
 * Scans files on several cores. An entry is undefined where a path is no readable regular file.
 * Unless there are no paths, this thread calls `meanwhile` after it has handed out the job, and before it joins in.
 */
export async function scanFiles(
  root: string,
  paths: readonly string[],
  meanwhile?: () => void,
): Promise<(Scan | undefined)[]> {
  if (paths.length === 0) return [];
  const job: ScanJob = {
    root,
    paths: paths.join('\0'),
    counters: new Int32Array(new SharedArrayBuffer(8)),
    scans: new Uint8Array(new SharedArrayBuffer(paths.length * SCAN_LENGTH)),
  };
  let helpers = paths.length >= MANY_FILES ? share(job, paths.length) : undefined;
  meanwhile?.();
  let bytes = 0;
  drainJob(job, scanner, (size) => {
    bytes += size;
    if (bytes >= MANY_BYTES) helpers ??= share(job, paths.length - Atomics.load(job.counters, 0));
  });
  if (Atomics.load(job.counters, 1) < paths.length) {
    for (const { worker } of helpers ?? []) worker.ref();
    await Promise.all((helpers ?? []).map(({ finished }) => finished));
  }
  const text = Buffer.from(job.scans.buffer).toString('latin1');
  return paths.map((_, at) => unpackScan(text, at * SCAN_LENGTH));
}

function share(job: ScanJob, filesLeft: number): Helper[] {
  startHelpers(filesLeft);
  const helpers = idleHelpers.splice(0);
  for (const { worker } of helpers) worker.postMessage(job);
  return helpers;
}

/** A helper that fails to start, or dies, costs only time: what it left unscanned is repeated by the caller. */
function startHelpers(fileCount: number): void {
  // Small projects need no thread, and are spared loading the module.
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  try {
    while (idleHelpers.length < Math.min(availableParallelism() - 1, MAX_HELPERS, fileCount)) {
      const worker = new Worker(HELPER_SOURCE, { eval: true, execArgv: [], trackUnmanagedFds: false }).on(
        'error',
        () => {},
      );
      idleHelpers.push({ worker, finished: new Promise((done) => worker.once('message', done).once('exit', done)) });
      worker.unref();
    }
  } catch {}
}
