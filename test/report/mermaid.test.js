// @vitest-environment jsdom
import fc from 'fast-check';
import mermaid from 'mermaid';
import { expect, test } from 'vitest';
import { mermaidGraph } from '../../src/report/markdown/mermaid.js';
import { Model, PROPERTY } from '../rig/model.js';

function graphOf(model) {
  const { statuses } = model.report();
  return mermaidGraph(
    statuses,
    [...statuses.values()].filter(({ current }) => !current),
  );
}

test('Mermaid itself parses the graph, whatever the names', async () => {
  await expect(mermaid.parse('flowchart LR\n  t0["a"b"]')).rejects.toThrow();
  const id = fc.constantFrom('end', 'graph', 'o', 'x', '10', 'a--b', 'click', 'style:a', 'fa:fa-user', '검사');
  const piece = fc.constantFrom(
    '"',
    ']',
    ')',
    '-->',
    '\n',
    '%%{init:{}}%%',
    '<b>',
    '`',
    '#quot;',
    ';',
    '$$',
    ' ',
    'style a:#f;',
    '😀',
  );
  await fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(id, { minLength: 2, maxLength: 2 }),
      fc.array(piece, { minLength: 1 }),
      async ([first, second], pieces) => {
        const tasks = [
          { id: first, files: ['d'], check: ['x'] },
          { id: second, files: ['f'], check: ['x'], dependsOn: [first] },
        ];
        const model = new Model(tasks, { 'd/a': '', f: '' })
          .record()
          .with(({ files }) => files.set(`d/${pieces.join('')}`, ''));
        const text = graphOf(model).join('\n');
        expect(await mermaid.parse(text)).toMatchObject({
          diagramType: expect.stringContaining('flowchart'),
          config: {},
        });
      },
    ),
    { ...PROPERTY, numRuns: 40 },
  );
});

test('a large plan shows the part that matters, or no graph', () => {
  const tasks = Array.from({ length: 100 }, (_, n) => ({
    id: `t${n}`,
    files: [n === 7 ? 'own' : 'shared'],
    check: ['x'],
    dependsOn: n === 7 ? ['t0'] : [],
  }));
  const model = new Model(tasks, { own: '', shared: '' }).record();
  expect(graphOf(model.with(({ files }) => files.set('own', '2'))).filter((line) => line.includes('["'))).toHaveLength(
    3,
  );
  expect(graphOf(model.with(({ files }) => files.set('shared', '2')))).toBeUndefined();
});
