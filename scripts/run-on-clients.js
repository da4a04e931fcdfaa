// Runs the hooks in the real Codex CLI and Gemini CLI, against a mock model. Both must be on PATH; .ci/run pins them.
// They reach for outside addresses, so this refuses to run outside a loopback-only network:
//   unshare --map-root-user --net sh -c 'ip link set lo up && node scripts/run-on-clients.js'
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { dirname } from 'node:path';
import { CLEAN_ENV, CLI } from '../test/rig/processes.js';
import { Repo, task } from '../test/rig/repo.js';
import { CLIENTS, SUMMARY } from './run-on-clients/clients.js';
import { runSession } from './run-on-clients/session.js';

assert.deepEqual(Object.keys(networkInterfaces()), ['lo'], 'Run this inside a loopback-only network namespace.');

const [CURRENT, NOT_CURRENT] = ['1 of 1 is current', '0 of 1 is current'];
const [STALE, WEAKENED] = ['unit is stale', 'unit was weakened'];

function recordedProject({ agent }, cli = CLI) {
  const files = { 'input.txt': '1\n', 'long.txt': 'A line that fills the context.\n'.repeat(1000) };
  const repo = Repo.withPlan([task('unit', ['input.txt'])], files).record();
  repo.write({ '.gitignore': 'node_modules\n' });
  if (cli !== CLI) cpSync(dirname(CLI), dirname(repo.path(cli)), { recursive: true });
  execFileSync(process.execPath, [cli, 'install-hooks', '--agent', agent], { cwd: repo.dir, env: CLEAN_ENV });
  return repo.commit();
}

function show(client, claim, isTrue) {
  assert.ok(isTrue, `${client.agent}: it is not true that ${claim}.`);
  console.log(`${client.agent}: ${claim}.`);
}

async function showObjections(client) {
  const repo = recordedProject(client);
  const makeStale = () => repo.touch('input.txt');
  const weaken = () => repo.editTask('unit', { check: ['true'] }).record();
  // The agent calls a tool after each block, as real ones do. That clears Gemini CLI's loop flag.
  const replies = [
    { before: makeStale, text: 'Done.' },
    { before: weaken, callsTool: true },
    { text: 'Done.' },
    { before: makeStale, callsTool: true },
    { text: 'Done.' },
  ];
  const requests = await runSession(client, repo, replies);
  const firstWith = (words) => requests.findIndex((request) => request.includes(words));
  show(client, 'the brief arrives', firstWith(CURRENT) === 0);
  show(client, 'a stale task sends the agent back', firstWith(STALE) === 1);
  show(client, 'weakening the check in reply is objected to', firstWith(WEAKENED) === 3);
  show(client, 'the agent is then let go, though the task is stale again', requests.length === replies.length);
}

async function showCompaction(client) {
  // With the CLI in the repository, the hook's command has another form.
  const repo = recordedProject(client, 'node_modules/stillgreen/dist/cli/index.js');
  const [first, ...rest] = client.repliesThatCompact;
  const requests = await runSession(client, repo, [{ ...first, before: () => repo.touch('input.txt') }, ...rest]);
  const after = requests[client.repliesThatCompact.length] ?? '';
  show(client, 'a compaction drops the first brief', after.includes(SUMMARY) && !after.includes(CURRENT));
  show(client, 'the brief returns after it', after.includes(NOT_CURRENT));
}

for (const client of CLIENTS) {
  await showObjections(client);
  await showCompaction(client);
}
