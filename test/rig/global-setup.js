import { cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The bundles are tested from a copy with no node_modules above it, as users get them. */
export default function setup() {
  const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'stillgreen-test-')));
  cpSync(new URL('../../dist', import.meta.url), join(scratch, 'dist'), { recursive: true });
  process.env.STILLGREEN_TEST_SCRATCH = scratch;
  return () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
