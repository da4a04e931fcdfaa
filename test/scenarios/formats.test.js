import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT, start } from '../rig/processes.js';
import { Repo } from '../rig/repo.js';
import { runAction } from '../rig/runner.js';

const PLAN = '.stillgreen/tasks.json';

// The samples are frozen. If a change breaks one of these tests, it would make users' evidence stale: fix the change.
function formatOne(sample = 'format-1') {
  const repo = Repo.create();
  cpSync(join(ROOT, 'test/fixtures', sample), repo.dir, { recursive: true });
  return repo.commit();
}

const AS_FROZEN = {
  skipped: ['10', 'rules', 'test:unit', '검사'],
  reasons: { failed: 'recheck', interrupted: 'interrupted', unstarted: 'dependency' },
  findings: [
    { kind: 'lapsed', task: 'failed' },
    { kind: 'lapsed', task: 'interrupted' },
    { kind: 'unverified', task: 'unstarted' },
  ],
};

test('a project in format 1 verifies as when it was written', async () => {
  expect(formatOne().status()).toMatchObject(AS_FROZEN);
  expect((await runAction(formatOne())).report).toMatchObject(AS_FROZEN);
});

test('recording in it keeps every other line, the name of the log, and what depends on the task', () => {
  const repo = formatOne();
  expect(repo.json('checkpoint rules --force')).toMatchObject(AS_FROZEN);
  expect(repo.git('diff --numstat -- .stillgreen/state.json')).toMatch(/^1\t1\t/);
  expect(repo.git('ls-files --others --deleted')).toBe('');
});

test('a project that uses the keys of version 1.1 verifies as when it was written', () => {
  const repo = formatOne('format-1-with-1.1-keys');
  expect(repo.status('--as-of 2026-12-26')).toMatchObject({
    skipped: ['device', 'gpu', 'rig'],
    findings: [
      { kind: 'lapsed', task: 'eval', message: expect.stringContaining('accuracy was 0.42') },
      { kind: 'waived', task: 'soak', message: expect.stringContaining('The rig is down.') },
    ],
    evidence: {
      gpu: { precondition: 'Model X', tests: { passed: 2, failed: 0, skipped: 1 }, metrics: { p99: 18.5 } },
      eval: { result: 'unmet', metrics: { accuracy: 0.42 } },
      device: { tester: 'qa-team', note: 'It blinks.' },
      rig: { signer: 'rig@hw.example' },
    },
  });
  expect(repo.status('--as-of 2027-02-01').findings).toMatchObject([{ task: 'eval' }, { kind: 'stale', task: 'soak' }]);
});

describe('a project with run files, an acceptance and images, as version 2.0 stores them', () => {
  const SAMPLE = 'format-1-with-2.0-keys';

  test('verifies as when it was written', () => {
    const report = formatOne(SAMPLE).status('--as-of 2027-01-01 --release');
    expect(report).toMatchObject({
      skipped: ['device', 'gpu', 'plot'],
      findings: [
        { kind: 'waived', task: 'soak', message: expect.stringContaining('The rig is down.') },
        { kind: 'unverified', task: 'eval' },
      ],
      evidence: {
        gpu: { result: 'passed', signer: 'rig@hw.example' },
        eval: { failedTests: ['rounds'] },
        device: { images: [{ name: 'board.png' }] },
        plot: { images: [{ name: '.stillgreen/out/plot.png' }] },
      },
    });
  });

  test('has an acceptance whose signature still counts', () => {
    const folder = '.stillgreen/accepted';
    const repo = formatOne(SAMPLE);
    const withNotes = repo.read(PLAN).replace('["soak.txt"]', '["soak.txt", "notes.txt"]');
    repo.write({ [PLAN]: withNotes }).git(`rm -rq ${folder}`);
    repo.commit().branch('pr').git(`checkout HEAD~ -- ${PLAN} ${folder}`);
    expect(repo.status('--as-of 2027-01-01').findings).toContainEqual(
      expect.objectContaining({ kind: 'weakened', accepted: expect.objectContaining({ signer: 'rig@hw.example' }) }),
    );
  });
});

test("the README's demo shows the example current, then stale, and refuses a skipped suite", async () => {
  const { code, stdout } = await start(process.execPath, [join(ROOT, 'scripts/demo.js')]).ended;
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(
      /All 3 tasks are current.*3 verified tasks are stale.*at RULES\.md:1.*0 tests passed, 2 skipped; at least 1 must pass/s,
    ),
  ]);
});
