// Takes pull requests through the Action on a real Gitea, until they are merged. Needs `gitea` on PATH.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Gitea, poll } from '../test/rig/gitea.js';
import { workflowsIn } from '../test/rig/pages.js';
import { png } from '../test/rig/pictures.js';
import { ROOT } from '../test/rig/processes.js';
import { found, Repo, script, task } from '../test/rig/repo.js';
import { runAction } from '../test/rig/runner.js';

const CONTEXT = 'evidence';
/** More than Gitea lists on one page. */
const MANY = Array.from({ length: 60 }, (_, n) => `${n}`);

/** Does what a runner would for one job: checks out its commit, and starts the Action with its event and token. */
async function runJob(gitea, { context }, depth, eventName = context.event_name) {
  const workspace = Repo.create();
  const refs = depth > 0 ? [`--depth=${depth}`, context.sha] : ['+refs/heads/*:refs/remotes/origin/*'];
  workspace.git(['fetch', '--quiet', gitea.gitUrl(context.repository), ...refs]);
  workspace.git(['checkout', '--quiet', context.sha]);
  const names = ['api_url', 'server_url', 'repository', 'run_id', 'run_number', 'sha'];
  const env = Object.fromEntries(names.map((name) => [`GITHUB_${name.toUpperCase()}`, context[name]]));
  const run = await runAction(
    workspace,
    { 'github-token': context.token, 'status-context': CONTEXT },
    { event: eventName, payload: context.event, env: { ...env, GITEA_ACTIONS: 'true' } },
  );
  assert.deepEqual(run.warnings, []);
  assert.equal(run.report.base, eventName === 'push' ? 'none' : 'compared', run.log);
  return run;
}

/** Pushes `local` as a new repository, whose default branch requires the job and the status. */
async function publish(gitea, name, local, protection) {
  const repository = `${gitea.user}/${name}`;
  const api = (route, body) => gitea.api(route.replace(' ', ` /repos/${repository}`), body);
  const push = (branch) => local.commit().git(['push', '--quiet', gitea.gitUrl(repository), branch]);
  const open = async (head) => {
    await poll('the branch', () => api(`GET /branches/${head}`).catch(() => false));
    return (await api('POST /pulls', { title: head, base: 'main', head })).number;
  };
  /** Gives "merged", or the reason why not. */
  const merge = (number) =>
    poll('Gitea to check the pull request', () =>
      api(`POST /pulls/${number}/merge`, { Do: 'merge' }).then(
        () => 'merged',
        ({ message }) => !message.includes('try again later') && message,
      ),
    );

  local.write({ '.gitea/workflows/stillgreen.yml': workflowsIn('docs/action.md')[0] });
  await gitea.api('POST /user/repos', { name, default_branch: 'main' });
  push('main');
  await api('POST /branch_protections', {
    rule_name: 'main',
    enable_push: true,
    enable_status_check: true,
    status_check_contexts: ['stillgreen / stillgreen (pull_request)', CONTEXT],
    ...protection,
  });
  return { api, push, open, merge, url: gitea.gitUrl(repository) };
}

async function fromStaleToMerged(gitea) {
  const local = Repo.create();
  cpSync(join(ROOT, 'examples/chain'), local.dir, { recursive: true });
  const { api, push, open, merge } = await publish(gitea, 'project', local, { block_on_outdated_branch: true });
  const comments = () => api('GET /issues/1/comments');
  const statesOf = async ({ context }) => {
    const pages = await Promise.all([1, 2].map((page) => api(`GET /statuses/${context.sha}?limit=50&page=${page}`)));
    const ours = pages.flat().filter((one) => one.context === CONTEXT);
    return ours.map(({ status }) => status);
  };

  console.log('A pull request with stale evidence gets a comment, and cannot be merged.');
  local.branch('change').write(Object.fromEntries(MANY.map((name) => [`notes/${name}`, name])));
  // With two commits, "fetch-depth: 2" does not reach the base.
  local.commit().touch('RULES.md');
  push('change');
  await open('change');
  let job = await gitea.takeJob();
  for (const name of MANY) await api(`POST /statuses/${job.context.sha}`, { context: name, state: 'success' });
  assert.equal((await runJob(gitea, job, 2)).code, 1);
  const [comment] = await comments();
  assert.match(comment.body, /3 verified tasks are stale/);

  console.log('Neither a second run nor a run without a base posts anything again.');
  assert.equal((await runJob(gitea, job, 0)).code, 1);
  assert.match((await runJob(gitea, job, 1, 'push')).log, /keeps the status/);
  assert.deepEqual([await comments(), await statesOf(job)], [[comment], ['failure']]);
  await gitea.finishJob(job, false);
  assert.match(await merge(1), /status checks/);

  console.log('Deleting the records does not help, even those that the base gained in the meantime.');
  local.git('checkout --quiet main');
  local.editJson('.stillgreen/tasks.json', ({ tasks }) =>
    tasks.push({ id: 'new', files: ['cases.txt'], manual: 'Read.' }),
  );
  local.must('attest new --note read');
  push('main');
  local.git('checkout --quiet change');
  assert.ok(local.merge('main'));
  local.remove('.stillgreen/state.json');
  push('change');
  job = await gitea.takeJob();
  assert.deepEqual(found((await runJob(gitea, job, 1)).report, 'lapsed').sort(), [
    'harness',
    'new',
    'regression',
    'rules',
  ]);
  await gitea.finishJob(job, false);

  console.log('Recording again edits the comment, and the merge goes through.');
  local.git('checkout main -- .stillgreen');
  local.must('checkpoint --stale');
  push('change');
  job = await gitea.takeJob();
  assert.equal((await runJob(gitea, job, 1)).code, 0);
  await gitea.finishJob(job, true);
  const [edited, ...others] = await comments();
  assert.deepEqual([edited.id, others, await statesOf(job)], [comment.id, [], ['success']]);
  assert.match(edited.body, /All 4 tasks are current/);
  const { statuses } = await api(`GET /commits/${job.context.sha}/status`);
  const links = [/\]\((http[^)]*)\)/.exec(edited.body)[1], statuses.find((one) => one.context === CONTEXT).target_url];
  for (const link of links) assert.equal((await fetch(link)).status, 200, link);
  assert.equal(await merge(1), 'merged');
}

