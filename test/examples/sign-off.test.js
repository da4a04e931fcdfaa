import { describe, expect, test } from 'vitest';
import { IS_WINDOWS } from '../rig/processes.js';
import { Repo, task } from '../rig/repo.js';
import { readWorkflow, WorkflowRun } from '../rig/workflow.js';

const workflow = readWorkflow('examples/sign-off.yml');

/** The tag `old` has other firmware. The tag `build` has today's, though the branch has moved on since. */
function remoteWithBuilds() {
  const tasks = [task('device', ['firmware'], { manual: 'Flash it.' })];
  const repo = Repo.create({ '.stillgreen/tasks.json': { version: 1, tasks }, firmware: '1' }).commit();
  repo.git('tag old');
  repo.branch('work').touch('firmware').commit().git('tag build');
  return repo.write({ notes: '' }).commit().clone('--bare');
}

function submit(remote, fields, defaultBranch = 'main') {
  const inputs = { task: 'device', note: 'It blinks.', build: 'build', result: 'passed', ...fields };
  const github = { ref_name: 'work', actor: 'a-tester', event: { repository: { default_branch: defaultBranch } } };
  return new WorkflowRun(workflow, remote, { inputs, github }).run();
}

describe.skipIf(IS_WINDOWS)('the sign-off example', () => {
  test('commits a pass with its tester, build and exact note, and then a failure', async () => {
    const remote = remoteWithBuilds();
    const note = `--failed "it's $(echo fine)"; \`echo really\``;
    for (const fields of [{}, { note }]) expect((await submit(remote, fields)).results).toEqual({ attest: 'success' });
    expect(remote.clone().status()).toMatchObject({
      skipped: ['device'],
      evidence: { device: { result: 'attested', note, tester: 'a-tester', commit: remote.git('rev-parse build') } },
    });
    await submit(remote, { result: 'failed', note: 'It stays dark.' });
    expect(remote.clone().status()).toMatchObject({ exit: 1, evidence: { device: { result: 'failed' } } });
  });

  test('writes only a run file for a branch task, which survives a rebase onto the default branch', async () => {
    const tasks = [task('device', ['firmware', 'driver'], { manual: 'Flash it.', gate: 'branch' })];
    const repo = Repo.create({ '.stillgreen/tasks.json': { version: 1, tasks }, firmware: '1', driver: '1' }).commit();
    repo.git('branch --move trunk');
    const remote = repo.branch('work', 'trunk').touch('firmware').commit().clone('--bare');
    expect((await submit(remote, { build: 'work' }, 'trunk')).results).toEqual({ attest: 'success' });
    expect(remote.git('diff --name-status work~ work -- :!*.gitattributes')).toMatch(
      /^A\t(\.stillgreen\/runs\/device-\w+)\.json\nA\t\1\.txt$/,
    );
    const clone = remote.clone('--branch', 'trunk').touch('driver').commit().branch('work', 'origin/work');
    clone.git('rebase trunk');
    expect(clone.status('--base trunk')).toMatchObject({ exit: 0, findings: [{ passedOnBranch: true }] });
  });

  test('takes a test merge by its short id, and one that was replaced by its full id', async () => {
    const remote = remoteWithBuilds();
    const [replaced, current] = ['first', 'second'].map((message) =>
      remote.git(`commit-tree work^{tree} -p main -p work -m ${message}`),
    );
    remote.git(['update-ref', 'refs/pull/7/merge', current]);
    for (const [build, commit] of [
      [current.slice(0, 7), current],
      [replaced, replaced],
    ]) {
      const { results, log } = await submit(remote, { build });
      expect(results, log).toEqual({ attest: 'success' });
      expect(remote.clone().status().evidence.device.commit).toBe(commit);
    }
  });

  test.each([
    [{ build: 'f'.repeat(40) }, 'not a commit'],
    [{ build: '--all' }, 'not a commit'],
    [{ build: 'old' }, 'firmware'],
    [{ build: '' }, '--commit'],
    [{ task: '--help' }, 'no task'],
  ])('refuses %j, and commits nothing', async (fields, cause) => {
    const remote = remoteWithBuilds();
    const before = remote.git('rev-parse work');
    expect(await submit(remote, fields)).toMatchObject({
      results: { attest: 'failure' },
      log: expect.stringContaining(cause),
    });
    expect(remote.git('rev-parse work')).toBe(before);
  });
});
