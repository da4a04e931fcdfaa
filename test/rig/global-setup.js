import { cpSync, mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The bundles are tested from a copy with no node_modules above it, as users get them. */
export default function setup() {
  const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'stillgreen-test-')));
  cpSync(new URL('../../dist', import.meta.url), join(scratch, 'dist'), { recursive: true });
  process.env.STILLGREEN_TEST_SCRATCH = scratch;
  // This takes many seconds, and if it blocked, vitest would think that its last worker had hung.
  return () => rm(scratch, { recursive: true, force: true, maxRetries: 5 });
}
