import type { RecordFile } from '../../core/state/record.js';
import { inRepository } from '../../core/text/paths.js';
import type { Checkout } from '../checkout.js';
import { MAX_READ_BYTES } from '../disk.js';
import { digestFiles } from './digests.js';

/** The paths of those images that git tracks, and that have their hash. No link is followed, and nothing is decoded. */
export async function intactImages(checkout: Checkout, images: readonly RecordFile[]): Promise<Set<string>> {
  const { project, listing } = checkout;
  const { prefix, repository } = project;
  const paths = images
    .map(({ path }) => inRepository(prefix, path))
    .filter((path) => listing.entries.has(path) && !listing.entries.get(path)?.untracked)
    .filter((path) => (checkout.sizeOfFile(path) ?? Infinity) <= MAX_READ_BYTES);
  const { hashes } = await digestFiles(repository, listing, new Set(paths));
  return new Set(images.flatMap(({ path, hash }) => (hashes.get(inRepository(prefix, path)) === hash ? path : [])));
}
