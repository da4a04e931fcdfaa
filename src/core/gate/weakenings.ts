import { canonicalJson, sameJson } from '../json/digest.js';
import { includingGlobs } from '../patterns/patterns.js';
import { Coverage } from '../plan/coverage.js';
import type { Plan, Task } from '../plan/plan.js';
import { TASK_FIELDS, TASK_KEYS, widerPrincipals } from '../plan/task-fields.js';
import type { Signers } from '../signing/allowed-signers.js';
import { listsSignerFor, type SignerPolicy } from '../signing/policy.js';
import { pluralize } from '../text/format.js';
import { joinMessages, listNames, type Message, msg, verbatim } from '../text/message.js';
import { inProject, isBelow } from '../text/paths.js';
import type { ComparedBase } from './base.js';
import { wasChanged } from './base.js';
import type { Facts, Tree } from './facts.js';
import type { RawFinding } from './findings.js';
import { whoApproves } from './signatures.js';

/** One key of the plan that asks less than it does at the base. An acceptance repeats `task`, `key` and `to`. */
export interface Weakening {
  task?: string;
  key: string;
  /** Its new value, or null if it is gone. */
  to: unknown;
  /** An acceptance needs a signature under each of these. They are the base's, so a change cannot admit itself. */
  policies: readonly SignerPolicy[];
}

/** A task or a file that was weakened, in one or more keys. */
type Weakened = Pick<RawFinding, 'task' | 'path' | 'place' | 'text'> & { weakenings: readonly Weakening[] };

interface Comparison {
  plan: Plan;
  former: Plan;
  tree: Tree;
  /** Who has to sign for a weakening of these tasks of the base. */
  policiesFor(tasks: readonly Task[]): SignerPolicy[];
}

export function weakenedParts({ plan, tree, signers }: Facts, base: ComparedBase): Weakened[] {
  const former = base.plan;
  if (!former) return [];
  const policiesFor = (tasks: readonly Task[]) => {
    const demands = [undefined, ...tasks].flatMap((task) => whoApproves(former, task) ?? []);
    const distinct = new Map(demands.map((demand) => [canonicalJson(demand), demand]));
    return [...distinct.values()].map((demand) => ({ ...demand, signers: base.signing.signers }));
  };
  const comparison = { plan, former, tree, policiesFor };
  return [
    ...weakenedTasks(comparison),
    ...widenedIgnore(comparison),
    ...widenedApprovers(comparison),
    ...addedSigners(comparison, signers, base),
  ];
}

function weakenedTasks({ plan, former, tree, policiesFor }: Comparison): Weakened[] {
  const formerCoverage = new Coverage(former, tree.index);
  // In full, or an accepted rename would cover whatever is done to the task afterwards.
  const added = [...plan.tasks.values()]
    .filter(({ id }) => !former.tasks.has(id))
    .map((task) => (task.kind === 'command' ? { ...task.entry, check: task.argv } : task.entry));
  const waysOf = (before: Task, after: Task) => {
    const covered = new Set(tree.coverage.select(after.patterns).paths);
    const lost = formerCoverage.select(before.patterns).paths.filter((path) => !covered.has(path) && tree.has(path));
    const lostFiles = lost.map((path) => inProject(plan.layout.prefix, path));
    const ways = TASK_KEYS.flatMap((key) => {
      const texts = TASK_FIELDS[key].weakenings({ before, after, lostFiles });
      return texts.length > 0
        ? { key: key as string, to: key === 'check' ? after.argv : (after.entry[key] ?? null), texts }
        : [];
    });
    // The handoff note is no input, so naming another one narrows the task although its `files` stay the same.
    const note = lost.find((path) => path === plan.handoff);
    return note === undefined
      ? ways
      : [...ways, { key: 'handoff', to: inProject(plan.layout.prefix, note), texts: [] }];
  };
  return [...former.tasks.values()].flatMap((before) => {
    const after = plan.tasks.get(before.id);
    const ways = after ? waysOf(before, after) : [{ key: 'id', to: added, texts: [msg`it was removed from the plan`] }];
    if (ways.length === 0) return [];
    const [task, policies] = [before.id, policiesFor([before])];
    const text = msg`${task} was weakened: ${joinMessages(
      ways.flatMap(({ texts }) => texts),
      '; ',
    )}.`;
    return { task, text, weakenings: ways.map(({ key, to }) => ({ task, key, to, policies })) };
  });
}

