import { canLapse, hasFailed, type TaskRecord } from '../state/record.js';
import { recordsOf } from '../state/state.js';
import { type Message, msg, verbatim } from '../text/message.js';
import { predecessorsOf } from './compare.js';
import { explainWithChain } from './explain.js';
import type { Reconciled } from './facts.js';
import { compareFiles } from './find-causes.js';
import type { RawFinding } from './findings.js';
import { inheritedTasks, recordsFailure } from './inheritance.js';
import { isSuperseded, plannedWork, type TaskStatus } from './task-status.js';
import { touchedTasks } from './touch.js';
import { describeWaiver, type Waiver } from './waivers.js';

const WORDS = { stale: 'is stale', lapsed: 'has lapsed', unverified: 'has never passed' };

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
    const { task, record, waiver, branch } = status;
    const { id } = task;
    const atBase = base ? recordsOf(base.state, id) : [];
    const why = explainWithChain(status);
    const about = {
      task: id,
      failed: hasFailed(status.failure ?? record) && branch?.because !== 'passed',
      recordsFailure: base && recordsFailure(facts.plan, status, base),
      untouched: touched && !touched.has(id),
    };
    if (waiver) return { ...about, kind: 'waived', text: waivedText(id, why, waiver) };

    const hasLapsed = [record, ...atBase].some(canLapse);
    const kind = record.status === 'verified' ? 'stale' : hasLapsed ? 'lapsed' : 'unverified';
    const text = msg`${id} ${verbatim(WORDS[kind])}: ${why}.`;
    if (branch?.because === 'passed')
      return { ...about, kind, passedOnBranch: true, text: describeBranchPass(status, branch.pass) };
    if (branch) return { ...about, kind, text, opensGate: kind === 'unverified' && branch.fails };

    const found = { ...about, inherited: inheritedOnes?.has(id), opensGate: isSuperseded(status) };
    if (kind !== 'unverified') return { ...found, kind, text };
    const removed = predecessors?.get(id);
    if (removed !== undefined) {
      return {
        ...about,
        kind: 'lapsed',
        text: msg`${id} takes over files from the removed task ${removed}, so it must pass too: ${why}.`,
      };
    }
    const hasEverFailed = [record, ...atBase].some(hasFailed);
    const isAskedFor = (touched?.get(id) === 'own' || base?.hasBrokenState === true) && !planned.has(id);
    const inherited = hasEverFailed && !isAskedFor && found.inherited;
    return { ...about, kind, text, inherited, opensGate: hasEverFailed || isAskedFor || found.opensGate };
  });
}

function waivedText(id: string, why: Message, waiver: Waiver): Message {
  const through = waiver.task === id ? [] : msg` along with ${waiver.task},`;
  return msg`${id} is not current: ${why}. It is waived${through} ${describeWaiver(waiver)}`;
}

/** What was proved, and what was not. */
function describeBranchPass({ task, inputs }: TaskStatus, { files = {} }: TaskRecord): Message {
  const { length } = compareFiles(files, inputs.files);
  const since =
    length > 0 ? msg`The base has changed ${length} of its files since` : msg`What it depends on is not as it was then`;
  return msg`${task.id} passed on this branch. ${since}, so the combination is due before the next release.`;
}
