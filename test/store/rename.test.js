import { readdirSync, readFileSync, truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { argumentsOf, commandsAfter, offered } from '../rig/paste.js';
import { CHAIN, chain, found, Repo, task } from '../rig/repo.js';
import { SshKey } from '../rig/ssh.js';

test('a renamed task keeps its record and log, and all that depend on it are rechecked', () => {
  const repo = chain();
  const before = repo.records;
  expect(repo.must('rename rules policy').stdout).toMatch(/must be rechecked: harness, regression/);
  const { policy, ...others } = repo.records;
  expect({ ...policy, log: before.rules.log }).toEqual(before.rules);
  expect(others).toEqual({ harness: before.harness, regression: before.regression });
  expect(readdirSync(repo.path('evidence')).filter((name) => /^(rules|policy)/.test(name))).toEqual([
    policy.log.slice(9),
  ]);
  expect(repo.commit().clone().status()).toMatchObject({ skipped: ['policy'], stale: ['harness', 'regression'] });
  repo.must('rename policy rules');
  expect(repo.status().skipped).toEqual(CHAIN);
});

test.each([
  ['UTF-8 with a byte order mark', 'utf8'],
  ['UTF-16', 'utf16le'],
])('only the ids change in a plan saved as %s', (_, encoding) => {
  const plan = (id) =>
    Buffer.from(
      `\uFEFF// "a" is slow\r\n{ "version": 1, "tasks": [\r\n\t{ "id": "${id}", "title": "é a", "files": ["a"], "check": ["a"] },\r\n` +
        `\t{ "id": "b", "files": ["a"], "manual": "a", "dependsOn": [/* a */ "${id}",] },\r\n] }\r\n`,
      encoding,
    );
  const repo = Repo.create({ 'tasks.json': plan('a'), a: '' });
  expect(repo.must('rename a gpu').stdout).not.toMatch(/keeps its record|rechecked/);
  expect(readFileSync(repo.path('tasks.json'))).toEqual(plan('gpu'));
});

test('after a rename by hand in a subdirectory, the command in the error finishes the job', () => {
  const root = Repo.create({ 'api/.stillgreen/tasks.json': { version: 1, tasks: [task('old', ['a'])] }, 'api/a': '' });
  root.must('-C api checkpoint --all');
  root.editJson('api/.stillgreen/tasks.json', ({ tasks }) => Object.assign(tasks[0], { id: 'new' }));
  const [command] = root.refusal('-C api status').message.match(/stillgreen -C api rename .*/);
  root.must(argumentsOf(command));
  expect(root.json('-C api status').skipped).toEqual(['new']);
});

test('a rename that would lose or mix up records changes nothing', () => {
  const repo = chain();
  for (const args of ['rules harness', 'rules rules', 'rules a/../b!', 'rule policy'])
    expect(repo.refusal(`rename ${args}`).code, args).toMatch(/USAGE|UNKNOWN/);
  expect(repo.git('status --porcelain')).toBe('');
  repo.editJson('state.json', ({ tasks }) => Object.assign(tasks, { former: tasks.rules })).commit();
  for (const args of ['former rules', 'harness former']) expect(repo.refusal(`rename ${args}`).code).toBe('USAGE');
  expect(repo.git('status --porcelain')).toBe('');
});

test('repeating a rename changes nothing, and is no error', () => {
  const repo = chain();
  repo.must('rename rules policy');
  repo.commit().must('rename rules policy');
  expect(repo.git('status --porcelain')).toBe('');
});

test('a waiver survives a rename, and a stale task stays stale', () => {
  const repo = Repo.withPlan([task('a', ['a'], { maxWaiver: '1d' }), task('b', ['a'])], { a: '' })
    .record()
    .touch('a');
  for (const args of ['waive a --reason down', 'rename a a2', 'rename b b2']) repo.must(args);
  const report = repo.status();
  expect([found(report, 'waived'), found(report, 'stale')]).toEqual([['a2'], ['b2']]);
});

test('signatures name the old id, and the command says what to do about each', () => {
  const key = new SshKey();
  const signed = (id) => task(id, [id], { signedBy: ['*@hw.example'], maxWaiver: '1d' });
  const repo = Repo.withPlan([signed('a'), signed('b')], { a: '', b: '', allowed_signers: key.line() });
  for (const args of ['config gpg.format ssh', ['config', 'user.signingKey', key.file]]) repo.git(args);
  repo.must('checkpoint a');
  repo.must('waive b --reason down');
  const [sign] = repo.must('rename a a2').stdout.match(/stillgreen sign .*/);
  expect(repo.must('rename b b2').stdout).toContain('waive it again');
  repo.must(argumentsOf(sign));
  expect(repo.status()).toMatchObject({ skipped: ['a2'], findings: [{ task: 'b2', kind: 'lapsed' }] });
});

test('forgetting instead of renaming leaves the gate red, with a remedy that works', () => {
  const repo = chain().editTask('regression', { id: 'cases' });
  repo.must('forget regression');
  const { code, stdout } = repo.cli('status --base main');
  expect(code).toBe(1);
  for (const command of commandsAfter('Run:', stdout)) repo.must(argumentsOf(command));
  repo.must(argumentsOf(offered('accept', stdout)));
  expect(repo.status('--base main').exit).toBe(0);
});

test('an oversized log is left where it is, unread', () => {
  const repo = chain();
  const { log } = repo.records.regression;
  truncateSync(repo.path(log), 17 << 20);
  repo.must('rename regression cases');
  expect([repo.records.cases.log, repo.status().stale]).toEqual([log, ['cases']]);
});
