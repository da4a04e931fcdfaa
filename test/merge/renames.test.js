import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { argumentsOf, offered } from '../rig/paste.js';
import { IS_WINDOWS } from '../rig/processes.js';
import { causesOf, found, Repo, script, task } from '../rig/repo.js';

const CHECK = script(
  "process.env.DO && require('child_process').execSync(process.env.DO); console.log(process.env.SAY); process.exit(Number(process.env.CODE ?? 0))",
);
const FAILURE = { CODE: '1', SAY: 'boom' };

let template;
/** `old` and `other` have passed. */
function project() {
  const tasks = ['old', 'other'].map((id) => task(id, [id], { check: CHECK, maxWaiver: '7d' }));
  template ??= Repo.withPlan(tasks, { old: '', other: '' }).record().commit();
  return template.copy();
}

const rerun =
  (env, id = 'old') =>
  (repo) =>
    repo.cli(['checkpoint', id, '--force'], { env });
const renaming = (to) => (repo) => repo.must(`rename old ${to}`);
const both =
  (...changes) =>
  (repo) =>
    changes.map((change) => change(repo));
const logOf = (repo, id) => repo.read(repo.records[id].log);

/** Merges a branch with `theirs` into one with `ours`. Where the plans conflict, ours is taken. */
function merged(repo, ours, theirs) {
  for (const [name, change] of Object.entries({ theirs, ours })) {
    change(repo.branch(name));
    repo.commit();
  }
  if (!repo.merge('theirs')) {
    if (repo.git('ls-files --unmerged tasks.json')) repo.git('checkout HEAD -- tasks.json');
    repo.must('resolve');
    expect(repo.git('ls-files --unmerged')).toBe('');
  }
  return repo.commit();
}

test('a log that each side renamed differently leaves no conflict, though the state has none', () => {
  const repo = project();
  for (const name of ['theirs', 'ours']) {
    renaming(name)(repo.branch(name));
    repo.commit();
  }
  expect(repo.merge('theirs')).toBe(false);
  repo.git('checkout HEAD -- tasks.json state.json');
  repo.must('resolve');
  expect([repo.git('ls-files --unmerged'), repo.status().skipped]).toEqual(['', ['other', 'ours']]);
});

describe('a record follows its task through a rename', () => {
  test.each([
    ['on our side', renaming('new'), rerun(FAILURE)],
    ['on their side', rerun(FAILURE), renaming('new')],
    ['on both sides', renaming('new'), both(renaming('zzz'), rerun(FAILURE, 'zzz'))],
  ])('%s of a merge', (_, ours, theirs) => {
    const repo = merged(project(), ours, theirs);
    expect([Object.keys(repo.records), logOf(repo, 'new')]).toEqual([
      ['new', 'other'],
      expect.stringContaining('boom'),
    ]);
    expect([found(repo.status(), 'lapsed'), readdirSync(repo.path('evidence')).length]).toEqual([['new'], 2]);
  });

  test('in resolve --from', () => {
    const [repo, shard] = [project(), project()];
    rerun(FAILURE)(shard);
    repo.must('rename old new');
    expect(repo.json(['resolve', '--from', shard.dir])).toMatchObject({ kept: [{ task: 'new' }], dropped: [] });
    expect([logOf(repo, 'new'), causesOf(repo.status(), 'new')]).toEqual([
      expect.stringContaining('boom'),
      ['failed', 'pending'],
    ]);
  });

  test('in --history, which leaves out the runs of other tasks', () => {
    const repo = project();
    for (const change of [rerun(FAILURE), renaming('new'), rerun({}, 'new'), rerun(FAILURE, 'other')]) {
      change(repo);
      repo.commit();
    }
    expect(repo.json('show new --history').history.map(({ result }) => result)).toEqual(['passed', 'failed', 'passed']);
  });

  test.each([
    ['two tasks have its definition', (tasks) => tasks.push({ ...tasks[0], id: 'twin' })],
    ['no task has it', (tasks) => tasks[0].files.push('other')],
  ])('but is dropped if %s', (_, change) => {
    const [repo, shard] = [project(), project()];
    rerun(FAILURE)(shard);
    repo.must('rename old new');
    repo.editJson('tasks.json', ({ tasks }) => change(tasks));
    expect(repo.json(['resolve', '--from', shard.dir])).toMatchObject({ kept: [], dropped: ['old'] });
  });
});

