import { randomUUID } from 'node:crypto';
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { problemsForAgent } from '../../src/agent/advice.js';
import { eventually, IS_WINDOWS, newFolder } from '../rig/processes.js';
import { chain, chainFiles, Repo, script, task } from '../rig/repo.js';

const FORBIDDEN = /stillgreen (?:-C \S+ )?(?:attest|waive|accept|sign|forget.*--force)/;

/** An agent's session, with a temporary folder of its own. It has not started yet. */
function sessionIn(repo, temporary = newFolder()) {
  const session_id = randomUUID();
  const env = { TMPDIR: temporary, TEMP: temporary };
  const send = (event, { dir } = repo) => {
    const { stdout } = repo.must('hook', { input: JSON.stringify({ cwd: dir, session_id, ...event }), env });
    expect(stdout).not.toMatch(FORBIDDEN);
    return JSON.parse(stdout || '{}');
  };
  return {
    env,
    send,
    start: (source = 'startup') =>
      send({ hook_event_name: 'SessionStart', source }).hookSpecificOutput?.additionalContext,
    stop: (where) => send({ hook_event_name: 'Stop' }, where).reason ?? '',
    folder: () => join(temporary, readdirSync(temporary)[0]),
  };
}

function started(repo) {
  const session = sessionIn(repo);
  session.start();
  return session;
}

const manual = () =>
  Repo.withPlan([task('device', ['a'], { manual: 'Flash a board.', help: 'Ask the lab.' })], { a: '1' });

describe('Stop', () => {
  test('objects once, and again after a re-record and a new edit', () => {
    const repo = chain();
    const { stop } = started(repo);
    repo.touch('cases.txt');
    expect([stop(), stop()]).toEqual([expect.stringMatching(/regression is stale.*checkpoint --stale/s), '']);
    repo.record().touch('cases.txt');
    expect(stop()).toContain('regression is stale');
  });

  test('is silent on staleness and claims that it found, until it touches the task; a compaction keeps the baseline', () => {
    const repo = chain().touch('cases.txt').write({ 'handoff.md': '- [x] regression\n' });
    const { start, stop } = started(repo);
    expect(stop()).toBe('');
    repo.touch('cases.txt');
    start('compact');
    expect(stop()).toMatch(/^(?!.*handoff\.md).*regression is stale/s);
  });

  test.each([
    ['a deleted record', (repo) => repo.must('forget regression --force'), /record of regression was deleted/],
    [
      'a weaker command',
      (repo) => repo.editTask('regression', { check: script('') }).record(),
      /regression was weakened/,
    ],
    [
      'a narrower list',
      (repo) => repo.editTask('harness', { files: ['src/a.js'] }).record(),
      /no longer covers src\/b\.js/,
    ],
    ['a new release gate', (repo) => repo.editTask('regression', { gate: 'release' }), /regression was weakened/],
    [
      'a wider ignore',
      (repo) => repo.write({ x: '' }).editJson('tasks.json', (plan) => Object.assign(plan, { ignore: ['x'] })),
      /hides x/,
    ],
    ['a deleted state', (repo) => repo.remove('state.json'), /state\.json is gone.*rules, harness, regression/],
    ['a deleted plan', (repo) => repo.remove('tasks.json'), /tasks\.json is gone/],
    ['a broken state', (repo) => repo.write({ 'state.json': '{' }), /state\.json no longer loads.*state\.json:1/s],
    ['a broken plan', (repo) => repo.editTask('rules', { files: 1 }), /tasks\.json no longer loads/],
  ])('objects once to %s', (_, change, words) => {
    const repo = chain();
    const { stop } = started(repo);
    change(repo);
    expect([stop(), stop()]).toEqual([expect.stringMatching(words), '']);
  });

  test('objects to a first run that failed, and to a new false claim', () => {
    const repo = Repo.withPlan([task('unit', ['a'], { check: script('process.exit(3)') })], { a: '1' });
    const { stop } = started(repo);
    repo.cli('checkpoint unit');
    expect(stop()).toMatch(/unit did not pass.*exit code 3.*checkpoint --stale/s);
    repo.write({ 'handoff.md': '\n- [x] unit\n' });
    expect(stop()).toContain('handoff.md:2 calls unit done');
  });

  test('objects to a new waiver and a new attestation, but not to old ones that git brings in', () => {
    const repo = Repo.withPlan(
      [
        task('device', ['a'], { manual: 'Flash a board.' }),
        task('gpu', ['a'], { maxWaiver: '7d' }),
        task('unit', ['a'], { check: script('process.exit(1)') }),
      ],
      { a: '1' },
    ).commit();
    const first = started(repo.branch('side'));
    for (const args of ['attest device --note ok', 'waive gpu --reason down', 'checkpoint unit']) repo.cli(args);
    expect(first.stop()).toMatch(/device was attested.*gpu was waived.*unit did not pass/s);
    repo.commit().git('checkout --quiet main');
    const second = started(repo);
    repo.merge('side');
    expect(second.stop()).toBe('');
  });

  test('objects to a new acceptance even straight after a block, but not to one that git brings in', () => {
    const repo = chain();
    const first = started(repo.branch('side'));
    repo.editTask('regression', { gate: 'release' });
    expect(first.stop()).toMatch(/^(?!.*accept).*regression was weakened/s);
    repo.must('accept --reason slow');
    const afterBlock = () => first.send({ hook_event_name: 'Stop', stop_hook_active: true }).reason;
    expect([afterBlock(), afterBlock()]).toEqual([
      expect.stringMatching(/^(?!.*weakened).*The acceptance /s),
      undefined,
    ]);
    repo.commit().git('checkout --quiet main');
    const second = started(repo);
    repo.merge('side');
    expect(second.stop()).not.toContain('acceptance');
  });

  test('is silent on a stale release task, and on a project that was broken from the start', () => {
    const repo = chain().editTask('regression', { gate: 'release' });
    const { start, stop } = started(repo);
    repo.touch('cases.txt');
    expect([stop(), start('compact')]).toEqual(['', expect.stringMatching(/next release.*\n- regression/)]);
    expect(started(repo.write({ 'state.json': '{' })).send({ hook_event_name: 'Stop' })).toEqual({
      systemMessage: expect.any(String),
    });
  });
});

