import { posix } from 'node:path';
import { IMAGES_FOLDER, RUNS_FOLDER } from '../core/plan/layout.js';
import { type Contents, filesOf, type RecordFile, type TaskRecord } from '../core/state/record.js';
import { isRunFile } from '../core/state/source.js';
import { allRecords, type State } from '../core/state/state.js';
import { confined, inProject, isBelow } from '../core/text/paths.js';
import { Disk } from '../workspace/disk.js';
import type { Project } from '../workspace/project.js';

/** By path relative to the project. Undefined deletes the file. */
export type FileEdits = ReadonlyMap<string, Buffer | undefined>;

/** Those of a record's files that are in our own folders. A state is not trusted to name what we write or delete. */
export function ownFiles({ directory, prefix, layout }: Project, files: readonly RecordFile[]): RecordFile[] {
  const disk = new Disk(directory);
  const folders = [layout.evidence, RUNS_FOLDER, IMAGES_FOLDER];
  // One of our folders may not exist yet, but nothing on the way to it may be a link.
  const isPlain = (folder: string) =>
    [posix.dirname(folder), folder].every((part) => disk.stat(part)?.isDirectory() !== false);
  return files.flatMap(({ path: given, hash }) => {
    const path = inProject(prefix, confined(prefix, given) ?? '');
    if (!folders.some((folder) => isBelow(folder, path)) || isRunFile(path)) return [];
    const folder = posix.dirname(path);
    const usable =
      (folders.includes(folder) ? isPlain(folder) : disk.isReachable(path)) && !disk.stat(path)?.isDirectory();
    return usable ? { path, hash } : [];
  });
}

/** A record's own files as they are on disk, whatever their hashes. */
export function readFiles(project: Project, record: TaskRecord): Contents {
  const disk = new Disk(project.directory);
  const contents = new Map<string, Buffer>();
  for (const { path, hash } of ownFiles(project, filesOf(record))) {
    const bytes = disk.read(path);
    if (bytes) contents.set(hash, bytes);
  }
  return contents;
}

/** Writes the files of `added` that `contents` has, and deletes those of `removed` that no record of `after` names. */
export function fileEdits(
  project: Project,
  { added, removed, contents }: { added: readonly TaskRecord[]; removed: readonly RecordFile[]; contents: Contents },
  after: State,
): Map<string, Buffer | undefined> {
  const edits = new Map<string, Buffer | undefined>(ownFiles(project, removed).map(({ path }) => [path, undefined]));
  const { prefix } = project;
  for (const { path } of edits.size > 0 ? allRecords(after).flatMap(filesOf) : [])
    edits.delete(inProject(prefix, confined(prefix, path) ?? ''));
  const known = added.flatMap(filesOf).filter(({ hash }) => contents.has(hash));
  for (const { path, hash } of ownFiles(project, known)) edits.set(path, contents.get(hash));
  return edits;
}
