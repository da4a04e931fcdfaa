import { canLapse, hasFailed } from '../state/record.js';
import { recordsOf } from '../state/state.js';
import { type Message, msg } from '../text/message.js';
import { predecessorsOf } from './compare.js';
import { explainWithChain } from './explain.js';
import type { Reconciled } from './facts.js';
import type { RawFinding } from './findings.js';
import { inheritedTasks, recordsFailure } from './inheritance.js';
import { isSuperseded, plannedWork } from './task-status.js';
import { touchedTasks } from './touch.js';
import { describeWaiver, type Waiver } from './waivers.js';

/** One finding for each task that is not current. */
export function recordFindings(reconciled: Reconciled): RawFinding[] {
  const { facts, statuses } = reconciled;
  const open = [...statuses.values()].filter(({ current }) => !current);
  const base = facts.base.kind === 'compared' && open.length > 0 ? facts.base : undefined;
  const touched = base && touchedTasks(facts, base);
  const inheritedOnes = base && touched && inheritedTasks(reconciled, base, touched);
  const predecessors = base && predecessorsOf(reconciled, base);
  const planned = plannedWork(statuses);

  return open.map((status): RawFinding => {
    const { task, record, waiver } = status;
    const { id } = task;
    const atBase = base ? recordsOf(base.state, id) : [];
    const why = explainWithChain(status);
    const about = {
      task: id,
      failed: hasFailed(record),
      recordsFailure: base && recordsFailure(facts.plan, status, base),
      untouched: touched && !touched.has(id),
    };
    if (waiver) return { ...about, kind: 'waived', text: waivedText(id, why, waiver) };

    const found = { ...about, inherited: inheritedOnes?.has(id), opensGate: isSuperseded(status) };
    if (record.status === 'verified') return { ...found, kind: 'stale', text: msg`${id} is stale: ${why}.` };
    if ([record, ...atBase].some(canLapse)) return { ...found, kind: 'lapsed', text: msg`${id} has lapsed: ${why}.` };
    const removed = predecessors?.get(id);
    if (removed !== undefined) {
      const text = msg`${id} takes over files from the removed task ${removed}, so it must pass too: ${why}.`;
      return { ...about, kind: 'lapsed', text };
    }
    const hasEverFailed = [record, ...atBase].some(hasFailed);
    const isAskedFor = (touched?.get(id) === 'own' || base?.hasBrokenState === true) && !planned.has(id);
    return {
      ...about,
      kind: 'unverified',
      inherited: hasEverFailed && !isAskedFor && found.inherited,
      opensGate: hasEverFailed || isAskedFor || found.opensGate,
      text: msg`${id} has never passed: ${why}.`,
    };
  });
}

function waivedText(id: string, why: Message, waiver: Waiver): Message {
  const through = waiver.task === id ? [] : msg` along with ${waiver.task},`;
  return msg`${id} is not current: ${why}. It is waived${through} ${describeWaiver(waiver)}`;
}
