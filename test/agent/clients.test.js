import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cutToFit } from '../../src/agent/fit.js';
import { Blocks } from '../../src/agent/hooks/blocks.js';
import { payloadSchema, senderOf } from '../../src/agent/hooks/clients.js';
import { newFolder } from '../rig/processes.js';
import { chain, Repo, script, task } from '../rig/repo.js';

const timestamp = '2026-01-05T09:30:00.000Z';
/** The fields that each client always sends, and its names for starting and stopping. */
const SHAPES = {
  claude: [(cwd) => ({ session_id: 's', cwd }), 'SessionStart', 'Stop'],
  codex: [(cwd) => ({ session_id: 's', turn_id: 't', model: 'mock', cwd }), 'SessionStart', 'Stop'],
  gemini: [(cwd) => ({ session_id: 's', cwd, timestamp, stop_hook_active: false }), 'BeforeAgent', 'AfterAgent'],
  copilot: [(cwd) => ({ session_id: 's', cwd, timestamp }), 'SessionStart', 'Stop'],
  cursor: [(root) => ({ conversation_id: 'c', workspace_roots: [root], loop_count: 0 }), 'sessionStart', 'stop'],
};

function sessionOf(client, repo, temporary = newFolder()) {
  const [fields, start, stop] = SHAPES[client];
  const send = (hook_event_name) => (more) => {
    // Cursor sends a byte order mark on Windows.
    const input = `\uFEFF${JSON.stringify({ hook_event_name, ...fields(repo.dir), ...more })}`;
    return JSON.parse(new Repo().must('hook', { input, env: { TMPDIR: temporary, TEMP: temporary } }).stdout || '{}');
  };
  return { start: send(start), stop: send(stop) };
}

const AFTER_BLOCK = { stop_hook_active: true };
const failing = () => Repo.withPlan([task('unit', ['a'], { check: script('process.exit(1)') })], { a: '1' });

describe('each client', () => {
  const [brief, reason] = [expect.stringContaining('3 of 3'), expect.stringContaining('regression is stale')];
  const nested = (hookEventName) => ({ hookSpecificOutput: { hookEventName, additionalContext: brief } });

  test.each([
    ['claude', 'Claude Code', nested('SessionStart'), { decision: 'block', reason }],
    ['codex', 'Codex CLI', nested('SessionStart'), { decision: 'block', reason }],
    ['gemini', 'Gemini CLI', nested('BeforeAgent'), { decision: 'block', reason }],
    ['copilot', 'Copilot CLI', { additionalContext: brief, ...nested('SessionStart') }, { decision: 'block', reason }],
    ['cursor', 'Cursor', { additional_context: brief }, { followup_message: reason }],
  ])('%s gets exactly the keys that it reads', (client, name, started, stopped) => {
    const [fields, , hook_event_name] = SHAPES[client];
    expect(senderOf(payloadSchema.parse({ hook_event_name, ...fields('.') })).name).toBe(name);
    const repo = chain();
    const { start, stop } = sessionOf(client, repo);
    expect(start()).toEqual(started);
    repo.touch('cases.txt');
    expect(stop()).toEqual(stopped);
  });

  test('Cursor is left alone after an abort or a follow-up, and every root of its workspace is watched', () => {
    const [empty, repo] = [Repo.create(), chain()];
    const { start, stop } = sessionOf('cursor', repo);
    const both = { workspace_roots: [empty.dir, repo.dir] };
    expect(start(both).additional_context).toContain('3 of 3');
    repo.touch('cases.txt');
    expect([stop({ ...both, status: 'aborted' }), stop({ ...both, loop_count: 1 })]).toEqual([{}, {}]);
    expect(stop({ ...both, status: 'completed' }).followup_message).toMatch(/stillgreen -C \S+ checkpoint/);
  });

  test("only Gemini CLI's first prompt takes the baseline, and its blocks are counted for it", () => {
    const repo = failing();
    const { start, stop } = sessionOf('gemini', repo);
    const turn = (work) => {
      start();
      work();
      return stop().reason?.match(/did not pass|was weakened/)?.[0];
    };
    const [run, weaken] = [() => repo.cli('checkpoint unit'), () => repo.editTask('unit', { check: script('') })];
    expect([run, run, () => {}, weaken].map(turn)).toEqual(['did not pass', undefined, 'did not pass', 'was weakened']);
  });

  test('where blocks cannot be counted, only a client with a reliable flag is blocked', () => {
    const repo = chain().touch('cases.txt');
    const unusable = repo.write({ 'tmp/keep': '' }).path('tmp');
    const stop = (client, more) => sessionOf(client, repo, unusable).stop(more).decision;
    expect([stop('gemini'), stop('claude'), stop('claude', AFTER_BLOCK)]).toEqual([undefined, 'block', undefined]);
    expect(readdirSync(unusable)).toEqual(['keep']);
  });
});

