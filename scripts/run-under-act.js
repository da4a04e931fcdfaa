// Runs the README's workflow and the one for forks, unchanged, under act against the stand-in for GitHub.
// act probes an outside address whenever it starts, so this refuses to run outside a loopback-only network:
//   unshare --map-root-user --net sh -c 'ip link set lo up && node scripts/run-under-act.js'
import assert from 'node:assert/strict';
import { chmodSync, cpSync, readFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { delimiter, join } from 'node:path';
import { FORK, ForkPullRequest, UPSTREAM } from '../test/rig/fork.js';
import { workflowsIn } from '../test/rig/pages.js';
import { CLEAN_ENV, ROOT, start } from '../test/rig/processes.js';
import { PullRequest } from '../test/rig/pull-request.js';
import { Repo } from '../test/rig/repo.js';

assert.deepEqual(Object.keys(networkInterfaces()), ['lo'], 'Run this inside a loopback-only network namespace.');

const action = new Repo();
for (const path of ['action.yml', 'dist']) cpSync(join(ROOT, path), action.path(path), { recursive: true });

function projectWith(workflow) {
  const origin = Repo.create({ '.github/workflows/stillgreen.yml': workflow });
  cpSync(join(ROOT, 'examples/chain'), origin.dir, { recursive: true });
  return origin;
}

/** Runs the workflow that `branch` has, and gives act's exit code. `actions` maps references to folders. */
async function act(pull, { event, payload = pull.payloadFor(event), branch, actions, env }) {
  const eventFile = new Repo().write({ 'event.json': payload }).path('event.json');
  const workspace = pull.origin.clone('--branch', branch, '--depth', '2');
  workspace.git('remote set-url origin https://github.com/example/project.git');
  const flags = `${event} -P ubuntu-latest=-self-hosted --action-offline-mode --no-cache-server
    --cache-server-addr 127.0.0.1 --artifact-server-addr 127.0.0.1 --container-daemon-socket - -s GITHUB_TOKEN=made-up`;
  const { code, output } = await pull.serving((url) => {
    const args = [...flags.split(/\s+/), '-e', eventFile, '--env', `GITHUB_API_URL=${url}`];
    for (const [name, { dir }] of Object.entries({ 'OWNER/stillgreen@v2': action, ...actions }))
      args.push('--local-repository', `${name}=${dir}`);
    return start('act', args, { cwd: workspace.dir, env: { ACT_DISABLE_VERSION_CHECK: '1', ...env } }).ended;
  });
  console.log(output);
  return code;
}

async function gate() {
  const pull = PullRequest.open(projectWith(workflowsIn('README.md')[0]), (repo) => repo.touch('RULES.md'));
  const run = () => act(pull, { event: 'pull_request', branch: 'merge' });
  assert.equal(await run(), 1, 'The job must fail on stale evidence.');
  assert.match(pull.comments[0].body, /3 verified tasks are stale/);
  assert.equal(pull.reviewComments[0].path, 'RULES.md');

  pull.push((repo) => repo.must('checkpoint --stale'));
  assert.equal(await run(), 0, 'The job must pass once the evidence is recorded again.');
  assert.deepEqual(pull.writes, ['issues/update-comment', 'pulls/delete-review-comment']);
  assert.match(pull.comments[0].body, /All 3 tasks are current/);
  console.log("The README's workflow fails, comments, and then passes under act.");
}

/** The real checkout needs GitHub. This one fetches from `origin`, and also refuses a fork without the opt-in. */
function checkoutFrom(origin) {
  const run = `test "$ALLOWED" = true && git init -q && git fetch -q --depth="$DEPTH" '${origin.dir}' "$REF" && git checkout -q FETCH_HEAD`;
  const names = { REF: 'ref', DEPTH: 'fetch-depth', ALLOWED: 'allow-unsafe-pr-checkout' };
  const inputs = Object.fromEntries(Object.values(names).map((name) => [name, {}]));
  const env = Object.fromEntries(Object.entries(names).map(([key, name]) => [key, `\${{ inputs.${name} }}`]));
  return new Repo().write({
    'action.yml': { inputs, runs: { using: 'composite', steps: [{ shell: 'bash', env, run }] } },
  });
}

async function commentOnForks() {
  const origin = projectWith(readFileSync(join(ROOT, 'examples/comment-on-forks.yml'), 'utf8'));
  const pull = ForkPullRequest.open(origin, (repo) => repo.touch('RULES.md'));
  const bin = new Repo().write({ gh: '#!/bin/sh\necho "$*" > "$0.args"\ncat "$0.json"\n' });
  chmodSync(bin.path('gh'), 0o755);
  /** `listed` is what `gh` finds, and `trigger` amends the run that has ended. */
  async function run(listed, trigger) {
    const payload = pull.payloadFor('workflow_run');
    Object.assign(payload.workflow_run, trigger);
    origin.git('update-ref refs/pull/1/merge merge');
    bin.write({ 'gh.json': listed });
    const [actions, env] = [
      { 'actions/checkout@v7': checkoutFrom(origin) },
      { PATH: bin.dir + delimiter + CLEAN_ENV.PATH },
    ];
    assert.equal(
      await act(pull, { event: 'workflow_run', payload, branch: 'main', actions, env }),
      0,
      'It is no gate.',
    );
  }

  const { details } = pull;
  const others = [{ sha: details.base.sha }, { repo: { ...FORK, id: 3 } }, { repo: null }].map((head) => ({
    number: 2,
    head: { ...details.head, ...head },
  }));
  for (const [listed, trigger] of [
    [others],
    [[details, { ...details, number: 2 }]],
    [[details], { conclusion: 'cancelled' }],
    [[details], { event: 'push' }],
    [[details], { head_repository: UPSTREAM }],
  ]) {
    await run(listed, trigger);
    assert.deepEqual(
      pull.requests,
      [],
      "The Action must run only for exactly one pull request of a fork's finished run.",
    );
  }

  await run([...others, details], { head_branch: '$(odd)"name' });
  assert.match(bin.read('gh.args'), / repos\/example\/project\/pulls .* head=stranger:\$\(odd\)"name\n/);
  assert.match(pull.comments[0].body, /3 verified tasks are stale.*fork/s);

  pull.push((repo) => repo.must('checkpoint --stale'));
  await run([pull.details], { conclusion: 'success' });
  assert.deepEqual(pull.writes, ['issues/update-comment', 'pulls/delete-review-comment']);
  assert.match(pull.comments[0].body, /All 3 tasks are current/);
  console.log('The workflow for forks comments, and brings its comment up to date, under act.');
}

await gate();
await commentOnForks();
