import { expect, test } from 'vitest';
import { Repo, task } from '../rig/repo.js';

test('the command for what is due leaves out a task whose files are yet to be written', () => {
  const gate = 'release';
  const later = [task('later', ['unwritten'], { gate }), task('last', ['a'], { gate, dependsOn: ['later'] })];
  const repo = Repo.withPlan([...later, task('now', ['a'], { gate })], { a: '' }).commit();
  const [, args] = /^stillgreen (checkpoint .*)$/m.exec(repo.must('status --format markdown').stdout);
  repo.must(args);
  expect(repo.records.now.result).toBe('passed');
});
