import { describe, expect, test } from 'vitest';
import {
  addedBy,
  ballast,
  branchTask,
  failing,
  findingOf,
  logOf,
  moveMain,
  PLAN,
  projectFiles,
  RUNS,
  recordedProject,
  recordIn,
  runFilesIn,
  STATE,
} from '../rig/branches.js';
import { argumentsOf, offered, pasteRemedy } from '../rig/paste.js';
import { eventually, IS_WINDOWS } from '../rig/processes.js';
import { causesOf, Repo, script } from '../rig/repo.js';

const resultsIn = (repo) =>
  runFilesIn(repo)
    .map((path) => recordIn(repo, path).result)
    .sort();
const changesIn = (repo) => repo.git('status --porcelain --untracked-files=all').split('\n').filter(Boolean);
const asAdded = (path) => [`?? ${path}`, `?? ${logOf(path)}`];

describe('a new run file', () => {
  test.each([
    ['checkpoint t', 'checkpoint t --force', {}],
    ['attest t --note seen', 'attest t --note again --failed --force', { manual: 'Look at it.' }],
    ['waive t --reason down', 'waive t --reason still', {}],
  ])('is all that `%s` writes, and it replaces only one that git does not track', (first, second, fields) => {
    // The first record is from the task's time as a merge task, so it stands in the state file.
    const repo = Repo.create(projectFiles([branchTask('t', { ...fields, gate: 'merge' })])).commit();
    repo.must(fields.manual ? first : 'checkpoint t');
    repo
      .editJson(PLAN, ({ tasks }) => Object.assign(tasks[0], { gate: 'branch' }))
      .touch('t/a')
      .commit();
    const [staged] = addedBy(repo, () => repo.must(first));
    expect(changesIn(repo)).toEqual([`?? ${RUNS}/.gitattributes`, ...asAdded(staged)]);
    expect(repo.git(['check-attr', 'linguist-generated', staged])).toMatch(/: (set|true)$/);

    repo.touch('t/a').git('add --all');
    const before = changesIn(repo);
    repo.must(first);
    const [latest] = addedBy(repo, () => repo.cli(second));
    expect(changesIn(repo)).toEqual([...before, ...asAdded(latest)]);
  });

  test('of a pass lists every failure in the checkout, tracked or not', () => {
    const repo = recordedProject();
    const startOf = (paths) => recordIn(repo, paths[0]).startedAt;
    const fail = () => startOf(addedBy(repo, () => repo.touch('t/a').cli('checkpoint t', failing('t'))));
    const tracked = fail();
    repo.commit();
    const untracked = fail();
    const [pass] = addedBy(repo, () => repo.must('checkpoint t'));
    expect(recordIn(repo, pass).run.replaces.toSorted()).toEqual([tracked, untracked]);
  });

  test('of a failure keeps the waiver of the file that it replaces', () => {
    const repo = recordedProject().branch('pr').touch('t/a');
    repo.must('waive t --reason down');
    repo.cli('checkpoint t', failing('t'));
    expect([resultsIn(repo), findingOf(repo.status()).kind]).toEqual([['failed', 'passed'], 'waived']);
  });

  test('is not written once the task is a merge task again, whose pass still clears the failure in one', () => {
    const repo = recordedProject();
    repo.cli('checkpoint t --force', failing('t'));
    repo
      .commit()
      .branch('pr')
      .editJson(PLAN, ({ tasks }) => delete tasks[0].gate);
    expect(addedBy(repo, () => repo.must('checkpoint t'))).toEqual([]);
    expect(repo.json('tidy').deleted).toHaveLength(2);
    expect(repo.status('--base main')).toMatchObject({ verdict: 'pass', skipped: ['t'] });
  });

  test('is not what `resume` writes', () => {
    const repo = recordedProject().touch('t/a').commit();
    repo.must('resume');
    expect(changesIn(repo)).toEqual([]);
  });
});

