import { type Clutter, findClutter } from '../core/gate/tidy.js';
import { RUNS_FOLDER } from '../core/plan/layout.js';
import { unknownRecords, withoutBlankLeftovers } from '../core/state/state.js';
import { fail, failIfAny } from '../core/text/errors.js';
import { inProject } from '../core/text/paths.js';
import { compareWithFiles, type ProjectStatus } from '../verify/project-status.js';
import { Checkout } from '../workspace/checkout.js';
import { loadPlan } from '../workspace/documents.js';
import { listFiles } from '../workspace/git/listing.js';
import { objectsAt } from '../workspace/git/objects.js';
import { defaultBase, headCommit } from '../workspace/git/refs.js';
import { gitPath, type Project } from '../workspace/project.js';
import { Store } from './store.js';

/** What `tidy` would delete. Without a default base, whatever is committed counts as merged. */
export async function clutterOf(status: ProjectStatus): Promise<Clutter> {
  const { project } = status.facts.tree;
  const { repository, prefix, layout } = project;
  if (!repository.inGit) return findClutter(status, () => true);
  const commit = (await defaultBase(repository))?.commit ?? (await headCommit(repository));
  const paths =
    commit === undefined ? [] : [...(await objectsAt(repository, commit, `${gitPath(project, RUNS_FOLDER)}/`)).keys()];
  const merged = new Set([layout.state, ...paths.map((path) => inProject(prefix, path.normalize('NFC')))]);
  return findClutter(status, (path) => merged.has(path));
}

/** Deletes the records that no longer count, with their logs and images. It works however many run files there are. */
export async function tidy(project: Project): Promise<Clutter> {
  const plan = loadPlan(project);
  const store = await Store.open(project, plan, { anySize: true });
  const state = store.read();
  failIfAny(unknownRecords(plan, withoutBlankLeftovers(plan, state)));
  const status = await compareWithFiles(
    new Checkout(project, plan, await listFiles(project.repository)),
    plan,
    () => state,
  );
  const { runFiles, ids } = await clutterOf(status);
  if (runFiles.length > 0 || ids.length > 0) {
    await store.locked(() => {
      if (store.read() !== state)
        fail('BUSY', 'Another process changed a record in the meantime. Run the command again.');
      store.edit({
        records: ids.length > 0 ? new Map(ids.map((id) => [id, undefined])) : undefined,
        removeRunFiles: runFiles,
      });
    });
  }
  return { runFiles, ids };
}
