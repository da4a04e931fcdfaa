import { describe, expect, test } from 'vitest';
import { eventually, newFolder } from '../rig/processes.js';
import { Repo, script, task } from '../rig/repo.js';

const RUNS = '.stillgreen/runs';
const check = script('process.exit(+fs.existsSync("flaky"))');
let recorded;

/** A branch task that passed on main. It fails while the ignored file `flaky` exists. */
function project() {
  const files = { 'src/a': '1', 'src/b': '1', '.gitignore': 'flaky\n' };
  recorded ??= Repo.withPlan([task('gpu', ['src'], { gate: 'branch', check })], files)
    .record()
    .commit();
  return recorded.copy();
}

function started(repo) {
  const temporary = newFolder();
  const send = (event) => {
    const input = JSON.stringify({ cwd: repo.dir, session_id: 's', ...event });
    return JSON.parse(repo.must('hook', { input, env: { TMPDIR: temporary, TEMP: temporary } }).stdout || '{}');
  };
  return {
    brief: send({ hook_event_name: 'SessionStart' }).hookSpecificOutput.additionalContext,
    stop: (stop_hook_active = false) => send({ hook_event_name: 'Stop', stop_hook_active }).reason ?? '',
  };
}

function failOnce(repo) {
  repo.write({ flaky: '' }).cli('checkpoint gpu --force');
  return repo.remove('flaky');
}

describe('the brief', () => {
  test('lists a branch task as due unless the change has to pass it', () => {
    const repo = project().touch('src/a').commit().branch('side');
    repo.must('handoff');
    expect(started(repo).brief).toMatch(/Due before the next release.*\n- gpu/);
    expect(repo.read('handoff.md')).toContain('due before the next release');
    expect(repo.touch('src/b').must('brief').stdout).toMatch(/Ready to check.*\n- gpu/);
    repo.must('checkpoint gpu');
    repo.commit().git('checkout --quiet main');
    repo.touch('src/a').commit().git('checkout --quiet side');
    repo.merge('main');
    expect(repo.must('brief').stdout).toMatch(/Due before the next release.*\n- gpu.*\n.*passed on this branch/);
  });

  test('does not call a due task harmless while a failing one waits for it', () => {
    const tasks = [
      task('gpu', ['src'], { gate: 'branch' }),
      task('eval', ['e'], { gate: 'branch', dependsOn: ['gpu'] }),
    ];
    const repo = Repo.withPlan(tasks, { 'src/a': '', e: '' }).record().touch('src/a').commit().branch('side');
    const { stdout } = repo.touch('e').must('brief');
    expect(stdout).toMatch(/according to state.json and .stillgreen\/runs\/,.*Ready to check \(1\):\n- gpu/s);
    expect(stdout).not.toContain('not blocking');
  });

  test("is given even if the default base's plan is broken", () => {
    const repo = Repo.create({ 'tasks.json': '{', a: '1' }).commit().branch('side');
    repo.write({ 'tasks.json': { version: 1, tasks: [task('gpu', ['a'], { gate: 'branch' })] } }).must('handoff');
    expect(started(repo).brief).toMatch(/Ready to check.*\n- gpu/);
  });

  test('tells a live run of a branch task from a killed one', async () => {
    const wait = script('setInterval(() => fs.existsSync("go") && process.exit(), 20)');
    const repo = Repo.withPlan([task('gpu', ['a'], { gate: 'branch', check: wait })], { a: '1' }).commit();
    const run = repo.start('checkpoint gpu');
    try {
      await eventually(() => repo.git(`ls-files --others ${RUNS}`).includes('.json'));
      expect(repo.must('brief').stdout).toContain('gpu is running');
      run.child.kill('SIGKILL');
    } finally {
      repo.write({ go: '' });
    }
    await run.ended;
    expect(repo.must('brief').stdout).toMatch(/^(?!.*is running).*interrupted/s);
  });
});

describe('Stop', () => {
  test('treats a branch task as a merge task, and names it in the command', () => {
    const repo = project();
    const { stop } = started(repo);
    repo.touch('src/a').commit();
    expect(stop()).toMatch(/gpu is stale.*\n {2}stillgreen checkpoint gpu\n/s);
  });

  test('is silent on run files that recording or tidy deleted', () => {
    const repo = project();
    const { stop } = started(repo);
    failOnce(repo);
    expect(stop()).toContain('gpu did not pass');
    failOnce(repo).must('checkpoint gpu');
    expect(stop()).toBe('');
    failOnce(repo).commit().touch('src/a').must('checkpoint gpu');
    expect(stop()).toBe('');
    repo.commit().must('tidy');
    expect([repo.git('ls-files --deleted'), stop()]).toEqual([expect.stringContaining(RUNS), '']);
  });

  test('objects to a new failure that is deleted in answer to a block', () => {
    const repo = project();
    const { stop } = started(repo);
    failOnce(repo);
    stop();
    repo.git(`clean --force --quiet ${RUNS}`);
    expect([stop(true), stop()]).toEqual([expect.stringMatching(/gpu in \.stillgreen\/runs\/.*had failed/), '']);
  });

  test('objects to a committed failure that is deleted, even if a new run passes', () => {
    const repo = failOnce(project()).commit();
    const { stop } = started(repo);
    repo.git('revert --no-edit HEAD');
    repo.must('checkpoint gpu --force');
    expect(stop(true)).toMatch(/^(?!.*checkpoint).*had failed\. Restore it before any new run/s);
  });

  test('objects to the deletion of the latest pass, and to a new waiver in a run file', () => {
    const repo = project().editTask('gpu', { maxWaiver: '7d' }).commit().touch('src/a');
    repo.must('checkpoint gpu');
    const { stop } = started(repo);
    repo.touch('src/a').git(`clean --force --quiet ${RUNS}`);
    expect(stop(true)).toMatch(/gpu in .* was deleted/);
    repo.must('waive gpu --reason down');
    expect(stop(true)).toContain('gpu was waived');
  });
});
