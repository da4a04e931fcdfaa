import { canonicalJson } from '../core/digest.js';
import { inProject, inRepository } from '../core/layout.js';
import { Refusal, refuse } from '../core/problems.js';
import { sameRecord, type TaskRecord } from '../core/record.js';
import { shellWord } from '../core/shell.js';
import { EMPTY_STATE, readState, recordOf, type State } from '../core/state.js';
import { Disk } from '../workspace/disk.js';
import { git, joinNul, splitNul, splitRow } from '../workspace/git.js';
import { readBlobs } from '../workspace/git-objects.js';
import { type Candidate, timeOf } from './choose.js';
import { logOf, mergeRecords, type Resolution } from './merge-records.js';
import type { Store } from './store.js';

/** Git merges two similar logs into one that no run wrote, so the originals may be only in the merged commits. */
const LOG_SOURCES = [
  ':2',
  ':3',
  ':0',
  'HEAD',
  'MERGE_HEAD',
  'REBASE_HEAD',
  'CHERRY_PICK_HEAD',
  'REVERT_HEAD^',
  'refs/stash',
];

export interface ConflictResolution extends Resolution {
  /** Conflicted files in the evidence folder that are no task's log. */
  untouched: string[];
}

/** Ends a git conflict in state and evidence, from the index stages. Undefined if there is none. */
export async function resolveConflict(store: Store): Promise<ConflictResolution | undefined> {
  const { repository, prefix, layout } = store.project;
  const unmerged = await unmergedPaths(store);
  if (unmerged.size === 0) return explainLeftoverMarkers(store);

  const [base, ours, theirs] = unmerged.has(layout.state)
    ? await readStages(store)
    : [store.read(), store.read(), store.read()];
  const onDisk = attempt(() => store.read());
  const contested = new Map<string, [Candidate, ...Candidate[]]>();
  for (const id of store.plan.tasks.keys()) {
    const sides = [
      { source: 'ours', record: recordOf(ours, id) },
      { source: 'theirs', record: recordOf(theirs, id) },
    ] as const;
    const changed = sides.filter(({ record }) => !sameRecord(record, recordOf(base, id)));
    const agree = sameRecord(sides[0].record, sides[1].record);
    // A run made since the conflict began is in no stage, and is newer than both.
    const since = recordOf(onDisk, id);
    const isNew = sides.every(({ record }) => timeOf(since) > timeOf(record));
    if (agree && !isNew && !unmerged.has(store.ownLog(sides[0].record) ?? '')) continue;
    const [first = sides[0], ...rest] = isNew
      ? [{ source: 'a run since the merge', record: since }]
      : agree
        ? []
        : changed;
    contested.set(id, [{ ...first, log: undefined }, ...rest.map((side) => ({ ...side, log: undefined }))]);
  }
  await attachLogs(store, [...contested.values()].flat());

  const extras = { ...theirs.extras, ...ours.extras };
  for (const [key, value] of Object.entries(theirs.extras)) {
    if (canonicalJson(ours.extras[key]) === canonicalJson(base.extras[key])) extras[key] = value;
  }
  const seen = [...ours.records, ...theirs.records];
  const { records, logs, ...resolution } = await mergeRecords(store, { settled: ours.records, contested, seen });
  await store.locked(() => store.replace({ records, extras }, logs));

  const named = new Set([...seen, ...base.records].map(([, record]) => store.ownLog(record)));
  const staged = new Set([layout.state, ...logs.keys(), ...[...unmerged].filter((path) => named.has(path))]);
  const paths = [...staged].map((path) => inRepository(prefix, path));
  await git(repository, ['update-index', '--add', '--remove', '-z', '--stdin'], joinNul(paths));
  return { ...resolution, untouched: [...unmerged].filter((path) => !staged.has(path)) };
}

async function unmergedPaths({ project: { repository, prefix, layout } }: Store): Promise<Set<string>> {
  if (!repository.inGit)
    refuse('USAGE', 'Outside git there is no conflict to end. To take in other copies, add --from DIR.');
  const paths = [layout.state, layout.evidence].map((path) => inRepository(prefix, path));
  const rows = splitNul(await git(repository, ['--literal-pathspecs', 'ls-files', '-z', '-u', '--', ...paths]));
  return new Set(rows.map((row) => inProject(prefix, splitRow(row)[1])));
}

function explainLeftoverMarkers(store: Store): undefined {
  try {
    store.read();
    return undefined;
  } catch (error) {
    const [problem] = error instanceof Refusal ? error.problems : [];
    if (!problem?.message.includes('conflict markers')) throw error;
    const file = shellWord(store.project.layout.state);
    const message =
      'The conflict markers were staged or committed, so git no longer has the sides apart. ' +
      `Before the commit, "git checkout -m -- ${file}" brings them back for resolve. ` +
      `After it, take one parent's state with "git checkout HEAD^ -- ${file}" and record again what is stale.`;
    return refuse('STATE', message, { path: problem.path, line: problem.line });
  }
}

async function readStages({ project: { repository, prefix, layout } }: Store): Promise<[State, State, State]> {
  const names = [1, 2, 3].map((stage) => `:${stage}:${inRepository(prefix, layout.state)}`);
  const blobs = await readBlobs(repository, names);
  const read = (at: number) => readState({ state: names[at] ?? '' }, blobs[at]);
  // After a criss-cross merge git's made-up ancestor may itself hold markers. Both sides then count as changed.
  return [attempt(() => read(0)), read(1), read(2)];
}

function attempt(read: () => State): State {
  try {
    return read();
  } catch (error) {
    if (error instanceof Refusal) return EMPTY_STATE;
    throw error;
  }
}

async function attachLogs(store: Store, candidates: Candidate[]): Promise<void> {
  const { repository, prefix, directory } = store.project;
  const pathOf = (record: TaskRecord) => store.ownLog(record)?.replaceAll('\n', '') ?? '';
  const names = candidates.flatMap(({ record }) =>
    LOG_SOURCES.map((source) => `${source}:${inRepository(prefix, pathOf(record))}`),
  );
  const blobs = await readBlobs(repository, names);
  const disk = new Disk(directory);
  for (const [at, candidate] of candidates.entries()) {
    const versions = blobs.slice(at * LOG_SOURCES.length, (at + 1) * LOG_SOURCES.length);
    // Failing a match, a side's own version at least leaves no conflict markers behind.
    candidate.log =
      logOf(candidate.record, [...versions, disk.read(pathOf(candidate.record))]) ??
      versions[candidate.source === 'theirs' ? 1 : 0];
  }
}
