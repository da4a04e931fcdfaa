import { inRepository } from '../core/text/paths.js';
import { ignoredAmong } from '../workspace/git/ignored.js';
import type { Guess } from './ecosystems/guess.js';
import { guessGradle, guessMaven } from './ecosystems/jvm.js';
import { guessCargo, guessCMake, guessGo, guessMake } from './ecosystems/native.js';
import { guessNode } from './ecosystems/node.js';
import { guessPython } from './ecosystems/python.js';
import { guessRake } from './ecosystems/ruby.js';
import { signOfMarkdownInChecks } from './markdown.js';
import type { ProjectFiles } from './project-files.js';

export interface GuessedTask {
  id: string;
  title?: string;
  files: string[];
  env?: Record<string, string>;
  check?: string[];
  tests?: { junit: string };
  manual?: string;
}

export interface GuessedPlan {
  tasks: GuessedTask[];
  ignore: string[];
  isTemplate: boolean;
  /** Choices that the user may wonder about. */
  notes: string[];
  /** What the user must do before the first run. */
  steps: string[];
}

/** Settings that no test is likely to read. */
const SETTINGS = ['.github', '.claude'];
const MARKDOWN = '**/*.md';

const TEMPLATE: GuessedTask = {
  id: 'review',
  title: 'A template: edit this task',
  files: ['**', ...SETTINGS.map(excluding)],
  manual: 'Say here what a person must check, or replace "manual" with a "check" such as ["make", "test"].',
};

/** Each task covers nearly everything: too wide a list costs a re-run, but too narrow a list gives a false green. */
export async function guessPlan(files: ProjectFiles): Promise<GuessedPlan> {
  const guesses = recognise(files);
  const ignore = [MARKDOWN, ...SETTINGS];
  if (guesses.length === 0) return { tasks: [TEMPLATE], ignore, isTemplate: true, notes: [], steps: [] };

  const sign = signOfMarkdownInChecks(files);
  const unread = sign ? SETTINGS : ignore;
  const products = await productsToExclude(files, guesses);
  const sharedBy = ({ shared = [] }: Guess) =>
    shared.filter((path) => path.startsWith('../') && files.isCandidate(path));
  const tasks = guesses.flatMap((guess) =>
    guess.checks.map(({ name, argv, env, junit, readsEverything }) => ({
      id: guesses.length > 1 ? `${name}:${guess.ecosystem}` : name,
      files: ['**', ...sharedBy(guess), ...[...(readsEverything ? [] : unread), ...products].map(excluding)],
      env,
      check: argv,
      tests: junit === undefined ? undefined : { junit },
    })),
  );
  const steps = guesses.flatMap((guess) => guess.steps ?? []);
  if (guesses.some((guess) => sharedBy(guess).length > 0)) {
    steps.push('This project is part of a workspace. Add the other members that it uses to "files", such as "../lib".');
  }
  const notes = sign ? [`The tasks cover Markdown files, because ${sign}.`] : [];
  return { tasks, ignore: unread, isTemplate: false, notes, steps };
}

function recognise(files: ProjectFiles): Guess[] {
  const languages = [guessNode, guessPython, guessGo, guessCargo, guessMaven, guessGradle].flatMap(
    (guess) => guess(files) ?? [],
  );
  const builders = [guessCMake, guessRake].flatMap((guess) => guess(files) ?? []);
  const found = [...languages, ...builders.filter(({ checks }) => checks.some(({ name }) => name === 'test'))];
  // Beside those, a Makefile usually wraps the same commands, and a build without tests is a part of them.
  return found.length > 0 ? found : [guessMake(files) ?? [], builders].flat().slice(0, 1);
}

/** A folder that git ignores needs no pattern, and one with tracked files holds more than products. */
async function productsToExclude(files: ProjectFiles, guesses: Guess[]): Promise<string[]> {
  const { repository, prefix } = files.location;
  const folders = [...new Set(guesses.flatMap(({ products }) => products))].filter((one) => !files.tracksFilesIn(one));
  const fileIn = (folder: string) => inRepository(prefix, `${folder.replace('**', 'any')}/any`);
  const ignored = new Set(await ignoredAmong(repository, folders.map(fileIn)));
  return folders.filter((folder) => !ignored.has(fileIn(folder)));
}

/** A bare name would match at any depth in .gitignore, so recording may ask which was meant. */
function excluding(pattern: string): string {
  return pattern.includes('/') ? `!${pattern}` : `!${pattern}/**`;
}
