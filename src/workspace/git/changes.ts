import type { Changes } from '../../core/gate/base.js';
import { sha256 } from '../../core/json/digest.js';
import type { Checkout } from '../checkout.js';
import { digestFiles } from '../hash/digests.js';
import { lfsOid } from './attributes.js';
import { readBlobs } from './objects.js';
import { git, type Repository, splitNul } from './run.js';

const RAW_DIFF = ['-z', '--raw', '--no-renames', '--no-abbrev', '--ignore-submodules=dirty'];
const BLOBS_AT_ONCE = 500;

interface Difference {
  path: string;
  added: boolean;
  /** On the newer side. The mode is all zeros where that has no such file. */
  mode: string;
  id: string;
  /** If git only knows that the file was touched, the blob that it may still be equal to. */
  maybeStill?: string;
}

function parseDifferences(output: Buffer): Difference[] {
  const fields = splitNul(output);
  const differences: Difference[] = [];
  for (let at = 0; at < fields.length; at += 2) {
    const [oldMode, newMode = '', oldId, newId = '', status] = (fields[at] ?? '').slice(1).split(' ');
    const touched = status === 'M' && oldMode === newMode && oldMode !== '160000' && /^0+$/.test(newId);
    differences.push({
      path: (fields[at + 1] ?? '').normalize('NFC'),
      added: status === 'A',
      mode: newMode,
      id: newId,
      maybeStill: touched ? oldId : undefined,
    });
  }
  return differences;
}

function asChanges(differences: Difference[]): Map<string, 'added' | 'other'> {
  return new Map(differences.map(({ path, added }) => [path, added ? 'added' : 'other']));
}

export async function differencesBetween(repository: Repository, from: string, to: string): Promise<Difference[]> {
  return parseDifferences(await git(repository, ['diff-tree', '-r', ...RAW_DIFF, from, to, '--']));
}

export async function changesBetween(repository: Repository, from: string, to: string): Promise<Changes> {
  return asChanges(await differencesBetween(repository, from, to));
}

/** What differs between a commit and the files on disk. `git diff` would list that too, but it rewrites the index. */
export async function changesSince(checkout: Checkout, commit: string): Promise<Changes> {
  const { repository } = checkout.project;
  const differences = parseDifferences(await git(repository, ['diff-index', ...RAW_DIFF, commit, '--']));
  const changes = asChanges(differences);
  const touched = differences.filter(({ maybeStill }) => maybeStill);
  const { hashes } = await digestFiles(
    repository,
    checkout.listing,
    touched.map(({ path }) => path),
  );
  while (touched.length > 0) {
    const batch = touched.splice(-BLOBS_AT_ONCE);
    const blobs = await readBlobs(
      repository,
      batch.map(({ maybeStill = '' }) => maybeStill),
    );
    for (const [at, { path }] of batch.entries()) {
      const [blob, hash] = [blobs[at], hashes.get(path)];
      if (blob && hash && (hash === sha256(blob) || hash === lfsOid(blob))) changes.delete(path);
    }
  }
  for (const [path, { untracked, obstacle }] of checkout.listing.entries) {
    if (untracked && !obstacle && !changes.has(path)) changes.set(path, 'added');
  }
  return changes;
}
