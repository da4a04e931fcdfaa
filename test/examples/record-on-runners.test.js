import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { looks, png } from '../rig/pictures.js';
import { IS_WINDOWS } from '../rig/processes.js';
import { PullRequest } from '../rig/pull-request.js';
import { found, Repo, script, task } from '../rig/repo.js';
import { SshKey } from '../rig/ssh.js';
import { testWith } from '../rig/tools.js';
import { readWorkflow, WorkflowRun } from '../rig/workflow.js';

const FILE = 'record-on-runners.yml';
const RECORDS = 'stillgreen-records';
const exitWith = (variable) => script(`process.exit(Number(process.env.${variable} ?? 0))`);

function project(more = []) {
  const tasks = [
    task('eval:gpu', ['a'], { gate: 'release', check: exitWith('CODE'), precondition: exitWith('NO_GPU') }),
    task('soak', ['a'], { gate: 'release' }),
    task('report', ['a'], { gate: 'release', dependsOn: ['soak'] }),
    ...more,
  ];
  return Repo.create({ '.stillgreen/tasks.json': { version: 1, tasks }, a: '1' });
}

function branchProject(more) {
  const tasks = [task('gpu', ['a', 'b'], { gate: 'branch', check: exitWith('CODE'), ...more })];
  return Repo.create({ '.stillgreen/tasks.json': { version: 1, tasks }, a: '1', b: '1' }).commit();
}

/** Each run has two: its record and its log. */
const runFilesIn = (repo) =>
  readdirSync(repo.path('.stillgreen/runs'))
    .filter((name) => name.startsWith('gpu'))
    .sort();

/** The repository on GitHub, with a `gh` that notes the pull requests and runs that it is asked for. */
class Remote {
  notes = new Repo().write({ pulls: '' });
  gh = `cd '${this.notes.dir}'
    case "$1 $2" in
      'pr list') grep -c . pulls || true ;;
      'pr create') echo "$GH_TOKEN $3 $4 $5 $6" >> pulls ;;
      'workflow run') printf '%s\\n' "$3" "$5" "\${7#skip=}" > dispatched ;;
      *) exit 1 ;;
    esac`;

  constructor(repo) {
    this.repo = repo.commit().clone('--bare');
  }

  get pulls() {
    return this.notes.read('pulls').split('\n').slice(0, -1);
  }

  /** What the gate says about the records' pull request. */
  gate(inputs) {
    const origin = this.repo.clone('--branch', 'main').branch('pr', `origin/${RECORDS}`);
    return new PullRequest(origin).run(inputs, { depth: 2 });
  }

  /** Runs the workflow, and then each round that it starts. */
  async run(github = { event_name: 'schedule', event: {} }, { env, inputs } = {}) {
    const options = { github, env, inputs, programs: { gh: this.gh } };
    const round = await new WorkflowRun(readWorkflow(`examples/${FILE}`), this.repo, options).run();
    if (!this.notes.exists('dispatched')) return [round];
    const [file, ref, skip] = this.notes.read('dispatched').split('\n');
    this.notes.remove('dispatched');
    expect(file).toBe(FILE);
    return [round, ...(await this.run({ ref_name: ref }, { env, inputs: { skip } }))];
  }
}

const shardsOf = (rounds) =>
  rounds.map(({ jobs }) => jobs.record.shards.map(({ matrix, result }) => `${matrix.task} ${result}`));

