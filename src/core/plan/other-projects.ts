import { inProject } from '../text/paths.js';
import type { Layout } from './layout.js';

/**
 * If a path is another project's state or one of its logs, gives the `!` patterns that exclude both. A task that covers
 * them goes stale whenever that project records. `isCandidate` takes repository paths, as `path` is one.
 */
export function exclusionsForOtherProject(
  path: string,
  { prefix, state }: Layout,
  isCandidate: (path: string) => boolean,
): string[] | undefined {
  const home = /^(|.*\/)(?:state\.json|evidence\/[^/]+)$/s.exec(path)?.[1];
  if (home === undefined || /(?:^|\/)\.vscode\/$/.test(home)) return undefined;
  if (!isCandidate(`${home}tasks.json`) || !isCandidate(`${home}state.json`)) return undefined;
  const [otherState, otherLogs] = [inProject(prefix, `${home}state.json`), inProject(prefix, `${home}evidence`)];
  return otherState === state ? undefined : [`!${otherState}`, `!${otherLogs}`];
}