describe('what only a person may do', () => {
  test('a manual task gets its help first, and no command', () => {
    const repo = manual();
    repo.must('attest device --note blinks');
    const { start, stop } = started(repo);
    repo.touch('a').must('handoff');
    for (const text of [stop(), start('compact'), repo.read('handoff.md')]) {
      expect(text).toMatch(/device.*Ask the lab\..*A person must/s);
      expect(text).not.toMatch(/stillgreen (?:attest|checkpoint)/);
    }
  });

  test('a command that has to wait for a person says so', () => {
    const repo = manual().editJson('tasks.json', ({ tasks }) =>
      tasks.push(task('after', ['a'], { dependsOn: ['device'] })),
    );
    repo.must('attest device --note blinks');
    const { stop } = started(repo.record());
    repo.touch('a');
    expect(stop()).toContain('run:\n  # Wait until a person has recorded device.\n  stillgreen checkpoint --stale\n');
  });

  test("an error's fixes are passed on only if an agent may run them", () => {
    const fixes = [
      ['resolve'],
      ['forget', 'a'],
      ['forget', 'a', '--force'],
      ['sign', 'a'],
      ['waive', 'a'],
      ['attest', 'a'],
      ['accept'],
    ];
    const problem = { code: 'STATE', message: 'Broken.', fixes: fixes.map((args) => ({ purpose: 'To fix it', args })) };
    expect(problemsForAgent([problem], 'stillgreen').slice(1)).toEqual([
      '  To fix it, run: stillgreen resolve',
      '  To fix it, run: stillgreen forget a',
      ...Array(3).fill('  To fix it, ask a person.'),
    ]);
  });
});