describe.skipIf(IS_WINDOWS)('the nightly example', () => {
  test('records a chain of release tasks in one night, and keeps one pull request with only records', async () => {
    const remote = new Remote(project());
    const main = remote.repo.git('rev-parse main');
    expect(remote.repo.clone().status('--release').exit).toBe(1);
    const rounds = await remote.run();
    expect(shardsOf(rounds)).toEqual([['eval:gpu success', 'soak success'], ['report success'], []]);
    expect(rounds[0].jobs.record.shards.map(({ matrix }) => matrix.runner)).toEqual([
      ['self-hosted', 'gpu'],
      'self-hosted',
    ]);

    await remote.run();
    expect([remote.pulls, remote.repo.git('rev-parse main')]).toEqual([
      [`made-up-app-token --head ${RECORDS} --base main`],
      main,
    ]);
    expect(remote.repo.git(['diff', '--name-only', 'main', RECORDS, '--', ':!.stillgreen'])).toBe('');
    remote.repo.git(['update-ref', 'refs/heads/main', RECORDS]);
    expect(remote.repo.clone().status('--release').exit).toBe(0);
    expect((await remote.run()).map(({ results }) => results)).toEqual([
      { plan: 'success', record: 'skipped', gather: 'success' },
    ]);
  });

  test('commits to any other branch, keeps a failure, and never runs a task twice or one with side effects', async () => {
    const repo = project([task('pay', ['a'], { sideEffects: true })])
      .record()
      .commit();
    const remote = new Remote(repo.branch('work').touch('a'));
    const rounds = await remote.run({ ref_name: 'work' }, { env: { CODE: '1' } });
    expect([shardsOf(rounds), remote.pulls]).toEqual([
      [['eval:gpu failure', 'soak success'], ['report success'], []],
      [],
    ]);
    const report = remote.repo.clone('--branch', 'work').status();
    expect([report.skipped, found(report, 'lapsed')]).toEqual([['soak', 'report'], ['eval:gpu']]);
  });

  test('fails if a task cannot run, and still records the others', async () => {
    const remote = new Remote(project());
    const [first] = await remote.run(undefined, { env: { NO_GPU: '1' } });
    expect([first.results, first.log]).toEqual([
      { plan: 'success', record: 'failure', gather: 'success' },
      expect.stringContaining('PRECONDITION'),
    ]);
    expect(remote.repo.clone('--branch', RECORDS).status().skipped).toEqual(['soak', 'report']);
  });

  test('records a branch task and tidies, in a pull request that merges beside an open one', async () => {
    const repo = branchProject().record().commit();
    const outdated = runFilesIn(repo);
    repo.branch('open').touch('b').record().commit().git('checkout --quiet main');
    const remote = new Remote(repo.touch('a'));
    expect(shardsOf(await remote.run())).toEqual([['gpu success'], []]);
    expect((await remote.gate()).code).toBe(0);

    const clone = remote.repo.clone();
    expect([clone.merge(`origin/${RECORDS}`), clone.status('--release').exit]).toEqual([true, 0]);
    expect(runFilesIn(clone).map((name) => outdated.includes(name))).toEqual([false, false]);
    const open = new PullRequest(clone.branch('pr', 'origin/open'));
    expect((await open.run({}, { depth: 2 })).report).toMatchObject({
      verdict: 'pass',
      findings: [{ task: 'gpu', passedOnBranch: true }],
    });
  });

  test.each(['merge', 'branch'])("brings a %s task's new image, and deletes its old one", async (gate) => {
    const check = script("fs.copyFileSync('a', '.stillgreen/out/plot.png')");
    const repo = branchProject({ gate, check, images: ['.stillgreen/out/*.png'] });
    repo
      .write({ a: png(8, 8) })
      .record()
      .commit()
      .write({ a: png(16, 8) });
    const remote = new Remote(repo);
    await remote.run();
    const clone = remote.repo.clone('--branch', RECORDS);
    const [{ path }] = clone.status().evidence.gpu.images;
    expect([looks(readFileSync(clone.path(path))).width, clone.git('ls-files *.png')]).toEqual([16, path]);
  });

  test('tidies when nothing is due, and starts no further round', async () => {
    const repo = branchProject().record().commit().touch('a').record();
    const remote = new Remote(repo);
    expect([shardsOf(await remote.run()), remote.pulls.length]).toEqual([[[]], 1]);
    const clone = remote.repo.clone('--branch', RECORDS);
    expect([runFilesIn(repo).length, runFilesIn(clone).length, clone.status('--release').exit]).toEqual([4, 2, 0]);
  });

  test('tidies its way out of too many run files', async () => {
    const repo = branchProject().record();
    const text = repo.read(`.stillgreen/runs/${runFilesIn(repo)[0]}`);
    for (let n = 0; n < 2000; n++) repo.write({ [`.stillgreen/runs/gpu-${`${n}`.padStart(8, '0')}.json`]: text });
    const remote = new Remote(repo);
    const [{ results }] = await remote.run();
    expect(results).toEqual({ plan: 'failure', record: 'skipped', gather: 'success' });
    expect(remote.repo.clone('--branch', RECORDS).status('--release').exit).toBe(0);
  });

  test.each([
    ['merge', { 'allow-inherited': 'true' }],
    ['branch', {}],
    ['release', {}],
  ])('brings the failure of a %s task to the default branch, through a gate with %j', async (gate, inputs) => {
    const remote = new Remote(branchProject({ gate }).record().commit().touch('a'));
    expect(shardsOf(await remote.run(undefined, { env: { CODE: '1' } }))).toEqual([['gpu failure'], []]);
    const { code, log } = await remote.gate(inputs);
    expect(code, log).toBe(0);
    const report = remote.repo.clone('--branch', RECORDS).status('--release');
    expect(report).toMatchObject({ exit: 1, evidence: { gpu: { result: 'failed' } } });
  });

  test('on another branch, records a pass that survives a rebase, and deletes nothing', async () => {
    const repo = branchProject().record().commit().branch('work').touch('b');
    const remote = new Remote(repo);
    await remote.run({ ref_name: 'work' });
    const clone = remote.repo.clone('--branch', 'main').touch('a').commit().branch('work', 'origin/work');
    clone.git('rebase main');
    expect([runFilesIn(clone).length, clone.status('--base main')]).toMatchObject([
      4,
      { exit: 0, findings: [{ passedOnBranch: true }] },
    ]);
  });

  test('pushes nothing if no task could run and nothing was ever recorded', async () => {
    const remote = new Remote(branchProject({ precondition: script('process.exit(1)') }));
    const [{ results }] = await remote.run();
    expect([results, remote.pulls]).toEqual([{ plan: 'success', record: 'failure', gather: 'success' }, []]);
  });

  testWith('OpenSSH')("sends an expiring signed task to its runner, though the plan's job has no key", async () => {
    const key = new SshKey();
    const repo = branchProject({ maxAge: '30d', signedBy: ['*'] }).write({ '.stillgreen/allowed_signers': key.line() });
    repo.commit().must(['checkpoint', 'gpu', '--key', key.file]);
    const env = { NODE_OPTIONS: '--import=data:text/javascript,const{now}=Date;Date.now=()=>now()+28*864e5' };
    expect(repo.status([], { env }).expiring).toEqual(['gpu']);
    const [{ jobs }] = await new Remote(repo).run(undefined, { env });
    expect(JSON.parse(jobs.plan.outputs.jobs)).toEqual([{ task: 'gpu', runner: 'self-hosted' }]);
  });

  test('renews a pass that is about to expire', async () => {
    const repo = project([task('monthly', ['a'], { maxAge: '30d' })]).record();
    repo.editJson('.stillgreen/state.json', ({ tasks: { monthly } }) => {
      monthly.checkedAt = new Date(Date.now() - 28 * 86_400_000).toISOString();
      monthly.run.at = monthly.checkedAt;
    });
    const remote = new Remote(repo);
    expect(shardsOf(await remote.run())).toEqual([['monthly success'], []]);
    expect(remote.repo.clone('--branch', RECORDS).status()).toMatchObject({ exit: 0, expiring: [] });
  });
});
