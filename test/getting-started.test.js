import { chmodSync } from 'node:fs';
import { delimiter } from 'node:path';
import { expect, test } from 'vitest';
import { nodesIn } from './rig/pages.js';
import { CLEAN_ENV, CLI, IS_WINDOWS, start } from './rig/processes.js';
import { Repo } from './rig/repo.js';

/** Each shell block, with the output that the page shows for its last command. */
function tutorialSteps() {
  const blocks = nodesIn('docs/getting-started.md', 'code');
  return blocks.flatMap(({ lang, value }, at) =>
    lang === 'sh' ? { script: value, shown: blocks[at + 1]?.lang === 'text' ? blocks[at + 1].value : '' } : [],
  );
}

test.skipIf(IS_WINDOWS)('the tutorial goes from green to red to green, and prints what it shows', async () => {
  // The bundle stands in for the first step, which installs from GitHub.
  const [install, ...steps] = tutorialSteps();
  expect(install.script).toMatch(/^npm install --global .*$/);
  const home = new Repo().write({ 'bin/stillgreen': `#!/bin/sh\nexec node '${CLI}' "$@"\n`, cwd: '.' });
  chmodSync(home.path('bin/stillgreen'), 0o755);
  const env = { PATH: home.path('bin') + delimiter + CLEAN_ENV.PATH, SAVED: home.path('cwd') };

  const verdicts = [];
  for (const { script, shown } of steps) {
    const inSameFolder = `cd "$(cat "$SAVED")"\ntrap 'pwd > "$SAVED"' EXIT\n${script}`;
    const { code, stdout, output } = await start('sh', ['-ec', inSameFolder], { cwd: home.dir, env }).ended;
    expect(code, output).toBe(shown.startsWith('✗') ? 1 : 0);
    expect(stdout).toContain(shown);
    expect(output).not.toContain('Warning');
    if (shown) verdicts.push(code);
  }
  expect(verdicts).toEqual([0, 1, 0]);
  expect(home.at('greeter').git('status --porcelain')).toBe('');
});
