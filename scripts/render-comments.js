// Renders the Action's comment as GFM in Chromium, for a passing, a stale, a broken and a 500-task project.
// Usage: node scripts/render-comments.js FOLDER. The README's picture is its stale.png.
// Chromium comes from $CHROMIUM, or from PATH.
import { cpSync, existsSync, mkdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { chromium } from 'playwright-core';
import { ROOT } from '../test/rig/processes.js';
import { PullRequest } from '../test/rig/pull-request.js';
import { Repo, task } from '../test/rig/repo.js';

function example() {
  const repo = Repo.create();
  cpSync(join(ROOT, 'examples/chain'), repo.dir, { recursive: true });
  return repo;
}

function large() {
  const numbers = Array.from({ length: 500 }, (_, n) => n);
  const tasks = numbers.map((n) =>
    task(`eval-${n}`, [`cases/${n}.txt`], { dependsOn: n < 100 ? [] : [`eval-${n - 100}`] }),
  );
  return Repo.withPlan(tasks, Object.fromEntries(numbers.map((n) => [`cases/${n}.txt`, `${n}\n`]))).record();
}

const PULLS = {
  passing: () => PullRequest.open(example(), (repo) => repo.touch('RULES.md').record()),
  stale: () => PullRequest.open(example(), (repo) => repo.touch('RULES.md')),
  broken: () =>
    PullRequest.open(example(), (repo) =>
      repo.editJson('.stillgreen/tasks.json', ({ tasks }) => Object.assign(tasks[1], { deps: [], timeout: 5 })),
    ),
  large: () =>
    PullRequest.open(large(), (repo) => repo.touch(...Array.from({ length: 60 }, (_, n) => `cases/${n}.txt`))),
};

async function render(page, markdown, file) {
  const html = micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
  const frame = 'width: 800px; padding: 16px; font-size: 14px; border: 1px solid #d1d9e0; border-radius: 6px';
  await page.setContent(
    `<!doctype html><meta charset="utf-8"><article class="markdown-body" style="${frame}">${html}</article>`,
  );
  await page.addStyleTag({ path: join(ROOT, 'node_modules/github-markdown-css/github-markdown-light.css') });
  await page.addScriptTag({ path: join(ROOT, 'node_modules/mermaid/dist/mermaid.min.js') });
  await page.evaluate(async () => {
    for (const block of document.querySelectorAll('.language-mermaid')) {
      block.parentElement.outerHTML = (await mermaid.render('graph', block.textContent)).svg;
    }
  });
  await page.locator('article').screenshot({ path: file });
}

const folder = process.argv[2];
if (!folder) throw new Error('Name the folder for the pictures.');
mkdirSync(folder, { recursive: true });
const onPath = process.env.PATH.split(delimiter).map((directory) => join(directory, 'chromium'));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
try {
  for (const [name, open] of Object.entries(PULLS)) {
    const pull = open();
    await pull.run(
      {},
      { env: { GITHUB_SERVER_URL: 'https://github.com', GITHUB_ACTION_REPOSITORY: 'OWNER/stillgreen' } },
    );
    const file = join(folder, `${name}.png`);
    await render(await browser.newPage({ deviceScaleFactor: name === 'large' ? 1 : 2 }), pull.comments[0].body, file);
    console.log(`${file}: ${pull.comments[0].body.length} characters`);
  }
} finally {
  await browser.close();
}
