import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { acceptFix } from '../core/gate/steps.js';
import { IMAGES_FOLDER, RUNS_FOLDER } from '../core/plan/layout.js';
import { withSlashes } from '../core/text/paths.js';
import { shellLine } from '../core/text/shell.js';
import { printable } from '../report/escape.js';
import { locate, type Project } from '../workspace/project.js';
import type { Session } from './session.js';

/** A project's path as it is typed from the current directory. */
export function typedPath({ directory }: Project, path: string): string {
  return withSlashes(relative(process.cwd(), join(directory, path))) || '.';
}

export function whatToCommit(project: Project, more: string[] = []): string[] {
  if (!project.repository.inGit) return [];
  const paths = [
    ...more,
    project.layout.state,
    project.layout.evidence,
    RUNS_FOLDER,
    IMAGES_FOLDER,
    project.layout.signers,
  ].filter((path) => existsSync(join(project.directory, path)));
  return [printable(`To commit: ${gitCommand(project, ['add'], paths)}`)];
}

/** A git command on some of a project's paths, which also works when `-C` led into another repository. */
export function gitCommand(project: Project, args: readonly string[], paths: readonly string[]): string {
  const isInside = locate(process.cwd()).repository.root === project.repository.root;
  if (isInside) return shellLine(['git', ...args, ...paths.map((path) => typedPath(project, path))]);
  return shellLine(['git', '-C', typedPath(project, '.'), ...args, ...paths.map((path) => path || '.')]);
}

/** For a task that has left the plan, by its old id. */
export function removalNeedsAcceptance({ repository }: Project, session: Session): string[] {
  if (!repository.inGit) return [];
  return [
    session.suggest(
      'If the base has that id, this weakens the plan. To accept it with your own reason',
      ...acceptFix().args,
    ),
  ];
}
