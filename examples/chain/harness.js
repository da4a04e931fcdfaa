import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

const sort = (lines) => lines.toSorted((a, b) => a.localeCompare(b, 'en'));

// With a file, that file is the case; without one, the harness checks itself.
const file = process.argv[2];
const expected = file ? readFileSync(file, 'utf8').trim().split(/\r?\n/) : ['a', 'B'];
assert.deepEqual(sort(expected.toReversed()), expected);
console.log(`${expected.length} lines sorted as expected`);
