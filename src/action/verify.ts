import { join, posix } from 'node:path';
import type { Outcome } from '../core/gate/judge.js';
import { fail, failIfAny, problemsOf } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { listNames, render } from '../core/text/message.js';
import { type CheckedOut, failOnWrongCheckout, identifyCheckout } from '../github/checked-out.js';
import type { Connection } from '../github/connection.js';
import type { WorkflowEvent } from '../github/event.js';
import { findBase } from '../github/find-base.js';
import { imagesInChange } from '../report/images.js';
import { loadProjectStatus } from '../verify/project-status.js';
import { buildReport } from '../verify/verify.js';
import { Disk } from '../workspace/disk.js';
import { intactImages } from '../workspace/hash/images.js';
import { type Location, locate, projectAt } from '../workspace/project.js';
import { projectsBelow } from '../workspace/projects-below.js';
import type { Inputs } from './inputs.js';

export interface Verification {
  outcome: Outcome;
  /** The project's path in the repository. */
  prefix: string;
  checkedOut?: CheckedOut;
  /** Those of the images to be shown that are as they were recorded. */
  images?: ReadonlySet<string>;
}

/** Decides the verdict. Anything that goes wrong becomes the verdict `error`. */
export async function verify(
  workspace: string,
  inputs: Inputs,
  event: WorkflowEvent,
  github: Connection | undefined,
): Promise<Verification> {
  let prefix = inputs.directory;
  let checkedOut: CheckedOut | undefined;
  try {
    failIfAny(inputs.problems);
    failOnLinks(workspace, inputs.directory);
    const location = locate(join(workspace, inputs.directory), { trusted: true });
    prefix = location.prefix;
    const found = await identifyCheckout(location, event);
    checkedOut = found;
    failOnWrongCheckout(found, event);
    // Unlike the CLI we do not walk up: a mistyped directory must not pass on another project's evidence.
    const project = projectAt(location) ?? (await failWithoutProject(location, inputs.directory));
    const local = await loadProjectStatus(project);
    const outcome = await buildReport(local, {
      gate: inputs.gate,
      findBase: (status) => findBase(status, event, found, github),
    });
    const images = await intactImages(
      local.facts.tree,
      imagesInChange(outcome).flatMap(({ shown }) => shown),
    );
    return { outcome, prefix, checkedOut, images };
  } catch (error) {
    return { outcome: { verdict: 'error', problems: problemsOf(error) }, prefix, checkedOut };
  }
}

/** Behind a link, the project has another path than at the base, whose plan and signers would then not be found. */
function failOnLinks(workspace: string, directory: string): void {
  const [disk, segments] = [new Disk(workspace), directory === '' ? [] : directory.split('/')];
  const link = segments
    .map((_, at) => segments.slice(0, at + 1).join('/'))
    .find((path) => disk.stat(path)?.isSymbolicLink());
  if (link === undefined) return;
  fail(
    'USAGE',
    `The input "directory" leads through the symbolic link ${quoted(link)}. Name the real directory, or put it back in the link's place.`,
  );
}

async function failWithoutProject(location: Location, directory: string): Promise<never> {
  const below = (await projectsBelow(location.directory)).map(({ path }) => posix.join(directory, path));
  const none = `There is no .stillgreen/tasks.json or tasks.json in ${quoted(directory || '.')}.`;
  if (below.length > 0)
    fail(
      'PLAN',
      `${none} Set the "directory" input to one of the projects below it: ${render(listNames(below, 20), quoted)}.`,
    );
  return fail('PLAN', `${none} Run actions/checkout before this step, or set the "directory" input.`, {
    fixes: [{ purpose: 'To write a plan', args: ['init'] }],
  });
}
