import { expect, test } from 'vitest';
import { planRun } from '../../../src/core/gate/run-plan.js';
import { Model } from '../../rig/model.js';

const project = (fields) => new Model([{ id: 't', files: ['a'], check: ['run'], ...fields }], { a: '' });

function actionsOf(model, request) {
  const { facts, statuses } = model.report();
  return [...planRun(facts.plan, statuses, request).values()].map(({ action }) => action);
}

test.each([
  [true, {}, 'refuse'],
  [true, { force: true }, 'run'],
  [false, {}, 'run'],
])(
  'an interruption is cleared only on purpose: with sideEffects %s and %j, the answer is to %s',
  (sideEffects, flags, action) => {
    const model = project({ sideEffects }).with(({ records }) => Object.assign(records, { t: { status: 'running' } }));
    expect(actionsOf(model, { ids: ['t'], ...flags })).toEqual([action]);
  },
);

test.each([
  ['a release', { release: true }, ['run']],
  ['a change that it fails', { failingBranchTasks: new Set(['t']) }, ['run']],
  ['a change that leaves it alone', { failingBranchTasks: new Set() }, []],
])('whether --stale takes a branch task that has never run, for %s', (_, request, actions) => {
  expect(actionsOf(project({ gate: 'branch' }), { stale: true, ...request })).toEqual(actions);
});