async function overlappingPullRequests(gitea) {
  const runs = new Repo().write({ count: '' });
  const check = script(`fs.appendFileSync(${JSON.stringify(runs.path('count'))}, 'x')`);
  const tasks = [task('gpu', ['kernels'], { gate: 'branch', check })];
  const local = Repo.create({ '.stillgreen/tasks.json': { version: 1, tasks }, 'kernels/add': '', 'kernels/mul': '' });
  const { push, open, merge, url } = await publish(gitea, 'kernels', local.commit().record());

  console.log('Two pull requests change the files of one branch task. Each records it once, and is green.');
  const numbers = [];
  for (const name of ['add', 'mul']) {
    local.branch(name).touch(`kernels/${name}`).must('checkpoint --stale');
    push(name);
    numbers.push(await open(name));
    const job = await gitea.takeJob();
    for (const depth of [0, 1]) assert.equal((await runJob(gitea, job, depth)).code, 0);
    await gitea.finishJob(job, true);
  }
  assert.equal(await merge(numbers[0]), 'merged');

  console.log('The second stays green when it takes in the first, and merges with no new run.');
  local.git(['pull', '--quiet', '--no-rebase', '--no-edit', url, 'main']);
  push('mul');
  const job = await gitea.takeJob();
  for (const depth of [0, 1]) {
    const { code, report, log } = await runJob(gitea, job, depth);
    assert.deepEqual([code, report.findings.map(({ passedOnBranch }) => passedOnBranch)], [0, [true]], log);
  }
  await gitea.finishJob(job, true);
  assert.equal(await merge(numbers[1]), 'merged');
  assert.equal(runs.read('count').length, 3, 'One run on the default branch, and one for each pull request.');

  console.log('The combination is due before the release, and one run settles it.');
  local.git('checkout --quiet main');
  local.git(['pull', '--quiet', '--ff-only', url, 'main']);
  assert.deepEqual([local.status().exit, local.status('--release').exit], [0, 1]);
  local.must('checkpoint --stale --release');
  assert.equal(local.status('--release').exit, 0);
}

async function commentWithImages(gitea) {
  const local = Repo.create({
    '.stillgreen/tasks.json': { version: 1, tasks: [task('screen', ['ui'], { manual: 'Look.' })] },
  });
  const attest = (shade) => {
    const photo = new Repo().write({ 'screen.png': png(64, 48, shade) }).path('screen.png');
    local.write({ ui: `${shade}` }).must(['attest', 'screen', '--note', 'It is grey.', '--image', photo]);
    return readFileSync(local.path(local.status().evidence.screen.images[0].path));
  };
  const before = attest(60);
  const { api, push, open } = await publish(gitea, 'pictures', local);

  console.log("The pull request's page shows its image beside the base's, and both load.");
  local.branch('lighter');
  const after = attest(200);
  push('lighter');
  await open('lighter');
  const job = await gitea.takeJob();
  for (const depth of [0, 1]) {
    assert.equal((await runJob(gitea, job, depth)).code, 0);
    const page = await (await fetch((await api('GET /pulls/1')).html_url)).text();
    const shown = [];
    for (const [, address] of page.matchAll(/<img [^>]*src="([^"]*\.stillgreen\/images\/[^"]*)"/g)) {
      const response = await fetch(new URL(address, gitea.url));
      assert.equal(response.headers.get('content-type'), 'image/png', address);
      shown.push(Buffer.from(await response.arrayBuffer()));
    }
    assert.deepEqual(shown.sort(Buffer.compare), [before, after].sort(Buffer.compare));
  }
  await gitea.finishJob(job, true);
}

await Gitea.serving(async (gitea) => {
  for (const scenario of [fromStaleToMerged, overlappingPullRequests, commentWithImages]) await scenario(gitea);
});
console.log('The Action works on Gitea.');
