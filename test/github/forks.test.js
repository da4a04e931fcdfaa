import * as fs from 'node:fs';
import { join, relative } from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { describe, expect, test } from 'vitest';
import { sha256 } from '../../src/core/json/digest.js';
import { FORK, ForkPullRequest } from '../rig/fork.js';
import { refusal } from '../rig/github-server.js';
import { DIST, IS_WINDOWS, start } from '../rig/processes.js';
import { chain, Repo, script, task } from '../rig/repo.js';

const PLAN = '.stillgreen/tasks.json';
const STATE = '.stillgreen/state.json';
const staleFork = () => ForkPullRequest.open(chain(), (repo) => repo.touch('RULES.md'));
const postedBy = (pull) => [...pull.comments, ...pull.reviewComments].map(({ body }) => body);
const commandsIn = (log) => log.split(/[\r\n]/).filter((line) => /^\s*::|##\[/.test(line));

describe('the input pull-request', () => {
  test('gives the comments of pull_request, but no status and no annotations', async () => {
    const pull = staleFork();
    const gate = await pull.run({}, { depth: 2 });
    const expected = postedBy(pull);
    Object.assign(pull, { comments: [], reviewComments: [] });
    const run = await pull.comment({ 'status-context': 'evidence' });
    expect([run.code, run.report, postedBy(pull)]).toEqual([1, gate.report, expected]);
    expect([expected.length, pull.statuses, commandsIn(run.log)]).toEqual([2, [], []]);
    for (const body of expected) expect(body).toMatch(/runs? .*fork's code/);

    pull.push((repo) => repo.must('checkpoint --stale'));
    expect((await pull.comment({ 'status-context': 'evidence' })).outputs.verdict).toBe('pass');
    expect(pull.writes).toEqual(['issues/update-comment', 'pulls/delete-review-comment']);
    expect(pull.comments[0].body).not.toContain('fork');
  });

  test('compares with the base, also when the head itself is checked out', async () => {
    const pull = ForkPullRequest.open(chain(), (repo) => repo.remove('state.json'));
    for (const options of [{}, { depth: 1 }, { checkout: 'pr', depth: 1 }])
      expect((await pull.comment({}, options)).report).toMatchObject({ verdict: 'fail', base: 'compared' });
  });

  test.each([
    ...['0', '1e0', '#1', '1/files', '9'.repeat(30)].map((text) => [{ 'pull-request': text }, {}]),
    [{ 'github-token': '' }, {}],
    [{}, { event: 'pull_request' }],
    [{}, { event: 'merge_group' }],
    [{}, { event: 'push' }],
    [{}, { adjust: (payload) => Object.assign(payload.workflow_run, { head_repository: { ...FORK, id: 3 } }) }],
    [{}, { adjust: (payload) => Object.assign(payload.workflow_run, { head_repository: null }) }],
  ])('is an error that posts nothing, with %j and %j', async (inputs, options) => {
    const pull = staleFork();
    const { code, report } = await pull.comment({ 'status-context': 'evidence', ...inputs }, options);
    expect([code, report.errors?.[0].code, pull.writes]).toEqual([1, 'USAGE', []]);
  });

  test.each([
    ['the fork was deleted', { headRepository: null }],
    ['there is no such pull request', { misbehave: () => refusal(404, 'Not Found') }],
  ])('is an error that posts nothing if %s', async (_, fields) => {
    const pull = Object.assign(staleFork(), fields);
    const { outputs, log } = await pull.comment();
    expect([outputs.verdict, pull.writes, commandsIn(log)]).toEqual(['error', [], []]);
  });

  test('ends with 0, and no verdict, if the head has moved on', async () => {
    const pull = staleFork();
    const runner = new Repo().write({ event: pull.payloadFor('workflow_run'), output: '' });
    pull.push((repo) => repo.touch('RULES.md'));
    const env = {
      GITHUB_EVENT_NAME: 'workflow_run',
      GITHUB_EVENT_PATH: runner.path('event'),
      GITHUB_OUTPUT: runner.path('output'),
      GITHUB_REPOSITORY: 'example/project',
      'INPUT_GITHUB-TOKEN': 'made-up-token',
      'INPUT_PULL-REQUEST': '1',
    };
    const { code } = await pull.serving((url) => {
      const options = { cwd: pull.origin.dir, env: { ...env, GITHUB_API_URL: url } };
      return start(process.execPath, [join(DIST, 'action/index.js')], options).ended;
    });
    expect([code, runner.read('output'), pull.writes]).toEqual([0, '', []]);
  });

  test.each(['open', 'closed'])(
    'refuses the default branch as the checkout, if the pull request is %s',
    async (state) => {
      const pull = Object.assign(staleFork(), { state });
      const { report, log } = await pull.comment({}, { checkout: 'main' });
      expect([report.errors?.[0].code, commandsIn(log)]).toEqual(['CHECKOUT', []]);
      expect(postedBy(pull).join()).not.toContain('✅');
    },
  );

  test('is named in the warning that a fork gets when its own token cannot comment', async () => {
    const pull = staleFork();
    pull.misbehave = ({ isWrite }) => (isWrite ? refusal(403, 'Resource not accessible by integration') : undefined);
    expect((await pull.run()).warnings).toEqual([expect.stringContaining('examples/comment-on-forks.yml')]);
  });
});

const PICTURE = 'never decoded';
const IMAGE = `.stillgreen/images/${sha256(PICTURE)}.png`;

/** A pull request that brings a file of each kind that the Action reads. */
function everyKindOfFile(repo) {
  repo.editJson(PLAN, ({ tasks }) => Object.assign(tasks[0], { advisory: true }));
  repo.write({
    'src/a': '2',
    'handoff.md': '- [x] later\n',
    'CLAUDE.md': '@docs/more.md\n',
    'docs/more.md': '@../RULES.md\n',
  });
  repo.write({
    'RULES.md': '',
    '.claude/rules/a.md': '',
    '.stillgreen/allowed_signers': '# nobody\n',
    [IMAGE]: PICTURE,
  });
  repo.must('checkpoint unit gpu');
  repo.editJson(STATE, ({ tasks }) => Object.assign(tasks.unit.run, { images: [{ name: 'plot.png', path: IMAGE }] }));
  repo.must(['accept', '--reason', 'It is flaky.']);
}

let fullFork;

function forkWithEveryKindOfFile() {
  const tasks = [
    task('unit', ['src']),
    task('gpu', ['src'], { gate: 'branch' }),
    task('later', ['src'], { gate: 'release' }),
    task('signed', ['src'], { gate: 'release', signedBy: ['*'] }),
  ];
  fullFork ??= ForkPullRequest.open(Repo.create({ [PLAN]: { version: 1, tasks }, 'src/a': '1' }), everyKindOfFile);
  return new ForkPullRequest(fullFork.origin.copy());
}

describe.skipIf(IS_WINDOWS)('nothing outside the checkout is read', () => {
  /** Gives a function that lists what has been read below `folder` since, by git too. */
  function watchReads(folder, skip) {
    const paths = ['', ...fs.readdirSync(folder.write({ control: '.' }).dir, { recursive: true })];
    for (const path of paths) fs.utimesSync(folder.path(path), 0, new Date());
    const wasRead = (path) => fs.statSync(folder.path(path)).atimeMs > 0;
    folder.read('control');
    skip(!wasRead('control'), 'This file system does not note reads.');
    return () => paths.filter((path) => path !== 'control' && wasRead(path));
  }

  test('of a fork whose files are all read while they are inside', async () => {
    const pull = forkWithEveryKindOfFile();
    const { report } = await pull.comment();
    expect(report).toMatchObject({ skipped: ['gpu', 'unit'], evidence: { unit: { images: [{ path: IMAGE }] } } });
    expect(report.findings.filter(({ kind, accepted }) => kind === 'handoff' || accepted)).toHaveLength(2);
    expect(pull.comments[0].body).toContain(`/example/project/blob/${pull.details.head.sha}/${IMAGE}?raw=true`);
  });

  test.for([
    '.stillgreen',
    PLAN,
    STATE,
    '.stillgreen/allowed_signers',
    ...['evidence', 'runs', 'accepted', 'images'].flatMap((name) => [`.stillgreen/${name}`, `.stillgreen/${name}/*`]),
    '.stillgreen/runs/*.txt',
    'handoff.md',
    'CLAUDE.md',
    'RULES.md',
    'docs',
    '.claude',
    '.claude/rules/*',
    'src',
    'src/a',
  ])('through a link at %s', async (pattern, { skip }) => {
    const outside = new Repo();
    const pull = forkWithEveryKindOfFile().push((repo) => {
      const paths = repo.git(['ls-files', pattern]).split('\n');
      expect(paths).not.toEqual(['']);
      for (const [at, path] of (pattern.includes('*') ? paths : [pattern]).entries()) {
        const moved = outside.path(`${at}`);
        fs.renameSync(repo.path(path), moved);
        // Every scratch folder has the same parent, so a relative link arrives from the checkout too.
        repo.link(path, pattern.includes('*') ? moved : relative(join(repo.path(path), '..'), moved));
      }
    });
    const reads = watchReads(outside, skip);
    const { report } = await pull.comment();
    expect([reads(), pull.comments.length]).toEqual([[], 1]);
    expect(JSON.stringify(report)).not.toContain('INTERNAL');
    if (/images|^\.stillgreen$/.test(pattern)) expect(pull.comments[0].body).not.toContain('raw=true');
  });

  const inPlan = (change) => (repo, path) => repo.editJson(PLAN, (plan) => change(plan, path));
  const inRecord = (change) => (repo, path) => repo.editJson(STATE, ({ tasks }) => change(tasks.unit, path));
  test.for([
    ['rules', inPlan((plan, path) => Object.assign(plan, { rules: [path] }))],
    ['handoff', inPlan((plan, path) => Object.assign(plan, { handoff: path }))],
    ['files', inPlan(({ tasks }, path) => tasks[0].files.push(path))],
    ['check', inPlan(({ tasks }, path) => Object.assign(tasks[0], { check: ['cat', path] }))],
    ['log', inRecord((record, path) => Object.assign(record, { log: path }))],
    ['recorded file', inRecord((record, path) => Object.assign(record.files, { [path]: sha256('') }))],
    ['image', inRecord((record, path) => record.run.images.push({ name: path, path }))],
    ['import', (repo, path) => repo.write({ 'CLAUDE.md': `@${path}\n` })],
  ])('through a path in %s', async ([, name], { skip }) => {
    const outside = new Repo().write({ 'note.md': '- [x] later\n' });
    const reads = watchReads(outside, skip);
    const pull = forkWithEveryKindOfFile();
    pull.push((repo) => repo.link('door', outside.dir));
    for (const folder of [outside.dir, relative(pull.origin.dir, outside.dir), 'door']) {
      const variant = new ForkPullRequest(pull.origin.copy()).push((repo) => name(repo, `${folder}/note.md`));
      const { report } = await variant.comment();
      expect([reads(), variant.comments.length]).toEqual([[], 1]);
      expect(JSON.stringify(report)).not.toContain('INTERNAL');
    }
  });

  test("through a submodule's address, or git's own files", async ({ skip }) => {
    const outside = Repo.create({ file: '*\n' }).commit();
    const pull = forkWithEveryKindOfFile().push((repo) => {
      repo.git(['-c', 'protocol.file.allow=always', 'submodule', 'add', '--quiet', outside.dir, 'src/module']);
      for (const name of ['.gitattributes', '.gitignore', '.lfsconfig']) repo.link(`src/${name}`, outside.path('file'));
    });
    const reads = watchReads(outside, skip);
    const { report } = await pull.comment();
    expect([reads(), report.causes.unit]).toEqual([
      [],
      expect.arrayContaining([expect.objectContaining({ path: 'src/module' })]),
    ]);
  });

  test("and a link into git's directory shows nothing of it", async () => {
    const pull = forkWithEveryKindOfFile().push((repo) => {
      for (const path of ['handoff.md', 'CLAUDE.md', 'src/a'])
        repo.remove(path).link(path, `${path === 'src/a' ? '../' : ''}.git/config`);
    });
    const { log, summary } = await pull.comment();
    expect([log, summary, ...postedBy(pull)].join()).not.toMatch(/repositoryformatversion|file:\/\//);
  });
});

describe.skipIf(IS_WINDOWS)("nothing of the fork's runs", () => {
  /** A program that only notes that it ran. */
  function tripwire() {
    const notes = new Repo();
    const text = `#!/bin/sh\necho "$0 $*" >> '${notes.path('ran')}'\nexit 1\n`;
    fs.chmodSync(notes.write({ program: text, ran: '' }).path('program'), 0o755);
    return { program: notes.path('program'), ran: () => notes.read('ran') };
  }

  test.each([
    ['merge', 2],
    ['pr', 0],
  ])('no check, hook, filter or monitor, with %s checked out at depth %i', async (checkout, depth) => {
    const { program, ran } = tripwire();
    const pull = forkWithEveryKindOfFile().push((repo) => {
      for (const path of ['git', 'node', 'ssh-keygen', 'hooks/post-index-change', 'hooks/reference-transaction'])
        fs.cpSync(program, repo.path(path));
      repo.write({ '.gitattributes': '* text filter=odd diff=odd merge=odd\n', 'src/a': '3\r\n' });
      repo.editJson(PLAN, ({ tasks }) =>
        tasks.push(task('new', ['git'], { check: [program], precondition: [program] })),
      );
    });
    // The base moves too, so that the branch task is judged on the head's own files.
    pull.origin.branch('main').write({ 'src/b': '1' }).commit();
    // A runner's own settings can define drivers, as Git LFS does. The fork's attributes then choose them.
    const keys =
      'filter.odd.clean filter.odd.smudge filter.odd.process diff.odd.textconv diff.odd.command merge.odd.driver diff.external core.fsmonitor';
    const settings = [...keys.split(' ').map((key) => [key, program]), ['core.hooksPath', 'hooks']];
    const home = new Repo();
    for (const setting of settings) home.git(['config', '--file', '.gitconfig', ...setting]);
    const env = { HOME: home.dir };
    const { report } = await pull.comment({}, { checkout, depth, env });
    expect([report.verdict, report.base, ran()]).toEqual(['fail', 'compared', '']);

    pull.origin.git('checkout --quiet pr');
    expect(() => pull.origin.touch('src/a').git('-c filter.odd.required=true add src/a', env)).toThrow();
    expect(ran()).not.toBe('');
  });

  test("not even from a project folder that is laid out like git's own", async () => {
    const { program, ran } = tripwire();
    const project = { 'app/tasks.json': { version: 1, tasks: [task('unit', ['a'])] }, 'app/a': '1' };
    const pull = ForkPullRequest.open(Repo.create(project), (repo) =>
      repo.write({
        'app/HEAD': 'ref: refs/heads/main\n',
        'app/config': `[core]\nrepositoryformatversion = 0\nworktree = .\nfsmonitor = ${program}\n`,
        'app/objects/keep': '',
        'app/refs/keep': '',
        'app/a': '2',
      }),
    );
    const { report } = await pull.comment({ directory: 'app' });
    expect([report.verdict, report.base, ran()]).toEqual(['fail', 'compared', '']);
  });
});

describe.skipIf(IS_WINDOWS)("the fork's text stays text", () => {
  const ODD =
    'odd @odd #1 <img src=odd> ![odd](odd) www.odd.example `odd`` | **odd** --><!-- odd\n\n# odd\r::error::odd ##[error]odd\n```\nodd\u202e';
  const descendants = (node) => [node, ...(node.children ?? []).flatMap(descendants)];

  async function expectOnlyText(pull) {
    const { log, summary, report } = await pull.comment();
    expect(commandsIn(log)).toEqual([]);
    expect(pull.comments[0].body).toContain('@odd');
    for (const body of [summary, ...postedBy(pull)]) {
      const nodes = descendants(fromMarkdown(body, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }));
      const live = nodes.filter(({ type, value }) => !/code/i.test(type) && /odd/.test(value ?? ''));
      const foreign = nodes.filter(({ url }) => url && !url.startsWith('https://github.example/example/project/'));
      expect([live, foreign, body.includes('\u202e')]).toEqual([[], [], false]);
    }
    return report;
  }

  test('in names, the plan, records, waivers and acceptances', async () => {
    const pull = forkWithEveryKindOfFile().push((repo) => {
      repo.editJson(PLAN, ({ tasks }) => {
        Object.assign(tasks[0], { title: ODD, help: ODD });
        Object.assign(tasks[2], { check: script(ODD), files: ['src/a'] });
        tasks.push(
          task('look', ['src'], { manual: ODD, title: ODD, help: ODD }),
          task('seen', ['RULES.md'], { manual: ODD }),
        );
        tasks.push(task('skip', ['src'], { maxWaiver: '7d' }), task('planned', ['@odd <odd>']));
      });
      repo.must(['attest', 'seen', '--note', ODD, '--tester', ODD]);
      repo.write({ [`src/${ODD}`]: '', [ODD]: '', [`.stillgreen/accepted/${ODD}.json`]: ODD }).link('src/link', ODD);
      repo.must(['waive', 'skip', '--reason', ODD]);
      repo.must(['accept', '--reason', ODD]);
      repo.editJson(STATE, ({ tasks: { unit, seen } }) => {
        for (const record of [unit, seen]) {
          Object.assign(record, { by: ODD, platform: ODD });
          const images = [IMAGE, ODD, `.stillgreen/images/${sha256('')}.png`].map((path) => ({ name: ODD, path }));
          Object.assign(record.run, {
            commit: ODD,
            agent: ODD,
            precondition: ODD,
            failedTests: [ODD],
            metrics: { [ODD]: 1 },
            images,
          });
        }
        Object.assign(unit, { status: 'pending', result: 'failed', signal: ODD, log: ODD, argv: [ODD] });
      });
    });
    expect((await expectOnlyText(pull)).verdict).toBe('fail');
  });

  test.each([
    ['a key of the plan', { [PLAN]: { version: 1, [ODD]: 1, tasks: [] } }],
    ['an id', { [PLAN]: { version: 1, tasks: [task(ODD, [ODD], { dependsOn: [ODD] })] } }],
    ['an id in the state', { [STATE]: { format: 1, tasks: { [ODD]: { status: ODD } } } }],
    ["a run file's name", { [`.stillgreen/runs/${ODD}.json`]: ODD }],
  ])('in an error about %s', async (_, files) => {
    const report = await expectOnlyText(forkWithEveryKindOfFile().push((repo) => repo.write(files)));
    expect(report.verdict).toBe('error');
  });
});
