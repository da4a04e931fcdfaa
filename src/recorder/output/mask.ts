// Masking finds spans of a text in three ways: by the values of known secrets, by the forms of well-known ones, and by
// the names of private directories. It replaces them all at once, so that no replacement breaks up another secret.
// It sees only what will be stored. Results are read from the output as it was printed.

import type { Plan } from '../../core/plan/plan.js';
import { pluralize } from '../../core/text/format.js';
import { type Message, msg, verbatim } from '../../core/text/message.js';
import type { Project } from '../../workspace/project.js';
import type { Launch } from '../process/launch.js';
import { directoryFinder, privateDirectories } from './directories.js';
import { secretsInEnvFiles } from './env-files.js';
import { findKnown, longestForm } from './known-secrets.js';
import { firstCharacters, tidyLines, withoutTerminalCodes } from './plain-text.js';
import { findSecrets } from './secrets.js';
import { replaceSpans, type Span } from './spans.js';
import { findWellKnown } from './well-known.js';

/** Enough for a private key. */
const MIN_MARGIN = 8 * 1024;

/** Hides secrets and private directories in the texts of one record. */
export class Mask {
  /** The secrets that it has hidden so far. */
  readonly hidden = new Set<string>();
  private readonly secrets: Set<string>;
  private readonly findDirectories: (text: string) => Span[];

  /** `paths` pairs a directory with the text that replaces it. */
  constructor(secrets: readonly string[], paths: ReadonlyMap<string, string>) {
    this.secrets = new Set(secrets);
    this.findDirectories = directoryFinder(paths);
  }

  learn(secrets: readonly string[]): void {
    for (const secret of secrets) this.secrets.add(secret);
  }

  /** How many bytes beyond a cut must be kept until the text is masked, so that a secret at the cut is seen whole. */
  get margin(): number {
    return Math.max(MIN_MARGIN, longestForm(this.secrets));
  }

  /** The masked text between `from` and `to`. A secret that only reaches into that part is masked too. */
  async apply(text: string, from = 0, to = text.length): Promise<string> {
    const start = Math.max(0, from - this.margin);
    const near = text.slice(start, to + this.margin);
    const spans = findKnown(near, this.secrets).concat(await findWellKnown(near), this.findDirectories(near));
    const masked = replaceSpans(near, spans, from - start, to - start);
    for (const secret of masked.hidden) this.hidden.add(secret);
    return masked.text;
  }

  /** The first 200 characters of a text, cleaned and masked as a log is. */
  async excerpt(text: string): Promise<string> {
    const clean = tidyLines(withoutTerminalCodes(text)).trim();
    return firstCharacters(await this.apply(clean, 0, Math.min(clean.length, MIN_MARGIN)));
  }
}

/** Most checks of one call run in the same environment, which is then searched once. */
const secretsByEnvironment = new Map<string, string[]>();

/** The mask for what a command prints. `rules` is the plan's `secrets`. */
export async function maskFor(
  project: Project,
  rules: readonly string[],
  { directory, environment }: Pick<Launch, 'directory' | 'environment'>,
): Promise<Mask> {
  const key = JSON.stringify([environment, rules]);
  const inEnvironment = secretsByEnvironment.get(key) ?? findSecrets(environment, rules);
  secretsByEnvironment.set(key, inEnvironment);
  const inFiles = await secretsInEnvFiles(project.repository, directory, rules);
  return new Mask(inEnvironment.concat(inFiles), privateDirectories(project.directory));
}

/** The mask for what a person types into a note or a reason. */
export function maskForTyped(project: Project, { secrets }: Plan): Promise<Mask> {
  return maskFor(project, secrets, { directory: project.directory, environment: process.env });
}

export function describeHidden(where: Message, { hidden: { size } }: Mask): Message | undefined {
  return size === 0 ? undefined : msg`Masked ${verbatim(pluralize(size, 'secret value'))} in ${where}.`;
}
