import type { Report } from '../core/gate/judge.js';
import { idsWhere, type TaskStatuses } from '../core/gate/task-status.js';
import { hasBranchTask } from '../core/plan/plan.js';
import { runsAmong } from '../core/state/deciding-record.js';
import type { TaskRecord } from '../core/state/record.js';
import { recordsOf } from '../core/state/state.js';
import { StillgreenError } from '../core/text/errors.js';
import { liveRuns } from '../store/live-runs.js';
import { loadLocalStatus, localReport } from '../store/local-status.js';
import type { ProjectFacts, ProjectStatus } from '../verify/project-status.js';
import { buildReport } from '../verify/verify.js';
import { loadProjectState } from '../workspace/documents.js';
import type { Project } from '../workspace/project.js';
import { withRememberedHashes } from './remembered-hashes.js';

/** A project's report, with what an agent needs on top of it. */
export interface ProjectView {
  facts: ProjectFacts;
  report: Report;
  /** The tasks whose check is running right now. */
  running: ReadonlySet<string>;
  /** How to call the CLI for this project, from where the agent stands. */
  cli: string;
}

/** It has no base, so branch tasks count as merge tasks. */
export async function viewProject(project: Project, cli: string): Promise<ProjectView> {
  const status = await withRememberedHashes(project, (scanCache) => loadLocalStatus(project, scanCache));
  const report = await buildReport(status);
  return { facts: status.facts, report, running: await runningTasks(project, report.statuses), cli };
}

export async function withDefaultBase(view: ProjectView): Promise<ProjectView> {
  const { facts, report } = view;
  return { ...view, report: (await reportWithDefaultBase({ facts, statuses: report.statuses })) ?? report };
}

/**
 * As `status` sees a plan with a branch task: the default base can show that the task is only due before the release.
 * Undefined for any other plan, and for a base that cannot be compared, since an agent needs the facts all the same.
 */
export async function reportWithDefaultBase(status: ProjectStatus): Promise<Report | undefined> {
  try {
    return hasBranchTask(status.facts.plan) ? await localReport(status) : undefined;
  } catch (error) {
    if (error instanceof StillgreenError) return undefined;
    throw error;
  }
}

/** The state marks a live run and a killed one alike. The locks tell them apart. */
export async function runningTasks(project: Project, statuses: TaskStatuses): Promise<Set<string>> {
  const marked = idsWhere(statuses, ({ records }) => isMarkedRunning(records));
  const live = await liveRuns(project, marked);
  if (live.size === marked.length) return live;
  // A run that finished while we were hashing was not interrupted.
  const state = loadProjectState(project);
  return new Set(marked.filter((id) => live.has(id) || !isMarkedRunning(recordsOf(state, id))));
}

function isMarkedRunning(records: readonly TaskRecord[]): boolean {
  return runsAmong(records).some(({ status }) => status === 'running');
}
