// Renders the Action's comment as GFM in Chromium, for several sample pull requests.
// Usage: node scripts/render-comments.js FOLDER [SAMPLE...]. The README's pictures are stale, recorded and image.
// Chromium comes from $CHROMIUM, or from PATH.
import { execFileSync } from 'node:child_process';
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

/** A task whose check prints its one input, which is a JUnit report or a line with a metric. */
function measured(id, more) {
  const report = `.stillgreen/out/${id}.xml`;
  const check = ['sh', '-c', more.metrics ? `cat ${id}` : `cp ${id} ${report}`];
  return task(id, [id], {
    check,
    precondition: ['echo', 'NVIDIA H100'],
    ...(more.metrics ? {} : { tests: { junit: report } }),
    ...more,
  });
}
const suite = (passed) => `<testsuite>${'<testcase/>'.repeat(passed)}<testcase><skipped/></testcase></testsuite>`;
const ACCURACY = { metrics: { accuracy: { pattern: 'accuracy: (\\S+)', min: 0.9 } } };
const as = (GITHUB_ACTOR) => ({ env: { GITHUB_ACTOR } });

function recorded() {
  const tasks = [
    measured('gpu', {}),
    measured('eval', ACCURACY),
    task('device', ['device'], { manual: 'Flash a board.' }),
  ];
  const record = (repo) => {
    repo.must('checkpoint --all', as('gpu-runner'));
    repo.must(['attest', 'device', '--note', 'Rev C blinks twice'], as('qa-team'));
    return repo;
  };
  const origin = record(Repo.withPlan(tasks, { gpu: suite(408), eval: 'accuracy: 0.91', device: '1' }));
  return PullRequest.open(origin, (repo) =>
    record(repo.write({ gpu: suite(412), eval: 'accuracy: 0.93', device: '2' })),
  );
}

function evals(count) {
  const ids = Array.from({ length: count }, (_, n) => `eval-${n + 1}`);
  const scores = (scoreOf) => Object.fromEntries(ids.map((id, n) => [id, `accuracy: ${scoreOf(n)}`]));
  const origin = Repo.withPlan(
    ids.map((id) => measured(id, ACCURACY)),
    scores(() => '0.91'),
  ).record();
  return PullRequest.open(origin, (repo) =>
    repo
      .write(scores((n) => (n === 17 ? '0.42' : n % 9 === 0 ? '0.94' : '0.910')))
      .cli('checkpoint --all', as('gpu-runner')),
  );
}

function hotfix() {
  const help = 'A maintainer runs this on the rig.';
  const tasks = [
    task('rig', ['firmware'], { maxWaiver: '3d', help }),
    task('smoke', ['smoke'], { dependsOn: ['rig'] }),
    task('soak', ['firmware'], { gate: 'release' }),
  ];
  return PullRequest.open(Repo.withPlan(tasks, { firmware: '1', smoke: '1' }).record(), (repo) =>
    repo.touch('firmware').must(['waive', 'rig', '--reason', 'The rig is down until Monday.'], as('release-team')),
  );
}

/** A PNG of a loss curve that falls towards `floor`. */
async function lossPlot(floor) {
  const loss = (step) => floor + (1 - floor) * Math.exp(-step / 14) + 0.012 * Math.sin(step * step);
  const points = Array.from({ length: 100 }, (_, step) => `${70 + step * 5.4},${310 - 260 * loss(step)}`);
  const grid = [0, 0.5, 1].map((value) => {
    const y = 310 - 260 * value;
    return `<path d="M70 ${y}H610" stroke="#ccc"/><text x="25" y="${y + 6}">${value.toFixed(1)}</text>`;
  });
  const page = await browser.newPage();
  await page.setContent(`<svg width="640" height="360" font-family="sans-serif" font-size="20">${grid.join('')}
    <text x="260" y="30">Validation loss</text><text x="315" y="345">Step</text>
    <polyline points="${points.join(' ')}" fill="none" stroke="#1f77b4" stroke-width="3"/></svg>`);
  return page.locator('svg').screenshot();
}

