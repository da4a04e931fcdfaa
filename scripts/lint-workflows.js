// Runs actionlint on every workflow that we ship, show in the docs, or generate.
import { execFileSync } from 'node:child_process';
import { filesIn, workflowsIn } from '../test/rig/pages.js';
import { ROOT } from '../test/rig/processes.js';
import { Repo } from '../test/rig/repo.js';

const scratch = Repo.create({ 'services/api/go.mod': '' });
const generated = [['init'], ['-C', 'services/api', 'init', '--action', 'example/stillgreen@v2']].map((args) =>
  scratch.path(scratch.json(args).written.at(-1).replaceAll('../', '')),
);
const shown = ['README.md', ...filesIn('docs', '.md')].flatMap((page) =>
  workflowsIn(page).map((text, at) => scratch.write({ [`${page}-${at}.yml`]: text }).path(`${page}-${at}.yml`)),
);
const files = [...filesIn('.github/workflows', '.yml'), ...filesIn('examples', '.yml'), ...shown, ...generated];

// actionlint's own table of inputs is older than "client-id".
const OUTDATED = 'input "(app-id|client-id)" .* action "actions/create-github-app-token@v3"';

execFileSync('actionlint', ['-ignore', OUTDATED, ...files], { cwd: ROOT, stdio: 'inherit' });
console.log(`actionlint accepts ${files.length} workflows.`);
