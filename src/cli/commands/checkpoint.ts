import { InvalidArgumentError } from 'commander';
import { DEFAULT_GATE } from '../../core/gate/findings.js';
import { idsOf, idsWhere, isSuperseded } from '../../core/gate/task-status.js';
import { hasBranchTask, narrowTo, type Plan } from '../../core/plan/plan.js';
import { unknownRecords } from '../../core/state/state.js';
import { fail, failIfAny, problemsOf } from '../../core/text/errors.js';
import { render } from '../../core/text/message.js';
import { Checkpoint, countsAsPass } from '../../recorder/checkpoint.js';
import { dryRun, type LeftOut } from '../../recorder/forecast.js';
import { Interrupt } from '../../recorder/process/interrupt.js';
import { noteMessage } from '../../report/commands.js';
import { jsonReport } from '../../report/json.js';
import { localReport } from '../../store/local-status.js';
import type { ProjectStatus } from '../../verify/project-status.js';
import { findBranchPoint } from '../../workspace/git/base.js';
import { checkpointSummary, dryRunSummary } from '../checkpoint-summary.js';
import { LiveOutput } from '../live-output.js';
import { openForRecording } from '../recording.js';
import { BASE_OPTION, examples, KEY_OPTION, type Register, type Session } from '../session.js';
import { whatToCommit } from '../what-to-commit.js';

type Options = Partial<Record<'stale' | 'all' | 'expiring' | 'release' | 'force' | 'dryRun', true>> & {
  jobs: number;
  key?: string;
  base?: string;
};

export const register: Register = (program, session) => {
  program
    .command('checkpoint')
    .description('run checks in dependency order and record them')
    .argument('[ids...]', 'the tasks to record')
    .option('--stale', 'take the tasks that are stale, lapsed or failed, except those that are waived or only due')
    .option('--expiring', 'take the tasks whose pass or waiver ends soon; can be combined with --stale')
    .option('--all', 'take every task')
    .option('--release', 'with --stale, take everything that the release gate would fail on')
    .option('--force', 'also run tasks that are current')
    .option('--dry-run', 'list what would run, and start nothing')
    .option('--jobs <n>', 'run this many checks at once', positiveInteger, 1)
    .option(...BASE_OPTION)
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

/** Undefined where there is no base, so that branch tasks count as merge tasks. */
async function failingOnBranch(status: ProjectStatus, base: string | undefined): Promise<Set<string> | undefined> {
  if (!hasBranchTask(status.facts.plan)) return undefined;
  const { facts, statuses } = await localReport(status, { base, gate: { ...DEFAULT_GATE, failOn: new Set() } });
  return facts.base.kind === 'compared'
    ? new Set(idsWhere(statuses, (one) => one.branch?.fails ?? isSuperseded(one)))
    : undefined;
}

function positiveInteger(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 1 up.');
}

async function checkpoint(session: Session, typedIds: string[], options: Options): Promise<void> {
  const { stale = false, all = false, expiring = false, release = false, force = false, jobs, base } = options;
  if ([typedIds.length > 0, stale || expiring, all].filter(Boolean).length !== 1) {
    fail('USAGE', 'Say what to record in just one way: task ids, --all, or --stale and --expiring.');
  }
  const { project, plan, state, hasLeftovers, recorder, ids } = await openForRecording(session, typedIds, options.key);
  if (base !== undefined) await findBranchPoint(project.repository, base);
  // Naming a task does not pay for hashing the files of unrelated ones, unless the whole report is wanted.
  const scopeOf = (whole: Plan) => (ids.length > 0 && !session.json ? narrowTo(whole, ids) : whole);

  const atStart = await recorder.snapshots.ofProject(scopeOf(plan), state);
  const failingBranchTasks = stale && !release ? await failingOnBranch(atStart, base) : undefined;
  const request = { ids, stale, all, expiring, release, force, jobs, base, failingBranchTasks };
  const report = async (status: ProjectStatus, leftOut: readonly LeftOut[]) => ({
    ...jsonReport(await localReport(status, { base, gate: { ...DEFAULT_GATE, release } })),
    leftOut: leftOut.map(({ task, why }) => ({ task, why: render(noteMessage(why, session.cli)) })),
  });

  if (options.dryRun) {
    const { mayRun, leftOut, problems } = await dryRun(recorder, atStart, request);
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
  if (hasLeftovers && problems.length === 0) await store.locked(() => store.update(new Map()));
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
