// The CLI and the hooks see more of a project than the Action does: its kept runs, and the default base.
// Most calls need neither, so the code for them is loaded on demand.

import { NO_BASE } from '../core/gate/base.js';
import type { Report } from '../core/gate/judge.js';
import { hasBranchTask } from '../core/plan/plan.js';
import { type CompareOptions, loadProjectStatus, type ProjectStatus } from '../verify/project-status.js';
import { buildReport, type VerifyOptions } from '../verify/verify.js';
import type { ScanCache } from '../workspace/hash/scan-cache.js';
import type { Project } from '../workspace/project.js';
import { keptRunFiles } from './kept-run-files.js';

export async function localKeptRuns(project: Project): Promise<CompareOptions['keptRuns']> {
  const files = keptRunFiles(project);
  if (files.length === 0) return undefined;
  const { latestByTask, listKeptRuns } = await import('./kept-runs.js');
  const { currentBranch } = await import('../workspace/git/head.js');
  const branch = await currentBranch(project.repository);
  return (state, plan) => latestByTask(listKeptRuns(files, branch, plan, state));
}

export async function loadLocalStatus(project: Project, scanCache?: ScanCache): Promise<ProjectStatus> {
  return loadProjectStatus(project, { scanCache, keptRuns: await localKeptRuns(project) });
}

/** `base` is the value of `--base`. Without it, a plan with a branch task is compared with the default base. */
export function localReport(
  status: ProjectStatus,
  { base, ...options }: Omit<VerifyOptions, 'findBase'> & { base?: string } = {},
): Promise<Report> {
  const findBase = async ({ facts: { plan, tree } }: ProjectStatus) => {
    if (base === undefined && !hasBranchTask(plan)) return NO_BASE;
    const { localBase } = await import('../workspace/git/base.js');
    const found = await localBase(tree, base);
    // Nobody asked for the default base, so there is none if it is out of a shallow clone's reach, or is broken.
    return base === undefined && found.kind === 'not-compared' ? NO_BASE : found;
  };
  return buildReport(status, { ...options, findBase });
}
