// The CLI and the hooks see more of a project than the Action does: its kept runs, and the default base.

import { join } from 'node:path';
import { NO_BASE } from '../core/gate/base.js';
import type { Report } from '../core/gate/judge.js';
import { type CompareOptions, loadProjectStatus, type ProjectStatus } from '../verify/project-status.js';
import { buildReport, type VerifyOptions } from '../verify/verify.js';
import { localBase } from '../workspace/git/base.js';
import { currentBranch } from '../workspace/git/head.js';
import type { ScanCache } from '../workspace/hash/scan-cache.js';
import type { Project } from '../workspace/project.js';
import { KeptRuns } from './kept-runs.js';
import { scratchFor } from './scratch.js';

export async function localKeptRuns(project: Project): Promise<CompareOptions['keptRuns']> {
  const scratch = await scratchFor(project, join(project.directory, project.layout.evidence));
  const branch = await currentBranch(project.repository);
  return (state, plan) => new KeptRuns(scratch).byTask(branch, plan, state);
}

export async function loadLocalStatus(project: Project, scanCache?: ScanCache): Promise<ProjectStatus> {
  return loadProjectStatus(project, { scanCache, keptRuns: await localKeptRuns(project) });
}

/** `base` is the value of `--base`. */
export function localReport(
  status: ProjectStatus,
  { base, ...options }: Omit<VerifyOptions, 'findBase'> & { base?: string } = {},
): Promise<Report> {
  return buildReport(status, {
    ...options,
    findBase: async ({ facts }) => (base === undefined ? NO_BASE : localBase(facts.tree, base)),
  });
}
