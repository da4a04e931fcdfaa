import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { expect, test } from 'vitest';
import { sha256 } from '../../src/core/json/digest.js';
import { namesAsOutput } from '../../src/core/plan/report-globs.js';
import { fingerprint, toRecord } from '../../src/core/state/record.js';
import { COMMENT_LIMIT, markdownReport } from '../../src/report/markdown/markdown.js';
import { Model } from '../rig/model.js';
import { png } from '../rig/pictures.js';
import { PullRequest } from '../rig/pull-request.js';
import { Repo, script, task } from '../rig/repo.js';

const URL = 'https://forge.example/o/r';
const pathOf = (content) => `.stillgreen/images/${sha256(content)}.png`;
const image = (name, content = name) => ({ name, path: pathOf(content) });
const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const sources = (text) => [...text.matchAll(/<img src="(.*?)"/g)].map(([, url]) => url);
const descendants = (node) => [node, ...(node.children ?? []).flatMap(descendants)];

/** `before` and `after` have the facts of each task's run, at the base and in the pull request. */
function comment(before, after, { isGitea = false, ...context } = {}) {
  const ids = Object.keys({ ...before, ...after });
  const model = new Model(
    ids.map((id) => task(id, ['a'])),
    { a: '1' },
  );
  const record = (runs, checkedAt) => {
    for (const [id, { fields, ...facts }] of Object.entries(runs)) {
      const stored = Object.assign(model.record(id).records[id], { checkedAt }, fields);
      stored.run = { at: checkedAt, fingerprint: fingerprint(toRecord(stored)), ...facts };
    }
  };
  record(before, '2026-05-30T00:00:00Z');
  const base = { ...model.asBase(), commit: 'base' };
  record(after, '2026-05-31T00:00:00Z');
  const intactImages = new Set(Object.values(after).flatMap(({ images = [] }) => images.map(({ path }) => path)));
  const site = { repositoryUrl: URL, isGitea, head: 'head' };
  return markdownReport(
    model.report({ base }),
    { directory: '', cli: 'sg', site, intactImages, ...context },
    COMMENT_LIMIT,
  );
}

const FAILED = { status: 'pending', result: 'failed', exitCode: 1 };

test("an image is beside the base's only if that differs, and only for a run of the pull request", () => {
  const text = comment(
    { t: { images: [image('loss', 'old'), image('same'), image('gone')] }, other: { images: [image('other')] } },
    { t: { images: [image('loss', 'new'), image('same')] } },
  );
  const at = (commit, content) => `${URL}/blob/${commit}/${pathOf(content)}?raw=true`;
  expect(sources(text)).toEqual([at('base', 'old'), at('head', 'new'), at('head', 'same')]);
  expect(text).toContain(`<a href="${URL}/blob/head/${pathOf('new')}"><img`);
  expect(new Set(text.match(/(?<=\[log\]\(.*blob\/)\w+\/evidence\/\d/g))).toEqual(
    new Set(['head/evidence/0', 'base/evidence/1']),
  );
});

test('the folder that many images share is named once', () => {
  const text = comment({}, { t: { images: ['out/ab/1', 'out/ab/2', 'out/ac/1'].map((name) => image(name)) } });
  expect(text).toMatch(/Images of\*\* `t` in `out\/`: passed.*\| `ab\/1` \| `ab\/2` \|.*`ac\/1`/s);
});

test('Gitea has addresses of its own', () => {
  const text = comment({}, { t: { images: [image('a')] } }, { isGitea: true });
  expect(sources(text)).toEqual([`${URL}/media/commit/head/${pathOf('a')}`]);
  expect(text).not.toContain('/blob/');
});

test('an image that is not intact is called missing, and a path of another form is ignored', () => {
  const images = [image('a'), { name: 'b', path: 'docs/b.png' }];
  const text = comment({}, { t: { images } }, { intactImages: new Set(['docs/b.png']) });
  expect([sources(text), text.includes('docs/b.png')]).toEqual([[], false]);
  expect(text).toContain(`\`a\` is missing. Commit \`${pathOf('a')}\``);
});

test('a damaged entry does not hide the other images', () => {
  const text = comment({}, { t: { images: [{ name: 'a', path: null }, 7, image('b')] } });
  expect(sources(text)).toEqual([`${URL}/blob/head/${pathOf('b')}?raw=true`]);
});

test('twelve are shown, some of each run, and a failed run comes first', () => {
  const run = (id, fields) => ({ images: many(8, (n) => image(`${id}${n}`)), fields });
  const text = comment({}, { a: run('a'), b: run('b'), c: run('c', FAILED) });
  expect(text.match(/(?<=`)[abc]\d(?=`)/g).join(' ')).toBe('c0 c1 c2 c3 a0 a1 a2 a3 b0 b1 b2 b3');
  expect(sources(text)).toHaveLength(12);
  expect(text).toContain('12 more images of `c`, `a`, `b` are not shown.');
});

test('the names of images and of failed tests stay text, and the comment stays within its limit', () => {
  const name = (n) => `zq @zq #1 <img src=zq> ![zq](zq) \`|\\|\n\n# zq ${n} ${'zq'.repeat(1000)}`;
  const run = (id) => ({
    images: many(20, (n) => image(name(n), id + n)),
    failedTests: many(20, name),
    fields: FAILED,
  });
  for (const count of [1, 60]) {
    const text = comment({}, Object.fromEntries(many(count, (n) => [`t${n}`, run(`t${n}`)])));
    expect(text.length).toBeLessThanOrEqual(COMMENT_LIMIT);
    expect(sources(text).length).toBeGreaterThan(0);
    const nodes = descendants(fromMarkdown(text, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }));
    expect(nodes.filter(({ type, value, url }) => type !== 'inlineCode' && /zq/.test(value ?? url))).toEqual([]);
  }
});