describe('straight after a block', () => {
  test.each([
    // Our count, the client's word; whether staleness is raised, whether a weakening is, the count after a block.
    [0, false, true, true, 1],
    [3, false, true, true, 1],
    [0, true, false, true, 1],
    [2, true, false, true, 3],
    [3, true, false, false, 4],
    [0, undefined, true, true, 1],
    [1, undefined, false, true, 2],
    [3, undefined, false, false, 4],
  ])('%i blocks, sent back: %s', (counted, wasSentBack, ...expected) => {
    const blocks = new Blocks(counted, wasSentBack);
    const raised = ['stale', 'weakened'].map((kind) => blocks.mayRaise({ kind }));
    expect([...raised, blocks.countAfter(true), blocks.countAfter(false)]).toEqual([...expected, 0]);
  });

  test('each distinct weakening is raised once, three times in a row at most, and the rest at the next stop', () => {
    const repo = chain();
    const { start, stop } = sessionOf('codex', repo);
    const weakenTo = (source) => {
      repo.editTask('regression', { check: script(source) });
      return stop(AFTER_BLOCK).reason ?? '';
    };
    start();
    repo.touch('cases.txt');
    expect(stop().decision).toBe('block');
    const weakened = expect.stringMatching(/^(?!.*is stale).*regression was weakened/s);
    expect(['1', '2', '3'].map(weakenTo)).toEqual([weakened, weakened, '']);
    expect(stop().reason).toEqual(weakened);
    repo.record();
    expect(stop(AFTER_BLOCK)).toEqual({});
  });

  test.each([
    ['forgotten', (repo) => repo.must('forget unit --force')],
    ['swapped for the older pass', (repo) => repo.git('checkout state.json')],
  ])('a failure that was objected to and then %s is objected to again', (_, hide) => {
    const check = script('process.exit(+fs.existsSync("flaky"))');
    const repo = Repo.withPlan([task('unit', ['a'], { check })], { a: '1' })
      .record()
      .commit();
    const { start, stop } = sessionOf('claude', repo);
    start();
    repo.write({ flaky: '' }).cli('checkpoint unit --force');
    expect(stop().reason).toContain('unit did not pass');
    hide(repo);
    expect([stop(AFTER_BLOCK).reason, stop()]).toEqual([expect.stringMatching(/unit was deleted.*had failed/), {}]);
  });
});

describe('size', () => {
  test('a cut never splits a character', () => {
    expect([7, 8, 10, 11].map((bytes) => cutToFit('한😀글글', bytes))).toEqual(['한…', '한…', '한😀…', '한😀…']);
  });

  test('a brief and a block in Korean fit 9,000 bytes, and the brief keeps its end', () => {
    const help = '보드를 연결한 뒤에 실행하세요.'.repeat(30);
    const tasks = Array.from({ length: 12 }, (_, n) => task(`t${n}`, ['a'], { help }));
    const repo = Repo.withPlan(tasks, { a: '1' }).record().touch('a');
    const [{ stdout }, { reason }] = [repo.must('brief'), sessionOf('codex', repo).stop()];
    expect(Math.max(...[stdout, reason].map((text) => Buffer.byteLength(text)))).toBeLessThanOrEqual(9000);
    expect([stdout, reason]).toEqual([expect.stringContaining('Handoff note'), expect.stringContaining('only once')]);
  });
});
