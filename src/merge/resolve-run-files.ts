import { posix } from 'node:path';
import { decodeRunFile } from '../core/state/codec.js';
import { isRunFile } from '../core/state/source.js';
import type { RunFile } from '../core/state/state.js';
import { fail, unlessItFails } from '../core/text/errors.js';
import { versionsOfName } from '../workspace/git/history.js';
import { readBlobs } from '../workspace/git/objects.js';
import { gitPath, type Project } from '../workspace/project.js';

/**
 * Git takes two run files for a rename, as when a revert meets a tidy, and may merge their contents. Every one is kept,
 * as some commit has it. Gives what to write, without the files' logs.
 */
export async function unmergedRunFiles(project: Project, unmerged: Iterable<string>): Promise<Map<RunFile, Buffer>> {
  const { repository } = project;
  const restored = new Map<RunFile, Buffer>();
  for (const path of [...unmerged].filter(isRunFile)) {
    const [inHead, ...stages] = await readBlobs(
      repository,
      ['HEAD', ':2', ':3', ':1'].map((source) => `${source}:${gitPath(project, path)}`),
    );
    const committed = inHead ? [inHead] : await versionsOfName(repository, posix.basename(path));
    const [found] = [...committed, ...stages].flatMap((bytes) => {
      const file = bytes && unlessItFails(() => decodeRunFile(path, bytes));
      return bytes && file ? { file, bytes } : [];
    });
    if (!found) fail('STATE', 'No commit has a whole version of this run file. Delete it with "git rm".', { path });
    restored.set(found.file, found.bytes);
  }
  return restored;
}
