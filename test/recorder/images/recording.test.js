import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sha256 } from '../../../src/core/json/digest.js';
import { looks, photo, png, pngHeader } from '../../rig/pictures.js';
import { Repo, script, task } from '../../rig/repo.js';

const IMAGES = '.stillgreen/images';
const OUT = '.stillgreen/out';
const stored = (repo) => (repo.exists(IMAGES) ? readdirSync(repo.path(IMAGES)).map((name) => `${IMAGES}/${name}`) : []);
const imagesOf = (repo, id = 'plot') => repo.status().evidence[id]?.images ?? [];
const namesOf = (repo, id) => imagesOf(repo, id).map(({ name }) => name);
const pathsOf = (repo, id) => imagesOf(repo, id).map(({ path }) => path);
const shades = (repo) => stored(repo).map((path) => looks(readFileSync(repo.path(path))).corners);

/** A task whose check copies the folder `in` to where its images are taken from. */
const COPY = `fs.cpSync('in', '${OUT}', { recursive: true }); process.exitCode = Number(process.env.CODE ?? 0)`;
const plot = (more) => task('plot', ['in'], { check: script(COPY), images: [OUT], ...more });
const plotted = (more) => Repo.withPlan([plot(more)], { 'in/a.png': png(4, 4) });
const redraw = (repo, width) => repo.write({ 'in/a.png': png(width, 4) }).record();
const manual = () => Repo.withPlan([task('qa', ['a'], { manual: 'Look.' })], { a: '1' });
const attesting = (...files) => [
  'attest',
  'qa',
  '--note',
  'Seen.',
  '--force',
  ...files.flatMap((file) => ['--image', file]),
];

describe('attest --image', () => {
  test('the bundle converts a photo, and stores it under its hash and its masked base name', () => {
    const original = photo(32, 16, () => 0, { orientation: 6, words: 'taken-at-home' });
    const elsewhere = new Repo().write({ 'made-up-secret-1.png': original, 'b.png': png(2, 2) });
    const repo = manual();
    const files = ['made-up-secret-1.png', 'b.png'].map((name) => elsewhere.path(name));
    const { stdout } = repo.must(attesting(...files), { env: { RIG_TOKEN: 'made-up-secret-1' } });
    const [first, { name, path }] = imagesOf(repo, 'qa');
    const bytes = readFileSync(repo.path(path));
    expect([first.name, path, looks(bytes).width]).toEqual(['b.png', `${IMAGES}/${sha256(bytes)}.jpg`, 16]);
    expect(name + bytes).not.toMatch(/made-up|taken-at-home|\.png.*Exif/);
    expect(stdout).toMatch(/git add .*\.stillgreen\/images/);
    expect(repo.must('show qa').stdout).toMatch(new RegExp(`Images\n  b.png +${first.path}`));
  });

  test.each([
    [/"x\.png" cannot be kept, because it is cut off/, { 'x.png': png(80, 80, (x) => x).subarray(0, 70) }],
    [/it is cut off/, { 'x.jpg': photo(64, 64, (x, y) => (x * y * 37) % 256).subarray(0, 1200) }],
    [/more than 65 megapixels/, { 'x.png': png(1, 1, 0, { IHDR: pngHeader(60_000, 60_000) }) }],
    [/HEIC photo\. Export it as a JPEG/, { 'x.jpg': '\0\0\0\x18ftypheic' }],
    [/keeps 8 at most/, Object.fromEntries([...'12345678'].map((n) => [`${n}.png`, png(1, 1)]))],
  ])('records nothing and says %s', (message, files) => {
    const repo = manual().write({ 'good.png': png(1, 1), ...files });
    expect(repo.refusal(attesting('good.png', ...Object.keys(files))).message).toMatch(message);
    expect([repo.exists('state.json'), stored(repo)]).toEqual([false, []]);
  });

  test('what it says to commit includes the deletion of the last image', () => {
    const repo = manual().write({ 'a.png': png(1, 1) });
    repo.must(attesting('a.png'));
    repo.git(/git (add .*)/.exec(repo.commit().must(attesting()).stdout)[1]);
    expect(repo.git(`ls-files ${IMAGES}`)).toBe('');
  });
});