function widenedIgnore({ plan, former, tree, policiesFor }: Comparison): Weakened[] {
  const texts = ({ ignore }: Plan) => ignore.map(({ text }) => text);
  if (sameJson(texts(plan), texts(former))) return [];
  const hidden = notCovered(
    plan,
    tree,
    includingGlobs(plan.ignore).flatMap((glob) => tree.index.find(glob)),
  );
  const hiddenBefore = new Set(tree.index.filter(hidden, former.ignore));
  const paths = tree.index
    .subtract(hidden, plan.ignore)
    .filter((path) => !hiddenBefore.has(path) && tree.has(path))
    .map((path) => inProject(plan.layout.prefix, path));
  if (paths.length === 0) return [];
  const text = msg`The plan's ${'ignore'} now hides ${listNames(paths)}, which no task covers.`;
  const weakenings = [{ key: 'ignore', to: texts(plan), policies: policiesFor([]) }];
  return [{ path: plan.layout.plan, place: plan.locate(['ignore']), text, weakenings }];
}

function widenedApprovers({ plan, former, policiesFor }: Comparison): Weakened[] {
  const [from, to] = [former.approvers, plan.approvers];
  const signed = [...former.tasks.values()].filter(({ signedBy }) => signedBy);
  const list = msg`The plan's ${'approvers'}`;
  let ways: Message[] = [];
  if (from) ways = to ? widerPrincipals(list, from, to) : [msg`${list} were removed`];
  else if (to && signed.length > 0)
    ways = [
      msg`${list} can now waive and weaken ${listNames(signed.map(({ id }) => id))} in place of the task's own signers`,
    ];
  if (ways.length === 0) return [];
  const weakenings = [{ key: 'approvers', to: to ?? null, policies: policiesFor(signed) }];
  return [
    { path: plan.layout.plan, place: plan.locate(['approvers']), text: msg`${joinMessages(ways, '. ')}.`, weakenings },
  ];
}

function addedSigners({ plan, former, policiesFor }: Comparison, signers: Signers, base: ComparedBase): Weakened[] {
  const path = plan.layout.signers;
  // Moving the plan makes another file count, which need not have changed.
  const isChanged = former.layout.signers !== path || wasChanged(plan, base, path);
  if (!isChanged || !(plan.usesSignatures || former.usesSignatures)) return [];
  const known = new Set(base.signing.signers.lines.map(({ text }) => text));
  const added = signers.lines.filter(({ text }) => !known.has(text));
  if (!added[0]) return [];
  const keys = signers.keys.filter((key) => added.some(({ line }) => line === key.line));
  const opened = [...former.tasks.values()].filter(({ signedBy }) => signedBy && listsSignerFor(signedBy, keys));
  const text = msg`${path} has ${verbatim(pluralize(added.length, 'new or changed line'))}, which can change who may sign.`;
  const weakenings = [{ key: 'allowed_signers', to: added.map((line) => line.text), policies: policiesFor(opened) }];
  return [{ path, place: { path, line: added[0].line }, text, weakenings }];
}

/** Those of the project's own files among `paths` that no task covers, sorted. */
export function notCovered(plan: Plan, { coverage }: Tree, paths: Iterable<string>): string[] {
  const left = new Set([...paths].filter((path) => isBelow(plan.layout.prefix, path) && !coverage.isBookkeeping(path)));
  for (const selection of new Set([...plan.tasks.values()].map(({ patterns }) => coverage.select(patterns)))) {
    for (const path of selection.paths) left.delete(path);
  }
  return [...left].sort();
}
