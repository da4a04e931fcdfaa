import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { canonicalJson } from '../../src/core/json/digest.js';
import { argumentsOf, offered } from '../rig/paste.js';
import { IS_WINDOWS } from '../rig/processes.js';
import { chain, chainFiles, QUICK, Repo, task } from '../rig/repo.js';
import { opensshAccepts, SshKey } from '../rig/ssh.js';
import { testWith } from '../rig/tools.js';

const testSigning = testWith('OpenSSH');
const FOLDER = '.stillgreen/accepted';
const names = (repo) => (repo.exists(FOLDER) ? readdirSync(repo.path(FOLDER)) : []);
const written = (repo) => names(repo).map((name) => JSON.parse(repo.read(`${FOLDER}/${name}`)));
const weakened = () => chain().branch('pr').editTask('regression', { advisory: true });

test('the command in the red writes one file, which covers that change once', () => {
  const repo = weakened();
  const red = repo.cli('status --base main');
  expect(red.code).toBe(1);
  expect(repo.must(argumentsOf(offered('accept', red.stdout))).stdout).toContain('regression was weakened');
  expect(names(repo)).toEqual([expect.stringMatching(/^\d{4}-\d\d-\d\d-[0-9a-f]{8}\.json$/)]);
  expect(written(repo)).toEqual([
    {
      reason: expect.any(String),
      by: expect.any(String),
      at: expect.any(String),
      changes: [{ task: 'regression', key: 'advisory', to: true }],
    },
  ]);
  expect(repo.status('--base main')).toMatchObject({ exit: 0, findings: [{ kind: 'weakened', accepted: {} }] });
  expect(repo.must('accept --reason again').stdout).toContain('nothing to accept');
  expect(names(repo)).toHaveLength(1);

  repo.commit().branch('main', 'pr').editTask('regression', { advisory: undefined }).commit();
  expect(repo.branch('again').editTask('regression', { advisory: true }).status('--base main').exit).toBe(1);
});

test('it compares with the branch point, so what the base has tightened since is not accepted', () => {
  const repo = weakened().commit();
  repo.branch('main').editTask('rules', { maxAge: '1d' }).commit().git('checkout --quiet pr');
  repo.must('accept --reason why');
  expect(written(repo)[0].changes.map((change) => change.task)).toEqual(['regression']);
});

test("in a subdirectory and against another base, the red's command keeps both", () => {
  const root = Repo.create();
  const app = root.at('app').write(chainFiles()).record();
  root.commit().git('branch --move main trunk');
  root.branch('pr', 'trunk');
  app.editTask('rules', { maxWaiver: '1d' });
  expect(root.refusal('-C app accept --reason why').message).toContain('--base');
  root.must(argumentsOf(offered('accept', root.cli('-C app status --base trunk').stdout)));
  expect([names(app).length, root.json('-C app status --base trunk').exit]).toEqual([1, 0]);
});

test('rename and forget print the command, and a removed task lists its successors', () => {
  const repo = chain().branch('pr');
  repo.must(argumentsOf(offered('accept', repo.must('rename regression cases').stdout)));
  const successor = { id: 'cases', files: ['cases.txt'], check: QUICK, dependsOn: ['harness'] };
  expect(written(repo)[0].changes).toEqual([{ task: 'regression', key: 'id', to: [successor] }]);
  expect(repo.status('--base main').exit).toBe(0);

  repo.editJson('tasks.json', ({ tasks }) => tasks.shift());
  const command = offered('accept', repo.must('forget cases').stdout);
  expect(repo.status('--base main').exit).toBe(1);
  repo.must(argumentsOf(command));
  expect(repo.status('--base main').exit).toBe(0);
});

test('bad input is refused, and nothing is written', () => {
  const repo = weakened();
  for (const args of [['accept'], ['accept', '--reason', ' \n'], ['accept', '--reason', 'why', '--base', 'nowhere']])
    expect(repo.cli(args).code, args.join(' ')).toBe(2);
  expect(repo.exists('.stillgreen')).toBe(false);
});

test.skipIf(IS_WINDOWS)('no acceptance is written or read through a link', () => {
  const [repo, outside] = [weakened(), new Repo()];
  expect(repo.link(FOLDER, outside.dir).cli('accept --reason why').code).toBe(2);
  expect(readdirSync(outside.dir)).toEqual([]);

  const changes = [{ task: 'regression', key: 'advisory', to: true }];
  outside.write({ 'a.json': { reason: 'Why.', by: 'test', at: new Date().toISOString(), changes } });
  expect(repo.status('--base main').exit).toBe(1);
  repo.remove(FOLDER).link(`${FOLDER}/a.json`, outside.path('a.json'));
  expect(repo.cli('status --base main')).toMatchObject({ code: 1, stdout: expect.stringContaining('a.json') });
});

test('a malformed file is named, and accepting again gets past it', () => {
  const repo = weakened().write({ [`${FOLDER}/broken.json`]: '{' });
  const { code, stdout } = repo.cli('status --base main');
  expect([code, stdout]).toEqual([1, expect.stringContaining(`${FOLDER}/broken.json is malformed`)]);
  expect(repo.status('--base main').findings[0].message).toContain('broken.json is malformed');
  repo.must(argumentsOf(offered('accept', stdout)));
  expect(repo.must('status --base main').stdout.match(/broken.json is malformed/g)).toHaveLength(1);
});

