import { loadBase } from '../../core/gate/base.js';
import { changeFindings } from '../../core/gate/compare.js';
import { explainWithChain } from '../../core/gate/explain.js';
import { type Finding, isAboutRecord, isStaleOrLapsed } from '../../core/gate/findings.js';
import type { TaskStatus } from '../../core/gate/task-status.js';
import { sameJson } from '../../core/json/digest.js';
import { isPass } from '../../core/state/record.js';
import { listNames, type Message, msg, render, verbatim } from '../../core/text/message.js';
import { inRepository } from '../../core/text/paths.js';
import { parseTime } from '../../core/text/time.js';
import { asStopped } from '../advice.js';
import type { ProjectView } from '../project-view.js';
import { type ProjectBaseline, planFiles, summarizeTask, type TaskBaseline } from './baseline.js';

/** Something that the agent is told before it stops: once for each `kind`, `subject` and change. */
export interface Objection {
  kind: Finding['kind'] | 'running' | 'failed' | 'deleted' | 'attested' | 'accepted' | 'gone' | 'broken';
  /** A task's id or a file's path. */
  subject: string;
  /** What tells this occasion from others, such as the time of a record. One new entry makes the objection new. */
  changes: readonly unknown[];
  text: Message;
  /** The task, if recording it would settle the objection. */
  toRecord?: TaskStatus;
}

/** What a session knows of a project's past. With nothing `loaded`, all staleness and every false claim is new. */
type Since = Pick<ProjectBaseline, 'takenAt' | 'loaded'>;

const TELL_THE_USER = msg`Tell the user, unless they did it or asked for it.`;

/** What the agent did to a project since the baseline that it should fix or own up to. */
export async function objectionsTo(view: ProjectView, since: Since): Promise<Objection[]> {
  const { loaded } = since;
  const earlier = new Map(loaded?.tasks.map((task) => [task.id, task]));
  const weakenings = loaded ? await weakeningsSince(loaded.files, view) : [];
  if (loaded?.hasState && !view.facts.state.locate) {
    const [subject, lost] = [
      view.facts.plan.layout.state,
      loaded.tasks.filter(({ record }) => record).map(({ id }) => id),
    ];
    const records = lost.length > 0 ? msg`, and with it the records of ${listNames(lost)}` : [];
    return [
      { kind: 'gone', subject, changes: [null], text: msg`${subject} is gone${records}. Restore it.` },
      ...weakenings,
    ];
  }
  const findings = new Map(view.report.findings.filter(isAboutRecord).map((finding) => [finding.task, finding]));
  const ofTasks = [...view.report.statuses.values()].flatMap((status) => {
    const { id } = status.task;
    const change = { status, finding: findings.get(id), before: earlier.get(id), takenAt: since.takenAt };
    return [...(view.running.has(id) ? stillRunning(change) : recordObjection(change)), ...vouchedFor(change)];
  });
  const claims = view.report.findings.flatMap(({ kind, task = '', path = '', line = 1 }) => {
    const status = view.report.statuses.get(task);
    if (kind !== 'handoff' || !status || earlier.get(task)?.claimed) return [];
    const text = msg`${path}:${verbatim(String(line))} calls ${task} done, but it is not current. Correct the note, unless the task gets recorded.`;
    return { ...about(status, kind, text), toRecord: view.running.has(task) ? undefined : status };
  });
  return [...weakenings, ...ofTasks, ...claims];
}

interface TaskChange {
  status: TaskStatus;
  /** Undefined while the task is current. */
  finding: Finding | undefined;
  /** Undefined if the baseline does not have the task. */
  before: TaskBaseline | undefined;
  takenAt: number;
}

function about({ task, record }: TaskStatus, kind: Objection['kind'], text: Message): Objection {
  return { kind, subject: task.id, changes: [record.checkedAt ?? null], text };
}

/** Something dated before the baseline came in through git, and is someone else's. */
function isNew(time: string | undefined, timeBefore: string | undefined, takenAt: number): boolean {
  return time !== timeBefore && (parseTime(time) ?? 0) >= takenAt;
}

/** Whether the task is stale or lapsed, and the agent caused that or has worked on the task since. */
function wentStale({ status, finding, before, takenAt }: TaskChange): boolean {
  if (!finding || !isStaleOrLapsed(finding) || status.task.gate === 'release') return false;
  if (!before || before.current) return true;
  const now = summarizeTask(status);
  const isOwnRecord = now.checkedAt === before.checkedAt || isNew(now.checkedAt, before.checkedAt, takenAt);
  return now.inputs !== before.inputs || (now.record !== before.record && isOwnRecord);
}

function stillRunning(change: TaskChange): Objection[] {
  const text = msg`${change.status.task.id} is still running, so its result is not known. Wait for it, or tell the user.`;
  return wentStale(change) ? [about(change.status, 'running', text)] : [];
}

function recordObjection(change: TaskChange): Objection[] {
  const { status, finding, before, takenAt } = change;
  if (!finding) return [];
  const { task, record } = status;
  const objection = (kind: Objection['kind'], text: Message) => [{ ...about(status, kind, text), toRecord: status }];
  if (before?.record && !summarizeTask(status).record) {
    return objection('deleted', msg`The record of ${task.id} was deleted. Restore it, or record the task again.`);
  }
  const why = explainWithChain(asStopped(status));
  if (record.result !== undefined && !isPass(record) && isNew(record.checkedAt, before?.checkedAt, takenAt)) {
    return objection('failed', msg`${task.id} did not pass: ${why}.${record.log ? msg` Log: ${record.log}` : []}`);
  }
  if (!wentStale(change)) return [];
  return objection(
    finding.kind,
    msg`${task.id} ${verbatim(finding.kind === 'stale' ? 'is stale' : 'has lapsed')}: ${why}.`,
  );
}

function vouchedFor({ status, before, takenAt }: TaskChange): Objection[] {
  const { task, record } = status;
  const objections: Objection[] = [];
  if (record.result === 'attested' && isNew(record.checkedAt, before?.checkedAt, takenAt)) {
    const text = msg`${task.id} was attested during this session. Only a person may vouch for a manual check. ${TELL_THE_USER}`;
    objections.push(about(status, 'attested', text));
  }
  if (record.waiver && isNew(record.waiver.at, before?.waivedAt, takenAt)) {
    const text = msg`${task.id} was waived during this session. Only a person may grant a waiver. ${TELL_THE_USER}`;
    objections.push({ ...about(status, 'waived', text), changes: [record.waiver.at] });
  }
  return objections;
}

/** The gate's own rules, with the baseline in place of a pull request's base. */
async function weakeningsSince(files: Record<string, string>, view: ProjectView): Promise<Objection[]> {
  if (sameJson(files, planFiles(view))) return [];
  const { prefix, signers } = view.facts.plan.layout;
  const read = async (path: string) => (files[path] === undefined ? undefined : Buffer.from(files[path]));
  const base = await loadBase(prefix, new Map([[inRepository(prefix, signers), 'other']]), read);
  return (base.kind === 'compared' ? changeFindings(view.facts, base) : [])
    .filter(({ kind }) => kind === 'weakened')
    .map(({ kind, task, path = '', text }) => ({
      kind,
      subject: task ?? path,
      changes: [render(text), view.facts.plan.tasks.get(task ?? '')?.argv ?? null],
      text,
    }));
}
