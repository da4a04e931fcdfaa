import { confined } from '../../core/text/paths.js';
import { urlPath } from '../escape.js';
import type { Page } from './blocks.js';

/** Where the repository's files can be seen. */
export interface Site {
  repositoryUrl: string;
  isGitea: boolean;
  /** The commit that has the change's own files. It is never a test merge, which is replaced as the base moves. */
  head: string;
}

const MAX_PATH_LENGTH = 500;

/** The addresses of a file's page and of its bytes. `path` is relative to the project, as a record gives it. */
export function addressesOf(
  { site, report }: Page,
  path: string,
  side: 'head' | 'base',
): { page: string; raw: string } | undefined {
  const { plan, base } = report.facts;
  const inGit = confined(plan.layout.prefix, path);
  if (!site || !inGit || inGit.length >= MAX_PATH_LENGTH) return undefined;
  const commit = (side === 'base' && base.kind === 'compared' && base.commit) || site.head;
  const at = (route: string) => `${site.repositoryUrl}/${route}/${commit}/${urlPath(inGit)}`;
  // Gitea redirects the other form to its `raw` route, which gives only the pointer of a file that is in LFS.
  return site.isGitea
    ? { page: at('src/commit'), raw: at('media/commit') }
    : { page: at('blob'), raw: `${at('blob')}?raw=true` };
}
