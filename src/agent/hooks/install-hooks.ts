import { applyEdits, type JSONPath, modify } from 'jsonc-parser';
import * as z from 'zod/mini';
import { readJson } from '../../core/json/document.js';
import { decode } from '../../core/text/encoding.js';
import { fail, failIfAny } from '../../core/text/errors.js';
import { inProject } from '../../core/text/paths.js';
import { openForEditing, saveFiles } from '../../store/save-files.js';
import type { Location } from '../../workspace/project.js';
import { isGeneratedHook } from './hook-command.js';
import { HOOK_EVENTS } from './hook-events.js';

const SETTINGS = '.claude/settings.json';
const CALLS_HOOK = /\bstillgreen hook\b/;
const LEFT_ALONE = 'The file was not changed. Correct it, then run this again.';

const groups = z.optional(
  z.array(
    z.object({
      matcher: z.optional(z.unknown()),
      hooks: z.optional(z.array(z.object({ command: z.optional(z.unknown()) }))),
    }),
  ),
);
const settingsSchema = z.object({
  hooks: z.optional(z.object({ SessionStart: groups, SubagentStart: groups, Stop: groups })),
});

/** Edits the text rather than rewriting it, so that all else in the settings stays as it was. */
export async function installHooks(location: Location, command: string): Promise<{ path: string; changed: boolean }> {
  const path = inProject(location.prefix, SETTINGS);
  const { file, bytes } = openForEditing(location, SETTINGS);
  const saved = bytes && decode(bytes).trim() !== '' ? bytes : Buffer.from('{}\n');
  const hooks = readHooks(path, saved);
  const original = decode(saved);

  let text = original;
  const indent = /^[ \t]+(?=")/m.exec(original)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length };
  const set = (at: JSONPath, value: unknown) => {
    text = applyEdits(text, modify(text, ['hooks', ...at], value, { formattingOptions }));
  };

  for (const event of HOOK_EVENTS) {
    // A group with a matcher does not fire for every source, so it does not stand in for ours.
    const ours = (hooks?.[event] ?? []).flatMap((group, groupAt) =>
      (group.matcher ? [] : (group.hooks ?? [])).flatMap((hook, hookAt) =>
        hook.command === command || isGeneratedHook(String(hook.command)) || CALLS_HOOK.test(String(hook.command))
          ? { ...hook, at: [event, groupAt, 'hooks', hookAt] }
          : [],
      ),
    );
    if (!ours[0]) set([event, -1], { hooks: [{ type: 'command', command, timeout: 30 }] });
    // A user's own wrapper around the hook stays as it is.
    else if (ours[0].command !== command && isGeneratedHook(String(ours[0].command)))
      set([...ours[0].at, 'command'], command);
  }
  if (text !== original) await saveFiles(location, new Map([[file, text]]));
  return { path, changed: text !== original };
}

function readHooks(path: string, bytes: Buffer) {
  const file = {
    path,
    code: 'USAGE',
    maxMiB: 8,
    locateDepth: 6,
    onDamage: LEFT_ALONE,
    onConflict: { advice: LEFT_ALONE },
  } as const;
  const { value, problems, locate } = readJson(file, bytes);
  failIfAny(problems);
  const { data, error } = settingsSchema.safeParse(value);
  if (data) return data.hooks;
  const at = error.issues[0]?.path ?? [];
  return fail(
    'USAGE',
    `${at.length > 0 ? `"${at.join('.')}"` : 'The file'} does not have the shape of hook settings. ${LEFT_ALONE}`,
    locate(at),
  );
}
