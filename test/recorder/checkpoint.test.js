import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CHAIN, chain, chainFiles, found, Repo, script, task } from '../rig/repo.js';

const BY_ENV = { check: script('console.log("why"); process.exit(Number(process.env.CODE ?? 0))') };
const FAILING = { env: { CODE: '3' } };
const ran = ({ runs }) => runs.map(({ task: id, result }) => `${id} ${result}`);

test('records in order, skips what is current, and tells what to commit', () => {
  const repo = Repo.create(chainFiles());
  const { stdout, stderr } = repo.must('checkpoint --all');
  expect(stdout).toMatch(
    /^\[1\/3\] rules {2}git --version\ngit version .*\n\[1\/3\] rules passed in [\d.]+ s\n\[2\/3\] harness/,
  );
  expect(stdout).toMatch(/\nPassed: rules, harness, regression\nTo commit: git add state\.json evidence\n$/);
  expect(stderr).toContain('src/a.js and 1 more (4 in all), which git does not track yet');
  expect(repo.must('checkpoint --all').stdout).toBe('Current, so not run: rules, harness, regression\n');
  expect(repo.commit().clone().status().skipped).toEqual(CHAIN);
});

test('the state has three lines a task, sorted by code unit, with files last', () => {
  const repo = Repo.withPlan(
    ['b', '9', '10', 'B'].map((id) => task(id, ['9', '10'])),
    { 9: '', 10: '' },
  );
  repo.must('checkpoint 9');
  const lines = repo.read('state.json').split('\n');
  expect(lines.filter((line) => /^ {4}"/.test(line))).toEqual([
    '    "10": {',
    '    "9": {',
    '    "B": {',
    '    "b": {',
  ]);
  expect(lines).toHaveLength(3 + 4 * 3 + 3);
  expect(lines[7]).toMatch(
    /^ {6}"status": "verified", "result": "passed", "exitCode": 0, .*"files": \{"10":"\w{64}","9":"\w{64}"\}$/,
  );
});

test('a run changes no other record, and keeps fields that it does not know', () => {
  const repo = chain().editJson('state.json', (state) => {
    state.later = { a: [1] };
    for (const record of Object.values(state.tasks)) record.note = 'kept';
  });
  const before = repo.records;
  repo.touch('RULES.md').must('checkpoint rules');
  expect(JSON.parse(repo.read('state.json'))).toMatchObject({ later: { a: [1] }, tasks: { rules: { note: 'kept' } } });
  expect(repo.records.harness).toEqual(before.harness);
  expect(repo.status()).toMatchObject({ skipped: ['rules'], ready: ['harness'] });
});

test('a forced run on the same bytes leaves dependents current', () => {
  expect(chain().json('checkpoint rules --force')).toMatchObject({
    exit: 0,
    skipped: CHAIN,
    runs: [{ task: 'rules', result: 'passed' }],
  });
});

test('a forced run that fails replaces the pass; what does not depend on it goes on', () => {
  const repo = Repo.withPlan([task('a', ['f'], BY_ENV), task('b', ['f'], { dependsOn: ['a'] }), task('c', ['f'])], {
    f: '1',
  }).record();
  const { checkedAt } = repo.records.a;
  const { code, stdout } = repo.cli('checkpoint --all --force', FAILING);
  expect([code, repo.read(repo.records.a.log)]).toEqual([1, 'why\n']);
  expect(stdout).toMatch(
    /Passed: c\nFailed: a failed after .* \(exit code 3\)\. Log: evidence\/a\.\w+\.txt\nLeft out: b: it waits for a\n/,
  );
  repo.cli('checkpoint a', FAILING);
  expect(repo.records.a).toMatchObject({ status: 'pending', result: 'failed', exitCode: 3, lastPassedAt: checkedAt });
  expect(found(repo.status(), 'lapsed')).toEqual(['a']);
});

test.each([
  ['edits', "fs.appendFileSync('src/a.js', 'x')", 'src/a.js'],
  ['adds', "fs.writeFileSync('src/new', '')", 'src/new'],
  ['removes', "fs.rmSync('src/a.js')", 'src/a.js'],
  ["edits a dependency's", "fs.appendFileSync('RULES.md', 'x')", 'RULES.md'],
])('a check that %s input earns no pass, even once that is undone', (_, source, path) => {
  const repo = chain()
    .editTask('harness', { check: script(source) })
    .commit();
  expect(repo.cli('checkpoint harness')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`${path} changed during the run`),
  });
  repo.remove('src/new').git('checkout -- src RULES.md');
  expect([repo.records.harness.result, repo.status().skipped]).toEqual(['inputs-changed', ['rules']]);
});