test('a secret in the reason is masked', () => {
  const repo = weakened();
  const { stdout, stderr } = repo.must(['accept', '--reason', 'hunter2-rig leaked', '--json'], {
    env: { RIG_TOKEN: 'hunter2-rig' },
  });
  expect(JSON.parse(repo.read(JSON.parse(stdout).path)).reason).toBe('*** leaked');
  expect(stderr).toContain('Masked 1 secret value in the reason.');
});

/** A project whose tasks `board` and `bench` are signed by the keys of the same names. */
function signedProject(top) {
  const keys = { board: new SshKey(), bench: new SshKey(), lead: new SshKey() };
  const allowed_signers = Object.entries(keys)
    .map(([name, key]) => key.line(`${name}@example.com`))
    .join('');
  const tasks = ['board', 'bench'].map((id) => task(id, [id], { signedBy: [`${id}@*`], maxWaiver: '1d' }));
  const repo = Repo.withPlan(tasks, { board: '', bench: '', allowed_signers }, top);
  const as = (name, args) => repo.cli([...args.split(' '), '--key', keys[name].file]);
  for (const { id } of tasks) as(id, `checkpoint ${id}`);
  return { repo: repo.commit().branch('pr'), as, keys };
}

testSigning('with approvers, only one of them can waive or accept, and OpenSSH agrees with the signature', () => {
  const { repo, as } = signedProject({ approvers: ['lead@*'] });
  repo.editTask('bench', { advisory: true }).touch('board').commit();
  const commands = ['waive board --reason down', 'accept --reason why'];
  expect(commands.flatMap((args) => [repo.cli(args).code, as('board', args).code])).toEqual([2, 2, 2, 2]);
  expect(repo.git('status --porcelain')).toBe('');
  expect(commands.map((args) => as('lead', args).code)).toEqual([0, 0]);
  expect(repo.status('--base main')).toMatchObject({
    exit: 0,
    findings: [{ kind: 'waived' }, { accepted: { signer: 'lead@example.com' } }],
  });
  const [{ signature, ...acceptance }] = written(repo);
  const message = canonicalJson({ file: names(repo)[0], acceptance });
  const signers = repo.read('allowed_signers');
  expect(opensshAccepts({ signers, signature, message, principal: 'lead@example.com' })).toBe(true);
});

testSigning('a key accepts what it can sign, and the exit code says that something is left', () => {
  const { repo, as } = signedProject();
  for (const id of ['board', 'bench']) repo.editTask(id, { advisory: true });
  expect(as('board', 'accept --reason why')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Not accepted: bench'),
  });
  expect(repo.status('--base main').findings).toMatchObject([
    { task: 'bench', fails: true },
    { task: 'board', fails: false },
  ]);
  expect([as('bench', 'accept --reason why').code, repo.status('--base main').exit]).toEqual([0, 0]);
});

testSigning("a key that only the change lists cannot accept its own line, and an approver's can", () => {
  const { repo, as, keys } = signedProject({ approvers: ['lead@*'] });
  keys.new = new SshKey();
  const line = keys.new.line('lead@elsewhere.example');
  repo.write({ allowed_signers: repo.read('allowed_signers') + line });
  expect([as('new', 'accept --reason why').code, as('lead', 'accept --reason why').code]).toEqual([2, 0]);
  expect(written(repo)).toMatchObject([{ changes: [{ key: 'allowed_signers', to: [line.trim()] }] }]);
  expect(repo.status('--base main').exit).toBe(0);
});

testSigning('approvers that match no key are an error in the plan', () => {
  const repo = chain().editJson('tasks.json', (plan) => Object.assign(plan, { approvers: ['lead@*'] }));
  const error = { code: 'PLAN', path: 'tasks.json', message: expect.stringContaining('matches no key') };
  expect(repo.refusal('status')).toMatchObject(error);
  expect(repo.write({ allowed_signers: new SshKey().line('rig@example.com') }).refusal('status')).toMatchObject(error);
  expect(repo.write({ allowed_signers: new SshKey().line('lead@example.com') }).status().exit).toBe(0);
});

test('the default base is the first that exists, with upstream before origin and both before a local branch', () => {
  const repo = chain();
  const remote = (name) => ['HEAD', 'main', 'master'].map((branch) => `refs/remotes/${name}/${branch}`);
  const refs = [...remote('upstream'), ...remote('origin'), 'refs/heads/main', 'refs/heads/master'];
  repo.git('checkout --quiet --detach');
  // Each has a maxAge of its own, which the finding gives away.
  for (const [at, ref] of refs.entries())
    repo
      .editTask('rules', { maxAge: `${at + 1}d` })
      .commit()
      .git(['update-ref', ref, 'HEAD']);
  repo.editTask('rules', { maxAge: undefined });
  for (const [at, ref] of refs.entries()) {
    expect(repo.must('accept --reason why').stdout, ref).toContain(`its maxAge of ${at + 1}d was removed`);
    repo.remove(FOLDER).git(['update-ref', '-d', ref]);
  }
});