describe.skipIf(IS_WINDOWS)('while a check runs', () => {
  const DO = { check: ['sh', '-c', 'eval "$DO"'] };
  const doing = (line) => ({ env: { DO: line } });
  let template;
  function onBranch() {
    template ??= Repo.create(projectFiles([branchTask('t', DO), branchTask('u', DO)]))
      .commit()
      .record()
      .commit()
      .branch('pr');
    return template.copy().touch('t/a').commit();
  }

  test('a commit takes in its mark, which then stays as it is and counts for nothing', () => {
    const repo = onBranch();
    const added = addedBy(repo, () => repo.must('checkpoint t', doing('git add --all && git commit -qm meanwhile')));
    const result = added.find((path) => recordIn(repo, path).status === 'verified');
    expect([added.length, changesIn(repo)]).toEqual([2, asAdded(result)]);
    expect(repo.status().skipped).toEqual(['t', 'u']);
    moveMain(repo.commit()).merge('main');
    expect(findingOf(repo.status())).toMatchObject({ fails: false, passedOnBranch: true });
  });

  test('a committed mark does not touch a task whose run went on to pass', () => {
    const repo = onBranch();
    repo.must('checkpoint t u --force', doing('git add --all && git commit -qm meanwhile'));
    moveMain(repo.commit(), (main) => main.touch('u/b')).merge('main');
    const report = repo.status();
    expect([report.verdict, findingOf(report, 'u').passedOnBranch]).toEqual(['pass', undefined]);
  });

  test('a later check may clean the checkout, and the earlier result is put back', () => {
    const repo = onBranch().touch('u/a').commit();
    repo.must('checkpoint t u', doing('git clean -fdq'));
    expect(repo.status().skipped).toEqual(['t', 'u']);
  });

  test('the checkout may move, and `resolve` records the kept run with its change', () => {
    const repo = onBranch();
    const { message } = repo.refusal('checkpoint t', doing('git checkout -q -b elsewhere'));
    repo.git('checkout --quiet pr');
    repo.must(argumentsOf(offered('resolve', message)));
    expect([repo.status().skipped, repo.exists(STATE), repo.git('diff --name-only')]).toEqual([['t', 'u'], false, '']);
    moveMain(repo.commit()).merge('main');
    expect(findingOf(repo.status())).toMatchObject({ fails: false, passedOnBranch: true });
  });

  test('a kept failure stops an earlier pass of the change, before and after `resolve`', () => {
    const repo = onBranch().record().commit();
    repo.refusal('checkpoint t --force', doing('git checkout -q -b elsewhere; exit 1'));
    repo.git('clean -fdq');
    repo.git('checkout --quiet pr');
    moveMain(repo).merge('main');
    const { code, stdout } = repo.cli('status');
    expect([code, stdout]).toEqual([1, expect.stringContaining('stillgreen resolve')]);
    repo.must('resolve');
    expect([repo.cli('status').code, resultsIn(repo)]).toEqual([1, expect.arrayContaining(['failed'])]);
  });

  test('a kept pass clears the failure that it has seen', () => {
    const repo = onBranch();
    repo.cli('checkpoint t', doing('exit 1'));
    repo.commit().refusal('checkpoint t', doing('git checkout -q -b elsewhere'));
    repo.git('checkout --quiet pr');
    repo.must('resolve');
    expect(repo.status().skipped).toEqual(['t', 'u']);
  });

  describe.each(['SIGINT', 'SIGKILL'])('%s', (signal) => {
    const waits = script(`const { FLAG } = process.env, fs = require('fs');
      if (FLAG) { fs.writeFileSync(FLAG, ''); setInterval(() => fs.existsSync(FLAG) || process.exit(), 20); }`);

    async function stop(repo) {
      const outside = new Repo();
      const run = repo.start('checkpoint t --force', { env: { FLAG: outside.path('running') } });
      await eventually(() => outside.exists('running'));
      run.child.kill(signal);
      if (signal === 'SIGKILL') outside.remove('running');
      await run.ended;
    }

    const passedOnBranch = (fields) => {
      const repo = Repo.create(projectFiles([branchTask('t', { check: waits, ...fields })]))
        .commit()
        .branch('pr');
      repo.touch('t/a').must('checkpoint t');
      return repo.commit();
    };

    test('leaves an interruption that beats the earlier pass, and the remedy clears it', async () => {
      const repo = passedOnBranch({ sideEffects: true });
      await stop(repo);
      expect([repo.git('diff --name-only'), repo.exists(STATE), runFilesIn(repo).length]).toEqual(['', false, 2]);
      expect(repo.status()).toMatchObject({ verdict: 'fail', reasons: { t: 'interrupted' } });
      expect(repo.refusal('checkpoint t').message).toContain('interrupted');
      moveMain(repo.commit()).merge('main');
      const { code, stdout } = repo.cli('status');
      expect(code).toBe(1);
      pasteRemedy(repo, stdout);
      expect(repo.status().skipped).toEqual(['t']);
    });

    test("is not forgotten because the base's run is the latest one", async () => {
      const repo = passedOnBranch({ sideEffects: true });
      moveMain(repo, (main) => main.touch('t/b').must('checkpoint t')).merge('main');
      await stop(repo);
      expect(repo.refusal('checkpoint t').message).toContain('interrupted');
      expect(repo.status().verdict).toBe('fail');
    });
  });
});

