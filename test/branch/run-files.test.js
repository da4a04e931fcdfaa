import { readdirSync, truncateSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  addedBy,
  branchTask,
  logOf,
  PLAN,
  projectFiles,
  RUNS,
  recordedProject,
  runFilesIn,
  STATE,
} from '../rig/branches.js';
import { argumentsOf, offered } from '../rig/paste.js';
import { IS_WINDOWS } from '../rig/processes.js';
import { PullRequest } from '../rig/pull-request.js';
import { Repo } from '../rig/repo.js';

const BAD = `${RUNS}/t-0000bad0.json`;
const listing = (repo) => readdirSync(repo.path(RUNS));

/** Adds copies of the first run file, which share its log. */
function withCopies(repo, count, stem = 'copy') {
  const text = repo.read(runFilesIn(repo)[0]);
  return repo.write(Object.fromEntries(Array.from({ length: count }, (_, n) => [`${RUNS}/${stem}-${n}.json`, text])));
}

describe('a broken run file', () => {
  const record = { status: 'pending' };

  test.each([
    ['cut short', '{ "format": 1, "tasks": { "t": '],
    ['empty', ''],
    ['with conflict markers', '<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> main\n'],
    ['without a task', { format: 1, tasks: {} }],
    ['with two tasks', { format: 1, tasks: { t: record, u: record } }],
    ['whose record is no object', { format: 1, tasks: { t: 7 } }],
  ])('%s is the error STATE, and is named', (_, content) => {
    expect(
      recordedProject()
        .write({ [BAD]: content })
        .refusal('status'),
    ).toMatchObject({ code: 'STATE', path: BAD });
  });

  test('stops every command before it changes anything', () => {
    const repo = recordedProject()
      .touch('t/a')
      .record()
      .touch('t/a')
      .write({ [BAD]: '{' });
    const before = [listing(repo), repo.read(PLAN)];
    for (const args of ['checkpoint t', 'waive t --reason down', 'rename t u', 'forget t --force', 'tidy'])
      expect(repo.refusal(args), args).toMatchObject({ code: 'STATE', path: BAD });
    expect([listing(repo), repo.read(PLAN)]).toEqual(before);
  });

  test('at the base can be deleted by a pull request', async () => {
    const pr = PullRequest.open(recordedProject().write({ [BAD]: '{' }), (repo) => repo.remove(BAD));
    expect((await pr.run({})).report).toMatchObject({ verdict: 'pass', base: 'compared' });
  });

  test('that is too large is named without being read', () => {
    const repo = recordedProject().write({ [BAD]: '' });
    truncateSync(repo.path(BAD), 3 * 2 ** 30);
    for (const args of ['status', 'tidy']) expect(repo.refusal(args)).toMatchObject({ code: 'LIMIT', path: BAD });
    expect(runFilesIn(repo)).toHaveLength(2);
  });
});

describe('tidy', () => {
  test('is suggested once it would delete over 50 files', () => {
    const repo = withCopies(recordedProject(), 50).commit();
    expect(repo.must('status').stdout).not.toContain('tidy');
    withCopies(repo, 1, 'unmerged');
    expect(repo.must('status').stdout).not.toContain('tidy');
    repo.must(argumentsOf(offered('tidy', repo.commit().must('status').stdout)));
    expect([runFilesIn(repo).length, repo.status().skipped]).toEqual([1, ['t']]);
  });

  test('is the one command that works past 2,000 files', () => {
    const repo = withCopies(recordedProject(), 1999);
    expect(repo.json('show t').reason).toBe('current');
    withCopies(repo, 1, 'last').commit();
    const refusals = ['status', 'checkpoint t --force', 'show t', 'rename t u'].map((args) => repo.refusal(args));
    expect(refusals.map(({ code }) => code)).toEqual(Array(4).fill('LIMIT'));
    repo.branch('tidy').must(argumentsOf(offered('tidy', refusals[0].message)));
    expect(repo.status()).toMatchObject({ verdict: 'pass', skipped: ['t'] });
  });

  test('is offered past 256 MiB of run files, before any is read', () => {
    const repo = recordedProject();
    for (const name of ['a', 'b', 'c']) {
      // Sparse, so they cost no time or space. If one were read, the error would be STATE.
      truncateSync(repo.write({ [`${RUNS}/t-${name}.json`]: '' }).path(`${RUNS}/t-${name}.json`), 86 * 2 ** 20);
    }
    const { code, message } = repo.refusal('status');
    expect([code, offered('tidy', message)]).toEqual(['LIMIT', 'stillgreen tidy']);
  });

  test("deletes a record with its log, in the state file too, and leaves a branch's own files", () => {
    const repo = Repo.create(projectFiles([branchTask('t', { gate: 'merge' })]))
      .commit()
      .record();
    const { log } = repo.records.t;
    repo.editJson(PLAN, ({ tasks }) => Object.assign(tasks[0], { gate: 'branch' }));
    const record = () => addedBy(repo, () => repo.touch('t/a').record().commit())[0];
    const merged = record();
    repo.branch('pr');
    const own = [record(), record()];
    expect(repo.json('tidy')).toMatchObject({ deleted: [merged], removed: ['t'] });
    const changes = repo.git('diff --name-status').split('\n');
    expect(changes.toSorted()).toEqual([`D\t${log}`, `D\t${merged}`, `D\t${logOf(merged)}`, `M\t${STATE}`]);
    expect([runFilesIn(repo), repo.json('tidy').deleted]).toEqual([own.toSorted(), []]);
  });

  test('deletes no file that a record only claims as its log', () => {
    const repo = recordedProject();
    repo.editJson(runFilesIn(repo)[0], ({ tasks }) => Object.assign(tasks.t, { log: 'README' }));
    repo.commit().touch('t/a').record();
    expect([repo.json('tidy').deleted.length, repo.exists('README')]).toEqual([1, true]);
  });

  test.skipIf(IS_WINDOWS)('deletes nothing through a link', () => {
    const repo = recordedProject().touch('t/a').record().commit();
    const outside = repo.copy();
    repo.remove(RUNS).link(RUNS, outside.path(RUNS));
    const before = listing(outside);
    repo.cli('tidy');
    repo.cli('checkpoint t --force');
    expect(listing(outside)).toEqual(before);
  });
});

test('run files are no inputs, even of a task that covers everything', () => {
  const repo = Repo.create(projectFiles([branchTask('t', { files: ['**'] })]))
    .commit()
    .branch('pr');
  repo.record().commit().must('checkpoint t --force');
  expect(repo.commit().status('--fail-on stale,lapsed,uncovered')).toMatchObject({ skipped: ['t'], findings: [] });
});
