import { chmodSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  addedBy,
  branchTask,
  failing,
  findingOf,
  fixIn,
  logOf,
  moveMain,
  PLAN,
  projectFiles,
  recordedProject,
} from '../rig/branches.js';
import { argumentsOf, commandsAfter, pasteRemedy } from '../rig/paste.js';
import { PullRequest } from '../rig/pull-request.js';
import { causesOf, Repo } from '../rig/repo.js';

const WITH_HEAD = { depth: 2 };
const edit = (repo) => repo.touch('t/a');
const editAndRecord = (repo) => edit(repo).must('checkpoint t');
const PASSED = { fails: false, passedOnBranch: true };

/** A pull request whose base has moved on. */
function behind(change, moveBase, origin = recordedProject()) {
  const pr = PullRequest.open(origin, change);
  moveMain(origin, moveBase);
  return pr;
}

function pushFix(pr, summary) {
  expect(fixIn(summary), summary).not.toEqual([]);
  return pr.push((repo) => {
    for (const args of fixIn(summary)) repo.must(args);
  });
}

describe('a pass on the branch', () => {
  test('is never shown as a pass on the merged files', async () => {
    const pr = behind(editAndRecord, (main) => main.touch('t/b', 't/c'));
    const { report, outputs } = await pr.run({ 'commit-status': 'true' }, WITH_HEAD);
    const [{ body }] = pr.comments;
    expect([report.verdict, outputs.skipped, findingOf(report)]).toMatchObject(['pass', '[]', PASSED]);
    expect(body).toContain(
      'The base has changed 2 of its files since, so the combination is due before the next release.',
    );
    expect(body).toMatch(/^### 🕒 /m);
    for (const text of [body, ...pr.statuses.map(({ description }) => description)])
      expect(text).not.toMatch(/✅|\bcurrent\b|\bpassed(?! on this branch)/);
  });

  test('does not satisfy the release gate, which says only what is true', () => {
    const { origin: repo } = behind(editAndRecord);
    repo.merge('main');
    expect(repo.json('checkpoint --stale').runs).toEqual([]);
    const { code, stdout } = repo.cli('status --release');
    expect([code, stdout]).toEqual([1, expect.not.stringContaining('never committed')]);
    expect(repo.json('checkpoint --stale --release').runs).toMatchObject([{ task: 't', result: 'passed' }]);
  });

  test('follows its change in a cherry-pick, but not through a merge of the same file', () => {
    const { origin: repo } = behind(editAndRecord);
    repo.branch('backport').git('cherry-pick pr');
    expect(findingOf(repo.status())).toMatchObject(PASSED);
    moveMain(repo, (main) => main.write({ 't/a': `first\n${main.read('t/a')}` })).merge('main');
    expect(repo.cli('status').code).toBe(1);
    expect(repo.json('checkpoint --stale').runs).toHaveLength(1);
  });

  test('holds in a subdirectory, with a file outside it', async () => {
    const origin = Repo.create({ 'common/x': 'x', 'common/y': 'y' });
    const app = origin.at('app').write(projectFiles([branchTask('t', { files: ['t', '../common'] })]));
    origin.commit();
    app.record();
    const change = () => origin.touch('app/t/a', 'common/x').must('-C app checkpoint t');
    const pr = behind(change, (main) => main.touch('app/t/b', 'common/y'), origin);
    expect(findingOf((await pr.run({ directory: 'app' }, WITH_HEAD)).report)).toMatchObject(PASSED);
    origin.merge('main');
    expect(findingOf(app.status())).toMatchObject(PASSED);

    pr.push(() => origin.touch('common/x'));
    pushFix(pr, (await pr.run({ directory: 'app' }, WITH_HEAD)).summary);
    expect(app.status().skipped).toEqual(['t']);
    origin.branch('main', 'pr');
    expect(origin.json('-C app tidy').deleted).toHaveLength(2);
  });

  test("holds with core.fileMode off, where git's index says what changed", () => {
    const repo = recordedProject();
    repo.git('config core.fileMode false');
    repo.git('update-index --chmod=+x t/a');
    repo.record().commit().branch('pr');
    // As on a mount that shows every file as executable.
    for (const path of ['t/b', 't/c']) chmodSync(repo.path(path), 0o755);
    editAndRecord(repo);
    moveMain(repo.commit()).merge('main');
    expect(findingOf(repo.status())).toMatchObject(PASSED);
    expect(findingOf(repo.clone().status('--base origin/main'))).toMatchObject(PASSED);

    repo.git('update-index --chmod=-x t/a');
    const report = repo.status();
    expect([report.verdict, causesOf(report, 't')]).toEqual(['fail', expect.arrayContaining(['mode-changed t/a'])]);
  });

  test('holds for a file that git checks out with CRLF', async () => {
    const origin = Repo.create({
      ...projectFiles([branchTask('t')]),
      '.gitattributes': 't/* text eol=crlf\n',
    }).commit();
    origin.remove('t').git('checkout -- t');
    const change = (repo) => repo.write({ 't/a': `${repo.read('t/a')}more\r\n` }).must('checkpoint t');
    const pr = behind(change, (main) => main.write({ 't/a': `first\r\n${main.read('t/a')}`, 't/b': 'b\r\n' }), origin);
    const { report, summary } = await pr.run({}, WITH_HEAD);
    expect(findingOf(report), summary).toMatchObject(PASSED);
  });
});

describe('the base of a run', () => {
  test('is upstream in a fork, whose own main may have the change already', () => {
    const upstream = recordedProject();
    const fork = upstream.clone();
    edit(fork).commit();
    const repo = fork.clone();
    expect(findingOf(repo.status()).fails).toBe(false);
    repo.git(['remote', 'add', '--fetch', 'upstream', upstream.dir]);
    const { code, stdout } = repo.cli('status');
    expect([code, commandsAfter('Run:', stdout)]).toEqual([1, ['stillgreen checkpoint t']]);
    pasteRemedy(repo, stdout);

    upstream.touch('t/b').commit();
    repo.commit().git('pull --quiet --rebase upstream main');
    expect(findingOf(repo.status())).toMatchObject(PASSED);
  });

  test.each([
    ['check', {}],
    ['manual task', { manual: 'Look at it.' }],
  ])('is the branch that the pull request goes into, for a %s', async (_, fields) => {
    // The stand-in's pull requests go into main, so here the default branch is `trunk`.
    const origin = Repo.create(projectFiles([branchTask('t', fields)])).commit();
    origin.git('branch trunk');
    const pr = PullRequest.open(origin.touch('t/c'), edit);
    for (const name of ['main', 'trunk']) origin.git(['update-ref', `refs/remotes/origin/${name}`, name]);
    origin.git('symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/trunk');
    const adjust = (payload) => {
      payload.repository.default_branch = 'trunk';
      payload.pull_request.base.ref = 'main';
    };
    pushFix(pr, (await pr.run({}, { ...WITH_HEAD, adjust })).summary);
    moveMain(origin);
    expect(findingOf((await pr.run({}, { ...WITH_HEAD, adjust })).report)).toMatchObject(PASSED);

    // `attest` has no --base, so its run is of another change.
    origin.merge('main');
    expect(origin.status('--base main').verdict).toBe(fields.manual ? 'fail' : 'pass');
  });

  test('is the one that is being merged in, while the merge is not yet committed', () => {
    const { origin: repo } = behind(edit);
    repo.merge('--no-commit', 'main');
    repo.must('checkpoint t');
    moveMain(repo.commit(), (main) => main.touch('t/c')).merge('main');
    expect(findingOf(repo.status())).toMatchObject(PASSED);
  });

  test('must exist, or nothing is recorded', () => {
    const repo = edit(recordedProject());
    expect(addedBy(repo, () => expect(repo.refusal('checkpoint t --base nowhere').code).toBe('USAGE'))).toEqual([]);
  });

  test('is not needed: without one, a branch task is a merge task', () => {
    const repo = edit(recordedProject()).commit();
    repo.git('branch --move trunk');
    expect(repo.status()).toMatchObject({ verdict: 'fail', base: 'none' });
    expect(repo.json('checkpoint --stale').runs).toHaveLength(1);
  });
});

test('a red says when the run saw a file that was never committed, since another such run would not help', async () => {
  const pr = behind((repo) => {
    editAndRecord(repo.write({ 't/scratch': '' }));
    repo.remove('t/scratch');
  });
  const { report, summary } = await pr.run({}, WITH_HEAD);
  expect([report.verdict, summary]).toEqual(['fail', expect.stringContaining('`t/scratch` that was never committed')]);
});

test.each([
  ['check', {}, 'checkpoint t'],
  ['manual task', { manual: 'Look at it.' }, 'attest t --note seen'],
])(
  'the remedy for a %s works when the base has tidied away a pass that the head still has',
  async (_, fields, record) => {
    const origin = Repo.create(projectFiles([branchTask('t', fields)])).commit();
    origin.must(record);
    edit(origin.commit()).must(record);
    const pr = behind(
      (repo) => repo.git('checkout main~1 -- t/a'),
      (main) => main.must('tidy'),
      origin,
    );
    const { summary } = await pr.run({}, WITH_HEAD);
    if (summary.includes('Update the branch first')) origin.merge('main');
    expect((await pushFix(pr, summary).run({}, WITH_HEAD)).report.verdict).toBe('pass');
  },
);

describe('a red that needs the base', () => {
  async function expectUpdateToHelp(pr, inputs, options = WITH_HEAD) {
    const { report, summary } = await pr.run(inputs, options);
    expect([report.verdict, summary]).toEqual(['fail', expect.stringContaining('Update the branch first')]);
    pr.origin.merge('main');
    expect(pr.origin.cli('status').code).toBe(1);
    expect((await pushFix(pr, summary).run(inputs, options)).report.verdict).toBe('pass');
  }

  test('the base has moved a file that the pull request edits', () =>
    expectUpdateToHelp(behind(editAndRecord, (main) => main.git('mv t/a t/moved'))));

  test('it has moved one into the task', () =>
    expectUpdateToHelp(
      behind(
        (repo) => editAndRecord(repo.touch('README')),
        (main) => main.git('mv README t/moved'),
      ),
    ));

  test('it has changed the definition', () =>
    expectUpdateToHelp(
      behind(editAndRecord, (main) => main.editJson(PLAN, ({ tasks }) => tasks[0].files.push('README'))),
    ));

  test('it has a failure on the very files of the merge', () => {
    const failsAndIsUndone = (main) => {
      edit(main).cli('checkpoint t', failing('t'));
      main.git('checkout -- t/a');
    };
    return expectUpdateToHelp(behind(editAndRecord, failsAndIsUndone));
  });

  test('it has renamed the task, and repeating the rename costs no run', async () => {
    const pr = behind(editAndRecord, (main) => main.touch('t/b').must('rename t u'));
    const { report, summary } = await pr.run({}, WITH_HEAD);
    expect([report.verdict, summary]).toEqual(['fail', expect.stringContaining('stillgreen rename t u')]);
    pr.origin.merge('main');
    pr.push((repo) => repo.must(argumentsOf('stillgreen rename t u')));
    expect(findingOf((await pr.run({}, WITH_HEAD)).report, 'u')).toMatchObject(PASSED);
  });
});

describe('with the base read through the API', () => {
  const failedProject = () => {
    const repo = recordedProject();
    const [failure] = addedBy(repo, () => repo.cli('checkpoint t --force', failing('t')));
    return { repo, failure };
  };

  test('a pass of the same change counts on a checkout of the head', async () => {
    const pr = behind(editAndRecord);
    pr.origin.merge('main');
    const { report } = await pr.run({}, { checkout: 'pr' });
    expect([findingOf(report), pr.requests.map(({ operation }) => operation)]).toMatchObject([
      PASSED,
      expect.arrayContaining(['repos/get-content']),
    ]);
  });

  test('a test merge needs the head only if the change touches the task', async () => {
    expect((await behind((repo) => repo.touch('README')).run({})).report.verdict).toBe('pass');
    expect((await behind(editAndRecord).run({})).report.errors).toMatchObject([
      { code: 'CHECKOUT', message: expect.stringContaining('fetch-depth: 2') },
    ]);
  });

  test('an edit to a file that the base has moved into the task still touches it', async () => {
    const pr = behind(
      (repo) => repo.touch('README'),
      (main) => main.git('mv README t/moved'),
    );
    expect((await pr.run({})).report.verdict).not.toBe('pass');
  });

  test('a deleted failure is noticed, and restoring it is the way out', async () => {
    const { repo, failure } = failedProject();
    const pr = PullRequest.open(repo, () => repo.remove(failure).remove(logOf(failure)));
    const { report, summary } = await pr.run({ 'allow-inherited': 'true' });
    expect([report.verdict, causesOf(report, 't'), fixIn(summary)]).toEqual(['fail', ['superseded'], []]);
    expect(summary).toContain(`Restore \`${failure}\` from the base`);

    pr.push(() => {
      repo.git(['checkout', 'main', '--', failure, logOf(failure)]);
      repo.must('checkpoint t');
      expect(repo.json('tidy').deleted).toContain(failure);
    });
    expect((await pr.run({})).report).toMatchObject({ verdict: 'pass', skipped: ['t'] });
  });

  test('a failure that cannot be read gives no pass', async () => {
    const { repo, failure } = failedProject();
    const pr = PullRequest.open(repo, () => repo.remove(failure));
    pr.misbehave = ({ parameters }) => (parameters?.path === failure ? { status: 404, body: {} } : undefined);
    expect((await pr.run({})).report.errors).toMatchObject([{ code: 'CHECKOUT' }]);
  });
});

test('while a change mends the plan of the default base, status treats a branch task as a merge task', () => {
  const files = projectFiles([branchTask('t')]);
  const repo = Repo.create({ ...files, [PLAN]: '{' })
    .commit()
    .branch('mend')
    .write(files);
  expect(repo.status().findings).toMatchObject([{ kind: 'unverified', task: 't', fails: false }]);
  repo.must('checkpoint t');
  expect(edit(repo).status().findings).toMatchObject([{ kind: 'stale', task: 't', fails: true }]);
});
