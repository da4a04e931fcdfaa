// Random edits to a plan, and a second opinion on which of them ask less. It shares no code with the product.
import { isDeepStrictEqual as same } from 'node:util';

const set =
  (key, ...values) =>
  (task, { pick }) =>
    Object.assign(task, { [key]: pick(values) });
const whenCommand = (change) => (task, context) => task.manual || change(task, context);
const dependents = (plan, { id }) => plan.tasks.filter(({ dependsOn = [] }) => dependsOn.includes(id));

const EDITS = [
  set('advisory', true, false, undefined),
  set('maxAge', '240h', '10d', '20d', undefined),
  set('maxWaiver', '1d', '7d', '9d', undefined),
  set('timeout', '1h', undefined),
  whenCommand(set('env', { SKIP: '1' }, { SKIP: '0' }, undefined)),
  whenCommand(set('precondition', ['git', '--version'], ['git', 'version'], undefined)),
  (task, { pick }) =>
    Object.assign(task, {
      manual: undefined,
      check: pick([
        ['git', '--version'],
        ['git', 'version'],
      ]),
    }),
  (task, { pick }) =>
    Object.assign(task, {
      check: undefined,
      env: undefined,
      precondition: undefined,
      manual: pick(['Look.', 'Glance.']),
    }),
  (task, { pick, files }) => Object.assign(task, { files: [...new Set([...task.files, pick(files)])].reverse() }),
  (task, { pick, files }) => Object.assign(task, { files: [pick(files)] }),
  (task) => Object.assign(task, { dependsOn: task.dependsOn?.slice(1) }),
  (task, { plan }) => dependents(plan, task).length > 0 || Object.assign(task, { gate: 'release' }),
  (task, { plan }) => {
    if (plan.tasks.length === 1) return;
    for (const other of dependents(plan, task)) other.dependsOn = other.dependsOn.filter((id) => id !== task.id);
    plan.tasks.splice(plan.tasks.indexOf(task), 1);
  },
  (task, { plan }) => {
    let id = `${task.id}x`;
    while (plan.tasks.some((other) => other.id === id)) id += 'x';
    plan.tasks.push({ ...structuredClone(task), id });
  },
];

/** Edits one task of a plan whose patterns are plain names from `files`. The plan stays valid. */
export function editAtRandom(plan, files, pick) {
  const copy = structuredClone(plan);
  pick(EDITS)(pick(copy.tasks), { plan: copy, files, pick });
  return JSON.parse(JSON.stringify(copy));
}

const hours = (text) => Number.parseInt(text, 10) * (text.endsWith('d') ? 24 : 1);
const losesAny = (from = [], to = []) => from.some((one) => !to.includes(one));
const isReplaced = (from, to) => to !== undefined && !same(from, to);

const ASKS_LESS = {
  files: losesAny,
  dependsOn: losesAny,
  check: isReplaced,
  manual: isReplaced,
  env: (from, to) => !same(from, to),
  precondition: (from, to) => from !== undefined && !same(from, to),
  advisory: (from, to) => !from && to,
  gate: (from, to) => from !== 'release' && to === 'release',
  maxAge: (from, to) => from !== undefined && (to === undefined || hours(to) > hours(from)),
  maxWaiver: (from, to) => to !== undefined && (from === undefined || hours(to) > hours(from)),
};

/** The entries that an acceptance must have for `after` to replace `before`. */
export function entriesNeeded(before, after) {
  const named = (plan, id) => plan.tasks.find((task) => task.id === id);
  return before.tasks.flatMap((from) => {
    const to = named(after, from.id);
    if (!to) return { task: from.id, key: 'id', to: after.tasks.filter(({ id }) => !named(before, id)) };
    const keys = Object.keys(ASKS_LESS).filter((key) => ASKS_LESS[key](from[key], to[key]));
    return keys.map((key) => ({ task: from.id, key, to: to[key] ?? null }));
  });
}

/** The order of added tasks is left open, so it is compared without. */
const sameEntry = (a, b) => {
  const byId = ({ key, to }) => (key === 'id' ? to.toSorted((x, y) => x.id.localeCompare(y.id)) : to);
  return a.task === b.task && a.key === b.key && same(byId(a), byId(b));
};

export const unaccepted = (before, after, entries) =>
  entriesNeeded(before, after).filter((needed) => !entries.some((entry) => sameEntry(entry, needed)));