test('it says when a later check has undone an earlier pass', () => {
  const repo = Repo.withPlan([task('a', ['f']), task('b', ['g'], { check: script("fs.appendFileSync('f', 'x')") })], {
    f: '',
    g: '',
  });
  expect(repo.must('checkpoint --all').stdout).toContain('No longer current: a: f changed');
});

describe('what is left out', () => {
  const plan = () =>
    Repo.withPlan(
      [
        task('old', ['f']),
        task('new', ['f']),
        task('pay', ['f'], { sideEffects: true }),
        task('later', ['unwritten']),
        task('look', ['f'], { manual: 'Look.' }),
        task('ship', ['f'], { dependsOn: ['look'] }),
      ],
      { f: '1' },
    );

  test('--stale takes only lost claims, and never one with side effects', () => {
    const repo = plan();
    repo.must('checkpoint old pay');
    const result = repo.touch('f').json('checkpoint --stale');
    expect([result.exit, ran(result), result.leftOut]).toEqual([
      0,
      ['old passed'],
      [{ task: 'pay', why: expect.stringContaining('stillgreen checkpoint pay') }],
    ]);
  });

  test('--all says why, even when forced', () => {
    const result = plan().json('checkpoint --all --force');
    expect([result.exit, ran(result)]).toEqual([0, ['new passed', 'old passed']]);
    expect(result.leftOut.map(({ why }) => why)).toEqual(
      [/no file matches unwritten/, /attest look/, /side effects/, /waits for look/].map((words) =>
        expect.stringMatching(words),
      ),
    );
  });

  test('files that an earlier check writes are there in time', () => {
    const tasks = [
      task('make', ['f'], { check: script("fs.writeFileSync('out', '')") }),
      task('use', ['out'], { dependsOn: ['make'] }),
    ];
    expect(Repo.withPlan(tasks, { f: '' }).record().status().skipped).toEqual(['make', 'use']);
  });
});

describe('refusals leave the state as it was', () => {
  test.each([
    ['NOT_READY', /First, run: stillgreen checkpoint rules$/, (repo) => repo.touch('RULES.md')],
    ['NO_MATCH', /no file matches "scr"/, (repo) => repo.editTask('harness', { files: ['src', 'scr'] })],
    ['NO_MATCH', /no file matches "src"/, (repo) => repo.remove('src')],
    [
      'NO_MATCH',
      /git ignores "gen\/a"/,
      (repo) => repo.write({ '.gitignore': 'gen', 'gen/a': '' }).editTask('harness', { files: ['gen'] }),
    ],
    ['NO_MATCH', /exclude every file/, (repo) => repo.editTask('harness', { files: ['src', '!**/*.js'] })],
    ['COMMAND', /"no-such-program" was not found/, (repo) => repo.editTask('harness', { check: ['no-such-program'] })],
    ['COMMAND', /\["npm", "test"\]/, (repo) => repo.editTask('harness', { check: ['npm test'] })],
    ['USAGE', /stillgreen attest harness/, (repo) => repo.editTask('harness', { check: undefined, manual: 'Look.' })],
    ['UNKNOWN_STATE_ID', /forget regression/, (repo) => repo.editJson('tasks.json', ({ tasks }) => tasks.shift())],
  ])('%s %s', (code, message, change) => {
    const repo = chain().editJson('state.json', () => {});
    change(repo);
    const before = repo.commit().read('state.json');
    expect(repo.refusal('checkpoint harness --force')).toMatchObject({ code, message: expect.stringMatching(message) });
    expect([repo.read('state.json'), repo.git('status --porcelain')]).toEqual([before, '']);
  });
});

test('with --json the checks print to standard error', () => {
  const { stdout, stderr } = Repo.withPlan([task('t', ['f'], BY_ENV)], { f: '' }).must('checkpoint t --json');
  expect([JSON.parse(stdout).skipped, stderr]).toEqual([['t'], expect.stringContaining('\nwhy\n')]);
});

