import { statSync } from 'node:fs';
import { quoted } from '../core/phrase.js';
import { refuse } from '../core/problems.js';
import { readHead } from '../workspace/disk.js';
import { COMPACTION, type Ruling } from './compaction-facts.js';

export function rulingForMemory(file: string): Ruling {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    refuse('USAGE', `--memory names ${quoted(file)}, which is no file. Name the agent's MEMORY.md.`);
  }
  const bytes = readHead(file, COMPACTION.memoryBytes + 1);
  const lines = bytes.toString('latin1').trimEnd().split('\n').length;
  const tooLong = bytes.length > COMPACTION.memoryBytes || lines > COMPACTION.memoryLines;
  return tooLong ? COMPACTION.rulings.longMemory : COMPACTION.rulings.memory;
}
