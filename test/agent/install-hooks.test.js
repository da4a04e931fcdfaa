import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { callsHook, isGeneratedHook } from '../../src/agent/hooks/hook-command.js';
import { CLEAN_ENV, CLI, DIST, IS_WINDOWS, newFolder } from '../rig/processes.js';
import { chain, Repo } from '../rig/repo.js';

const START = { hook_event_name: 'SessionStart', source: 'compact', session_id: 's' };
const FILES = { claude: '.claude/settings.json', codex: '.codex/hooks.json', gemini: '.gemini/settings.json' };
const IN_REPOSITORY = 'node_modules/stillgreen/dist/cli/index.js';
const group = (command, more) => ({ hooks: [{ type: 'command', command, ...more }] });

/** Installs over `settings`, and checks that a second call changes nothing. */
function install(agent, settings, files) {
  const repo = Repo.create({ [FILES[agent]]: settings, ...files });
  const { command, notes } = repo.json(`install-hooks --agent ${agent}`);
  expect(repo.json(`install-hooks --agent ${agent}`).changed).toBe(false);
  return { command, notes: notes.join('\n'), ...JSON.parse(repo.read(FILES[agent])) };
}

describe('install-hooks', () => {
  const SETTINGS = '.claude/settings.json';

  test('keeps all else, and changes nothing the second time', () => {
    const mine = { matcher: 'compact', hooks: [{ type: 'command', command: 'echo mine' }] };
    const repo = chain().write({
      [SETTINGS]: `${JSON.stringify({ model: 'x', hooks: { SessionStart: [mine] }, last: 1 }, null, '\t')}\n`,
    });
    const { command } = repo.at('src').json('install-hooks');
    const ours = { hooks: [{ type: 'command', command, timeout: 30 }] };
    const text = repo.read(SETTINGS);
    expect(text).toBe(
      `${JSON.stringify({ model: 'x', hooks: { SessionStart: [mine, ours], SubagentStart: [ours], Stop: [ours] }, last: 1 }, null, '\t')}\n`,
    );
    expect([repo.json('install-hooks').changed, repo.read(SETTINGS)]).toEqual([false, text]);
  });

  test('adds SubagentStart to an earlier installation', () => {
    const repo = chain();
    repo.must('install-hooks');
    const complete = JSON.parse(repo.read(SETTINGS));
    repo.editJson(SETTINGS, ({ hooks }) => delete hooks.SubagentStart);
    expect([repo.json('install-hooks').changed, JSON.parse(repo.read(SETTINGS))]).toEqual([true, complete]);
  });

  test("replaces neither another tool's hook nor a wrapper around ours", () => {
    const [other, wrapper] = ['node tools/dist/cli/index.js hook', './env.sh && stillgreen hook'].map((command) => ({
      hooks: [{ command }],
    }));
    const repo = chain().write({ [SETTINGS]: { hooks: { Stop: [other], SessionStart: [wrapper] } } });
    repo.must('install-hooks');
    expect(JSON.parse(repo.read(SETTINGS)).hooks).toEqual({
      Stop: [other, expect.anything()],
      SessionStart: [wrapper],
      SubagentStart: [{ hooks: [expect.objectContaining({ timeout: 30 })] }],
    });
  });

  test.each(['{ "a": ', '[]', '{ "hooks": [] }', '{ "hooks": { "Stop": {} } }', '{ "a": 1, "a": 2 }'])(
    'refuses %s',
    (text) => {
      const repo = chain().write({ [SETTINGS]: text });
      expect([repo.refusal('install-hooks'), repo.read(SETTINGS)]).toMatchObject([{ path: SETTINGS, line: 1 }, text]);
    },
  );

  test.skipIf(IS_WINDOWS).each([
    ['somewhere else', () => CLI],
    ['in the repository', (repo) => repo.path('node_modules/stillgreen/dist/cli/index.js')],
  ])('with the CLI %s, the command works from a subdirectory and from a linked worktree', (_, entryPoint) => {
    const repo = chain().write({ '.gitignore': 'node_modules' });
    cpSync(`${DIST}/cli`, repo.path('node_modules/stillgreen/dist/cli'), { recursive: true });
    spawnSync(process.execPath, [entryPoint(repo), 'install-hooks'], { cwd: repo.dir, env: CLEAN_ENV });
    const worktree = new Repo().at('linked tree');
    repo.commit().git(['worktree', 'add', '--detach', worktree.dir]);
    worktree.touch('cases.txt');
    const { command } = JSON.parse(repo.read(SETTINGS)).hooks.SessionStart[0].hooks[0];
    const asHook = ({ dir }, env) =>
      spawnSync('sh', ['-c', command], {
        cwd: dir,
        env: { ...CLEAN_ENV, ...env },
        input: JSON.stringify({ ...START, cwd: dir }),
        encoding: 'utf8',
      }).stdout;
    expect(command).not.toContain('npx');
    expect(asHook(repo.at('src'), { CLAUDE_PROJECT_DIR: repo.dir })).toContain('3 of 3 are current');
    for (const { dir } of [repo, worktree])
      expect(asHook(worktree.at('src'), { CLAUDE_PROJECT_DIR: dir })).toContain('2 of 3 are current');
  });
});

