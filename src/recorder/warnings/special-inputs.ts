import { posix } from 'node:path';
import { includingGlobs, reachesInto, subtractingGlobs } from '../../core/patterns/patterns.js';
import { exclusionsForOtherProject } from '../../core/plan/other-projects.js';
import { quoted } from '../../core/text/format.js';
import { listNames, type Message, msg } from '../../core/text/message.js';
import { isBelow } from '../../core/text/paths.js';
import type { Checkout } from '../../workspace/checkout.js';
import { linkTarget } from '../../workspace/hash/digests.js';
import { among, type FileList, warnOnce } from './file-lists.js';

export function partlyCoveredSubmodules({ listing, index, project }: Checkout, lists: readonly FileList[]): Message[] {
  return warnOnce(
    project.prefix,
    lists,
    ({ patterns, paths }) =>
      [...listing.submodules].filter(
        (path) =>
          includingGlobs(patterns).some((glob) => reachesInto(glob, path)) &&
          !subtractingGlobs(patterns).some((glob) => index.matches(glob, path)) &&
          !paths.includes(path),
      ),
    ({ tasks, names }) =>
      msg`${tasks} will not notice a change in the submodule ${names}, because a submodule is covered whole or not at all. Add its path to "files", or exclude it with a "!" pattern.`,
  );
}

export function linksToUncoveredFiles(
  tree: Checkout,
  lists: readonly FileList[],
  unstaged: ReadonlySet<string>,
): Message[] {
  const { listing, disk, project } = tree;
  // Git knows which of its unchanged files are links, which saves a system call for each.
  const possibleLinks = new Set<string>();
  for (const [path, { link, untracked }] of listing.entries) {
    if (link || untracked || unstaged.has(path) || !project.repository.inGit) possibleLinks.add(path);
  }
  const targets = new Map<string, string>();
  for (const path of new Set(lists.flatMap(among(possibleLinks)))) {
    if (!disk.stat(tree.diskPath(path))?.isSymbolicLink()) continue;
    const text = linkTarget(disk.locate(tree.diskPath(path)))
      .toString()
      .normalize('NFC');
    targets.set(path, posix.isAbsolute(text) ? text : posix.join(posix.dirname(path), text).replace(/\/$/, ''));
  }
  const linksIn = among(new Set(targets.keys()));
  const leavingLinks = (list: FileList) => {
    const links = linksIn(list);
    const inputs = new Set(links.length > 0 ? list.paths : []);
    const isCovered = (target = '') => inputs.has(target) || list.paths.some((input) => isBelow(target, input));
    return links.filter((link) => !isCovered(targets.get(link)));
  };
  return warnOnce(
    project.prefix,
    lists,
    leavingLinks,
    ({ tasksCover, names }) =>
      msg`${tasksCover} the symbolic link ${names} but not its target, so a change there would go unnoticed. Add the target to "files".`,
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
