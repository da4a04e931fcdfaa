import { posix } from 'node:path';
import { sha256 } from '../core/json/digest.js';
import type { TaskRecord } from '../core/state/record.js';
import { type Contents, filesOf, type RecordFile } from '../core/state/record.js';
import { confined, inProject } from '../core/text/paths.js';
import { Disk } from '../workspace/disk.js';
import { versionsOfName } from '../workspace/git/history.js';
import { readBlobs } from '../workspace/git/objects.js';
import { gitPath, type Project } from '../workspace/project.js';
import { sidesOfText } from './markers.js';

/** The index stages, and whatever is being merged. */
const NEARBY = [':2', ':3', ':0', 'HEAD', 'MERGE_HEAD', 'REBASE_HEAD', 'CHERRY_PICK_HEAD', 'refs/stash'];

/** Of several versions of a log, the one that a record vouches for. A checkout may have turned LF into CRLF. */
export function versionWith(hash: string, versions: readonly (Buffer | undefined)[]): Buffer | undefined {
  const present = versions.filter((version) => version !== undefined);
  const withLf = present.map((version) => Buffer.from(version.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'));
  return [...present, ...withLf].find((version) => sha256(version) === hash);
}

/** The file in the working tree, or one side of it if it has conflict markers. A shallow clone has no other copy. */
function findOnDisk({ directory }: Project, { path: log, hash }: RecordFile): Buffer | undefined {
  const bytes = new Disk(directory).read(log);
  const sides = bytes ? sidesOfText(bytes.toString('latin1')).map((side) => Buffer.from(side, 'latin1')) : [];
  return versionWith(hash, [bytes, ...sides]);
}

/** Git merges two similar logs into one that no run wrote, so a record's own may be only in some commit. */
async function findInGit(project: Project, { path: log, hash }: RecordFile): Promise<Buffer | undefined> {
  const { repository } = project;
  const path = gitPath(project, log.replaceAll('\n', ''));
  const nearby = await readBlobs(
    repository,
    NEARBY.map((source) => `${source}:${path}`),
  );
  // A squash leaves no ref to the other side, and a project that was moved has its older logs under another path.
  const found =
    versionWith(hash, nearby) ??
    findOnDisk(project, { path: log, hash }) ??
    versionWith(hash, await versionsOfName(repository, posix.basename(path)));
  // Without a match, any whole version at least leaves no conflict markers behind.
  return found ?? nearby.find(Boolean);
}

/** The files of the records, from wherever a merge may have left them. Those in `known` are not looked for. */
export async function findFiles(project: Project, records: readonly TaskRecord[], known: Contents): Promise<Contents> {
  const found = new Map(known);
  for (const { path, hash } of records.flatMap(filesOf)) {
    const inside = confined(project.prefix, path);
    if (inside === undefined || found.has(hash)) continue;
    const file = { path: inProject(project.prefix, inside), hash };
    const bytes = project.repository.inGit ? await findInGit(project, file) : findOnDisk(project, file);
    if (bytes) found.set(hash, bytes);
  }
  return found;
}
