// @vitest-environment jsdom
import mermaid from 'mermaid';
import { expect, test } from 'vitest';
import page from '../docs/concepts.md?raw';

test("Mermaid parses the picture of a record's life", async () => {
  const [, picture] = /^```mermaid\r?\n(.*?)^```/ms.exec(page);
  expect(await mermaid.parse(picture)).toMatchObject({ diagramType: 'stateDiagram' });
});