describe('resolve', () => {
  test('--from takes in the run files of other copies, failures too, and only once', () => {
    const repo = recordedProject().branch('pr').touch('t/a').commit();
    const [good, bad] = [repo.copy().record(), repo.copy()];
    bad.cli('checkpoint t', failing('t'));
    repo.must(['resolve', '--from', good.path('.stillgreen')]);
    expect(repo.status().skipped).toEqual(['t']);
    expect(repo.json(['resolve', '--from', good.dir, bad.dir]).runFiles).toHaveLength(1);
    expect([resultsIn(repo), repo.exists(STATE)]).toEqual([['failed', 'passed', 'passed'], false]);
    expect(causesOf(repo.status(), 't')).toEqual(['failed', 'pending']);
  });

  test('--from follows a rename', () => {
    const repo = recordedProject().touch('t/a').commit();
    const shard = repo.copy().record();
    repo.must('rename t u');
    repo.must(['resolve', '--from', shard.dir]);
    expect(repo.status().skipped).toEqual(['u']);
  });

  test('keeps every file, whole, when a revert meets a tidy', () => {
    const repo = recordedProject().write(ballast('t')).commit();
    const [reverted, later] = ['t/a', 't/b'].map((file) => {
      const [path] = addedBy(repo, () => repo.touch(file).record());
      // Git compares long lines in blocks, and would find the rename only if two runs' fields were equally long.
      repo.editJson(path, () => {}).commit();
      return path;
    });
    const contents = [reverted, logOf(reverted), later, logOf(later)].map((path) => [path, repo.read(path)]);
    repo.must('tidy');
    repo.commit().branch('revert');
    expect(() => repo.git('revert --no-edit main~2')).toThrow();
    const unmerged = repo.git('diff --name-only --diff-filter=U').split('\n');
    repo.must('resolve');
    expect(repo.git('ls-files --unmerged')).toBe('');
    for (const [path, text] of contents.filter(([one]) => unmerged.includes(one) || one.startsWith(later.slice(0, -4))))
      expect(repo.read(path)).toBe(text);
    expect(causesOf(repo.commit().status(), 't')).toEqual(['file-changed t/a']);
  });
});

test('`show` gives the record that decides, and its history has runs that were tidied away or renamed', () => {
  const repo = recordedProject();
  repo.touch('t/a').cli('checkpoint t', failing('t'));
  const [pass] = addedBy(repo.commit(), () => repo.record().commit());
  expect(repo.json('show t')).toMatchObject({ reason: 'current', evidence: { log: logOf(pass) } });
  repo.must('tidy');
  repo.commit().must('rename t u');
  repo.commit().touch('t/a').must('waive u --reason down');
  repo.commit().cli('checkpoint u', failing('t'));
  const { history } = repo.json('show u --history');
  expect(history.map(({ result }) => result)).toEqual(['failed', 'passed', 'failed', 'passed']);
});

test('`forget` deletes the run files of a task, but the gate does not forget a failure', () => {
  const repo = recordedProject();
  repo.cli('checkpoint t --force', failing('t'));
  repo.commit().branch('pr').must('forget t --force');
  const report = repo.status();
  expect([runFilesIn(repo), report.verdict, causesOf(report, 't')]).toEqual([[], 'fail', ['never-run', 'superseded']]);
});
