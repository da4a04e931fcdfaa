import { posix } from 'node:path';
import { decode } from '../core/text/encoding.js';
import { isAbsolute, withSlashes } from '../core/text/paths.js';
import { type Disk, readHead } from './disk.js';
import { linkTarget } from './hash/digests.js';

const MAX_PROSE_BYTES = 1 << 20;
/** As in Linux. */
const MAX_LINKS = 40;

export type Destination = { path: string; kind: 'file' | 'directory' } | { kind: 'missing' | 'outside' };

interface LinkTree {
  /** Where a path starts, and so does a target that begins with a slash. */
  root: '' | '/';
  /** A walk that reaches this path ends there. */
  barrier: string;
  /** Undefined unless the path is a link that should be followed. */
  targetOf(path: string, isLast: boolean): string | undefined;
}

/** Resolves a path as the kernel does, a segment at a time. Undefined for a loop. */
export function walkLinks(path: string, { root, barrier, targetOf }: LinkTree): string | undefined {
  const ahead = path.split('/');
  let reached: string = root;
  for (let links = 0, name = ahead.shift(); name !== undefined && reached !== barrier; name = ahead.shift()) {
    const next = posix.join(reached, name).replace(/^\.$/, '');
    const target = next === barrier ? undefined : targetOf(next, ahead.length === 0);
    if (target === undefined) reached = next;
    else if (++links > MAX_LINKS) return undefined;
    else {
      if (target.startsWith('/')) reached = root;
      ahead.unshift(...target.split('/'));
    }
  }
  return reached;
}

/** Follows symbolic links by hand, so that nothing outside the repository is touched. */
export function followLinks(disk: Disk, path: string): Destination {
  const targetOf = (link: string) => {
    if (!statOf(disk, link)?.isSymbolicLink()) return undefined;
    const target = withinRoot(disk, linkTarget(disk.locate(link)).toString()) ?? { path: '..', absolute: true };
    return target.absolute ? `/${target.path}` : target.path;
  };
  const reached = walkLinks(path, { root: '', barrier: '..', targetOf });
  if (reached === undefined || reached === '..') return { kind: reached ? 'outside' : 'missing' };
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
