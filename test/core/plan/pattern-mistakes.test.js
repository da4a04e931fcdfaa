import { expect, test } from 'vitest';
import { PathIndex } from '../../../src/core/patterns/path-index.js';
import { compilePattern } from '../../../src/core/patterns/patterns.js';
import { layoutsOf } from '../../../src/core/plan/layout.js';
import { exclusionsForOtherProject } from '../../../src/core/plan/other-projects.js';
import { mistakesInFiles, mistakesInIgnore, whyLiteral } from '../../../src/core/plan/pattern-mistakes.js';
import { render } from '../../../src/core/text/message.js';

const FILES = `README.md main.c src/a.js src/b.ts src/a.spec.ts src/c.pyc src/notes.md src/deep/x.c src/tmp/t.js
  lib/a.ts lib/gen/api.ts lib/gen/x.js data/1.csv data/2.csv app/(shop)/[id]/page.tsx tpl/{name}/a.txt`.split(/\s+/);
const scope = { prefix: '', index: new PathIndex([...FILES, 'my docs/a, b.txt']) };
const said = (texts, examine = mistakesInFiles) =>
  examine(
    texts.map((text) => compilePattern(text, '')),
    scope,
  ).map(({ text }) => render(text));

test.each([
  [['lib', '!lib/gen', 'lib/gen/api.ts'], 'does not add lib/gen/api.ts, because "!lib/gen" wins'],
  [['lib/gen/api.ts', 'src', '!lib/gen'], 'does not add lib/gen/api.ts'],
  [['lib', '!lib/gen', '**/*.ts'], 'does not add lib/gen/api.ts,'],
  [['src/*.{js,md}', '!**/*.md'], 'does not add src/notes.md'],
  [['src/**/*.{js, ts}'], 'Write "src/**/*.{js,ts}"'],
  [['{src,lbi}/**'], 'there is no lbi'],
  [['lib', '!lib/gen', '!!lib/gen/api.ts'], 'a second "!" does not bring files back'],
  [['**', '!*.md'], 'misses src/notes.md. Write "!**/*.md" for any depth, or "!./*.md"'],
  [['src', '!tmp/'], 'misses src/tmp/t.js'],
  [['*.c'], 'misses src/deep/x.c'],
])('%j is explained', (patterns, advice) => {
  expect(said(patterns)).toEqual([expect.stringContaining(advice)]);
});

test.each([
  [['app/(shop)/[id]', 'tpl/{name}', 'my docs/a, b.txt']],
  [['app', '!app/(shop)/[id]/generated', 'app/(shop)/[id]/*.{tsx,css}']],
  [['src/**/*.{js,jsx,ts,tsx}', '!**/*.snap', '!dist', '!src/.*']],
  [['!**/*.md', 'src', 'lib']],
  [['src', '!**/*.md', 'lib\\gen']],
  [['**', '!./*.md', '!lib']],
  [['./*.c', '*.md', 'src/notes.md']],
])('%j means what it says', (patterns) => {
  expect(said(patterns)).toEqual([]);
});

test('"ignore" may name what does not exist, but its syntax is checked', () => {
  expect(said(['{docs,src}', '*.md', '**/*.{pyc, pyo}'], mistakesInIgnore)).toEqual([
    expect.stringContaining('Write "**/*.{pyc,pyo}"'),
  ]);
});

test("another project's state and logs are told from files with the same names", () => {
  const paths = ['api', 'web', '.vscode'].flatMap((home) => [`${home}/tasks.json`, `${home}/state.json`]);
  const exclusions = (path) => exclusionsForOtherProject(path, layoutsOf('api')[1], (one) => paths.includes(one));
  for (const path of ['web/state.json', 'web/evidence/t.txt']) {
    expect(exclusions(path)).toEqual(['!../web/state.json', '!../web/evidence']);
  }
  for (const path of ['api/state.json', 'web/tasks.json', 'web/src/state.json', '.vscode/state.json']) {
    expect(exclusions(path)).toBeUndefined();
  }
});

test.each(['data/[1-3].csv', '*.+(a|b)', '^src/.*\\.c$', 'data/{1..3}.csv', '*.{md,c'])(
  '%s is said to be literal',
  (text) => {
    expect(render(whyLiteral(text))).toContain('is literal here');
  },
);

test('an ordinary pattern gets no word about syntax', () => {
  expect(['src/*.{js,ts}', 'my docs/**'].map(whyLiteral)).toEqual([undefined, undefined]);
});
