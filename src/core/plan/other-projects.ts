import { inProject } from '../text/paths.js';
import type { Layout } from './layout.js';
import { layoutAround } from './layout.js';

/**
 * If a path is another project's state or one of its logs, gives the `!` patterns that exclude both. A task that covers
 * them goes stale whenever that project records. `isCandidate` takes repository paths, as `path` is one.
 */
export function exclusionsForOtherProject(
  path: string,
  { prefix, state }: Layout,
  isCandidate: (path: string) => boolean,
): string[] | undefined {
  const other = layoutAround(path);
  if (!other || /(?:^|\/)\.vscode\/$/.test(other.home) || ![other.plan, other.state].every(isCandidate))
    return undefined;
  if (inProject(prefix, other.state) === state) return undefined;
  return [other.state, other.evidence].map((own) => `!${inProject(prefix, own)}`);
}
