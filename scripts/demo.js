// Runs the Action's bundle on a copy of the example project: first as recorded, then after an edit.
// It needs only Node and git.
import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'stillgreen-demo-'));
const [workspace, outputs] = ['project', 'outputs'].map((name) => join(scratch, name));

function runAction(title, expectedExit) {
  console.log(`\n── ${title}`);
  const inherited = Object.entries(process.env).filter(([name]) => !/^(GITHUB|INPUT)_/.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    GITHUB_WORKSPACE: workspace,
    GITHUB_OUTPUT: outputs,
    RUNNER_TEMP: scratch,
  };
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(root, 'dist/action/index.js')], {
    env,
    encoding: 'utf8',
  });
  const readable = stdout.replace(/^::(\w+) .*?file=(.*?),line=(\d+).*?::/gm, 'annotation ($1) at $2:$3: ');
  console.log(`${readable}${stderr}The step exits with ${status}.`);
  if (status !== expectedExit) process.exitCode = 1;
}

try {
  cpSync(join(root, 'examples/chain'), workspace, { recursive: true });
  writeFileSync(outputs, '');
  execFileSync('git', ['init', '--quiet', workspace]);
  runAction('The example, as it was recorded', 0);
  appendFileSync(join(workspace, 'RULES.md'), '- Keep duplicates.\n');
  runAction('After one line is added to RULES.md', 1);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
