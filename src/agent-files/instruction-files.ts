import type { Plan } from '../core/plan/plan.js';
import { inRepository } from '../core/text/paths.js';
import type { Disk } from '../workspace/disk.js';
import { diskPathOf, type Listing } from '../workspace/git/listing.js';

export const ROOT_FILES = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];
export const RULE_FILE = /(?:^|\/)\.claude\/rules\/.+\.md$/s;
export const SKILL_FILE = /(?:^|\/)\.claude\/skills\/[^/]+\/SKILL\.md$/;
const MEMORY_FILE = /(?:^|\/)(?:CLAUDE|CLAUDE\.local|AGENTS)\.md$/;

/** By repository path. The root's are looked for on disk too, because they are often ignored by git. */
export function findInstructionFiles(disk: Disk, listing: Listing): string[] {
  const isInstructions = (path: string) => MEMORY_FILE.test(path) || RULE_FILE.test(path) || SKILL_FILE.test(path);
  const atRoot = [
    ...ROOT_FILES,
    'AGENTS.md',
    ...['rules', 'skills'].flatMap((folder) => disk.walk(`.claude/${folder}`, () => {})),
  ];
  const paths = new Set(
    [...atRoot, ...listing.entries.keys()].filter((path) => path.endsWith('.md') && isInstructions(path)),
  );
  return [...paths].filter((path) => disk.stat(diskPathOf(listing, path))?.isDirectory() === false).sort();
}

/** The plan's rules files, by repository path. */
export function rulesFiles(plan: Plan, disk: Disk): string[] {
  return plan.rules ?? [inRepository(plan.layout.prefix, 'RULES.md')].filter((path) => disk.stat(path));
}
