import { expect, test } from 'vitest';
import { backslashSlip } from '../../../src/core/text/backslash.js';

test.each([
  ['src\tests', 'a tab. Write "src/tests".'],
  ['out\reports\new\\a.xml', 'a carriage return. Write "out/reports/new/a.xml".'],
  ['a\build\files', 'a backspace. Write "a/build/files".'],
])('%j is explained', (path, ending) => expect(backslashSlip(path)).toContain(ending));

test('a backslash that was escaped is no slip', () => expect(backslashSlip('src\\tests')).toBeUndefined());
