import type { Report } from '../core/gate/judge.js';
import type { TaskStatus } from '../core/gate/task-status.js';
import { comparedWith, type Evidence, evidenceOf } from '../core/state/evidence.js';
import { recordOf } from '../core/state/state.js';
import { joinMessages, type Message, msg } from '../core/text/message.js';
import { formatTime } from '../core/text/time.js';

/** For each task that has a finished run, in the plan's order. */
export function evidenceByTask({ statuses, facts: { base } }: Report): Map<string, Evidence> {
  const all = new Map<string, Evidence>();
  for (const [id, { record, signature }] of statuses) {
    const evidence = evidenceOf(record, signature?.signer);
    if (!evidence) continue;
    all.set(id, base.kind === 'compared' ? comparedWith(recordOf(base.state, id), record, evidence) : evidence);
  }
  return all;
}

/** "TESTER, recorded by NAME through an agent, signed by PRINCIPAL" */
export function describeWho({ tester, by, agent, signer }: Evidence): Message {
  const recorder = by === undefined ? [] : tester === undefined ? msg`${by}` : msg`recorded by ${by}`;
  return joinMessages(
    [
      tester === undefined ? [] : msg`${tester}`,
      joinMessages([recorder, agent === undefined ? [] : msg`through an agent`], ' '),
      signer === undefined ? [] : msg`signed by ${signer}`,
    ],
    ', ',
  );
}

/** What the precondition printed says more than the platform does. */
export function describeMachine({ precondition, platform }: Evidence): Message {
  return joinMessages(
    [precondition?.replace(/\s*\n\s*/g, ' / '), platform].map((text) => (text ? msg`${text}` : [])),
    ', ',
  );
}

export function describeExpiry({ task, waiver, expiresAt }: TaskStatus): Message {
  const when = [formatTime(expiresAt)];
  return waiver ? msg`The waiver of ${task.id} ends ${when}.` : msg`${task.id} expires ${when}.`;
}
