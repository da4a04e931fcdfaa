// A report counts if it was written during the run, so no two checks that could write the same one may run together.
// Each run announces where its reports go, in a lock file, and then looks at what the others have announced.
// The file holds the places themselves, because the other run's plan may be another project's, or have changed since.
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod/mini';
import type { CommandTask } from '../core/plan/plan.js';
import { reportGlobs } from '../core/plan/report-globs.js';
import { fail } from '../core/text/errors.js';
import { type Message, msg, render } from '../core/text/message.js';
import { inProject } from '../core/text/paths.js';
import { explainWriteError } from '../store/atomic-write.js';
import { checkPurpose, type LockFile, livingFiles, type RunMark } from '../store/locks.js';
import { scratchFoldersOfRepository } from '../store/scratch.js';
import type { Store } from '../store/store.js';
import { Disk } from '../workspace/disk.js';
import type { Project } from '../workspace/project.js';
import type { Interrupt } from './process/interrupt.js';
import { globsCanOverlap } from './results/report-files.js';

const PURPOSE = 'reports';
const POLL_MS = 200;

const claimShape = z.object({
  task: z.string(),
  prefix: z.string(),
  globs: z.array(z.object({ base: z.string(), rest: z.array(z.string()), needle: z.string() })),
});

/** Another run could write the same reports, so this one was not started. */
export interface Postponed {
  /** Settles once that run has ended, or ours was interrupted. */
  waited: Promise<void>;
}

/** Reserves a task's reports until the mark is released. Fails as `BUSY` if a killed run's check could write one. */
export async function claimReports(
  store: Store,
  task: CommandTask,
  interrupt: Interrupt,
  warn: (text: Message) => void,
): Promise<RunMark | Postponed> {
  const globs = reportGlobs(task);
  if (globs.length === 0) return { noteCheck() {}, release() {} };
  const { prefix } = store.project;
  const folders = await scratchFoldersOfRepository(store.project);
  const mark = announce(store, JSON.stringify({ task: task.id, prefix, globs }));
  const rivals = () => rivalsIn(folders, task, prefix).filter(({ name }) => name !== mark.name);
  const found = rivals();
  if (found.length > 0) mark.release();
  const rival = runToWaitFor(task, found);
  if (!rival) return mark;

  warn(msg`${task.id} is waiting for ${rival.label}, which could write the same report files.`);
  const wait = async () => {
    // Two runs that saw each other have both stepped back, and must not return in step.
    do await sleep(POLL_MS * (0.5 + Math.random()));
    while (!interrupt.aborted && rivals().some(({ name }) => name === rival.name));
  };
  return { waited: wait() };
}

/** Gives a function that fails for a task as `claimReports` would, but reserves nothing. It starts git once at most. */
export function busyReportsCheck(project: Project): (task: CommandTask) => Promise<void> {
  let folders: string[] | undefined;
  return async (task) => {
    if (reportGlobs(task).length === 0) return;
    folders ??= await scratchFoldersOfRepository(project);
    runToWaitFor(task, rivalsIn(folders, task, project.prefix));
  };
}

/** A live run will end. Nobody watches over the check of a killed one, so that is the error `BUSY`. */
function runToWaitFor({ id }: CommandTask, rivals: readonly OverlappingClaim[]): OverlappingClaim | undefined {
  const [first] = rivals;
  const live = rivals.find(({ checkPid }) => checkPid === undefined);
  if (live || !first) return live;
  return fail(
    'BUSY',
    render(
      msg`${id} cannot run yet. The check of a killed run of ${first.label} is still running as process ${String(first.checkPid)}, and could write the same report files. Wait for that process, or stop it.`,
    ),
  );
}

function announce({ locks }: Store, claim: string) {
  try {
    return locks.hold(PURPOSE, claim);
  } catch (error) {
    const cause = explainWriteError(error);
    if (cause === undefined) throw error;
    return fail('STATE', `A lock file could not be written. ${cause}`);
  }
}

interface OverlappingClaim {
  /** Of its lock file. */
  name: string;
  label: string;
  /** Set if the lock belongs to a check's own process, which outlives a run that is killed. */
  checkPid: number | undefined;
}

function rivalsIn(folders: readonly string[], task: CommandTask, prefix: string): OverlappingClaim[] {
  return livingFiles(folders).flatMap((file) => {
    const isCheck = file.purpose === checkPurpose(PURPOSE);
    const claim = isCheck || file.purpose === PURPOSE ? readClaim(file) : undefined;
    if (!claim || !globsCanOverlap(reportGlobs(task), claim.globs)) return [];
    const label = claim.prefix === prefix ? claim.task : `${claim.task} in ${inProject(prefix, claim.prefix) || '.'}`;
    return { name: file.name, label, checkPid: isCheck ? file.pid : undefined };
  });
}

function readClaim({ directory, name }: LockFile): z.infer<typeof claimShape> | undefined {
  try {
    return claimShape.parse(JSON.parse(String(new Disk(directory).read(name))));
  } catch {
    // Its owner has gone, or is still writing it and will then see ours.
    return undefined;
  }
}
