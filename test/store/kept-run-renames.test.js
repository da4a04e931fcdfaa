import { expect, test } from 'vitest';
import { Repo, script, task } from '../rig/repo.js';

const failsOnAnotherBranch = script(`if (fs.existsSync('broken')) {
  require('child_process').execSync('git checkout -q -- state.json && git checkout -q -b other');
  process.exit(1);
}`);

/** Both tasks have passed. They differ only in their dependency, and a failure of `t` is kept. */
function withKeptFailure() {
  const after = (id, dependency) => task(id, ['a'], { check: failsOnAnotherBranch, dependsOn: [dependency] });
  const repo = Repo.withPlan([task('d', ['a']), task('x', ['a']), after('t', 'd'), after('twin', 'x')], { a: '' });
  repo.must('checkpoint --all');
  repo.commit().write({ broken: '' });
  expect(repo.cli('checkpoint t --force').stderr).toContain('The result was kept');
  repo.git('checkout -q main');
  return repo;
}

test('a kept failure follows its task when its dependency is renamed too', () => {
  const repo = withKeptFailure();
  for (const args of ['rename d e', 'rename t u', 'resolve']) repo.must(args);
  expect([repo.records.u.result, repo.records.twin.result]).toEqual(['failed', 'passed']);
});

test('a kept failure does not pass to a task that always had another dependency', () => {
  const repo = withKeptFailure();
  const plan = JSON.parse(repo.read('tasks.json'));
  repo.write({
    'tasks.json': JSON.stringify({ ...plan, tasks: plan.tasks.filter(({ id }) => !['d', 't'].includes(id)) }),
  });
  for (const args of ['forget d t', 'resolve']) repo.must(args);
  expect(repo.records.twin.result).toBe('passed');
});
