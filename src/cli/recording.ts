import type { Report } from '../core/gate/judge.js';
import { narrowTo, taskNamed } from '../core/plan/plan.js';
import { messageOf } from '../core/text/errors.js';
import { msg } from '../core/text/message.js';
import { Recorder } from '../recorder/recorder.js';
import { jsonReport } from '../report/json.js';
import { loadLocalStatus, localReport } from '../store/local-status.js';
import { loadForRecording } from '../workspace/documents.js';
import type { Session } from './session.js';
import { whatToCommit } from './what-to-commit.js';

/** What every command that records starts with. `tasks` are the ones that the user named. */
export async function openForRecording(session: Session, typedIds: readonly string[], key: string | undefined) {
  const project = session.project();
  const { plan, state, hasLeftovers } = loadForRecording(project);
  const tasks = typedIds.map((id) => taskNamed(plan, id));
  const recorder = await Recorder.open(project, plan, session, session.keyFile(key));
  return { project, plan, state, hasLeftovers, recorder, tasks, ids: tasks.map(({ id }) => id) };
}

/** The records are written by now, so a fault in some other task must not turn the command into an error. */
export async function reportAfterWriting(
  session: Session,
  recorder: Recorder,
  ids: readonly string[],
): Promise<Report> {
  const { project, plan } = recorder.store;
  try {
    return await localReport(await loadLocalStatus(project));
  } catch (error) {
    session.warn(msg`The other tasks could not be checked: ${messageOf(error)}`);
    return localReport(await recorder.snapshots.ofProject(narrowTo(plan, ids)));
  }
}

/** Prints `lines` and what to commit, or with `--json` the project's report. */
export async function answerWithReport(
  session: Session,
  recorder: Recorder,
  ids: readonly string[],
  lines: readonly string[],
): Promise<void> {
  const json = session.json ? jsonReport(await reportAfterWriting(session, recorder, ids)) : {};
  session.answer(json, [...lines, ...whatToCommit(recorder.store.project)]);
}
