import { spawn } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const IS_WINDOWS = process.platform === 'win32';

/** Under vitest the global set-up provides the folder; a script that uses the rig gets its own. */
const scratch = process.env.STILLGREEN_TEST_SCRATCH ?? ownScratch();
export const DIST = join(process.env.STILLGREEN_TEST_SCRATCH ?? ROOT, 'dist');
export const CLI = join(DIST, 'cli/index.js');

function ownScratch() {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'stillgreen-')));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function newFolder() {
  return mkdtempSync(join(scratch, 'folder-'));
}

const [home, temporary] = [newFolder(), newFolder()];
// Newer git leaves maintenance running after a commit, and its lock file can vanish while a test copies the repository.
writeFileSync(join(home, '.gitconfig'), '[maintenance]\n\tauto = false\n');
const neededOnWindows = Object.entries(process.env).filter(([name]) =>
  /^(SystemRoot|ComSpec|PATHEXT|APPDATA)$/i.test(name),
);

/** Nothing of the developer's own git settings, tokens or runner reaches a test. */
export const CLEAN_ENV = {
  ...Object.fromEntries(neededOnWindows),
  PATH: dirname(process.execPath) + delimiter + process.env.PATH,
  HOME: home,
  USERPROFILE: home,
  TMPDIR: temporary,
  TEMP: temporary,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.invalid',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.invalid',
  npm_config_update_notifier: 'false',
};

/** A running process. `ended` gives its exit code and output. */
export function start(program, args, { cwd, env, input = '', ...options } = {}) {
  const child = spawn(program, args, { cwd, env: { ...CLEAN_ENV, ...env }, ...options });
  const seen = { stdout: '', stderr: '', output: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      seen[name] += text;
      seen.output += text;
    });
  }
  child.stdin.on('error', () => {}).end(input);
  const ended = new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (code) => resolve({ code, ...seen }));
  });
  return { child, seen, ended };
}

export async function eventually(condition) {
  for (const deadline = Date.now() + 60_000; !condition(); await sleep(10)) {
    if (Date.now() > deadline) throw new Error(`Never came true: ${condition}`);
  }
}

/** A small seeded generator (mulberry32), giving numbers in [0, 1). */
export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}
