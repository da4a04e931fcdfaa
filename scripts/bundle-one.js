// Bundles one entry point with ncc. Usage: node scripts/bundle-one.js SOURCE_FOLDER OUTPUT_FOLDER
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import ncc from '@vercel/ncc';
import { minifySync } from 'rolldown/utils';

const [name, folder] = process.argv.slice(2);
const options = { transpileOnly: true, cache: false, quiet: true, target: 'es2022' };
const { code, assets, stats } = await ncc(resolve(`src/${name}/index.ts`), options);

/** V8 parses each of webpack's module wrappers twice, unless it is a `function` in parentheses. */
function withEagerModules(chunk) {
  return chunk.replace(/^\/\*{3}\/ \(\((.*)\) => \{$/gm, '(function ($1) {');
}

/** ncc's own minifier keeps unused code. Names stay, for stack traces and for libraries that read them. */
function minified(file, chunk) {
  const keepNames = { function: true, class: true };
  const result = minifySync(file, withEagerModules(chunk), {
    module: true,
    compress: { target: options.target, keepNames },
    mangle: { keepNames },
    codegen: { removeWhitespace: true, asciiOnly: true, legalComments: 'eof' },
  });
  if (result.errors.length > 0) throw new Error(`${file} cannot be minified: ${result.errors[0].message}`);
  // With a raw NUL in one of its strings, tools would take the file for binary.
  return result.code.replaceAll('\0', '\\x00');
}

/** The folder of every package that has code in some chunk. ncc's own list has only those of the first chunk. */
function bundledPackages({ chunks, chunkGraph }) {
  const modules = [...chunks].flatMap((chunk) => chunkGraph.getChunkModules(chunk));
  const files = modules.flatMap((module) => module.modules ?? module).map(({ resource }) => resource ?? '');
  const folders = files.flatMap(
    (file) => /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file.replaceAll('\\', '/')) ?? [],
  );
  return [...new Set(folders)];
}

function licenceOf(directory) {
  const manifest = JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8'));
  const file = readdirSync(directory)
    .sort()
    .find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${manifest.name} is bundled, but has no licence file.`);
  return `${manifest.name} ${manifest.version}\n${manifest.license}\n\n${readFileSync(join(directory, file), 'utf8').trim()}\n`;
}

const packages = bundledPackages(stats.compilation).filter((directory) => existsSync(join(directory, 'package.json')));
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, 'index.js'), minified('index.js', code), { mode: code.startsWith('#!') ? 0o755 : 0o644 });
for (const [file, { source }] of Object.entries(assets)) {
  writeFileSync(join(folder, file), file.endsWith('.js') ? minified(file, String(source)) : source);
}
writeFileSync(join(folder, 'licenses.txt'), [...new Set(packages.map(licenceOf))].sort().join('\n\n'));