describe('the images of a check', () => {
  test('are the first eight usable ones that this run wrote, also if it failed', () => {
    const pictures = Object.fromEntries([...'0123456789'].map((n) => [`in/${n}.png`, png(1, 1)]));
    const repo = Repo.withPlan([plot({ images: [OUT, `!${OUT}/2.png`] })], {
      ...pictures,
      'in/00.png': 'GIF89a',
      'in/0.txt': 'notes',
      [`${OUT}/0-old.png`]: png(2, 2),
    });
    const { code, stderr } = repo.cli('checkpoint plot', { env: { CODE: '3' } });
    expect([code, repo.records.plot.result, stored(repo).length]).toEqual([1, 'failed', 1]);
    expect(namesOf(repo)).toEqual([...'01345678'].map((n) => `${OUT}/${n}.png`));
    expect(stderr).toMatch(/00\.png, because its format is GIF.*\n.*9\.png, because a run keeps only its first 8/);
    expect(stderr).not.toMatch(/out\/0(\.txt|-old)/);
  });

  test('are no part of the definition, and a broken one costs no pass', () => {
    const repo = plotted()
      .record()
      .commit()
      .editTask('plot', { images: ['other'] });
    expect(repo.status('--base main --fail-on stale,weakened')).toMatchObject({ exit: 0, findings: [] });
    repo.editTask('plot', { images: [OUT] }).write({ 'in/a.png': png(9, 9).subarray(0, 45) });
    expect(repo.must('checkpoint plot').stderr).toMatch(/a\.png, because it is cut off/);
    expect([repo.status().skipped, stored(repo)]).toEqual([['plot'], []]);
  });

  test('are not for a manual task', () => {
    expect(
      manual()
        .editTask('qa', { images: ['a'] })
        .refusal('status').message,
    ).toMatch(/attest --image/);
  });

  test('draw a hint if the pattern starts at cwd, and a warning if git ignores the stored copy', () => {
    const check = script("fs.copyFileSync('a.png', 'b.png')");
    const repo = plotted({ files: ['in/a.png'], cwd: 'in', check, images: ['b.png'] });
    expect(repo.must('checkpoint plot').stderr).toMatch(/no image at b\.png\. It wrote in\/b\.png instead/);
    repo.editTask('plot', { files: ['in'], images: ['in/b.png'] }).write({ '.gitignore': `b.png\n${IMAGES}\n` });
    const { stderr } = repo.must('checkpoint plot');
    expect(stderr).toMatch(/git ignores \.stillgreen\/images\/\w+\.png, so a commit/);
    expect(stderr).not.toMatch(/in\/b\.png/);
  });

  test('are not taken by another check that runs at the same time', () => {
    const draws = (id) =>
      task(id, ['a.png'], {
        check: script(`fs.copyFileSync('a.png', '${OUT}/${id}.png'); setTimeout(() => {}, 400)`),
        images: [`${OUT}/*.png`],
      });
    const repo = Repo.withPlan([draws('x'), draws('y')], { 'a.png': png(1, 1) });
    repo.must('checkpoint --all --jobs 2');
    expect([namesOf(repo, 'x'), namesOf(repo, 'y')]).toEqual([[`${OUT}/x.png`], [`${OUT}/y.png`]]);
    repo.editJson('tasks.json', ({ tasks }) => tasks.pop()).must('forget y');
    expect(stored(repo)).toEqual(pathsOf(repo, 'x'));
  });
});

