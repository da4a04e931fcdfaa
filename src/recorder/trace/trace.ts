import type { CommandTask, Plan } from '../../core/plan/plan.js';
import { fail } from '../../core/text/errors.js';
import { quoted } from '../../core/text/format.js';
import type { Message } from '../../core/text/message.js';
import { durationMs } from '../../core/text/time.js';
import type { RunMark } from '../../store/locks.js';
import { Store } from '../../store/store.js';
import { Checkout } from '../../workspace/checkout.js';
import { listFiles } from '../../workspace/git/listing.js';
import type { Project } from '../../workspace/project.js';
import { failCannotRun, whyCannotRun } from '../can-run.js';
import { Interrupt } from '../process/interrupt.js';
import { launchOf, nameOfCheck } from '../process/launch.js';
import type { OutputSink } from '../process/output-reader.js';
import type { Exit } from '../process/run-command.js';
import { claimReports } from '../report-claim.js';
import { prepareOutFolder } from '../results/report-files.js';
import { compareReads, type ReadReport } from './compare-reads.js';
import { requireStrace, runTraced } from './strace.js';

interface TraceProgress {
  starting(): OutputSink;
  ended(exit: Exit): void;
  warn(text: Message): void;
}

/** Runs a check under strace and compares what it read with the plan. It records nothing. */
export async function traceTask(
  project: Project,
  plan: Plan,
  task: CommandTask,
  progress: TraceProgress,
): Promise<ReadReport & { exit: Exit }> {
  const { repository } = project;
  const strace = requireStrace();
  const interrupt = new Interrupt();
  return interrupt.during(async () => {
    const { why } = await whyCannotRun(task, { project, plan, interrupt });
    if (why) failCannotRun(plan, task, why);
    const reports = await waitForReports(await Store.open(project, plan), task, interrupt, progress);
    try {
      prepareOutFolder(project, task);
      const before = new Checkout(project, plan, await listFiles(repository));
      const { exit, reads } = await runTraced(strace, launchOf(project, task), repository.root, {
        name: nameOfCheck(task),
        timeoutMs: task.timeout === undefined ? undefined : durationMs(task.timeout),
        interrupt,
        output: progress.starting(),
        onStart: reports.noteCheck,
      });
      progress.ended(exit);
      return { exit, ...compareReads(plan, task, reads, before, await listFiles(repository)) };
    } finally {
      reports.release();
    }
  });
}

async function waitForReports(
  store: Store,
  task: CommandTask,
  interrupt: Interrupt,
  { warn }: TraceProgress,
): Promise<RunMark> {
  while (!interrupt.aborted) {
    const claim = await claimReports(store, task, interrupt, warn);
    if (!('waited' in claim)) return claim;
    await claim.waited;
  }
  return fail('BUSY', `Task ${quoted(task.id)} was not traced, because the call was interrupted before its turn.`);
}
