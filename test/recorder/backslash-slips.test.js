import { expect, test } from 'vitest';
import { Repo, task } from '../rig/repo.js';

test.each([
  [{ files: ['src', '!src\tests'] }, '"!src/tests"'],
  [{ cwd: 'src\tests' }, '"src/tests"'],
  [{ check: ['src\tests.sh'] }, '"src/tests.sh"'],
])('the backslash that JSON swallowed in %j is named', (keys, meant) => {
  const repo = Repo.withPlan([task('t', ['src'], keys)], { 'src/a': '', 'src/tests/b': '' }).commit();
  expect(repo.cli('checkpoint t').stderr).toContain(`which stands for a tab. Write ${meant}.`);
});