describe('install-hooks --agent', () => {
  test.each([
    ['claude', ['SessionStart', 'SubagentStart', 'Stop'], 30, /Trust the folder.*Start Claude Code in /s],
    ['codex', ['SessionStart', 'SubagentStart', 'Stop'], 30, /^(?!.*Start Codex).*trust each hook in \/hooks/s],
    ['gemini', ['BeforeAgent', 'AfterAgent'], 30_000, /Trust the folder.*Start Gemini CLI in /s],
  ])('%s gets its own events and timeout, and says what is left to do', (agent, events, timeout, left) => {
    const { command, notes, hooks, theme } = install(agent, { theme: 'dark', hooks: { Other: [group('echo')] } });
    const ours = Object.fromEntries(events.map((event) => [event, [group(command, { timeout })]]));
    expect([hooks, theme, notes]).toEqual([{ Other: [group('echo')], ...ours }, 'dark', expect.stringMatching(left)]);
  });

  test('an unknown agent, and a file that cannot be read, are refused', () => {
    const repo = Repo.create({ [FILES.gemini]: '{ "hooks": { "AfterAgent": 1 } }' });
    expect(repo.refusal('install-hooks --agent cursor').message).toContain('claude, codex, gemini');
    expect(repo.refusal('install-hooks --agent gemini').message).toContain('"hooks.AfterAgent"');
    expect([repo.read(FILES.gemini), repo.exists('.claude')]).toEqual(['{ "hooks": { "AfterAgent": 1 } }', false]);
  });

  test('a setting that turns the hooks off is named, and kept', () => {
    const local = { '.claude/settings.local.json': { disableAllHooks: true } };
    expect(install('claude', { disableAllHooks: true }, local)).toMatchObject({
      disableAllHooks: true,
      notes: expect.stringMatching(/"disableAllHooks" in .claude\/settings.json.*settings.local.json/s),
    });
    expect(install('gemini', { hooksConfig: { enabled: false } }).notes).toContain('"hooksConfig.enabled"');
  });

  test('a hook with args, with a matcher or in the local settings is not doubled', () => {
    const Stop = [{ matcher: 'ignored', ...group('stillgreen', { args: ['hook'] }) }];
    const SessionStart = [{ matcher: 'compact', hooks: [{ command: 'echo' }, { command: 'stillgreen hook' }] }];
    const local = { '.claude/settings.local.json': { hooks: { SubagentStart: [group('stillgreen hook')] } } };
    const { command, hooks, notes } = install('claude', { hooks: { Stop, SessionStart } }, local);
    expect(hooks).toEqual({
      Stop,
      SessionStart: [{ matcher: 'compact', hooks: [{ command: 'echo' }] }, group(command, { timeout: 30 })],
    });
    expect(notes).toMatch(/out of a group with a "matcher".*settings.local.json has the SubagentStart hook/s);
  });

  test("what Gemini CLI imported from Claude Code's settings is mended", () => {
    const imported = [group('stillgreen hook', { timeout: 30 })];
    const { command, hooks } = install('gemini', { hooks: { SessionStart: imported, AfterAgent: imported } });
    const ours = [group(command, { timeout: 30_000 })];
    expect(hooks).toEqual({ BeforeAgent: ours, AfterAgent: ours });
    expect(install('gemini', { hooks: { AfterAgent: [group('npx stillgreen hook')] } }).notes).toContain('|| exit 1');
  });

  // Codex CLI skips a hook whose text has changed, so these must stay as they are between releases.
  test.skipIf(IS_WINDOWS)("the commands keep their text, and Gemini CLI's ends with 0 or 1 without Node", () => {
    const repo = chain();
    cpSync(`${DIST}/cli`, repo.path('node_modules/stillgreen/dist/cli'), { recursive: true });
    const commandOf = (entryPoint, agent) => {
      const args = [entryPoint, 'install-hooks', '--json', '--agent', agent];
      return JSON.parse(spawnSync(process.execPath, args, { cwd: repo.dir, env: CLEAN_ENV }).stdout).command;
    };
    const search = `"$(git rev-parse --show-toplevel)" "$(git rev-parse --git-common-dir)/.."; do f="$d"/${IN_REPOSITORY}; if [ -f "$f" ]; then`;
    const commands = [commandOf(IN_REPOSITORY, 'codex'), commandOf(IN_REPOSITORY, 'gemini'), commandOf(CLI, 'gemini')];
    expect(commands).toEqual([
      `for d in "$CLAUDE_PROJECT_DIR" ${search} exec node "$f" hook; fi; done`,
      `for d in . ${search} node "$f" hook || exit 1; break; fi; done`,
      `node ${CLI} hook || exit 1`,
    ]);
    const bare = { cwd: repo.dir, env: { PATH: newFolder() } };
    expect(commands.slice(1).map((command) => spawnSync('/bin/sh', ['-c', command], bare).status)).toEqual([1, 1]);
    expect(commands.slice(0, 2).map(isGeneratedHook)).toEqual([true, true]);
  });

  test.each([
    ['npx stillgreen@2 hook', true],
    ['"/opt/my tools/stillgreen" hook', true],
    ['stillgreen.cmd -C api hook', true],
    [`node "$CLAUDE_PROJECT_DIR/${IN_REPOSITORY}" hook`, true],
    ['stillgreen brief', false],
    ['stillgreen hook-up', false],
    ['node tools/dist/cli/index.js hook', false],
  ])('%s calls the hook: %s', (command, calls) => {
    expect(callsHook(command)).toBe(calls);
  });
});
