import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { problemsOf } from '../../src/core/text/errors.js';
import { jsonErrors } from '../../src/report/json.js';
import { COMMENT_LIMIT, markdownReport } from '../../src/report/markdown/markdown.js';
import { problemLines } from '../../src/report/problems.js';

test.each([
  ['the terminal', ([problem]) => problemLines(problem, 'sg').join('\n')],
  ['JSON', (problems) => JSON.stringify(jsonErrors(problems, 'sg'))],
  [
    'Markdown',
    (problems) => markdownReport({ verdict: 'error', problems }, { directory: '', cli: 'sg' }, COMMENT_LIMIT),
  ],
])('a bug is reported with the version and the stack in %s', (_, format) => {
  const text = format(problemsOf(new TypeError('x is not a function')));
  for (const part of ['INTERNAL', 'x is not a function', manifest.version, 'problems.test.js:'])
    expect(text).toContain(part);
});
