import { readdirSync } from 'node:fs';
import { DEFAULT_HANDOFF } from '../core/plan/coverage.js';
import type { Plan } from '../core/plan/plan.js';
import { inRepository } from '../core/text/paths.js';
import type { Disk } from '../workspace/disk.js';

export const BLOCK_BEGIN = '<!-- stillgreen:begin (rewritten by "stillgreen handoff"; write outside this block) -->';
export const BLOCK_END = '<!-- stillgreen:end -->';

/** The notes that exist, by repository path. They are looked for on disk, because many are ignored by git. */
export function findHandoffNotes({ handoff, layout }: Plan, disk: Disk): string[] {
  if (handoff !== undefined) return disk.stat(handoff) ? [handoff] : [];
  return [...new Set([layout.home, ''])].flatMap((home) =>
    notesIn(disk, inRepository(layout.prefix, home).replace(/\/$/, '')),
  );
}

/** The files of a folder that are called handoff.md, in any letter case. */
export function notesIn(disk: Disk, folder: string): string[] {
  const names = disk.isDirectory(folder) ? readdirSync(disk.locate(folder)) : [];
  return names
    .filter((name) => name.toLowerCase() === DEFAULT_HANDOFF)
    .sort()
    .map((name) => inRepository(folder, name));
}

/** Takes our own block out of a note. It claims exactly its ticked tasks, whatever words its commands contain. */
export function liftBlock(note: string): { prose: string; ticked: { id: string; line: number }[] } {
  const lines = note.split('\n');
  const [begin = -1, end = -1] = [BLOCK_BEGIN, BLOCK_END].map((mark) =>
    lines.findIndex((line) => line.trimEnd() === mark),
  );
  if (begin < 0 || end < begin) return { prose: note, ticked: [] };
  const ticked = lines.slice(begin, end).flatMap((line, at) => {
    const id = /^[-*] \[x\] `(.+?)`/i.exec(line)?.[1];
    return id === undefined ? [] : { id, line: begin + at + 1 };
  });
  return { prose: lines.fill('', begin, end + 1).join('\n'), ticked };
}
