import { readdirSync } from 'node:fs';
import { DEFAULT_HANDOFF } from '../core/coverage.js';
import { inRepository } from '../core/layout.js';
import type { Plan } from '../core/plan.js';
import type { Disk } from '../workspace/disk.js';

export const BLOCK_BEGIN = '<!-- stillgreen:begin (rewritten by "stillgreen handoff"; write outside this block) -->';
export const BLOCK_END = '<!-- stillgreen:end -->';

/** The notes that exist, by repository path. They are looked for on disk, because many are ignored by git. */
export function findHandoffNotes({ handoff, layout }: Plan, disk: Disk): string[] {
  if (handoff !== undefined) return disk.stat(handoff) ? [handoff] : [];
  return [...new Set([layout.home, ''])].flatMap((home) => {
    const folder = inRepository(layout.prefix, home).replace(/\/$/, '');
    const names = disk.isDirectory(folder) ? readdirSync(disk.locate(folder)) : [];
    return names
      .filter((name) => name.toLowerCase() === DEFAULT_HANDOFF)
      .sort()
      .map((name) => inRepository(layout.prefix, home + name));
  });
}
