import { createHash, randomBytes } from 'node:crypto';
import { appendFileSync, readdirSync } from 'node:fs';
import { Repo } from '../test/rig/repo.js';

const CHECK = ['sh', '-c', 'echo ok'];
const CHUNK = 2 ** 23;
const sha256 = (text) => createHash('sha256').update(text).digest('hex');

export const numbers = (count) => Array.from({ length: count }, (_, n) => n);

/** Each task covers one folder. Small files are text and tracked; large ones are binary and untracked. */
export function folders(taskCount, filesEach, size) {
  const tasks = numbers(taskCount).map((n) => ({ id: `p${n}`, files: [`pkg/p${n}/**`], check: CHECK }));
  const paths = tasks.flatMap(({ id }) => numbers(filesEach).map((n) => `pkg/${id}/f${n}`));
  const repo = Repo.withPlan(tasks).write({ '.git/inputs': paths.join('\n') });
  for (const path of paths) {
    repo.write({ [path]: size < CHUNK ? randomBytes(size / 2).toString('hex') : '' });
    for (let left = size; size >= CHUNK && left > 0; left -= CHUNK)
      appendFileSync(repo.path(path), randomBytes(Math.min(left, CHUNK)));
  }
  if (size < CHUNK) repo.git('-c core.compression=0 add pkg');
  return Object.assign(repo.record(), { ids: tasks.map(({ id }) => id) });
}

export function sharingFiles(taskCount, fileCount) {
  const tasks = numbers(taskCount).map((n) => ({ id: `t${n}`, files: ['src'], check: CHECK }));
  const files = Object.fromEntries(numbers(fileCount).map((n) => [`src/f${n}`, `${n}`]));
  return Repo.withPlan(tasks, files)
    .write({ '.git/inputs': Object.keys(files).join('\n') })
    .commit();
}

/** Written from the documented format, since recording a chain this long takes far longer than verifying it. */
export function chainOf(length) {
  const [files, records, tasks] = [{}, {}, []];
  let upstream = {};
  for (const id of numbers(length).map((n) => `p${n}`)) {
    const definition = { check: CHECK, dependsOn: Object.keys(upstream), files: [`pkg/${id}`] };
    // In this order the keys are canonical.
    const essence = { argv: CHECK, definition, files: { [`pkg/${id}`]: sha256(id) }, upstream };
    const run = {
      status: 'verified',
      result: 'passed',
      exitCode: 0,
      checkedAt: new Date().toISOString(),
      planVersion: 1,
    };
    records[id] = { ...run, log: `evidence/${id}.txt`, logHash: sha256('ok\n'), ...essence };
    Object.assign(files, { [`pkg/${id}`]: id, [`evidence/${id}.txt`]: 'ok\n' });
    tasks.push({ id, ...definition });
    upstream = { [id]: sha256(JSON.stringify(essence)) };
  }
  return Repo.withPlan(tasks, { ...files, 'state.json': { format: 1, tasks: records } });
}

/** One branch task, whose run files are each of a run on other bytes. Only the first is current. */
export function withRunFiles(runCount, fileCount) {
  const files = Object.fromEntries(numbers(fileCount).map((n) => [`src/kernels/file-${n}.cu`, `${n}`]));
  const repo = Repo.withPlan([{ id: 'gpu', files: ['src'], check: CHECK, gate: 'branch' }], files).record();
  const name = readdirSync(repo.path('.stillgreen/runs')).find((file) => file.endsWith('.json'));
  const text = repo.read(`.stillgreen/runs/${name}`);
  const { run, argv, definition, upstream, log, files: hashes } = JSON.parse(text).tasks.gpu;
  for (const n of numbers(runCount).slice(1)) {
    // The file that differs comes late, so that finding it is no shortcut.
    const [path, hash] = Object.entries(hashes).at(-n);
    const stem = `.stillgreen/runs/gpu-${sha256(`${n}`).slice(0, 8)}`;
    const { check, dependsOn, files: patterns } = definition;
    const essence = {
      argv,
      definition: { check, dependsOn, files: patterns },
      files: { ...hashes, [path]: sha256(stem) },
      upstream,
    };
    const other = text
      .replace(`"${hash}"`, `"${sha256(stem)}"`)
      .replace(run.fingerprint, sha256(JSON.stringify(essence)))
      .replaceAll(run.at, new Date(Date.parse(run.at) - n * 60_000).toISOString())
      .replace(log, `${stem}.txt`);
    repo.write({ [`${stem}.json`]: other, [`${stem}.txt`]: 'ok\n' });
  }
  return repo.commit();
}
