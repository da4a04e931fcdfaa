import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { removeFile, retryWhileHeld } from '../../src/store/held-files.js';
import { Locks } from '../../src/store/locks.js';
import { HEARTBEAT_MS, SILENCE_MS } from '../../src/store/owner.js';
import { processStartTime } from '../../src/store/process-status.js';
import { scratchFolders, scratchFor } from '../../src/store/scratch.js';
import { requireProject } from '../../src/workspace/project.js';
import { IS_WINDOWS, newFolder } from '../rig/processes.js';
import { Repo, task } from '../rig/repo.js';

afterEach(() => vi.useRealTimers());

function setUp() {
  const directory = newFolder();
  const files = () => readdirSync(directory).map((name) => join(directory, name));
  /** The file that a process with our own id would write on another host. */
  const fromAnotherHost = (purpose) => {
    const file = join(directory, `${purpose}.0123456789ab.${process.pid}.1.00000000`);
    writeFileSync(file, '');
    return file;
  };
  return { directory, locks: new Locks(directory, () => {}), files, fromAnotherHost };
}

function silence(file, ms) {
  const then = new Date(Date.now() - ms);
  utimesSync(file, then, then);
}

test('the heartbeat keeps a mark fresh until it is released', () => {
  vi.useFakeTimers();
  const { locks, files } = setUp();
  const mark = locks.markRunning('t');
  for (let elapsed = 0; elapsed < 3 * SILENCE_MS; elapsed += HEARTBEAT_MS) {
    vi.advanceTimersByTime(HEARTBEAT_MS);
    expect(Math.abs(Date.now() - statSync(files()[0]).mtimeMs)).toBeLessThan(1000);
  }
  expect([locks.isRunning('t'), locks.isRunning('other')]).toEqual([true, false]);
  mark.release();
  expect([locks.isRunning('t'), files(), vi.getTimerCount()]).toEqual([false, [], 0]);
});

test('a run outlives the deletion of its mark', () => {
  vi.useFakeTimers();
  const { locks, files } = setUp();
  const mark = locks.markRunning('t');
  removeFile(files()[0]);
  vi.advanceTimersByTime(HEARTBEAT_MS);
  mark.release();
  expect(files()).toEqual([]);
});

test("another host's run counts until its heartbeat stops", () => {
  const { directory, locks, fromAnotherHost } = setUp();
  const mark = locks.markRunning('t');
  const file = fromAnotherHost(readdirSync(directory)[0].split('.')[0]);
  mark.release();
  silence(file, SILENCE_MS / 2);
  expect(locks.isRunning('t')).toBe(true);
  silence(file, SILENCE_MS + 2000);
  expect([locks.isRunning('t'), existsSync(file)]).toEqual([false, false]);
});

test("another host's lock on the state is waited for, then taken over", async () => {
  const { locks, files, fromAnotherHost } = setUp();
  const file = fromAnotherHost('state');
  const work = vi.fn(() => 'saved');
  const result = locks.exclusively(work);
  expect(work).not.toHaveBeenCalled();
  silence(file, SILENCE_MS + 2000);
  expect([await result, files()]).toEqual(['saved', []]);
});

test('a lock that is never given up ends in BUSY', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const { locks, fromAnotherHost } = setUp();
  fromAnotherHost('state');
  const result = locks.exclusively(() => {});
  vi.setSystemTime(Date.now() + 2 * SILENCE_MS);
  await expect(result).rejects.toMatchObject({ problems: [{ code: 'BUSY' }] });
});

test('a noted check is found for as long as it lives', async () => {
  const { locks } = setUp();
  const check = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
  const mark = locks.markRunning('t');
  mark.noteCheck(check.pid);
  expect([locks.orphanOf('t'), locks.orphanOf('other')]).toEqual([check.pid, undefined]);
  check.stdin.end();
  await once(check, 'exit');
  expect(locks.orphanOf('t')).toBeUndefined();
  mark.release();
});

test.skipIf(IS_WINDOWS)('a process that reuses the id of a noted check is no orphan', () => {
  const { directory, locks, files } = setUp();
  const mark = locks.markRunning('t');
  mark.noteCheck(process.pid);
  const [purpose, machine, pid] = readdirSync(directory).sort()[0].split('.');
  mark.release();
  writeFileSync(join(directory, [purpose, machine, pid, 'earlier', '0'].join('.')), '');
  silence(files()[0], process.uptime() * 1000 + 2 * SILENCE_MS);
  expect([locks.orphanOf('t'), files()]).toEqual([undefined, []]);
});

test.skipIf(IS_WINDOWS)('ps tells when a process started', () => {
  expect(Math.abs(processStartTime(process.pid) - (Date.now() - process.uptime() * 1000))).toBeLessThan(SILENCE_MS);
});

test('a busy file is tried again until the deadline, and other errors are not', () => {
  const failing = (...codes) =>
    vi.fn(() => {
      if (codes.length > 0) throw Object.assign(new Error(codes[0]), { code: codes.shift() });
      return 'done';
    });
  expect(retryWhileHeld(failing('EBUSY', 'EBUSY'))).toBe('done');
  expect(() => retryWhileHeld(failing('EBUSY'), Date.now())).toThrow('EBUSY');
  expect(() => retryWhileHeld(failing('ENOSPC'))).toThrow('ENOSPC');
});

test('removeFile deletes a non-ASCII name, and accepts a missing one', () => {
  const file = join(newFolder(), '검사.txt');
  writeFileSync(file, '');
  removeFile(file);
  removeFile(file);
  expect(existsSync(file)).toBe(false);
});

test('processes that use different folders see each other, and clear only their own', async () => {
  const [one, other] = [setUp(), setUp()];
  const folders = [one.directory, other.directory, join(one.directory, 'absent')];
  const [ours, theirs] = [one, other].map(({ directory }) => new Locks(directory, () => {}, folders));
  const mark = theirs.markRunning('t');
  expect(ours.isRunning('t')).toBe(true);
  mark.release();
  const file = other.fromAnotherHost('state');
  const work = vi.fn();
  const done = ours.exclusively(work);
  expect(work).not.toHaveBeenCalled();
  silence(file, SILENCE_MS + 2000);
  await done;
  expect([work.mock.calls.length, existsSync(file)]).toEqual([1, true]);
});

test("a project's scratch folders are found without being made, also in a linked worktree", async () => {
  const repo = Repo.withPlan([task('t', ['a'])]).commit();
  repo.git('worktree add --quiet linked');
  const project = requireProject(repo.path('linked'));
  const folders = scratchFolders(project);
  expect(folders.map(dirname)).toEqual([repo.path('.git/worktrees/linked'), repo.path('linked/evidence')]);
  expect([(await scratchFor(project, '')).directory, folders.some(existsSync)]).toEqual([folders[0], false]);
});
