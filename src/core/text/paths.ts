// Users see paths relative to the project. Git and the matcher use "repository paths", which start at the
// repository's root and never climb. `prefix` is the project's own repository path.

import { posix } from 'node:path';

export function withSlashes(path: string): string {
  return path.replaceAll('\\', '/');
}

export function isAbsolute(path: string): boolean {
  return /^(?:[/\\]|[a-z]:[/\\])/i.test(path);
}

/** The repository path of one of our own, well-formed paths. */
export function inRepository(prefix: string, path: string): string {
  return prefix === '' ? path : posix.join(prefix, path);
}

/** The repository path of a path from a user's file, unless it leaves the repository or enters `.git`. */
export function confined(prefix: string, path: string): string | undefined {
  if (isAbsolute(path) || path.includes('\0')) return undefined;
  const joined = posix.join(prefix, withSlashes(path)).replace(/\/$/, '').normalize('NFC');
  return /^\.\.?(?:\/|$)|(?:^|\/)\.git(?:\/|$)/i.test(joined) ? undefined : joined;
}

/** Like `confined`, but the repository's root is allowed too. */
export function confinedFolder(prefix: string, path: string): string | undefined {
  const inside = confined(prefix, `${path}/_`);
  return inside === undefined ? undefined : inside.slice(0, -2);
}

export function inProject(prefix: string, repositoryPath: string): string {
  if (prefix === '') return repositoryPath;
  if (isBelow(prefix, repositoryPath)) return repositoryPath.slice(prefix.length + 1);
  return posix.relative(`/${prefix}`, `/${repositoryPath}`) || '.';
}

export function isBelow(directory: string, path: string): boolean {
  return directory === '' || (path[directory.length] === '/' && path.startsWith(directory));
}
