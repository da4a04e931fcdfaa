import type { Report } from '../core/gate/judge.js';
import type { TaskStatus } from '../core/gate/task-status.js';
import { comparedWith, type Evidence, evidenceOf } from '../core/state/evidence.js';
import type { TaskRecord } from '../core/state/record.js';
import { recordsOf } from '../core/state/state.js';
import { andMore } from '../core/text/format.js';
import { joinMessages, type Message, msg, verbatim } from '../core/text/message.js';
import { formatTime } from '../core/text/time.js';

/** For each task that has a finished run, in the plan's order. */
export function evidenceByTask({ statuses, facts: { base } }: Report): Map<string, Evidence> {
  const all = new Map<string, Evidence>();
  for (const [id, { record, signature }] of statuses) {
    const evidence = evidenceOf(record, signature?.signer);
    if (!evidence) continue;
    all.set(id, base.kind === 'compared' ? comparedWith(recordsOf(base.state, id), record, evidence) : evidence);
  }
  return all;
}

/** The run that a reviewer of the change cares about. For a branch task it need not be the one that decides. */
function recordOfChange({ record, branch }: TaskStatus): TaskRecord {
  return branch?.because === 'passed' ? branch.pass : record;
}

/** The runs that the change brings, in the plan's order. */
export function recordedInChange(report: Report): { status: TaskStatus; record: TaskRecord; evidence: Evidence }[] {
  const { base } = report.facts;
  if (base.kind !== 'compared') return [];
  return [...report.statuses.values()].flatMap((status) => {
    const record = recordOfChange(status);
    const own = evidenceOf(
      record,
      status.branch?.because === 'passed' ? status.branch.signer : status.signature?.signer,
    );
    const evidence = own && comparedWith(recordsOf(base.state, status.task.id), record, own);
    return evidence?.new ? { status, record, evidence } : [];
  });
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
  const when = verbatim(formatTime(expiresAt));
  return waiver ? msg`The waiver of ${task.id} ends ${when}.` : msg`${task.id} expires ${when}.`;
}

/** A record has only the first names, so the last line may count the others. */
export function failedTestLines(
  { failedTests = [], tests }: Evidence,
  lineOf: (name: string) => string,
  limit = 10,
): string[] {
  const lines = failedTests.slice(0, limit).map((name) => lineOf(name));
  const total = Math.max(tests?.failed ?? 0, failedTests.length);
  return lines.length > 0 && total > lines.length ? [...lines, `… ${andMore(total, lines.length)}.`] : lines;
}
