import { once } from 'node:events';
import { test as anywhere, expect } from 'vitest';
import { eventually, IS_WINDOWS } from '../rig/processes.js';
import { Repo, task } from '../rig/repo.js';
import { testWith } from '../rig/tools.js';

const test = anywhere.skipIf(IS_WINDOWS);
const WRITE = 'mkdir -p out; echo "<testcase name=\\"x\\"/>" > out/r.xml';
const WAIT = 'until [ -e go ] || [ ! -e a ]; do sleep 0.05; done';
const reporting = (id, script, junit = 'out/r.xml') =>
  task(id, ['a'], { check: ['sh', '-c', script], tests: { junit } });

/** `silent` writes no report, so it could pass only on its neighbour's. */
async function expectWaitsForSilent(repo, args, label) {
  const first = repo.start('checkpoint silent');
  await eventually(() => repo.exists('up'));
  const second = repo.start(args);
  await eventually(() => second.seen.stderr.includes(`writes is waiting for ${label},`));
  repo.write({ go: '' });
  const codes = (await Promise.all([first.ended, second.ended])).map(({ code }) => code);
  expect([codes, repo.records.silent.result]).toEqual([[1, 0], 'unmet']);
}

test('a run waits for one of another project that reads the same report', () => {
  const repo = Repo.withPlan([reporting('silent', `touch up; ${WAIT}`, 'app/out')], { a: '', 'app/a': '' });
  repo.write({ 'app/tasks.json': { version: 1, tasks: [reporting('writes', WRITE)] } });
  return expectWaitsForSilent(repo, '-C app checkpoint writes', 'silent in ..');
});

testWith('strace')('so does a trace', () => {
  const repo = Repo.withPlan([reporting('silent', `touch up; ${WAIT}`), reporting('writes', WRITE)], { a: '' });
  return expectWaitsForSilent(repo, 'trace writes', 'silent');
});

test.each([
  ['the check', `sleep 0.3; echo $$ > pid; ${WAIT}`],
  ['a child of the check', `sh -c 'sleep 0.3; echo $$ > pid; ${WAIT}' & until [ -e killed ]; do sleep 0.05; done`],
])('a run is refused while %s of a killed run lives', async (_, script) => {
  const tasks = [reporting('killed', script), reporting('next', WRITE), task('apart', ['a'])];
  const repo = Repo.withPlan(tasks, { a: '' });
  const { child } = repo.start('checkpoint killed');
  await eventually(() => repo.exists('pid'));
  child.kill('SIGKILL');
  await once(child, 'exit');
  repo.write({ killed: '' }).must('checkpoint apart');
  const busy = { code: 'BUSY', message: expect.stringContaining(`as process ${repo.read('pid').trim()},`) };
  for (const args of ['next', 'next --dry-run', 'killed'])
    expect(repo.refusal(`checkpoint ${args}`)).toMatchObject(busy);
  repo.write({ go: '' });
  await eventually(() => repo.cli('checkpoint next').code === 0);
});
