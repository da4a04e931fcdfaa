import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { ROOT } from './rig/processes.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const files = readdirSync(join(ROOT, 'src'), { recursive: true })
  .filter((path) => path.endsWith('.ts'))
  .map((path) => `src/${path.replaceAll('\\', '/')}`);
const roomOf = (path) => path.split('/')[1];

/** Static and dynamic imports, as TypeScript's own scanner finds them. */
function importsOf(path) {
  const names = ts.preProcessFile(read(path), true, true).importedFiles.map(({ fileName }) => fileName);
  return names.map((name) =>
    name.startsWith('.') ? posix.join(posix.dirname(path), name).replace(/\.js$/, '.ts') : name,
  );
}

function reachableFrom(entry) {
  const reached = new Set([entry]);
  for (const path of reached) if (files.includes(path)) for (const name of importsOf(path)) reached.add(name);
  return [...reached];
}

const READERS = ['core', 'workspace', 'report', 'agent-files', 'verify'];
const MAY_IMPORT = {
  core: [],
  report: ['core'],
  workspace: ['core'],
  'agent-files': ['core', 'workspace'],
  verify: ['core', 'workspace', 'agent-files'],
  github: READERS,
  action: [...READERS, 'github'],
  store: READERS,
  recorder: [...READERS, 'store'],
  merge: [...READERS, 'store'],
  agent: [...READERS, 'store'],
  init: [...READERS, 'store'],
  cli: [...READERS, 'store', 'recorder', 'merge', 'agent', 'init'],
};

test('imports point one way', () => {
  const strays = files.flatMap((path) =>
    importsOf(path)
      .filter((name) => name.startsWith('src/') && ![roomOf(path), ...MAY_IMPORT[roomOf(path)]].includes(roomOf(name)))
      .map((name) => `${path} imports ${name}`),
  );
  expect(strays).toEqual([]);
});

const CORE_ORDER = ['text', 'json', 'patterns', 'plan', 'state', 'signing', 'gate'];

test('a folder of core imports only the ones before it', () => {
  expect(readdirSync(join(ROOT, 'src/core')).sort()).toEqual(CORE_ORDER.toSorted());
  const rank = (path) => CORE_ORDER.indexOf(path.split('/')[2]);
  const strays = files
    .filter((path) => roomOf(path) === 'core')
    .flatMap((path) =>
      importsOf(path)
        .filter((name) => name.startsWith('src/') && rank(name) > rank(path))
        .map((name) => `${path} imports ${name}`),
    );
  expect(strays).toEqual([]);
});

test('the architecture page names every room', () => {
  const named = read('docs/architecture.md').match(/(?<=^\| `src\/)[\w-]+(?=\/`)/gm);
  expect(named.toSorted()).toEqual(readdirSync(join(ROOT, 'src')).sort());
});

test('core and report touch no file, clock, environment or console', () => {
  for (const path of files.filter((file) => ['core', 'report'].includes(roomOf(file)))) {
    expect(
      importsOf(path).filter((name) => /^node:(?!crypto$|path$)/.test(name)),
      path,
    ).toEqual([]);
    expect(read(path), path).not.toMatch(/\bprocess\.|\bconsole\.|Date\.now|new Date\(\)|Math\.random/);
  }
});

test('every git command line is in one folder', () => {
  const callers = files.filter((path) => /(?<!\.)\b(?:git|tryGit|askGit)\(/.test(read(path)));
  expect(callers.filter((path) => !path.startsWith('src/workspace/git/'))).toEqual([]);
});

test("the only program that the Action's own source starts is git", () => {
  const reached = reachableFrom('src/action/index.ts');
  expect(reached).toContain('src/agent-files/claims.ts');
  expect(reached.filter((name) => /^src\/(recorder|store|merge|cli)\/|@actions\/exec/.test(name))).toEqual([]);
  const spawners = reached.filter((path) => files.includes(path) && importsOf(path).includes('node:child_process'));
  expect(spawners).toEqual(['src/workspace/git/run.ts']);
  expect(read(spawners[0])).toContain("import { spawn } from 'node:child_process'");
  expect(read(spawners[0]).match(/\bspawn\([^,]*/g)).toEqual(["spawn('git'"]);
});

test("the CLI carries none of the Action's packages", () => {
  expect(reachableFrom('src/cli/index.ts').filter((name) => name.startsWith('@actions/'))).toEqual([]);
});

test('the YAML parser is reached only through imports that wait until it is needed', () => {
  const reached = new Set(['src/cli/index.ts', 'src/action/index.ts']);
  for (const path of reached) {
    if (!files.includes(path)) continue;
    const lazy = (name) => new RegExp(`import\\([^)]*${posix.basename(name, '.ts')}`).test(read(path));
    for (const name of importsOf(path)) if (!lazy(name)) reached.add(name);
  }
  expect([...reached].filter((name) => name === 'yaml')).toEqual([]);
});

test('the image library is loaded only by the thread that converts a picture', () => {
  const importersOf = (isWanted) => files.filter((path) => importsOf(path).some(isWanted));
  const [converter, thread] = ['convert', 'index'].map((name) => `src/recorder/images/${name}.ts`);
  expect(importersOf((name) => name.startsWith('@jimp/'))).toEqual([converter]);
  expect(importersOf((name) => name === converter)).toEqual([thread]);
  expect(importersOf((name) => name === thread)).toEqual([]);
});
