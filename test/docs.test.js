import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { describe, expect, test } from 'vitest';
import manifest from '../package.json' with { type: 'json' };
import { CAUSE_CODES } from '../src/core/gate/causes.js';
import { FINDING_KINDS } from '../src/core/gate/findings.js';
import { readPlan } from '../src/core/plan/read-plan.js';
import { planShape } from '../src/core/plan/schema.js';
import { TASK_KEYS } from '../src/core/plan/task-fields.js';
import { RESULTS } from '../src/core/state/schema.js';
import { ERROR_CODES } from '../src/core/text/errors.js';
import { LAYOUT } from './rig/model.js';
import { blocksIn, filesIn, nodesIn, textOf } from './rig/pages.js';
import { ROOT } from './rig/processes.js';
import { Repo } from './rig/repo.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const MANUAL = filesIn('docs', '.md');
const PAGES = ['README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', 'SECURITY.md', ...MANUAL];
const codeIn = (page) => nodesIn(page, 'code', 'inlineCode').map(textOf);

describe('plans', () => {
  /** A block is a whole plan, or tasks to put in one. */
  const plansIn = (page) =>
    blocksIn(page, 'json', 'jsonc').flatMap((text) => {
      if (/"version":/.test(text)) return text;
      return /^\{\s*"id":/.test(text) ? `{ "version": 1, "tasks": [${text}] }` : [];
    });

  test.each(PAGES.filter((page) => plansIn(page).length > 0))('those in %s load', (page) => {
    for (const text of plansIn(page)) expect(readPlan(LAYOUT, Buffer.from(text)).tasks.size).toBeGreaterThan(0);
  });

  test('every recipe has one', () => {
    const recipes = nodesIn('docs/recipes.md', 'heading').filter(({ depth }) => depth === 2);
    expect(plansIn('docs/recipes.md')).toHaveLength(recipes.length);
  });
});

test.each([
  ['key', 'docs/plan.md', 0, [...TASK_KEYS, ...Object.keys(planShape)]],
  ['cause', 'docs/records.md', 0, CAUSE_CODES],
  ['kind of finding', 'docs/records.md', 0, FINDING_KINDS],
  ['error code', 'docs/records.md', 0, ERROR_CODES],
  ['result of a check', 'docs/running.md', 1, RESULTS.filter((result) => result !== 'attested')],
])('every %s has its row in %s', (_, page, column, names) => {
  const listed = nodesIn(page, 'tableRow').flatMap((row) => row.children[column].children.map(textOf));
  expect(names.filter((name) => !listed.includes(name))).toEqual([]);
});

describe('links', () => {
  const anchorsOf = (page) =>
    nodesIn(page, 'heading').map((heading) =>
      textOf(heading)
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const leadsSomewhere = (path, anchor) =>
    existsSync(join(ROOT, path)) && (!anchor || anchorsOf(path).includes(anchor));
  const addressesIn = (page) => [
    ...nodesIn(page, 'link', 'image', 'definition').map(({ url }) => url),
    ...nodesIn(page, 'html').flatMap(({ value }) => value.match(/(?<=src=")[^"]+/g) ?? []),
  ];

  test.each(PAGES)('those in %s lead to a file and a heading', (page) => {
    const broken = addressesIn(page).filter((address) => {
      const [path, anchor] = address.split('#');
      return !/^https:/.test(address) && !leadsSomewhere(path ? posix.join(posix.dirname(page), path) : page, anchor);
    });
    expect(broken).toEqual([]);
  });

  test('the README lists every page of the manual', () => {
    expect(addressesIn('README.md')).toEqual(expect.arrayContaining(MANUAL));
  });

  test('every page or example that a message, script or workflow names exists', () => {
    const sources = ['src', 'scripts', 'bench', 'examples', '.github'].flatMap((folder) =>
      readdirSync(join(ROOT, folder), { recursive: true })
        .filter((name) => /\.(ts|js|yml)$/.test(name))
        .map((name) => join(folder, name)),
    );
    const broken = [...sources, 'action.yml', ...PAGES].flatMap((file) =>
      [...read(file).matchAll(/\b(docs\/[\w-]+\.md|examples\/[\w-]+\.yml)(?:#([\w-]+))?/g)]
        .filter(([, path, anchor]) => !leadsSomewhere(path, anchor))
        .map(([name]) => `${file}: ${name}`),
    );
    expect(broken).toEqual([]);
  });

  test('every source file that the architecture page names exists', () => {
    const paths = codeIn('docs/architecture.md').filter((text) => /^[\w/-]+\/[\w.-]+\.[jt]s$/.test(text));
    expect(paths).toContain('core/gate/run-plan.ts');
    expect(paths.filter((path) => !leadsSomewhere(path) && !leadsSomewhere(`src/${path}`))).toEqual([]);
  });
});

describe('commands', () => {
  const folder = new Repo();
  const namesInHelp = (args, pattern) => folder.must(args).stdout.match(pattern);
  const flagsOf = new Map(
    namesInHelp('--help', /(?<=^ {2})[a-z][\w-]*(?= \[options\])/gm).map((command) => [
      command,
      namesInHelp([command, '--help'], /(?<=^ {2}(?:-h, )?)--[\w-]+/gm),
    ]),
  );
  const flagsIn = (text) => text.replace(/"[^"]*"/g, '').match(/(?<!\S)--[\w-]+/g) ?? [];

  test.each(PAGES)('those in %s exist, with their flags', (page) => {
    const unknown = codeIn(page).flatMap((code) => {
      // Prose often leaves out the program's name.
      const text = flagsOf.has(code.split(' ')[0]) ? `stillgreen ${code}` : code;
      return [...text.matchAll(/(?<=^|[$:] |`)stillgreen (?:-C \S+ )?([a-z][\w-]*)([^\n`#|]*)/gm)]
        .filter(
          ([, command, rest]) =>
            !flagsOf.has(command) || flagsIn(rest).some((flag) => !flagsOf.get(command).includes(flag)),
        )
        .map(([line]) => line);
    });
    expect(unknown).toEqual([]);
  });

  test('the tables in cli.md list only flags that their command has', () => {
    let command;
    const unknown = nodesIn('docs/cli.md', 'heading', 'tableRow').flatMap((node) => {
      if (node.type === 'heading') command = textOf(node);
      return flagsIn(textOf(node.children[0]))
        .filter((flag) => !flagsOf.get(command).includes(flag))
        .map((flag) => `${command} ${flag}`);
    });
    expect(unknown).toEqual([]);
  });

  test('the manual mentions every command and flag', () => {
    const words = new Set(MANUAL.flatMap(codeIn).flatMap((code) => code.match(/[\w-]+/g) ?? []));
    expect(flagsOf.get('checkpoint')).toContain('--stale');
    expect([...flagsOf].flat(2).filter((name) => name !== '--help' && !words.has(name))).toEqual([]);
  });
});

test('the pages name the major version of this release, and the changelog has its notes', () => {
  const named = PAGES.flatMap((page) => read(page).match(/(?<=\/stillgreen[@#]v)\d+/g) ?? []);
  expect([...new Set(named)]).toEqual([manifest.version.split('.')[0]]);
  expect(read('CHANGELOG.md')).toContain(`\n## [${manifest.version}] - `);
});
