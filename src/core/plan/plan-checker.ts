import type * as z from 'zod/mini';
import type { JsonDocument, JsonObject, JsonPath } from '../json/document.js';
import { descriptionOf, type Fields, readFields } from '../json/fields.js';
import { compilePattern, type Pattern } from '../patterns/patterns.js';
import type { ErrorCode, Problem } from '../text/errors.js';
import { quoted } from '../text/format.js';
import { confined } from '../text/paths.js';
import { didYouMean, nearest } from '../text/suggestions.js';
import type { Layout } from './layout.js';
import { FREE_KEY } from './schema.js';

/** What other tools call our keys. They are too different to be found by edit distance. */
const SYNONYMS: [RegExp, string][] = [
  [/^(?:deps?|depends|dependencies|needs|requires|after)$/i, 'dependsOn'],
  [/^(?:command|cmds?|run|script|argv)$/i, 'check'],
  [/^(?:inputs?|paths?|sources?|include|globs?)$/i, 'files'],
  [/^(?:name|label|description)$/i, 'title'],
  [/^(?:ttl|expires?)$/i, 'maxAge'],
  [/^(?:dir|directory|workdir|working-?directory)$/i, 'cwd'],
  [/^environment$/i, 'env'],
  [/^junit$/i, 'tests'],
  [/^regexp?$/i, 'pattern'],
];

/** Checks the parts of a plan and collects located errors, so that all of the file's errors are reported at once. */
export class PlanChecker {
  readonly problems: Problem[];

  constructor(
    readonly layout: Layout,
    private readonly document: JsonDocument,
  ) {
    this.problems = [...document.problems];
  }

  report(at: JsonPath, message: string, code: ErrorCode = 'PLAN'): void {
    this.problems.push({ code, ...this.document.locate(at), message });
  }

  /** A suggestion compares with every known name, so there are none after the first fifty errors. */
  suggest(word: string, known: Iterable<string>): string | undefined {
    return this.problems.length < 50 ? nearest(word, known) : undefined;
  }

  fields<S extends Record<string, z.ZodMiniType>>(
    owner: string,
    shape: S,
    object: JsonObject,
    at: JsonPath,
    required: (keyof S & string)[],
  ): Fields<S> {
    for (const key of Object.keys(object)) {
      if (Object.hasOwn(shape, key) || FREE_KEY.test(key)) continue;
      const synonym = SYNONYMS.find(([theirs, ours]) => ours in shape && theirs.test(key))?.[1];
      const otherwise = 'It may need a newer release of Stillgreen. Your own keys must start with "x-".';
      const advice = didYouMean(synonym ?? this.suggest(key, Object.keys(shape)), otherwise);
      this.report([...at, key], `${owner} has an unknown key ${quoted(key)}. ${advice}`);
    }
    for (const key of required) {
      if (!Object.hasOwn(object, key)) this.report(at, `${owner} has no "${key}". Add ${descriptionOf(shape[key])}.`);
    }
    return readFields(shape, object, (key, within) => {
      const message = `${owner} has ${quoted(object[key])} as "${key}". It must be ${descriptionOf(shape[key])}.`;
      this.report([...at, key, ...within], message);
    });
  }

  patterns(owner: string, texts: string[], at: JsonPath): Pattern[] {
    return texts.flatMap((text, index) => {
      const pattern = compilePattern(text, this.layout.prefix);
      if (!('code' in pattern)) return pattern;
      this.report([...at, index], `${owner}: the pattern ${quoted(text)} ${pattern.message}`, pattern.code);
      return [];
    });
  }

  /** Patterns that must select something. */
  selection(owner: string, texts: string[], at: JsonPath): Pattern[] {
    if (texts.length > 0 && texts.every((text) => text.startsWith('!'))) {
      this.report(at, `${owner} only excludes files. Add a pattern without "!".`);
    }
    return this.patterns(owner, texts, at);
  }

  /** The repository path of a file that the plan names. */
  file(owner: string, path: string, at: JsonPath): string {
    const resolved = confined(this.layout.prefix, path);
    if (resolved === undefined) {
      this.report(
        at,
        `${owner} has ${quoted(path)}, which leaves the repository or is not a file. Name a file inside the repository.`,
      );
    }
    return resolved ?? '';
  }
}
