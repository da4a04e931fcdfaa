import type { CurrentHashes } from '../../core/gate/facts.js';
import type { Digest } from '../../core/json/digest.js';
import type { TaskRecord } from '../../core/state/record.js';
import { confined } from '../../core/text/paths.js';
import type { Checkout } from '../checkout.js';
import { MAX_READ_BYTES } from '../disk.js';
import { digestFiles } from './digests.js';
import type { ScanCache } from './scan-cache.js';

export interface Logs {
  hashes: CurrentHashes['logs'];
  /** The repository paths of those that a sparse checkout lacks. */
  leftOut: string[];
}

/** A log that cannot be read gets no hash, which only makes its record stale. */
export async function hashLogs(checkout: Checkout, records: Iterable<TaskRecord>, cache?: ScanCache): Promise<Logs> {
  const { prefix, repository } = checkout.project;
  const hashes = new Map<string, Digest | 'too-large'>();
  const leftOut: string[] = [];
  const toRead = new Map<string, string>();
  for (const { log } of records) {
    const path = log === undefined ? undefined : confined(prefix, log);
    if (log === undefined || path === undefined) continue;
    const size = checkout.sizeOfFile(path);
    if (checkout.isLeftOut(path)) leftOut.push(path);
    else if (size !== undefined && size > MAX_READ_BYTES) hashes.set(log, 'too-large');
    else if (size !== undefined) toRead.set(log, path);
  }
  const digests = await digestFiles(repository, checkout.listing, new Set(toRead.values()), { cache });
  for (const [log, path] of toRead) {
    const hash = digests.hashes.get(path);
    if (hash) hashes.set(log, hash);
  }
  return { hashes, leftOut };
}
