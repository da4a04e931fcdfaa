import { notReady, problemOf } from '../core/gate/run-plan.js';
import { NOTE_PLACEHOLDER } from '../core/gate/steps.js';
import type { TaskStatus } from '../core/gate/task-status.js';
import { PathIndex } from '../core/patterns/path-index.js';
import { Coverage } from '../core/plan/coverage.js';
import { narrowTo, type Task } from '../core/plan/plan.js';
import { fail, failIfAny } from '../core/text/errors.js';
import { isBlankText, quoted } from '../core/text/format.js';
import { listNames, msg, render } from '../core/text/message.js';
import { inProject } from '../core/text/paths.js';
import type { ProjectStatus } from '../verify/project-status.js';
import { changesSince } from '../workspace/git/changes.js';
import { readHeadCommit } from '../workspace/git/head.js';
import { resolveCommit } from '../workspace/git/refs.js';
import { hiddenEdits } from '../workspace/git/work-tree.js';
import { forRecord } from './images/image-file.js';
import { imagesOfAttestation } from './images/of-attestation.js';
import { obstacleInFiles } from './obstacles.js';
import { LogWriter } from './output/log.js';
import { describeHidden, maskForTyped } from './output/mask.js';
import type { Recorder, Saved } from './recorder.js';
import { snapshotOf } from './snapshots.js';
import { warningsBeforeRecording } from './warnings/warnings.js';

export interface Attestation {
  note: string;
  /** Who did the work, if not the person who records it. */
  tester?: string;
  /** The build that was tested. */
  commit?: string;
  /** Absolute paths. */
  images?: readonly string[];
  failed?: boolean;
  force?: boolean;
}

/** Records that a person did a manual task. Their note becomes the log. */
export async function attest(
  recorder: Recorder,
  task: Task,
  { note, tester, commit, images: imageFiles = [], failed, force }: Attestation,
): Promise<Saved> {
  const { store, reporter } = recorder;
  const { project, plan } = store;
  if (task.kind === 'command') {
    fail('USAGE', `Task ${quoted(task.id)} has a check, and only a run can verify it.`, {
      fixes: [{ purpose: 'To record it', args: ['checkpoint', task.id] }],
    });
  }
  // A remedy that is pasted whole must not attest to something that nobody did.
  if (note === NOTE_PLACEHOLDER || isBlankText(note)) {
    fail(
      'USAGE',
      `The task says ${quoted(task.manual)}. Do that, then use --note to say in your own words what you saw.`,
    );
  }
  if (tester !== undefined && isBlankText(tester))
    fail('USAGE', '--tester is empty. Name who did the work, or leave the flag out.');
  const projectStatus = await recorder.snapshots.ofProject(narrowTo(plan, [task.id]));
  const status = projectStatus.statuses.get(task.id) as TaskStatus;
  if (status.current && !force && !failed) {
    fail('USAGE', `Task ${quoted(task.id)} is already current. Add --force to replace its attestation.`);
  }
  if (!status.ready && !status.current) failIfAny([notReady(plan, projectStatus.statuses, task, status.waitsFor)]);
  const obstacle = await obstacleInFiles(projectStatus.facts, status);
  if (obstacle) failIfAny([problemOf(plan, task, obstacle)]);
  const build =
    commit === undefined ? await readHeadCommit(project.repository) : await testedBuild(projectStatus, commit);
  await recorder.signing.requireKey(plan, task);
  for (const warning of await warningsBeforeRecording(projectStatus.facts, plan, [task])) reporter.warn(warning);

  const mask = await maskForTyped(project, plan);
  const log = new LogWriter(mask);
  log.write(Buffer.from(note));

  const images = forRecord(await imagesOfAttestation(project, imageFiles, mask));
  const facts = { commit: build, note: await mask.excerpt(note), tester: tester?.trim(), images: images.listed };
  const saved = await recorder.save(await snapshotOf(projectStatus, task.id), {
    result: failed ? 'failed' : 'attested',
    facts,
    log: await log.finish(),
    images: images.bytes,
  });
  const hidden = describeHidden(msg`the record of ${task.id}`, mask);
  if (hidden) reporter.warn(hidden);

  await recorder.warnAboutRecords();
  return saved;
}

/** The commit that `ref` names, if the files of the task and its dependencies are the same there as now. */
async function testedBuild({ facts: { plan, tree } }: ProjectStatus, ref: string): Promise<string> {
  const { repository, prefix } = tree.project;
  const commit =
    (repository.inGit ? await resolveCommit(repository, ref) : undefined) ??
    fail(
      'USAGE',
      `--commit names ${quoted(ref)}, which is not a commit in this clone. Fetch it, or check the spelling.`,
    );
  const unwatched = [...tree.listing.entries].flatMap(([path, { unwatchedBlob }]) => (unwatchedBlob ? path : []));
  const changed = new Set([
    ...(await changesSince(tree, commit)).keys(),
    ...(await hiddenEdits(repository, tree.listing, tree.disk, unwatched)),
  ]);
  const changes = new Coverage(plan, new PathIndex(changed, tree.listing.submodules));
  const differing = new Set([...plan.tasks.values()].flatMap(({ patterns }) => changes.select(patterns).paths));
  if (differing.size === 0) return commit;
  const names = render(
    listNames(
      [...differing].map((path) => inProject(prefix, path)),
      10,
    ),
    quoted,
  );
  return fail(
    'USAGE',
    `The build ${quoted(ref)} differs from the current files in ${names}. Test a build of the current files, or check out that commit and attest there.`,
  );
}
