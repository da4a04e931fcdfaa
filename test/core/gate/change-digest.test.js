import { expect, test } from 'vitest';
import { branchTask, Snapshot } from '../../rig/snapshot.js';

const main = Snapshot.of(
  [
    branchTask('e'),
    branchTask('d', { dependsOn: ['e'] }),
    branchTask('t', { dependsOn: ['d'], files: ['t', '!t/notes'], check: 'it' }),
    branchTask('after', { dependsOn: ['t'] }),
  ],
  { checks: { it: ['run'] } },
);
const change = main.branch().edit('t/a', 'd/a');

test.each([
  ['the base is brought in', change.updated(main.edit('t/b', 'd/b', 'e/b', 't/new'))],
  [
    'it is made on a base where its files were different',
    main.edit('t/a', 't/a').edit('t/a').branch().write({ 't/a': '0!', 'd/a': '0!' }),
  ],
  ['its files are edited in another order', main.branch().edit('d/a').edit('t/a')],
  ['a file of no task changes', change.edit('README')],
  ['an excluded file changes', change.edit('t/notes')],
  ['a task that depends on it changes', change.edit('after/a').editTask('after', { check: ['other'] })],
  ['a run is recorded', change.pass('t', 'P')],
  ['its title changes', change.editTask('t', { title: 'T' })],
])('a change keeps its digest when %s', (_, same) => {
  expect(same.changeOf('t')).toBe(change.changeOf('t'));
});

test('every other change has a digest of its own', () => {
  const changes = {
    change,
    nothing: main.branch(),
    'other content': change.edit('t/a'),
    'the same content in another file': main.branch().edit('t/b', 'd/a'),
    'a further file': change.edit('t/b'),
    'a new file': change.edit('t/new'),
    'an emptied file': change.write({ 't/b': '' }),
    'a file that says "deleted"': change.write({ 't/b': 'deleted' }),
    'a deleted file': change.write({ 't/b': undefined }),
    'another deleted file': change.write({ 't/c': undefined }),
    'a mode': change.withExecutable('t/b'),
    "a dependency's content": change.edit('d/a'),
    "a file of a dependency's dependency": change.edit('e/a'),
    'the definition': change.editTask('t', { files: ['t'] }),
    'the argv': change.editPlan(({ checks }) => checks.it.push('-v')),
    "a dependency's definition": change.editTask('e', { files: ['e', 'README'] }),
    "a dependency's check": change.editTask('e', { check: ['other'] }),
  };
  const byDigest = new Map(Object.entries(changes).map(([name, one]) => [one.changeOf('t'), name]));
  expect([...byDigest.values()]).toEqual(Object.keys(changes));
});
