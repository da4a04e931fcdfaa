import type { Cause } from './causes.js';
import { joined, listed, type Phrase, phrase } from './phrase.js';
import { lacksFiles, type Standing } from './reconcile.js';
import { isPass } from './record.js';

/** Why a task is not current, apart from what it waits for. At most `limit` names a kind of cause. */
export function explain(standing: Standing, limit = 3): Phrase {
  const groups = new Map<string, { cause: Cause; names: string[] }>();
  for (const cause of standing.causes) {
    if (cause.code === 'dependency') continue;
    const key = cause.code + ('lineEndingsOnly' in cause ? ' endings' : '');
    const group = groups.get(key) ?? { cause, names: [] };
    group.names.push(subjectOf(cause));
    groups.set(key, group);
  }
  // "Pending" adds nothing beside a more telling cause.
  if (groups.size > 1) groups.delete('pending');
  const parts = [...groups.values()].map(({ cause, names }) => describe(cause, listed(names, limit), standing));
  if (lacksFiles(standing.inputs)) {
    const { unmatched } = standing.inputs;
    parts.push(unmatched.length > 0 ? phrase`no file matches ${listed(unmatched, limit)}` : phrase`it covers no file`);
  }
  return joined(parts, '; ');
}

function subjectOf(cause: Cause): string {
  if ('path' in cause) return cause.path;
  if ('task' in cause) return cause.task;
  return 'field' in cause ? cause.field : '';
}

function describe(cause: Cause, names: Phrase, standing: Standing): Phrase {
  const endings = 'lineEndingsOnly' in cause ? phrase` (only the line endings differ)` : [];
  switch (cause.code) {
    case 'file-changed':
      return phrase`${names} changed${endings}`;
    case 'file-added':
      return phrase`${names} added`;
    case 'file-removed':
      return phrase`${names} removed`;
    case 'log-changed':
      return phrase`its log ${names} changed${endings}`;
    case 'log-missing':
      return phrase`its log ${names} is missing`;
    case 'incomplete':
      return phrase`its record has no valid ${names}`;
    case 'upstream-changed':
      return phrase`it ran on another version of ${names}`;
    case 'dependency':
      return phrase`it waits for ${names}`;
    case 'plan-version':
      return phrase`the plan has a new version`;
    case 'definition-changed':
      return phrase`its definition in the plan changed`;
    case 'command-changed':
      return phrase`its command changed`;
    case 'bad-time':
      return phrase`its recorded time is not in RFC 3339, or is in the future`;
    case 'expired':
      return phrase`it is older than its maxAge of ${standing.task.maxAge ?? ''}`;
    case 'never-run':
      return standing.task.manual === undefined ? phrase`no run is recorded` : phrase`no attestation is recorded`;
    case 'pending':
      return phrase`it was set back to pending`;
    case 'interrupted':
      return standing.record.status === 'running'
        ? phrase`its last run was interrupted, or is still going`
        : phrase`its last run was interrupted`;
    case 'failed':
      return describeFailure(standing);
  }
}

function describeFailure({ task, record }: Standing): Phrase {
  if (task.manual !== undefined) return phrase`its record is no attestation`;
  if (record.result === 'timed-out') return phrase`its last run timed out`;
  if (record.result === 'inputs-changed') return phrase`its inputs changed during its last run`;
  if (record.exitCode) return phrase`its last run failed with exit code ${[String(record.exitCode)]}`;
  if (record.signal) return phrase`its last run was ended by ${record.signal}`;
  return isPass(record) || !record.result ? phrase`its record shows no passing run` : phrase`its last run failed`;
}

interface Trail {
  /** From the task down to the root cause; the middle of a long trail is left out. */
  ids: string[];
  omitted: number;
  root: Standing;
}

const KEPT_AT_EACH_END = 4;
const trails = new WeakMap<Standing, Trail>();

/** Memoised and without recursion, since every task of a 20,000-long chain asks for its own. */
function trailOf(standing: Standing): Trail {
  const unknown: Standing[] = [];
  let next: Standing | undefined = standing;
  for (; next && !trails.has(next); next = next.waitsFor[0]) unknown.push(next);
  let trail = (next && trails.get(next)) ?? { ids: [], omitted: 0, root: unknown.at(-1) ?? standing };
  for (const step of unknown.reverse()) {
    const ids = [step.task.id, ...trail.ids];
    const omitted = ids.length > 2 * KEPT_AT_EACH_END ? ids.splice(KEPT_AT_EACH_END, 1).length : 0;
    trail = { ids, omitted: trail.omitted + omitted, root: trail.root };
    trails.set(step, trail);
  }
  return trail;
}

/** The task, the tasks that it waits for, and the first changed file: `regression, harness, rules, RULES.md`. */
export function chainOf(standing: Standing, { toFile = true } = {}): string[] {
  const { ids, omitted, root } = trailOf(standing);
  const links = omitted > 0 ? ids.toSpliced(KEPT_AT_EACH_END, 0, `… ${omitted} more`) : ids;
  const file = root.causes.find((cause) => 'path' in cause);
  return file && toFile ? [...links, file.path] : links;
}

/** The whole story of a task that is not current. */
export function explainWithChain(standing: Standing, limit = 3): Phrase {
  const own = explain(standing, limit);
  if (standing.ready) return own;
  const others = standing.waitsFor.slice(1).map(({ task }) => task.id);
  const parts = [phrase`${chainOf(standing).join(' ← ')}`];
  if (others.length > 0) parts.push(phrase`it also waits for ${listed(others, limit)}`);
  return joined(own.length > 0 ? [...parts, own] : parts, '; ');
}
