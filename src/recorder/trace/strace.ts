import { spawnSync } from 'node:child_process';
import { createReadStream, existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import which from 'which';
import { fail, messageOf } from '../../core/text/errors.js';
import { quoted, truncate } from '../../core/text/format.js';
import type { Launch } from '../process/launch.js';
import { type Exit, type RunOptions, runCommand } from '../process/run-command.js';
import { CannotStartError } from '../process/start.js';
import { ReadCollector, type Reads } from './read-collector.js';
import { TRACED_CALLS } from './strace-line.js';

const FLAGS = [
  // The check stays our direct child, so signals, the exit code and a daemon that it leaves behave as they do untraced.
  '-DD',
  // Follow children, and stop them only for the calls that we ask for.
  ...['-f', '--seccomp-bpf', '-e', `trace=${TRACED_CALLS}`],
  // Log the calls that did not fail. `-z` would also drop an `execve` from a second thread, which never returns.
  ...['-e', 'status=!failed'],
  // Log exits, and the path of each descriptor, but no buffers.
  ...['-q', '-e', 'signal=none', '-y', '-s0'],
];

/** The path of a strace that works here. It comes from our own PATH, since a task's `env` may set another. */
export function requireStrace(): string {
  if (process.platform !== 'linux') {
    fail('COMMAND', 'Tracing needs strace, which runs only on Linux. Use a Linux machine, a container or WSL 2.');
  }
  const strace = which.sync('strace', { nothrow: true });
  if (!strace) {
    fail(
      'COMMAND',
      'Tracing needs strace 5.15 or later, which is not on PATH. Install it, as with "apt install strace".',
    );
  }
  const probe = spawnSync(strace, [...FLAGS, '--', process.execPath, '--version'], {
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
    timeout: 30_000,
  });
  // A tracer that cannot attach may still let the program run, so look for a traced call.
  if (probe.status === 0 && probe.stderr.includes('execve(')) return resolve(strace);
  const said = probe.error ? messageOf(probe.error) : truncate(probe.stderr.trim().replace(/\s+/g, ' '), 400);
  return fail(
    'COMMAND',
    `strace does not work here (${said || 'it traced nothing'}). Tracing needs strace 5.15 or later and permission to use ptrace. In Docker, add --cap-add SYS_PTRACE.`,
  );
}

/** Runs a command under strace, and gives what it read below `root`. */
export async function runTraced(
  strace: string,
  launch: Launch,
  root: string,
  options: RunOptions,
): Promise<{ exit: Exit; reads: Reads }> {
  const folder = mkdtempSync(join(tmpdir(), 'stillgreen-trace-'));
  const log = join(folder, 'log');
  try {
    const argv = [strace, ...FLAGS, '-o', log, '--', ...launch.argv];
    // Opens through io_uring are invisible, and a Python cache kept elsewhere no longer points to its source.
    const environment = { ...launch.environment, UV_USE_IO_URING: '0', PYTHONPYCACHEPREFIX: undefined };
    const exit = await runCommand({ ...launch, argv, environment }, options);
    const collector = new ReadCollector(root, launch.directory);
    if (existsSync(log)) {
      // A daemon that the check left may go on adding lines, so stop at the present end.
      const input = createReadStream(log, { encoding: 'latin1', end: statSync(log).size });
      for await (const line of createInterface({ input })) collector.add(line);
    }
    if (collector.progress === 'not-started' && !exit.stoppedBy) {
      const reason = `strace could not run ${quoted(launch.argv[0])}. Check that it is installed and executable, or correct the command in the plan.`;
      throw new CannotStartError(options.name, reason);
    }
    // The tracer holds the output too, so once that has ended, the log must be whole.
    if (collector.progress === 'started' && exit.exitCode !== undefined && !exit.outputCutOff && !exit.stoppedBy) {
      fail('COMMAND', `strace's log is incomplete. Check that ${quoted(tmpdir())} has free space, then try again.`);
    }
    return { exit, reads: collector.finish() };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
