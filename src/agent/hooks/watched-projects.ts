import { relative } from 'node:path';
import { type Problem, problemsOf } from '../../core/text/errors.js';
import { withSlashes } from '../../core/text/paths.js';
import { cliFor } from '../../report/commands.js';
import { printable } from '../../report/escape.js';
import { findProject, type Location, type Project } from '../../workspace/project.js';
import { projectsBelow } from '../../workspace/projects-below.js';
import { problemsForAgent } from '../advice.js';
import { type ProjectView, viewProject } from '../project-view.js';

export interface AgentSession {
  /** Empty if the client gave none. */
  id: string;
  /** Where the agent stands. */
  here: Location;
  /** The other folders of an editor's workspace. */
  otherRoots: readonly Location[];
}

/** A project that a hook answers for. It has a view, or else the problems that kept it from loading. */
export interface WatchedProject {
  project: Project;
  /** What its commands need after -C. Empty for the project that the agent is in. */
  path: string;
  view?: ProjectView;
  problems: readonly Problem[];
}

export function pathFrom(here: Location, directory: string): string {
  return withSlashes(relative(here.directory, directory));
}

/** The project that the agent is in, or else those below it, as at the root of a monorepo. */
export async function watchedProjects({ here, otherRoots }: AgentSession): Promise<WatchedProject[]> {
  const watched = new Map<string, WatchedProject>();
  for (const root of [here, ...otherRoots]) {
    const own = findProject(root.directory);
    for (const { project, path } of own ? [{ project: own, path: '' }] : await projectsBelow(root.directory)) {
      if (watched.has(project.directory)) continue;
      watched.set(
        project.directory,
        await watchProject(project, root === here ? path : pathFrom(here, project.directory)),
      );
    }
  }
  return [...watched.values()];
}

export async function watchProject(project: Project, path: string): Promise<WatchedProject> {
  try {
    return { project, path, view: await viewProject(project, cliFor(path)), problems: [] };
  } catch (error) {
    return { project, path, problems: problemsOf(error) };
  }
}

export function describeProblems({ project, path, problems }: WatchedProject, here: Location): string {
  const where = printable(pathFrom(here, project.directory) || 'this directory');
  return [
    `Stillgreen cannot read the project in ${where}, so no task is known to be current:`,
    ...problemsForAgent(problems, cliFor(path)),
  ].join('\n');
}