/** A task whose check saves the plots in its folder. */
function plotting(id, more) {
  const out = `.stillgreen/out/${id}`;
  const check = ['sh', '-c', `mkdir -p ${out} && cp ${id}/* ${out} && cat ${id}/result`];
  return task(id, [id], { check, images: [out], ...more });
}

async function oneImage() {
  const files = async (accuracy, floor) => ({
    'eval/result': `accuracy: ${accuracy}`,
    'eval/loss.png': await lossPlot(floor),
  });
  const [before, after] = [await files(0.91, 0.38), await files(0.93, 0.12)];
  return PullRequest.open(
    Repo.withPlan([plotting('eval', ACCURACY), task('unit', ['unit'])], { ...before, unit: '1' }).record(),
    (repo) => repo.write(after).must('checkpoint --all', as('gpu-runner')),
  );
}

/** Two runs with more than twelve images between them. One has failed tests. */
async function twelveImages() {
  const [old, fresh] = [await lossPlot(0.38), await lossPlot(0.12)];
  const plots = (id, names, bytes) => Object.fromEntries(names.split(' ').map((name) => [`${id}/${name}.png`, bytes]));
  const failures = ['test_softmax[fp16]', 'test_attention_mask'].map(
    (name) => `<testcase name="${name}"><failure/></testcase>`,
  );
  const tasks = [plotting('eval', ACCURACY), plotting('gpu', { tests: { junit: '.stillgreen/out/gpu/result' } })];
  const origin = Repo.withPlan(tasks, {
    'eval/result': 'accuracy: 0.91',
    'gpu/result': suite(3),
    ...plots('eval', 'de en fr ja', old),
    ...plots('gpu', 'fp16 fp32', old),
  }).record();
  return PullRequest.open(origin, (repo) =>
    repo
      .write({
        'gpu/result': `<testsuite><testcase/>${failures.join('')}</testsuite>`,
        ...plots('eval', 'de en fr ko pt sv zh', fresh),
        ...plots('gpu', 'bf16 fp16 fp8 int4 int8', fresh),
      })
      .cli('checkpoint --all', as('gpu-runner')),
  );
}

const PULLS = {
  image: oneImage,
  'twelve-images': twelveImages,
  recorded,
  'one-row': () => evals(1),
  'thirty-rows': () => evals(30),
  hotfix,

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

/** Answers each image's address from the repository, so that a wrong commit or path shows. Nothing else is fetched. */
function serveImages(page, { origin }) {
  return page.route('**', (route) => {
    const [, commit, path] = /\/blob\/(\w+)\/(.+)\?raw=true$/.exec(route.request().url()) ?? [];
    if (!commit) return route.abort();
    return route.fulfill({ body: execFileSync('git', ['show', `${commit}:${path}`], { cwd: origin.dir }) });
  });
}

const [folder, ...samples] = process.argv.slice(2);
if (!folder) throw new Error('Name the folder for the pictures.');
mkdirSync(folder, { recursive: true });
const onPath = process.env.PATH.split(delimiter).map((directory) => join(directory, 'chromium'));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
try {
  for (const [name, open] of Object.entries(PULLS)) {
    if (samples.length > 0 && !samples.includes(name)) continue;
    const pull = await open();
    await pull.run(
      {},
      {
        env: {
          GITHUB_SERVER_URL: 'https://github.com',
          GITHUB_ACTION_REPOSITORY: 'OWNER/stillgreen',
          GITHUB_ACTION_REF: 'v2',
        },
      },
    );
    const file = join(folder, `${name}.png`);
    const page = await browser.newPage({ deviceScaleFactor: ['stale', 'recorded', 'image'].includes(name) ? 2 : 1 });
    await serveImages(page, pull);
    await render(page, pull.comments[0].body, file);
    console.log(`${file}: ${pull.comments[0].body.length} characters`);
  }
} finally {
  await browser.close();
}
