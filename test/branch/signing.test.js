import { describe, expect, test } from 'vitest';
import {
  addedBy,
  branchTask,
  failing,
  findingOf,
  fixIn,
  moveMain,
  PLAN,
  projectFiles,
  recordIn,
  STATE,
} from '../rig/branches.js';
import { argumentsOf, offered, pasteRemedy } from '../rig/paste.js';
import { PullRequest } from '../rig/pull-request.js';
import { causesOf, Repo } from '../rig/repo.js';
import { SshKey } from '../rig/ssh.js';

const [rig, maintainer] = [new SshKey(), new SshKey()];
const SIGNED = { signedBy: ['rig@hw.example'] };

function signingAs(repo, key) {
  repo.git(['config', 'gpg.format', 'ssh']);
  repo.git(['config', 'user.signingKey', key.file]);
  return repo;
}

function project(tasks, top) {
  const signers = rig.line() + maintainer.line('lead@maintainers.example');
  const repo = Repo.create({ ...projectFiles(tasks, top), '.stillgreen/allowed_signers': signers });
  return signingAs(repo, rig).commit().record().commit();
}

let template;
function signedProject() {
  template ??= project([branchTask('t', SIGNED)]);
  return template.copy();
}

const editRun = (repo, path, change) => repo.editJson(path, ({ tasks }) => change(tasks.t.run));
const unsign = (repo, path) => editRun(repo, path, (run) => delete run.signature);

describe('a signed branch task', () => {
  test('has a signature that covers run.change', () => {
    const repo = signedProject().branch('other').touch('t/c');
    const [other] = addedBy(repo, () => repo.must('checkpoint t'));
    const { change } = recordIn(repo, other).run;
    repo.commit().branch('pr').touch('t/a');
    const [own] = addedBy(repo, () => repo.must('checkpoint t'));
    moveMain(repo.commit()).merge('main');
    expect(findingOf(repo.status())).toMatchObject({ fails: false, passedOnBranch: true });

    repo.git('checkout main -- t/a');
    editRun(repo.touch('t/c'), own, (run) => Object.assign(run, { change }));
    const report = repo.status();
    expect([report.verdict, causesOf(report, 't')]).toEqual(['fail', expect.arrayContaining(['unsigned'])]);
  });

  test('has a signature that covers run.replaces', () => {
    const repo = signedProject().branch('pr').touch('t/a');
    const [pass] = addedBy(repo, () => repo.must('checkpoint t'));
    const [failure] = addedBy(repo.commit(), () => repo.cli('checkpoint t --force', failing('t')));
    editRun(repo, pass, (run) => Object.assign(run, { replaces: [recordIn(repo, failure).startedAt] }));
    expect(repo.status()).toMatchObject({ verdict: 'fail', skipped: [] });
  });

  test('gets no pass from an unsigned run file, until `sign` adds a new one', async () => {
    const repo = signedProject().branch('pr').touch('t/a');
    const [own] = addedBy(repo, () => repo.must('checkpoint t'));
    const pr = new PullRequest(moveMain(unsign(repo, own).commit()));
    const { report, summary } = await pr.run({}, { depth: 2 });
    expect([report.verdict, causesOf(report, 't')]).toEqual(['fail', ['unsigned']]);

    const added = addedBy(repo, () => repo.must(argumentsOf(offered('sign', summary))));
    expect([added.length, repo.git('diff --name-only'), repo.exists(STATE)]).toEqual([1, '', false]);
    repo.commit().merge('main');
    expect(findingOf(repo.status())).toMatchObject({ fails: false, passedOnBranch: true });
  });

  test('keeps its failure when only an unsigned run file lists it', () => {
    const repo = signedProject();
    const [failure] = addedBy(repo, () => repo.cli('checkpoint t --force', failing('t')));
    const [pass] = addedBy(repo.commit().branch('pr'), () => repo.must('checkpoint t'));
    expect(unsign(repo, pass).json('tidy').deleted).not.toContain(failure);
    expect(repo.status('--release').verdict).toBe('fail');
    expect(causesOf(repo.remove(failure).status(), 't')).toContain('superseded');
  });

  test('is signed again after a rename, with no new run', () => {
    const repo = signedProject();
    repo.cli('checkpoint t --force', failing('t'));
    repo.commit().record().commit().branch('pr');
    const { stdout } = repo.must('rename t u');
    const before = repo.status();
    expect(causesOf(before, 'u')).toEqual(['unsigned']);
    repo.must(argumentsOf(offered('sign', stdout)));
    repo.must(argumentsOf(offered('accept', stdout)));
    expect(repo.status()).toMatchObject({
      verdict: 'pass',
      evidence: { u: { checkedAt: before.evidence.u.checkedAt } },
    });
  });

  test('that the base renames has no pass under the old name', () => {
    const repo = signedProject().branch('pr').touch('t/a').record().commit();
    moveMain(repo, (main) => main.touch('t/b').must('rename t u')).merge('main');
    repo.must('rename t u');
    const { code, stdout } = repo.cli('status');
    expect(code).toBe(1);
    pasteRemedy(repo, stdout);
    expect(repo.status().skipped).toEqual(['u']);
  });

  test('still needs its signature in the change that drops signedBy', () => {
    const repo = signedProject().branch('pr');
    repo
      .editJson(PLAN, ({ tasks }) => delete tasks[0].signedBy)
      .touch('t/a')
      .record();
    expect(findingOf(repo.status())).toMatchObject({ fails: true });
  });
});

test("with approvers, only an approver's waiver counts, on the head's files and for a signed task behind it", async () => {
  const tasks = [branchTask('t'), branchTask('rig', { dependsOn: ['t'], ...SIGNED })];
  const repo = project(tasks, { approvers: ['*@maintainers.example'] });
  const pr = PullRequest.open(repo, () => repo.touch('t/a'));
  moveMain(repo);
  const red = await pr.run({}, { depth: 2 });
  expect(fixIn(red.summary)).toEqual([['checkpoint', 't', 'rig']]);
  expect(addedBy(repo, () => repo.refusal('waive t --reason down'))).toEqual([]);

  const [waiver] = addedBy(repo, () => signingAs(repo, maintainer).must('waive t --reason down'));
  const { report } = await pr.push(() => {}).run({}, { depth: 2 });
  expect([report.verdict, findingOf(report).kind, findingOf(report, 'rig').fails]).toEqual(['pass', 'waived', false]);

  pr.push(() => repo.editJson(waiver, (file) => delete file.tasks.t.waiver.signature));
  const unsigned = (await pr.run({}, { depth: 2 })).report;
  expect([findingOf(unsigned).fails, findingOf(unsigned, 'rig').fails]).toEqual([true, true]);
});
