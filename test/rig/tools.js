import { spawnSync } from 'node:child_process';
import { test } from 'vitest';
import { CLEAN_ENV, IS_WINDOWS } from './processes.js';

const run = (program, ...args) => spawnSync(program, args, { env: CLEAN_ENV, stdio: 'ignore' });

const PROBES = {
  // The tests' ssh-agent listens on a Unix socket. Both programs only print their usage here.
  OpenSSH: () => !IS_WINDOWS && !run('ssh-keygen', '-?').error && !run('ssh-agent', '-?').error,
  // A container may have strace but forbid tracing.
  strace: () => run('strace', '--seccomp-bpf', '-f', '-z', '-e', 'trace=execve', 'true').status === 0,
  pytest: () => run('pytest', '--version').status === 0,
  Go: () => run('go', 'version').status === 0,
};

/** Gives `test`, or `test.skip` with a notice if this machine lacks the tool. */
export function testWith(tool) {
  if (PROBES[tool]()) return test;
  process.stderr.write(`Skipping tests that need ${tool}, which is missing or does not work here.\n`);
  return test.skip;
}
