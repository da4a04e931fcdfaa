import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { CLEAN_ENV, CLI, DIST, ROOT } from '../test/rig/processes.js';
import { Repo } from '../test/rig/repo.js';

const NODE = [process.execPath, '--import', new URL('peak-memory.js', import.meta.url).href];

/** Runs a command that must succeed, and gives its wall time and, for Node, its peak memory. */
export function timed({ dir }, [program, ...args], env) {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd: dir,
    env: { ...CLEAN_ENV, ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  const ms = performance.now() - started;
  if (status !== 0)
    throw new Error(`${program} ${args.join(' ')} exited with ${status}:\n${stdout?.slice(0, 500)}${stderr}`);
  return { ms, mib: Number(/peak KiB (\d+)/.exec(stderr)?.[1]) / 1024 };
}

// Failing on `unverified` too makes exit code 0 mean that every task was current.
const STATUS = [...NODE, CLI, 'status', '--json', '--fail-on', 'stale,lapsed,unverified'];

export const floor = (repo) => () => timed(repo, [...NODE, join(ROOT, 'bench/floor.js'), '.git/inputs']);
export const status = (repo) => () => timed(repo, STATUS);
export const statusWithFewFiles = (repo) => () =>
  timed(repo, ['sh', '-c', 'ulimit -n 64 && exec "$@"', 'sh', ...STATUS]);
export const recording = (repo) => () => timed(repo, [...NODE, CLI, 'checkpoint', '--all', '--force']);
export const brief = (repo) => () => timed(repo, [...NODE, CLI, 'brief']);
export const emptyProgram = (repo) => () => timed(repo, [...NODE, '-e', '']);

export const action = (repo) => () => {
  const temporary = new Repo().write({ output: '', summary: '' });
  const env = {
    RUNNER_TEMP: temporary.dir,
    GITHUB_OUTPUT: temporary.path('output'),
    GITHUB_STEP_SUMMARY: temporary.path('summary'),
  };
  return timed(repo, [...NODE, join(DIST, 'action/index.js')], { ...env, 'INPUT_FAIL-ON': 'stale,lapsed,unverified' });
};

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Alternates the two, after one pair to warm up, so that a busy moment slows both alike. */
export function compare(measured, baseline, pairCount) {
  const pairs = Array.from({ length: pairCount + 1 }, () => [measured(), baseline()]).slice(1);
  return {
    seconds: median(pairs.map(([one]) => one.ms)) / 1000,
    ratio: median(pairs.map(([one, other]) => one.ms / other.ms)),
    mib: Math.max(...pairs.map(([one]) => one.mib)),
  };
}

/** The processor time that `checkpoint` spends while its check runs, as a share of one core. Linux only. */
export function shareWhileWaiting(repo, seconds) {
  const ticks = 'awk "{ print \\$14 + \\$15 + \\$16 + \\$17 }" /proc/$PPID/stat >> .git/ticks';
  const check = ['sh', '-c', `${ticks}; sleep ${seconds}; ${ticks}`];
  const { mib } = recording(repo.editTask('p0', { check }))();
  const [before, after] = repo.read('.git/ticks').split('\n').map(Number);
  // A tick is a hundredth of a second.
  return { percent: (after - before) / seconds, mib };
}
