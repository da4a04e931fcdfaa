import { loadBase } from '../../core/gate/base.js';
import { explainWithChain } from '../../core/gate/explain.js';
import { type Finding, isAboutRecord, isStaleOrLapsed } from '../../core/gate/findings.js';
import type { TaskStatus } from '../../core/gate/task-status.js';
import { weakenedParts } from '../../core/gate/weakenings.js';
import { sameJson } from '../../core/json/digest.js';
import { hasFailed } from '../../core/state/record.js';
import { idsInStateFile } from '../../core/state/state.js';
import type { ErrorCode, Problem } from '../../core/text/errors.js';
import { listNames, type Message, msg, verbatim } from '../../core/text/message.js';
import { inRepository } from '../../core/text/paths.js';
import { parseTime } from '../../core/text/time.js';
import { asStopped } from '../advice.js';
import type { ProjectView } from '../project-view.js';
import { type ProjectBaseline, planFiles, summarizeTask, type TaskBaseline } from './baseline.js';
import type { SeenRun } from './seen-runs.js';
import type { WatchedProject } from './watched-projects.js';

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

/** Errors that an edit of the plan or the state can cause. */
const BROKEN_BY_EDITS: readonly ErrorCode[] = ['PLAN', 'STATE', 'UNKNOWN_STATE_ID', 'LIMIT'];

const TELL_THE_USER = msg`Tell the user, unless they did it or asked for it.`;

/** What the agent did to a project since the baseline that it should fix or own up to. */
export async function objectionsTo(view: ProjectView, since: Since, lost: readonly SeenRun[]): Promise<Objection[]> {
  const { loaded } = since;
  const earlier = new Map(loaded?.tasks.map((task) => [task.id, task]));
  const ofPlan = [...(loaded ? await weakeningsSince(loaded.files, view) : []), ...newAcceptances(view, since)];
  const lostWithState = lost.filter(({ runFile }) => !runFile);
  const needsState = lostWithState.length > 0 || idsInStateFile(view.facts.plan).length > 0;
  if (loaded?.hasState && !view.facts.state.locate && needsState) {
    const subject = view.facts.plan.layout.state;
    const ids = [...new Set(lostWithState.map(({ task }) => task))];
    const records = ids.length > 0 ? msg`, and with it the records of ${listNames(ids)}` : [];
    const text = msg`${subject} is gone${records}. Restore it.`;
    return [{ kind: 'gone', subject, changes: [lostWithState.map(({ at }) => at)], text }, ...ofPlan];
  }
  const findings = new Map(view.report.findings.filter(isAboutRecord).map((finding) => [finding.task, finding]));
  const deletions = lost.map((run) => deletion(run, view));
  const deleted = new Set(lost.map(({ task }) => task));
  const ofTasks = [...view.report.statuses.values()].flatMap((status) => {
    const { id } = status.task;
    const change = { status, finding: findings.get(id), before: earlier.get(id), takenAt: since.takenAt };
    if (deleted.has(id)) return vouchedFor(change);
    return [...(view.running.has(id) ? stillRunning(change) : recordObjection(change)), ...vouchedFor(change)];
  });
  const claims = view.report.findings.flatMap(({ kind, task = '', path = '', line = 1 }) => {
    const status = view.report.statuses.get(task);
    if (kind !== 'handoff' || !status || earlier.get(task)?.claimed) return [];
    const text = msg`${path}:${verbatim(String(line))} calls ${task} done, but it is not current. Correct the note, unless the task gets recorded.`;
    return { ...about(status, kind, text), toRecord: view.running.has(task) ? undefined : status };
  });
  return [...ofPlan, ...deletions, ...ofTasks, ...claims];
}

/** For a project that loaded at the baseline, and no longer does. */
export function objectionsToDamage({ project, problems }: WatchedProject): Objection[] {
  const broken = problems.filter(({ code }) => BROKEN_BY_EDITS.includes(code));
  const fileOf = ({ path }: Problem) => path ?? project.layout.plan;
  return [...new Set(broken.map(fileOf))].map((subject) => ({
    kind: 'broken',
    subject,
    changes: broken.filter((problem) => fileOf(problem) === subject).map(({ message }) => message),
    text: msg`${subject} no longer loads.`,
  }));
}

interface TaskChange {
  status: TaskStatus;
  /** Undefined while the task is current. */
  finding: Finding | undefined;
  /** Undefined if the baseline does not have the task. */
  before: TaskBaseline | undefined;
  takenAt: number;
}

function about({ task, record, keptRun }: TaskStatus, kind: Objection['kind'], text: Message): Objection {
  return { kind, subject: task.id, changes: [[record.checkedAt ?? null, Boolean(keptRun)]], text };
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

function deletion({ task, at, failure, runFile }: SeenRun, { report }: ProjectView): Objection {
  const what = msg`The record of ${task}${runFile ? msg` in ${runFile.path}` : []} was deleted`;
  const objection = { kind: 'deleted', subject: task, changes: [at] } as const;
  return failure === undefined
    ? { ...objection, text: msg`${what}. Restore it, or record the task again.`, toRecord: report.statuses.get(task) }
    : { ...objection, text: msg`${what}, and its run had failed. Restore it before any new run.` };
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
  const why = explainWithChain(asStopped(status));
  if (hasFailed(record) && isNew(record.checkedAt, before?.checkedAt, takenAt)) {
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
  if (base.kind !== 'compared') return [];
  return weakenedParts(view.facts, base).map(({ task, path = '', text, weakenings }) => ({
    kind: 'weakened',
    subject: task ?? path,
    changes: weakenings.map(({ key, to }) => [key, to]),
    text: msg`${text} Undo that, or tell the user.`,
  }));
}

function newAcceptances({ facts }: ProjectView, { loaded, takenAt }: Since): Objection[] {
  return facts.acceptances.flatMap(({ path, acceptance }) => {
    if (!acceptance || !isNew(acceptance.at, loaded?.acceptances[path], takenAt)) return [];
    const text = msg`The acceptance ${path} was written during this session. Only a person may agree to a weaker plan. ${TELL_THE_USER}`;
    return { kind: 'accepted', subject: path, changes: [[acceptance.at, acceptance.changes]], text };
  });
}
