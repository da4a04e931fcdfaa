import { posix } from 'node:path';
import type { CurrentHashes, Inputs } from '../../core/gate/facts.js';
import type { Digest } from '../../core/json/digest.js';
import { includingGlobs, matches, reachesInto, subtractingGlobs } from '../../core/patterns/patterns.js';
import type { Selection } from '../../core/plan/coverage.js';
import { layoutsOf, RUNS_FOLDER } from '../../core/plan/layout.js';
import type { Plan } from '../../core/plan/plan.js';
import type { TaskRecord } from '../../core/state/record.js';
import { failIfAny, type Problem } from '../../core/text/errors.js';
import { pluralize, quoted } from '../../core/text/format.js';
import { confined, confinedFolder, inProject, inRepository, isAbsolute } from '../../core/text/paths.js';
import type { Checkout } from '../checkout.js';
import { executableAmong } from '../executable.js';
import { followLinks } from '../links.js';
import { type Digests, digestFiles, SPARSE } from './digests.js';
import { eolHasher } from './eol-hashes.js';
import { hashLogs } from './logs.js';
import type { ScanCache } from './scan-cache.js';

const MAX_SHOWN = 20;

/**
 * Hashes every input of the plan, each file once, and the log of every record.
 * `getRecords` is first called while other threads hash, so a caller can put off parsing the state until then.
 */
export async function hashInputs(
  checkout: Checkout,
  plan: Plan,
  getRecords: () => Iterable<TaskRecord>,
  cache?: ScanCache,
): Promise<CurrentHashes> {
  const { prefix } = plan.layout;
  const selections = new Map(
    [...plan.tasks.values()].map(({ id, patterns }) => [id, checkout.coverage.select(patterns)]),
  );
  const wanted = new Set<string>();
  for (const { paths } of new Set(selections.values())) for (const path of paths) wanted.add(path);

  const { repository } = checkout.project;
  const digests = await digestFiles(repository, checkout.listing, wanted, { cache, meanwhile: getRecords });
  const logs = await hashLogs(checkout, getRecords(), cache);

  const unreadable = hiddenInputs(checkout, plan);
  for (const path of logs.leftOut) unreadable.set(path, SPARSE);
  for (const [path, reason] of digests.unreadable) unreadable.set(path, reason);
  failIfAny(asProblems(prefix, unreadable));

  const listed = new Set([...getRecords()].flatMap(({ run }) => run?.executable ?? []));
  const executable = new Set(await executableAmong(checkout, listed));
  const shared = new Map([...new Set(selections.values())].map((one) => [one, inputsOf(one, prefix, digests, wanted)]));
  return {
    inputs: new Map([...selections].map(([id, selection]) => [id, shared.get(selection) as Inputs])),
    logs: logs.hashes,
    notExecutable: new Set([...listed].filter((path) => !executable.has(path))),
    links: new Map([...digests.links].map(([link, text]) => [link, destinationsOf(checkout, link, text)])),
    eolHashes: eolHasher(checkout),
    exists: (path) => checkout.sizeOfFile(confined(prefix, path) ?? '') !== undefined,
  };
}

function inputsOf({ paths, matched }: Selection, prefix: string, { hashes }: Digests, hashed: Set<string>): Inputs {
  const files = new Map<string, Digest>();
  for (const path of paths) {
    const hash = hashes.get(path);
    if (hash) files.set(inProject(prefix, path), hash);
  }
  // Git goes on listing a tracked file that has been deleted.
  const isDeleted = (path: string) => hashed.has(path) && !hashes.has(path);
  const unmatched = [...matched].filter(([, found]) => found.every(isDeleted)).map(([{ text }]) => text);
  return { files, unmatched };
}

/** The path that a link names, and the one that it ends at if more links lie on the way. */
function destinationsOf(checkout: Checkout, link: string, text: string): string[] {
  const named = isAbsolute(text) ? undefined : confinedFolder(posix.dirname(link), text);
  const end = followLinks(checkout.disk, checkout.diskPath(link));
  const paths = new Set([named, 'path' in end ? end.path.normalize('NFC') : undefined]);
  return [...paths].filter((path): path is string => path !== undefined && path !== link);
}

/** What the checkout lacks or hides, where taking it for absent could pass a stale claim. */
function hiddenInputs(checkout: Checkout, plan: Plan): Map<string, string> {
  const unreadable = new Map<string, string>();
  const { prefix, state } = plan.layout;
  for (const path of [layoutsOf(prefix)[0].plan, state, ...(plan.usesSignatures ? [plan.layout.signers] : [])].map(
    (own) => inRepository(prefix, own),
  )) {
    if (checkout.isLeftOut(path)) unreadable.set(path, SPARSE);
  }
  for (const path of checkout.index.within(inRepository(prefix, RUNS_FOLDER))) {
    if (checkout.isLeftOut(path)) unreadable.set(path, SPARSE);
  }
  for (const directory of checkout.listing.unreadable) {
    const needed = [...plan.tasks.values()].some(
      ({ patterns }) =>
        includingGlobs(patterns).some((glob) => reachesInto(glob, directory)) &&
        !subtractingGlobs(patterns).some((glob) => matches(glob, `${directory}/\0`)),
    );
    if (needed) unreadable.set(directory, 'is an unreadable directory. Make it readable, or exclude it with "!".');
  }
  return unreadable;
}

function asProblems(prefix: string, unreadable: Map<string, string>): Problem[] {
  const problems = [...unreadable].slice(0, MAX_SHOWN).map(([repositoryPath, reason]): Problem => {
    const path = inProject(prefix, repositoryPath);
    return { code: 'CHECKOUT', path, message: `${quoted(path)} ${reason}` };
  });
  const more = unreadable.size - problems.length;
  if (more > 0) problems.push({ code: 'CHECKOUT', message: `${pluralize(more, 'more file')} cannot be read either.` });
  return problems;
}