test('with --jobs checks run at once, and their lines stay apart', () => {
  const flags = new Repo();
  // Each writes half a line, and ends it only when the other has done the same.
  const halves = (me, other) =>
    script(
      `fs.writeSync(1, '${me} starts'); fs.writeFileSync(${JSON.stringify(flags.path(me))}, '');
      while (!fs.existsSync(${JSON.stringify(flags.path(other))})); console.log(' and ends')`.replace('\n', ''),
    );
  const repo = Repo.withPlan(
    [
      task('a', ['f'], { check: halves('a', 'b'), timeout: '1m' }),
      task('b', ['f'], { check: halves('b', 'a'), timeout: '1m' }),
    ],
    { f: '' },
  );
  expect(repo.must('checkpoint --all --jobs 2').stdout.split('\n')).toEqual(
    expect.arrayContaining(['a | a starts and ends', 'b | b starts and ends']),
  );
});

test("a check runs in the project, without git's hook variables, and its log is masked", () => {
  const check = script(
    'console.log(process.cwd(), process.env.GIT_DIR, process.env.GIT_INDEX_FILE, process.env.API_TOKEN)',
  );
  const repo = Repo.withPlan([task('t', ['d'], { check })], { 'd/f': '' });
  repo
    .at('d')
    .must('checkpoint t', { env: { GIT_DIR: '.git', GIT_INDEX_FILE: '.git/index', API_TOKEN: 'made-up-value' } });
  expect(repo.read(repo.records.t.log)).toBe('<project> undefined undefined ***\n');
});

test('it says when git would ignore a log', () => {
  const repo = Repo.withPlan([task('t', ['f'])], { f: '', '.gitignore': '*.log\nlogs/\n' }).commit();
  expect(repo.must('checkpoint t').stderr).toBe('');
  expect(repo.write({ '.gitignore': '*.txt' }).must('checkpoint t --force').stderr).toMatch(
    /git ignores evidence\/t\./,
  );
});

test('resume sets stale records back once, keeps their fields, and cannot turn the gate green', () => {
  const repo = chain()
    .touch('src/a.js')
    .editJson('state.json', ({ tasks }) => delete tasks.regression.result);
  const before = repo.records;
  expect(repo.json('resume')).toMatchObject({ exit: 0, verdict: 'fail', stale: ['harness', 'regression'] });
  expect(repo.records).toEqual({
    rules: before.rules,
    harness: { ...before.harness, status: 'pending' },
    regression: { ...before.regression, status: 'pending', lastPassedAt: before.regression.checkedAt },
  });
  const saved = repo.read('state.json');
  repo.git('checkout -- src');
  expect([repo.json('resume').skipped, repo.read('state.json')]).toEqual([['rules'], saved]);
  expect(found(repo.status(), 'lapsed')).toEqual(['harness', 'regression']);
});

test('attest records a ready manual task, and no other', () => {
  const repo = chain().editTask('harness', { check: undefined, manual: 'Look.' });
  expect(repo.refusal('attest rules --note fine').code).toBe('USAGE');
  for (const note of [' ', 'what you checked'])
    expect(repo.refusal(['attest', 'harness', '--note', note]).code).toBe('USAGE');
  expect(repo.copy().touch('RULES.md').refusal('attest harness --note fine').code).toBe('NOT_READY');
  repo.must(['attest', 'harness', '--note', 'It blinks.']);
  expect(repo.records.harness).toMatchObject({
    status: 'verified',
    result: 'attested',
    argv: [],
    definition: { manual: 'Look.' },
  });
  expect([repo.records.harness.exitCode, repo.read(repo.records.harness.log)]).toEqual([undefined, 'It blinks.\n']);
  expect([
    repo.cli('attest harness --note again').code,
    repo.cli('attest harness --note -Checked --force').code,
  ]).toEqual([2, 0]);
});

test('forget removes a record with its log, and no file outside the evidence', () => {
  const repo = chain().editJson('tasks.json', ({ tasks }) => tasks.shift());
  expect([repo.refusal('forget regression harness').code, repo.refusal('forget nobody').code]).toEqual([
    'USAGE',
    'USAGE',
  ]);
  repo.must('forget regression');
  expect([Object.keys(repo.records), readdirSync(repo.path('evidence')).length]).toEqual([['harness', 'rules'], 2]);
  repo
    .editJson('state.json', ({ tasks }) => Object.assign(tasks.harness, { log: 'evidence/../cases.txt' }))
    .must('forget harness --force');
  expect([repo.records.harness, repo.exists('cases.txt')]).toEqual([{ status: 'pending' }, true]);
});
