import { runsFormatter } from '../formatters.js';
import { type Guesser, inFolder, reportPath } from './guess.js';

export const guessGo: Guesser = (files) => {
  if (!files.has('go.mod')) return undefined;
  const shared = inFolder(files.nearestWith('go.work'), ['go.work', 'go.work.sum']);
  // Without -v, a package whose tests all skip prints the same as one that passes.
  return { ecosystem: 'go', checks: [{ name: 'test', argv: ['go', 'test', '-v', './...'] }], products: [], shared };
};

export const guessCargo: Guesser = (files) => {
  if (!files.has('Cargo.toml')) return undefined;
  const root = files.ancestors.find((folder) => /^\s*\[workspace[\].]/m.test(files.read(`${folder}Cargo.toml`) ?? ''));
  const isLocked = files.has(`${root ?? ''}Cargo.lock`);
  return {
    ecosystem: 'cargo',
    checks: [{ name: 'test', argv: ['cargo', 'test'] }],
    products: ['target'],
    shared: inFolder(root, ['Cargo.toml', 'Cargo.lock']),
    steps: isLocked ? [] : ['Run "cargo generate-lockfile". A run that creates Cargo.lock changes its own inputs.'],
  };
};

export const guessCMake: Guesser = (files) => {
  if (!files.has('CMakeLists.txt')) return undefined;
  const hasTests = files
    .foldersWith(/^CMakeLists\.txt$/)
    .some((folder) =>
      /^[^#\n]*(?:enable_testing\s*\(|include\s*\(\s*CTest\b)/im.test(files.read(`${folder}CMakeLists.txt`) ?? ''),
    );
  const build = files.tracksFilesIn('build') ? 'cmake-build' : 'build';
  const junit = hasTests ? reportPath('ctest') : undefined;
  const isWindows = process.platform === 'win32';
  // Visual Studio builds Debug by default, but CTest has to be told. It writes its report relative to the build.
  const test = `ctest --test-dir ${build}${isWindows ? ' -C Debug' : ''} --output-on-failure --output-junit ../${junit}`;
  const line = [`cmake -S . -B ${build}`, `cmake --build ${build}`, ...(junit ? [test] : [])].join(' && ');
  const argv = isWindows ? ['cmd', '/c', line] : ['sh', '-c', line];
  return { ecosystem: 'cmake', checks: [{ name: junit ? 'test' : 'build', argv, junit }], products: [build] };
};

export const guessMake: Guesser = (files) => {
  const makefile = files.readMakefile();
  if (makefile === undefined) return undefined;
  const target = ['test', 'check'].find((name) => new RegExp(`^${name} *:(?!=)`, 'm').test(makefile));
  const check = target ? { name: target, argv: ['make', target] } : { name: 'build', argv: ['make'] };
  return {
    ecosystem: 'make',
    checks: [{ ...check, readsEverything: runsFormatter(files, makefile) }],
    products: [],
    steps: ['Make sure that git ignores the files that make builds. A run that changes its own inputs does not count.'],
  };
};
