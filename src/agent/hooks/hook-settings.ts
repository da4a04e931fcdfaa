import { applyEdits, type JSONPath, modify } from 'jsonc-parser';
import * as z from 'zod/mini';
import { isObject, type JsonDocument, readJson } from '../../core/json/document.js';
import { decode } from '../../core/text/encoding.js';
import { fail, failIfAny } from '../../core/text/errors.js';

const LEFT_ALONE = 'The file was not changed. Correct it, then run this again.';

const optional = z.optional(z.unknown());
const groupsSchema = z.optional(
  z.array(
    z.object({
      matcher: optional,
      hooks: z.optional(z.array(z.object({ command: optional, args: optional, timeout: optional }))),
    }),
  ),
);

export interface Hook {
  /** With its `args`, if it has any. */
  command: string;
  hasArgs: boolean;
  timeout: unknown;
  matcher: unknown;
  at: JSONPath;
  /** What to delete to remove it: its group too, if it is alone there. */
  extent: JSONPath;
}

/** A client's settings file. It edits the text rather than rewriting it, so that all else stays as it was. */
export class HookSettings {
  text: string;
  private readonly original: string;
  private document: JsonDocument;

  constructor(
    readonly path: string,
    bytes: Buffer | undefined,
    events: readonly string[],
  ) {
    const saved = bytes && decode(bytes).trim() !== '' ? bytes : Buffer.from('{}\n');
    this.document = this.read(saved);
    this.original = decode(saved);
    this.text = this.original;
    // A fault is named before any edit has moved its line.
    for (const event of events) this.hooksOf(event);
  }

  get isChanged(): boolean {
    return this.text !== this.original;
  }

  valueAt(key: readonly string[]): unknown {
    return key.reduce((value, name) => (isObject(value) ? value[name] : undefined), this.document.value);
  }

  hooksOf(event: string): Hook[] {
    const schema = z.object({ hooks: z.optional(z.object({ [event]: groupsSchema })) });
    const { data, error } = schema.safeParse(this.document.value);
    if (!data) {
      const at = error.issues[0]?.path ?? [];
      const what = at.length > 0 ? `"${at.join('.')}"` : 'The file';
      return fail('USAGE', `${what} does not have the shape of hook settings. ${LEFT_ALONE}`, this.document.locate(at));
    }
    return (data.hooks?.[event] ?? []).flatMap(({ matcher, hooks = [] }, groupAt, groups) =>
      hooks.map(({ command, args, timeout }, hookAt) => {
        const at = ['hooks', event, groupAt, 'hooks', hookAt];
        const extent = at.slice(0, hooks.length > 1 ? 5 : groups.length > 1 ? 3 : 2);
        const hasArgs = Array.isArray(args);
        return { command: [command, ...(hasArgs ? args : [])].join(' '), hasArgs, timeout, matcher, at, extent };
      }),
    );
  }

  /** An undefined value deletes. */
  set(at: JSONPath, value: unknown): void {
    const indent = /^[ \t]+(?=")/m.exec(this.original)?.[0] ?? '  ';
    const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length };
    this.text = applyEdits(this.text, modify(this.text, [...at], value, { formattingOptions }));
    this.document = this.read(Buffer.from(this.text));
  }

  private read(bytes: Buffer): JsonDocument {
    const advice = { onDamage: LEFT_ALONE, onConflict: { advice: LEFT_ALONE } };
    const document = readJson({ path: this.path, code: 'USAGE', maxMiB: 8, locateDepth: 6, ...advice }, bytes);
    failIfAny(document.problems);
    return document;
  }
}
