import { InvalidArgumentError } from 'commander';
import { DEFAULT_GATE } from '../../core/gate/findings.js';
import { idsOf } from '../../core/gate/task-status.js';
import { narrowTo, type Plan } from '../../core/plan/plan.js';
import { unknownRecords } from '../../core/state/state.js';
import { fail, failIfAny, problemsOf } from '../../core/text/errors.js';
import { render } from '../../core/text/message.js';
import { Checkpoint, countsAsPass, forecast, type LeftOut } from '../../recorder/checkpoint.js';
import { Interrupt } from '../../recorder/process/interrupt.js';
import { noteMessage } from '../../report/commands.js';
import { jsonReport } from '../../report/json.js';
import type { ProjectStatus } from '../../verify/project-status.js';
import { buildReport } from '../../verify/verify.js';
import { checkpointSummary, dryRunSummary } from '../checkpoint-summary.js';
import { LiveOutput } from '../live-output.js';
import { openForRecording } from '../recording.js';
import { examples, KEY_OPTION, type Register, type Session } from '../session.js';
import { whatToCommit } from '../what-to-commit.js';

type Options = Partial<Record<'stale' | 'all' | 'expiring' | 'release' | 'force' | 'dryRun', true>> & {
  jobs: number;
  key?: string;
};

export const register: Register = (program, session) => {
  program
    .command('checkpoint')
    .description('run checks in dependency order and record them')
    .argument('[ids...]', 'the tasks to record')
    .option('--stale', 'take the stale and lapsed tasks, except waived and release tasks')
    .option('--expiring', 'take the tasks whose pass or waiver ends soon; can be combined with --stale')
    .option('--all', 'take every task')
    .option('--release', 'treat release tasks like any other')
    .option('--force', 'also run tasks that are current')
    .option('--dry-run', 'list what would run, and start nothing')
    .option('--jobs <n>', 'run this many checks at once', positiveInteger, 1)
    .option(...KEY_OPTION)
    .addHelpText(
      'after',
      examples(
        'checkpoint --stale',
        'checkpoint --all --jobs 4',
        'checkpoint --stale --release --dry-run',
        'checkpoint gpu-eval --force',
      ),
    )
    .action((ids: string[], options: Options) => checkpoint(session, ids, options));
};

function positiveInteger(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 1 up.');
}

async function checkpoint(session: Session, typedIds: string[], options: Options): Promise<void> {
  const { stale = false, all = false, expiring = false, release = false, force = false, jobs } = options;
  if ([typedIds.length > 0, stale || expiring, all].filter(Boolean).length !== 1) {
    fail('USAGE', 'Say what to record in just one way: task ids, --all, or --stale and --expiring.');
  }
  const { project, plan, state, hasLeftovers, recorder, ids } = await openForRecording(session, typedIds, options.key);
  const request = { ids, stale, all, expiring, release, force, jobs };
  // Naming a task does not pay for hashing the files of unrelated ones, unless the whole report is wanted.
  const scopeOf = (whole: Plan) => (ids.length > 0 && !session.json ? narrowTo(whole, ids) : whole);

  const atStart = await recorder.snapshots.ofProject(scopeOf(plan), state);
  const report = async (status: ProjectStatus, leftOut: readonly LeftOut[]) => ({
    ...jsonReport(await buildReport(status, { gate: { ...DEFAULT_GATE, release } })),
    leftOut: leftOut.map(({ task, why }) => ({ task, why: render(noteMessage(why, session.cli)) })),
  });

  if (options.dryRun) {
    const { mayRun, leftOut, problems } = await forecast(recorder, atStart, request);
    if (problems.length > 0 && mayRun.length > 0) session.say(...dryRunSummary(mayRun, leftOut, session));
    failIfAny(problems);
    const json = session.json ? { ...(await report(atStart, leftOut)), runs: [], wouldRun: idsOf(mayRun) } : {};
    return session.answer(json, dryRunSummary(mayRun, leftOut, session));
  }

  const { store } = recorder;
  const interrupt = new Interrupt();
  const work = new Checkpoint(recorder, atStart, request, new LiveOutput(session, jobs > 1), interrupt);
  const summary = await interrupt.during(() => work.run());
  const { runs, problems } = summary;
  if (hasLeftovers && runs.length === 0 && problems.length === 0) await store.locked(() => store.update(new Map()));
  await recorder.warnAboutRecords();

  let after: ProjectStatus | undefined;
  try {
    if (runs.length > 0 && problems.length === 0)
      after = await recorder.snapshots.ofProject(scopeOf(store.reloadPlan()));
    if (after) failIfAny(unknownRecords(store.plan, after.facts.state));
  } catch (error) {
    problems.push(...problemsOf(error));
  }
  if (runs.length > 0 || problems.length === 0) {
    session.say(
      ...checkpointSummary(summary, after?.statuses, session, project),
      ...(runs.length > 0 ? whatToCommit(project) : []),
    );
  }
  failIfAny(problems);
  if (interrupt.aborted || !runs.every(countsAsPass)) session.exitCode = 1;
  if (!session.json) return;
  const { leftOut, ...json } = await report(after ?? atStart, summary.leftOut);
  const shownRuns = runs.map(({ details, signal, signingError, ...shown }) => shown);
  session.answer({ ...json, runs: shownRuns, leftOut }, []);
}
