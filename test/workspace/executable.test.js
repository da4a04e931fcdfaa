import { chmodSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { pasteRemedy } from '../rig/paste.js';
import { IS_WINDOWS } from '../rig/processes.js';
import { PullRequest } from '../rig/pull-request.js';
import { causesOf, Repo, task } from '../rig/repo.js';

const chmod = (repo, file, mode) => chmodSync(repo.path(file), mode);

let template;
/** The project is in `app`. Only its `bin/run` is executable, as far as git is concerned. */
function project() {
  if (!template) {
    template = Repo.create();
    const plan = { version: 1, tasks: [task('t', ['bin']), task('next', ['other'], { dependsOn: ['t'] })] };
    const app = template
      .at('app')
      .write({ 'tasks.json': plan, 'bin/run': '', 'bin/data': '', 'bin/group': '', other: '' });
    chmod(app, 'bin/run', 0o700);
    chmod(app, 'bin/group', 0o655);
    app.link('bin/link', 'run').record().commit();
  }
  return template.copy().at('app');
}

describe.skipIf(IS_WINDOWS)('the executable bit', () => {
  test('is stored for the inputs that git would store with it, and gaining it is no change', () => {
    const app = project();
    expect(app.records.t.run.executable).toEqual(['bin/run']);
    chmod(app, 'bin/data', 0o755);
    expect(app.status().exit).toBe(0);
  });

  test('makes the task stale once it is lost, and a new run has the same fingerprint', () => {
    const app = project();
    const { fingerprint } = app.records.t.run;
    chmod(app, 'bin/run', 0o644);
    expect(causesOf(app.status(), 't')).toEqual(['mode-changed bin/run']);
    pasteRemedy(app, app.cli('status').stdout);
    expect([app.status().exit, app.records.t.run.fingerprint]).toEqual([0, fingerprint]);
  });

  test('is not missed on a file that is gone', () => {
    expect(causesOf(project().remove('bin/run').status(), 't')).toEqual(['file-removed bin/run']);
  });

  test.each(['false', 'off'])("is the index's where core.fileMode is %s", (value) => {
    const app = project();
    app.git(['config', 'core.fileMode', value]);
    chmod(app, 'bin/run', 0o644);
    chmod(app, 'bin/data', 0o755);
    chmod(app.write({ 'bin/untracked': '' }), 'bin/untracked', 0o755);
    app.must('checkpoint t');
    expect(app.records.t.run.executable).toEqual(['bin/run']);
    chmod(app, 'bin/run', 0o755);
    app.git('update-index --chmod=-x bin/run');
    expect(causesOf(app.status(), 't')).toEqual(['mode-changed bin/run']);
  });

  test('is not inherited by the pull request that drops it', async () => {
    const pull = PullRequest.open(project().at('..'), (root) => chmod(root, 'app/bin/run', 0o644));
    const { code, report } = await pull.run({ directory: 'app', 'allow-inherited': 'true' });
    expect([code, causesOf(report, 't')]).toEqual([1, ['mode-changed bin/run']]);
    expect(pull.reviewComments).toMatchObject([{ path: 'app/bin/run' }]);
  });
});
