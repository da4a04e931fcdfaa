import { posix } from 'node:path';
import { decode } from '../core/text/encoding.js';
import { isAbsolute, withSlashes } from '../core/text/paths.js';
import { type Disk, readHead } from './disk.js';
import { linkTarget } from './hash/digests.js';

const MAX_PROSE_BYTES = 1 << 20;
const MAX_LINKS = 16;

export type Destination = { path: string; kind: 'file' | 'directory' } | { kind: 'missing' | 'outside' };

/** Follows symbolic links by hand, a segment at a time, so that nothing outside the repository is touched. */
export function followLinks(disk: Disk, path: string): Destination {
  const ahead = path.split('/');
  let reached = '';
  for (let links = 0, name = ahead.shift(); name !== undefined; name = ahead.shift()) {
    const next = posix.join(reached, name);
    if (next === '..') return { kind: 'outside' };
    reached = next === '.' ? '' : next;
    if (!statOf(disk, reached)?.isSymbolicLink()) continue;
    if (++links > MAX_LINKS) return { kind: 'missing' };
    const target = withinRoot(disk, linkTarget(disk.locate(reached)).toString());
    if (target === undefined) return { kind: 'outside' };
    reached = target.absolute ? '' : posix.dirname(reached);
    ahead.unshift(...target.path.split('/'));
  }
  const stats = statOf(disk, reached);
  if (stats?.isFile()) return { path: reached, kind: 'file' };
  return stats?.isDirectory() ? { path: reached, kind: 'directory' } : { kind: 'missing' };
}

/** An absolute path becomes relative to the root, if it lies below it. */
export function withinRoot(disk: Disk, path: string): { path: string; absolute: boolean } | undefined {
  if (!isAbsolute(path)) return { path, absolute: false };
  const root = `${withSlashes(disk.root)}/`;
  return path.startsWith(root) ? { path: path.slice(root.length), absolute: true } : undefined;
}

function statOf(disk: Disk, path: string) {
  try {
    return disk.stat(path);
  } catch {
    return undefined;
  }
}

/** The start of a text file, or nothing if it cannot be read. */
export function readProse(file: string): { text: string; cut: boolean } | undefined {
  try {
    const bytes = readHead(file, MAX_PROSE_BYTES + 1);
    return { text: decode(bytes.subarray(0, MAX_PROSE_BYTES)), cut: bytes.length > MAX_PROSE_BYTES };
  } catch {
    return undefined;
  }
}
