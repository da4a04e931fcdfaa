import { expect, test } from 'vitest';
import { branchTask, findingOf, projectFiles, review, runFilesIn } from '../rig/branches.js';
import { pasteRemedy } from '../rig/paste.js';
import { seededRandom } from '../rig/processes.js';
import { Repo } from '../rig/repo.js';

test('twenty overlapping pull requests merge in any order with twenty runs, and one more releases them', async () => {
  const outside = new Repo().write({ ran: '' });
  const options = { env: { RAN: outside.path('ran') } };
  const runs = () => outside.read('ran').split('\n').length - 1;
  const repo = Repo.create(projectFiles([branchTask('t')])).commit();
  const names = Array.from({ length: 20 }, (_, n) => `change-${n}`);
  for (const name of names) {
    repo.branch(name).write({ [`t/${name}`]: name });
    repo.must('checkpoint t', options);
    repo.commit();
  }

  const random = seededRandom(20);
  const beforeReview = [() => {}, () => repo.git('merge --no-edit main'), () => repo.git('rebase main')];
  for (let turn = 0; names.length > 0; turn++) {
    const [name] = names.splice(Math.floor(random() * names.length), 1);
    repo.git(['checkout', '--quiet', name]);
    beforeReview[turn % 3]();
    const { report, summary } = await review(repo, name);
    expect([report.verdict, findingOf(report)?.passedOnBranch], summary).toEqual(['pass', turn > 0 || undefined]);
    const commit = turn % 2 ? repo.git('commit-tree merge^{tree} -p main -m squash') : 'merge';
    repo.git(['branch', '--force', 'main', commit]);
  }

  repo.git('checkout --quiet main');
  const release = repo.cli('status --release');
  expect([runs(), repo.cli('status').code, release.code]).toEqual([20, 0, 1]);
  pasteRemedy(repo, release.stdout, options);
  repo.must('tidy');
  expect([runs(), runFilesIn(repo).length, repo.cli('status --release').code]).toEqual([21, 1, 0]);
});
