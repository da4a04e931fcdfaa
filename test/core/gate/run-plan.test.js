import { expect, test } from 'vitest';
import { planRun } from '../../../src/core/gate/run-plan.js';
import { msg, render } from '../../../src/core/text/message.js';
import { Model } from '../../rig/model.js';

/** `top` depends on `low`. Both passed, and then both files changed. */
function stalePair(low = {}) {
  const tasks = [
    { id: 'low', files: ['a'], ...(low.manual ? {} : { check: ['x'] }), ...low },
    { id: 'top', files: ['b'], check: ['x'], dependsOn: ['low'], gate: low.gate },
  ];
  return new Model(tasks, { a: '1', b: '1' }).record().touch('a', 'b');
}

function decisions(model, request, obstacle) {
  const { facts, statuses } = model.report();
  const obstacles = new Map(obstacle ? [['low', { code: obstacle, why: msg`of this`, advice: '' }]] : []);
  return [...planRun(facts.plan, statuses, request, obstacles)]
    .map(([{ task }, { action, why, problem }]) => `${task.id} ${problem?.code ?? (why ? render(why.text) : action)}`)
    .join('; ');
}

const STALE = { stale: true };
const unrecorded = (model) => model.with(() => Object.assign(model, { records: {} }));

test.each([
  ['--stale', stalePair(), STALE, /^low run; top run$/],
  ['current tasks', stalePair().record(), { all: true }, /^low skip; top skip$/],
  ['--force', stalePair().record(), { all: true, force: true }, /^low run; top run$/],
  ['--stale on work that was never started', unrecorded(stalePair()), STALE, /^$/],
  ['--all on work that was never started', unrecorded(stalePair()), { all: true }, /^low run; top run$/],
  ['a manual task', stalePair({ manual: 'Look.' }), STALE, /^low it is manual.*; top it waits for low$/],
  ['a manual task by name', stalePair({ manual: 'Look.' }), { ids: ['low'] }, /^low USAGE$/],
  ['side effects', stalePair({ sideEffects: true }), STALE, /^low it has side effects.*; top it waits for low$/],
  ['side effects by name', stalePair({ sideEffects: true }), { ids: ['low'] }, /^low run$/],
  ['a waiver', stalePair({ maxWaiver: '5d' }).waive('low'), STALE, /^low it is waived.*; top it waits for low$/],
  ['release tasks', stalePair({ gate: 'release' }), STALE, /^low it is due only.*; top it is due only/],
  ['--release', stalePair({ gate: 'release' }), { stale: true, release: true }, /^low run; top run$/],
  ['a task without its dependency', stalePair(), { ids: ['top'] }, /^top NOT_READY$/],
  ['a task with its dependency', stalePair(), { ids: ['top', 'low'] }, /^low run; top run$/],
])('the plan of a run: %s', (_, model, request, expected) => {
  expect(decisions(model, request)).toMatch(expected);
});

test.each([
  ['PRECONDITION', stalePair(), STALE, 'low it cannot run here: of this.; top it waits for low'],
  ['PRECONDITION', stalePair(), { ids: ['low'] }, 'low PRECONDITION'],
  ['NO_MATCH', stalePair(), STALE, 'low NO_MATCH; top it waits for low'],
  ['CHECKOUT', stalePair(), STALE, 'low CHECKOUT; top it waits for low'],
  [
    'NO_MATCH',
    unrecorded(stalePair({ files: ['later'] })),
    { all: true },
    'low it has never run, and of this; top it waits for low',
  ],
])('an obstacle %s decides as %#', (code, model, request, expected) => {
  expect(decisions(model, request, code)).toBe(expected);
});
