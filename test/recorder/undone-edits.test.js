import { describe, test } from 'vitest';
import { IS_WINDOWS } from '../rig/processes.js';
import { Repo, task } from '../rig/repo.js';

/** The check edits the files itself. To the recorder that is the same as a person doing it in an editor. */
async function run(script, prepare = () => {}) {
  const tasks = [task('dep', ['lib']), task('t', ['src'], { check: ['sh', '-c', script], dependsOn: ['dep'] })];
  const files = { 'src/a': 'one', 'src/b': 'b', 'src/crlf': 'a\r\n', 'lib/c': 'c', 'other/a': 'two', 'copy/a': 'one' };
  const repo = Repo.withPlan(tasks, { ...files, '.gitattributes': '* text=auto\n' }).link('src/link', 'a');
  prepare(repo);
  const { output } = await repo.commit().start('checkpoint --all').ended;
  return { output, result: repo.records.t.result };
}

function addSubmodule(repo) {
  repo.git(['-c', 'protocol.file.allow=always', 'submodule', 'add', Repo.create({ x: '1' }).commit().dir, 'lib/sub']);
}

describe.skipIf(IS_WINDOWS).concurrent('while a check runs', () => {
  test.for([
    ['an edit', 'src/a', 'printf two > src/a', 'printf one > src/a'],
    ['a later edit of a dependency', 'lib/c', 'sleep 2; printf d > lib/c', 'printf c > lib/c'],
    [
      'an edit that keeps changing',
      'src/a',
      '(for i in $(seq 30); do echo >> src/a; sleep 0.1; done) &:',
      'wait; printf one > src/a',
    ],
    ['a swapped folder', 'src/a', 'sleep 2; mv src old; mv other src', 'mv src other; mv old src'],
    ['a folder swapped for a link', 'src/a', 'mv src old; ln -s other src', 'rm src; mv old src'],
    ['a link to elsewhere', 'src/link', 'ln -sf b src/link', 'ln -sf a src/link'],
    ['an edit in a submodule', 'lib/sub', 'printf 2 > lib/sub/x', 'printf 1 > lib/sub/x', addSubmodule],
  ])('%s is reported at once, and earns no pass', async ([, path, edit, undo, prepare], { expect }) => {
    const { output, result } = await run(`${edit}; sleep 4; ${undo}; echo undone $?`, prepare);
    expect(result).toBe('inputs-changed');
    expect(output).toMatch(
      new RegExp(`${path} changed while t was running[^]*undone 0[^]*${path} held other contents`),
    );
  });

  test.for([
    ['touching', 'sleep 1.5; touch -h src/* lib/sub/x; sleep 3', addSubmodule],
    ['the same bytes', 'for i in $(seq 40); do printf one > src/a; sleep 0.1; done'],
    ['other line endings', 'printf "a\\n" > src/crlf; sleep 4; printf "a\\r\\n" > src/crlf'],
    ['a missing and an empty file', 'rm src/a; : > src/b; sleep 4; printf one > src/a; printf b > src/b'],
    ['a folder with the same bytes', 'mv src old; ln -s copy src; sleep 4; rm src; mv old src'],
    ['a write in two parts', 'sleep 1; (printf o; sleep 0.6; printf ne) > src/a; sleep 3'],
  ])('%s is harmless', async ([, script, prepare], { expect }) => {
    const { output, result } = await run(script, prepare);
    expect(result, output).toBe('passed');
  });
});
