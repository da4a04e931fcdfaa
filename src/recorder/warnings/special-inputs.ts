import { exclusionsForOtherProject } from '../../core/plan/other-projects.js';
import { quoted } from '../../core/text/format.js';
import { listNames, type Message, msg } from '../../core/text/message.js';
import { isBelow } from '../../core/text/paths.js';
import type { ProjectFacts } from '../../verify/project-status.js';
import type { Checkout } from '../../workspace/checkout.js';
import { among, type FileList, warnOnce } from './file-lists.js';

/** A target that git lists is a gap. Any other cannot be covered at all. */
export function linksOutOfSight(
  { tree, hashes: { links = new Map() } }: ProjectFacts,
  lists: readonly FileList[],
): Message[] {
  const { index, project } = tree;
  const isListed = (base: string) =>
    index.within(base).length > 0 || [...index.submodules].some((path) => isBelow(path, base));
  return warnOnce(
    project.prefix,
    lists,
    among(new Set([...links].flatMap(([link, targets]) => (targets.some(isListed) ? [] : link)))),
    ({ tasksCover, names }) =>
      msg`${tasksCover} the symbolic link ${names}, whose target git does not track, so a change there would go unnoticed. If the check reads it, commit it or a checksum of it.`,
  );
}

export function otherProjectsRecords({ listing, project }: Checkout, lists: readonly FileList[]): Message[] {
  const exclusions = new Map<string, string[]>();
  for (const path of listing.entries.keys()) {
    const patterns = exclusionsForOtherProject(path, project.layout, (other) => listing.entries.has(other));
    if (patterns) exclusions.set(path, patterns);
  }
  return warnOnce(project.prefix, lists, among(new Set(exclusions.keys())), ({ tasksCover, names, paths }) => {
    const patterns = [...new Set(paths.flatMap((path) => exclusions.get(path) ?? []))].map(quoted);
    return msg`${tasksCover} ${names}, which another project rewrites whenever it records. Two projects that cover each other's records can never both be current. Add ${listNames(patterns, 10)} to "files".`;
  });
}
