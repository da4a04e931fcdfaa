// Bundles the Action and the CLI into dist/. With --check it writes nothing there, and fails if dist/ differs.
import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

/** The source folder of each, by its folder in dist/. The image library would keep all of zod in the CLI's own bundle. */
const BUNDLES = { action: 'action', cli: 'cli', 'cli/images': 'recorder/images' };
const root = fileURLToPath(new URL('..', import.meta.url));

const dist = join(root, 'dist');
const fresh = mkdtempSync(join(tmpdir(), 'stillgreen-bundle-'));

function bundle([name, source]) {
  return promisify(execFile)(process.execPath, ['scripts/bundle-one.js', source, join(fresh, name)], { cwd: root });
}

function contents(directory) {
  const entries = readdirSync(directory, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const files = entries.map((entry) => join(entry.parentPath, entry.name));
  return new Map(files.map((file) => [file.slice(directory.length + 1), readFileSync(file)]));
}

try {
  await Promise.all(Object.entries(BUNDLES).map(bundle));
  if (process.argv.includes('--check')) {
    const [wanted, found] = [contents(fresh), contents(dist)];
    const names = new Set([...wanted.keys(), ...found.keys()]);
    const drifted = [...names].filter((name) => !(wanted.has(name) && found.get(name)?.equals(wanted.get(name))));
    if (drifted.length > 0) {
      console.error(`dist/ differs from a fresh bundle: ${drifted.join(', ')}. Run "npm run bundle" and commit it.`);
      process.exitCode = 1;
    } else console.log('dist/ matches the source.');
  } else {
    rmSync(dist, { recursive: true, force: true });
    for (const name of readdirSync(fresh)) cpSync(join(fresh, name), join(dist, name), { recursive: true });
  }
} finally {
  rmSync(fresh, { recursive: true, force: true });
}