describe.skipIf(process.platform === 'win32')('a link in .stillgreen', () => {
  test('is not read through', () => {
    const outside = new Repo().write({ 'private.png': png(1, 1) });
    const link = `fs.symlinkSync(${JSON.stringify(outside.path('private.png'))}, '${OUT}/a.png')`;
    for (const repo of [
      plotted({ check: script(link) }),
      plotted({ check: ['cp', 'in/a.png', OUT] }).link(OUT, outside.dir),
    ]) {
      expect(repo.must('checkpoint plot').stderr).toMatch(/a\.png, because it is reached through a symbolic link/);
      expect(stored(repo)).toEqual([]);
    }
  });

  test('is not written or deleted through', () => {
    const repo = plotted().record();
    const [path] = stored(repo);
    const outside = new Repo().write({ [path.split('/').at(-1)]: 'mine' });
    const before = readdirSync(outside.dir);
    repo
      .remove(IMAGES)
      .link(IMAGES, outside.dir)
      .write({ 'in/a.png': png(9, 4) });
    expect(repo.must('checkpoint plot').stderr).toMatch(/images is a file or a symbolic link/);
    expect([readdirSync(outside.dir), imagesOf(repo)]).toEqual([before, []]);
    const qa = manual()
      .write({ 'a.png': png(1, 1) })
      .link(IMAGES, outside.dir);
    expect(qa.refusal(attesting('a.png')).path).toBe(IMAGES);

    redraw(repo.remove(IMAGES).link(path, outside.path(before[0])), 4);
    expect([outside.read(before[0]), shades(repo)]).toEqual(['mine', ['....']]);
  });
});

describe('images go where the log goes', () => {
  test('into a run file, and out again with tidy', () => {
    const repo = plotted({ gate: 'branch' }).commit();
    for (const width of [5, 6]) {
      redraw(repo.branch(`draw-${width}`), width)
        .commit()
        .git('checkout --quiet main');
      repo.merge(`draw-${width}`);
    }
    expect(stored(repo)).toHaveLength(2);
    repo.must('tidy');
    expect(stored(repo)).toEqual(pathsOf(repo));
    expect(stored(repo)).toHaveLength(1);
  });

  test('through resolve --from', () => {
    const repo = plotted().record().commit();
    const shard = redraw(repo.copy(), 7);
    repo.write({ 'in/a.png': png(7, 4) }).must(['resolve', '--from', shard.dir]);
    expect([stored(repo), pathsOf(repo)]).toEqual([stored(shard), stored(shard)]);
  });

  test("through resolve, which ends git's conflicts among them", () => {
    // Git takes pictures that end alike for one file that both sides renamed.
    const draw = (repo, last) =>
      repo
        .write({
          'in/a.png': png(300, 300, (x, y) => (y === 299 && x === 299 ? last : sha256(`${x} ${y}`).charCodeAt(0))),
        })
        .record()
        .commit();
    const repo = draw(plotted(), 0);
    draw(repo.branch('theirs'), 1);
    draw(repo.branch('ours'), 2);
    expect(repo.merge('theirs')).toBe(false);
    expect(repo.git('diff --name-only --diff-filter=U')).toContain(IMAGES);
    repo.git('checkout --theirs in/a.png');
    repo.git('add in');
    repo.must('resolve');
    const theirs = repo.git(`ls-tree --name-only theirs ${IMAGES}/`);
    expect([repo.git('ls-files --unmerged'), repo.git(`ls-files ${IMAGES}`), stored(repo)]).toEqual([
      '',
      theirs,
      [theirs],
    ]);
    expect([theirs.includes(sha256(readFileSync(repo.path(theirs)))), repo.status().skipped]).toEqual([true, ['plot']]);
  });

  test('into a run that is kept, because the state was in conflict when it ended', () => {
    const repo = plotted({ check: script(`${COPY}; fs.writeFileSync('state.json', '<<<<<<< ours')`) });
    repo.cli('checkpoint plot');
    repo.remove('state.json').must('resolve');
    expect(stored(repo)).toEqual(pathsOf(repo));
    expect(stored(repo)).toHaveLength(1);
  });
});