test('failed tests are named and the others counted, and the advice includes the images that a new run replaces', () => {
  const tests = { passed: 0, failed: 14, skipped: 0 };
  const text = comment(
    { t: {} },
    { t: { fields: FAILED, tests, failedTests: ['adds', 'sorts'], images: [image('a')] } },
  );
  expect(text).toMatch(/- `adds`\n- `sorts`\n.*and 12 more \(14 in all\)/s);
  expect(text).toMatch(/then commit .* and `\.stillgreen\/images\/`/);
});

test('a folder of images names only its pictures, so that a script in it is still a gap', () => {
  const plots = new Model([task('t', ['a'], { images: ['plots'] })], {}).plan.tasks.get('t');
  expect(['plots/a.PNG', 'plots/draw.py'].map((path) => namesAsOutput(plots, path))).toEqual([true, false]);
});

test.skipIf(process.platform === 'win32')(
  'the Action links to the head and the base, and embeds no swapped or linked file',
  async () => {
    const check = script("fs.copyFileSync('plot', '.stillgreen/out/loss.png')");
    const tasks = [task('t', ['plot'], { check, images: ['.stillgreen/out'] }), task('u', ['u'])];
    const origin = Repo.withPlan(tasks, { plot: png(2, 2), u: '1' }).record();
    const pull = PullRequest.open(origin, (repo) => repo.write({ plot: png(3, 3) }).record());
    const [base, head] = ['main', 'pr'].map((name) => origin.git(['rev-parse', name]));
    for (const depth of [1, 2]) {
      const { summary } = await pull.run({}, { depth });
      const links = [...summary.matchAll(/blob\/(\w+)\/([^")?]+)/g)];
      expect(new Set(links.map(([, commit]) => commit))).toEqual(new Set([base, head]));
      for (const [, commit, path] of links) expect(origin.git(['cat-file', '-t', `${commit}:${path}`])).toBe('blob');
      expect(sources(summary)).toHaveLength(2);
    }
    const [{ path }] = origin.status().evidence.t.images;
    const swaps = [
      (repo) => repo.git(['mv', path, 'moved.png']) || repo.link(path, '../../moved.png'),
      (repo) => repo.remove(path).write({ [path]: png(4, 4) }),
    ];
    for (const swap of swaps) {
      const { code, summary } = await pull.push(swap).run();
      expect([code, sources(summary), summary.includes('is missing')]).toEqual([0, [], true]);
    }
  },
);
