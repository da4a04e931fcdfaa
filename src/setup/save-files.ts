import { rmSync } from 'node:fs';
import { refuse } from '../core/problems.js';
import { explainWriteFault, writeAtomically } from '../recorder/atomic-write.js';
import { scratchFor } from '../recorder/scratch.js';
import type { Location } from '../workspace/project.js';

/** Writes files that people also edit, by absolute path: each one whole, or not at all. */
export async function saveFiles(location: Location, files: ReadonlyMap<string, string | Uint8Array>): Promise<void> {
  if (files.size === 0) return;
  const scratch = await scratchFor(location, location.directory);
  try {
    writeAtomically(scratch, files);
  } catch (error) {
    const fault = explainWriteFault(error);
    if (fault === undefined) throw error;
    refuse('CHECKOUT', `A file could not be written. ${fault}`);
  } finally {
    if (scratch.inWorkTree) rmSync(scratch.directory, { force: true, recursive: true });
  }
}