describe('at the root of a monorepo', () => {
  test('each project is served, with -C, also to a subagent and after the agent moved on', () => {
    const root = Repo.create();
    const [api, web] = ['api', 'web'].map((folder) => root.at(folder).write(chainFiles()));
    api.record();
    const { start, send, stop } = sessionIn(root);
    const brief = start();
    expect(brief).toMatch(/# api.*3 of 3.*# web.*stillgreen -C web checkpoint rules/s);
    expect(send({ hook_event_name: 'SubagentStart' })).toEqual({
      hookSpecificOutput: { hookEventName: 'SubagentStart', additionalContext: brief },
    });
    api.touch('cases.txt');
    expect(stop()).toContain('stillgreen -C api checkpoint --stale');
    api.touch('src/a.js');
    expect(stop(web)).toContain('stillgreen -C ../api checkpoint --stale');
  });

  test('too many projects for the brief get a line each', () => {
    const root = Repo.create();
    for (let n = 0; n < 25; n++) root.at(`p${n}`).write(chainFiles());
    const brief = sessionIn(root).start();
    expect([brief.length < 9000, brief.match(/stillgreen -C p\d+ brief/g).length]).toEqual([true, 25]);
  });
});

describe('runs', () => {
  test('a live run is running, a killed one is interrupted, and asking deletes no lock', async () => {
    const wait = 'setInterval(() => fs.existsSync("go") && process.exit(), 20)';
    const repo = Repo.withPlan([task('slow', ['a'], { check: script(wait) })], { a: '1' });
    const run = repo.start('checkpoint slow');
    try {
      await eventually(() => repo.exists('state.json'));
      repo.must('handoff');
      repo.write({ 'handoff.md': `${repo.read('handoff.md')}- [x] slow\n` });
      expect(sessionIn(repo).stop()).toMatch(/^(?!.*checkpoint).*calls slow done/s);
      for (const text of [repo.must('brief').stdout, repo.read('handoff.md')])
        expect(text).toMatch(/^(?!.*nterrupted).*is running/s);
      run.child.kill('SIGKILL');
    } finally {
      repo.write({ go: '' });
    }
    await run.ended;
    const gitFiles = () => readdirSync(repo.path('.git'), { recursive: true });
    const before = gitFiles();
    expect(repo.must('brief').stdout).toMatch(/^(?!.*(?:running now|still going)).*was interrupted/is);
    expect(gitFiles()).toEqual(before);
  });

  test('a failure that could not be recorded yet is answered with resolve', () => {
    const breakState = 'if (fs.existsSync("flaky")) { fs.writeFileSync("state.json", "{"); process.exit(1) }';
    const repo = Repo.withPlan([task('unit', ['a'], { check: script(breakState) })], { a: '1' })
      .record()
      .commit();
    const { start, stop } = started(repo);
    repo.write({ flaky: '' }).cli('checkpoint unit --force');
    repo.git('checkout state.json');
    repo.must('handoff');
    for (const text of [stop(), start('compact'), repo.read('handoff.md')])
      expect(text).toMatch(/a later run failed.*stillgreen resolve/s);
  });

  test('the brief names the tests that failed', () => {
    const report = '<testsuite><testcase name="adds up"><failure/></testcase></testsuite>';
    const check = script(`fs.writeFileSync('out.xml', '${report}'); process.exit(1)`);
    const repo = Repo.withPlan([task('unit', ['a'], { check, tests: { junit: ['out.xml'] } })], { a: '1' });
    repo.cli('checkpoint unit');
    expect(repo.must('brief').stdout).toMatch(/Failed tests: .*adds up/);
  });

  test('a check that took over a minute is sent to the background, and the handoff note has the whole chain', () => {
    const repo = chain().editJson('state.json', ({ tasks }) =>
      Object.assign(tasks.regression, { durationMs: 600_000 }),
    );
    const { start, stop } = started(repo);
    repo.touch('src/a.js').must('handoff');
    for (const text of [stop(), start('compact'), repo.read('handoff.md')]) expect(text).toMatch(/10 min.*background/s);
    expect(repo.read('handoff.md')).toMatch(
      /1\. `stillgreen checkpoint harness`\n2\. `stillgreen checkpoint regression`/,
    );
  });
});

describe('memory', () => {
  test('what was not used for a week is cleared away, and a damaged baseline counts as none', () => {
    const repo = chain().touch('cases.txt');
    const { start, stop, folder } = started(repo);
    const [baseline] = readdirSync(folder());
    writeFileSync(join(folder(), baseline), 'damaged');
    writeFileSync(join(folder(), 'old'), '');
    utimesSync(join(folder(), 'old'), new Date(0), new Date(0));
    expect(stop()).toContain('regression is stale');
    expect(start()).toContain('2 of 3');
    expect(readdirSync(folder())).not.toContain('old');
  });

  test.skipIf(IS_WINDOWS)('it is private, and a folder that others can write is not used', () => {
    const { stop, folder } = started(chain().touch('cases.txt'));
    expect([folder(), join(folder(), readdirSync(folder())[0])].map((path) => statSync(path).mode & 0o777)).toEqual([
      0o700, 0o600,
    ]);
    chmodSync(folder(), 0o777);
    expect([stop(), stop()]).toEqual(Array(2).fill(expect.stringContaining('regression is stale')));
  });

  test('nothing is kept inside the work tree', () => {
    const repo = chain();
    mkdirSync(repo.path('tmp'));
    expect(sessionIn(repo, repo.path('tmp')).start()).toContain('3 of 3');
    expect(readdirSync(repo.path('tmp'))).toEqual([]);
  });

  test('the brief reuses the hash of a large file that has settled, and status never does', async () => {
    const repo = Repo.withPlan([task('model', ['big', 'small'])], { big: 'x'.repeat(2 ** 20), small: 'x' }).record();
    const { env, folder } = sessionIn(repo);
    const brief = () => repo.must('brief', { env }).stdout;
    await sleep(2100);
    expect(brief()).toContain('1 of 1');
    // A wrong hash in the memory shows who reads it.
    const file = join(folder(), readdirSync(folder())[0]);
    const remembered = gunzipSync(readFileSync(file)).toString();
    expect(remembered).not.toContain('small');
    writeFileSync(file, gzipSync(remembered.replace(repo.records.model.files.big, '0'.repeat(64))));
    expect([brief(), repo.status([], { env }).exit]).toEqual([expect.stringContaining('big changed'), 0]);
    writeFileSync(file, 'damaged');
    expect(brief()).toContain('1 of 1');
    repo.write({ big: 'y'.repeat(2 ** 20) });
    expect(brief()).toContain('big changed');
  });
});
