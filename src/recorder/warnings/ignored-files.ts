import { PathIndex } from '../../core/patterns/path-index.js';
import { includingGlobs, matches, reachesInto, subtractingGlobs } from '../../core/patterns/patterns.js';
import { Coverage } from '../../core/plan/coverage.js';
import type { Plan } from '../../core/plan/plan.js';
import { namesAsOutput, reportGlobs } from '../../core/plan/report-globs.js';
import { type Message, msg } from '../../core/text/message.js';
import type { Checkout } from '../../workspace/checkout.js';
import { type Disk, entriesOf } from '../../workspace/disk.js';
import { isByproduct, marksByproductFolder } from './byproducts.js';
import { type FileList, warnOnce } from './file-lists.js';

/** An ignored folder may hold a whole data set, and a sample is enough to warn about it. */
const MAX_ENTRIES_PER_FOLDER = 500;
const MAX_NAMES_PER_FOLDER = 3;

/** Files that the patterns match but no record can hold, such as model weights. */
export function ignoredInputs(
  { disk, project }: Checkout,
  plan: Plan,
  lists: readonly FileList[],
  ignored: readonly string[],
): Message[] {
  const isReached = (folder: string) =>
    lists.some(
      ({ patterns }) =>
        includingGlobs(patterns).some((glob) => reachesInto(glob, folder)) &&
        !subtractingGlobs(patterns).some((glob) => matches(glob, `${folder}/\0`)),
    );
  /** Each file, and the name to show for it. */
  const shownAs = new Map<string, string>();
  for (const entry of ignored.filter((path) => !isByproduct(path))) {
    const folder = entry.endsWith('/') ? entry.slice(0, -1) : undefined;
    const files = folder === undefined ? [entry] : isReached(folder.normalize('NFC')) ? sample(disk, folder) : [];
    for (const file of files) shownAs.set(file.normalize('NFC'), files.length > MAX_NAMES_PER_FOLDER ? entry : file);
  }
  if (shownAs.size === 0) return [];
  for (const report of reportsAmong(plan, new PathIndex(shownAs.keys()))) shownAs.delete(report);
  const coverage = new Coverage(plan, new PathIndex(shownAs.keys()));
  return warnOnce(
    project.prefix,
    lists,
    ({ patterns }) => coverage.select(patterns).paths.flatMap((path) => shownAs.get(path) ?? []),
    ({ tasks, names }) =>
      msg`git ignores ${names}, so ${tasks} will not notice a change there. If the check reads such a file, commit it or a checksum of it. Otherwise exclude it with a "!" pattern.`,
  );
}

/** The test reports, metric files and images that the plan's checks write. */
function reportsAmong(plan: Plan, index: PathIndex): string[] {
  return [...plan.tasks.values()].flatMap((task) =>
    reportGlobs(task)
      .flatMap((glob) => index.find(glob))
      .filter((path) => namesAsOutput(task, path)),
  );
}

/** Some of the files below a folder, shallow ones first, without byproducts. */
function sample(disk: Disk, folder: string): string[] {
  const [files, folders]: [string[], string[]] = [[], [folder]];
  for (const parent of folders) {
    const entries = entriesOf(disk.locate(parent));
    if (entries.some(({ name }) => marksByproductFolder(name))) continue;
    for (const entry of entries) {
      if (files.length + folders.length > MAX_ENTRIES_PER_FOLDER && files.length > 0) return files;
      const path = `${parent}/${entry.name}`;
      if (!entry.isDirectory()) {
        if (!isByproduct(path)) files.push(path);
      } else if (folders.length < MAX_ENTRIES_PER_FOLDER && !isByproduct(`${path}/`)) folders.push(path);
    }
  }
  return files;
}
