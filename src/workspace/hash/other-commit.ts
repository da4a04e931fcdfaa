import type { CurrentHashes, Inputs } from '../../core/gate/facts.js';
import { type Digest, sha256 } from '../../core/json/digest.js';
import { PathIndex } from '../../core/patterns/path-index.js';
import { Coverage } from '../../core/plan/coverage.js';
import type { Plan } from '../../core/plan/plan.js';
import { fail } from '../../core/text/errors.js';
import { inProject, inRepository } from '../../core/text/paths.js';
import type { Checkout } from '../checkout.js';
import { attributesOf, isLfs, lfsOid } from '../git/attributes.js';
import { differencesBetween } from '../git/changes.js';
import { readBlobs } from '../git/objects.js';

const [ABSENT, EXECUTABLE, SUBMODULE] = ['000000', '100755', '160000'];
const BLOBS_AT_ONCE = 100;

/** The hashes of a plan's inputs in another commit than the checked-out one. Only the files that differ are read. */
export async function hashesAt(
  checkout: Checkout,
  plan: Plan,
  here: CurrentHashes,
  commits: { checkedOut: string; other: string },
): Promise<CurrentHashes> {
  const { repository, prefix } = checkout.project;
  const differences = await differencesBetween(repository, commits.checkedOut, commits.other);
  const differing = new Map(differences.map((difference) => [difference.path, difference]));
  const present = differences.filter(({ mode }) => mode !== ABSENT);
  const index = new PathIndex(
    [...checkout.index.all().filter((path) => !differing.has(path)), ...present.map(({ path }) => path)],
    new Set([...checkout.index.submodules, ...present.flatMap(({ path, mode }) => (mode === SUBMODULE ? path : []))]),
  );
  const coverage = new Coverage(plan, index);
  const selections = [...plan.tasks.values()].map(({ id, patterns }) => [id, coverage.select(patterns)] as const);

  const covered = new Set(selections.flatMap(([, { paths }]) => paths));
  const toRead = present.filter(({ path }) => covered.has(path));
  const attributes = await attributesOf(
    repository,
    toRead.map(({ path }) => path),
  );
  const hashes = new Map<string, Digest>();
  while (toRead.length > 0) {
    const batch = toRead.splice(-BLOBS_AT_ONCE);
    const blobs = await readBlobs(
      repository,
      batch.map(({ id }) => id),
    );
    for (const [at, { path, mode, id }] of batch.entries()) {
      const bytes = mode === SUBMODULE ? Buffer.from(id) : (blobs[at] ?? fail('CHECKOUT', `${path} was not fetched.`));
      hashes.set(path, ((isLfs(attributes.get(path)) && lfsOid(bytes)) || sha256(bytes)) as Digest);
    }
  }

  const inputs = selections.map(([id, { paths, matched }]): [string, Inputs] => {
    const files = new Map<string, Digest>();
    for (const path of paths) {
      const own = inProject(prefix, path);
      const hash = hashes.get(path) ?? here.inputs.get(id)?.files.get(own);
      if (hash) files.set(own, hash);
    }
    return [id, { files, unmatched: [...matched].flatMap(([{ text }, found]) => (found.length === 0 ? text : [])) }];
  });
  const notExecutable = new Set([
    ...[...(here.notExecutable ?? [])].filter((path) => !differing.has(inRepository(prefix, path))),
    ...present.flatMap(({ path, mode }) => (mode === EXECUTABLE ? [] : inProject(prefix, path))),
  ]);
  return { inputs: new Map(inputs), logs: here.logs, notExecutable };
}
