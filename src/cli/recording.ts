import { taskNamed } from '../core/plan/plan.js';
import { Recorder } from '../recorder/recorder.js';
import { jsonReport } from '../report/json.js';
import { verifyProject } from '../verify/verify.js';
import { loadForRecording } from '../workspace/documents.js';
import type { Project } from '../workspace/project.js';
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

/** Prints `lines` and what to commit, or with `--json` the project's report. */
export async function answerWithReport(session: Session, project: Project, lines: readonly string[]): Promise<void> {
  session.answer(session.json ? jsonReport(await verifyProject(project)) : {}, [...lines, ...whatToCommit(project)]);
}