describe.skipIf(IS_WINDOWS)('a run whose task leaves the plan and the state while it runs', () => {
  /** Main gets the commit that `change` makes in the middle of a failing run. */
  function overtaken(change) {
    const repo = project();
    change(repo.branch('next'));
    repo.commit().git('checkout --quiet main');
    rerun({ ...FAILURE, DO: 'git reset --hard next' })(repo);
    return repo;
  }

  test('is kept for the task under its new id', () => {
    const repo = overtaken(renaming('new'));
    expect(repo.status().exit).toBe(1);
    repo.cli('resolve');
    expect([Object.keys(repo.records), logOf(repo, 'new')]).toEqual([
      ['new', 'other'],
      expect.stringContaining('boom'),
    ]);
  });

  test('waits in silence until the task is back', () => {
    const repo = overtaken((next) => next.editJson('tasks.json', ({ tasks }) => tasks.shift()).must('forget old'));
    for (const args of ['status', 'brief', 'checkpoint --stale'])
      expect(repo.must(args).output).not.toContain('resolve');
    expect([repo.json('resolve').kept, repo.git('status --porcelain')]).toEqual([[], '']);
    repo.git('revert --no-edit HEAD');
    expect(causesOf(repo.status(), 'old')).toEqual(['superseded']);
    repo.must('resolve');
    expect(logOf(repo, 'old')).toContain('boom');
  });
});

describe('a waiver that one side', () => {
  let waived;
  function waivedProject() {
    if (!waived) {
      waived = project().touch('old');
      waived.must('waive old --reason down --for 5d');
      waived.commit();
    }
    return waived.copy();
  }
  const waiving = (time) => (repo) => repo.must(`waive old --reason ${time} --for ${time}`);
  const withdraw = (repo) => repo.editJson('state.json', ({ tasks }) => delete tasks.old.waiver).must('resume');

  test.each([
    ['withdrew stays withdrawn', withdraw, rerun(FAILURE), undefined],
    ['withdrew stays withdrawn, if that side is theirs', rerun(FAILURE), withdraw, undefined],
    ['shortened stays short', waiving('1d'), rerun(FAILURE), '1d'],
    ['shortened stays short, if that side is theirs', rerun(FAILURE), waiving('1d'), '1d'],
    ['shortened stays short, although the other extended it', waiving('7d'), waiving('1d'), '1d'],
    ['extended stays long', rerun(FAILURE), waiving('7d'), '7d'],
    ['kept is still there', rerun(FAILURE), rerun(FAILURE), 'down'],
  ])('%s', (_, ours, theirs, reason) => {
    expect(merged(waivedProject(), ours, theirs).records.old.waiver?.reason).toBe(reason);
  });
});

test('rename finishes the job in a dependsOn that a merge brought in', () => {
  const addDependent = (repo) =>
    repo.editJson('tasks.json', ({ tasks }) => tasks.push(task('late', ['other'], { dependsOn: ['old'] })));
  const repo = merged(project(), renaming('new'), addDependent);
  const { records } = repo;
  expect(repo.refusal('status').code).toMatch(/PLAN|UNKNOWN/);
  repo.must('rename old new');
  expect([repo.status().skipped, repo.records.new]).toEqual([['new', 'other'], records.new]);
  repo.commit().must('rename old new');
  expect(repo.git('status --porcelain')).toBe('');
});

test('renames at the same time all take effect', async () => {
  const ids = ['a', 'b', 'c', 'd'];
  const repo = Repo.withPlan(
    ids.map((id) => task(id, ['f'])),
    { f: '' },
  ).record();
  const calls = await Promise.all(ids.map((id) => repo.start(`rename ${id} ${id}2`).ended));
  expect([calls.map(({ code }) => code), repo.status().skipped]).toEqual([[0, 0, 0, 0], ids.map((id) => `${id}2`)]);
});

test('the remedy for a stray record does not delete the only one', () => {
  const repo = project().editTask('old', { id: 'new' });
  const { message } = repo.refusal('status');
  repo.must(argumentsOf(offered('(?:rename|forget)', message)));
  expect(repo.status().skipped).toEqual(['new', 'other']);
});

test.each([
  ['a line of equals signs', '======='],
  ['a whole conflict', '<<<<<<< expected\n1\n=======\n2\n>>>>>>> actual'],
  ['banners that are never closed', '<<<<<<< start\n'.repeat(5000)],
])('a log with %s comes through a conflict whole', (_, banner) => {
  const saying = (name) => rerun({ SAY: `${name}\n${banner}\n${name}` });
  const repo = merged(project(), saying('ours'), saying('theirs'));
  expect([repo.status().skipped, logOf(repo, 'old')]).toEqual([['old', 'other'], expect.stringContaining('ours')]);
});
