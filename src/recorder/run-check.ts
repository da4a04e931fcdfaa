import type { CommandTask, Plan, Task } from '../core/plan/plan.js';
import { shortfalls } from '../core/plan/requirements.js';
import { describeFigures } from '../core/state/evidence.js';
import type { RunFacts } from '../core/state/schema.js';
import type { Finish } from '../core/state/transitions.js';
import { joinMessages, listNames, type Message, msg } from '../core/text/message.js';
import { durationMs } from '../core/text/time.js';
import { plain } from '../report/escape.js';
import type { Project } from '../workspace/project.js';
import { forRecord } from './images/image-file.js';
import { imagesOfCheck } from './images/of-check.js';
import { secretsInEnvFiles } from './output/env-files.js';
import { LogWriter } from './output/log.js';
import { describeHidden, maskFor } from './output/mask.js';
import { hiddenByPrecondition } from './precondition.js';
import type { Interrupt } from './process/interrupt.js';
import { launchOf, nameOfCheck } from './process/launch.js';
import type { OutputSink } from './process/output-reader.js';
import { type Exit, OUTPUT_CUT_OFF, runCommand } from './process/run-command.js';
import { ResultReader, type Results } from './results/results.js';

interface CheckRequest {
  project: Project;
  plan: Plan;
  task: CommandTask;
  interrupt: Interrupt;
  /** Announces the run, and gives where its output is shown. */
  starting(): OutputSink;
  onStart(pid: number): void;
  warn(text: Message): void;
}

/** What a check that was not interrupted leaves for its record. */
interface CheckOutcome {
  result: Finish['result'];
  /** Its figures, or why it did not count as a pass. */
  details: Message;
  facts: RunFacts;
  log: Buffer;
  images: Buffer[];
}

interface EndedCheck {
  exit: Exit;
  /** Reads the reports and closes the log. `inputChanges` says how the inputs changed during the run, if they did. */
  conclude(inputChanges: Message | undefined): Promise<CheckOutcome>;
}

export async function runCheck(request: CheckRequest): Promise<EndedCheck> {
  const { project, plan, task, interrupt, onStart } = request;

  const launch = launchOf(project, task);
  const mask = await maskFor(project, plan.secrets, launch);
  let isStopped = false;
  const reader = new ResultReader(project, task, mask, () => isStopped || interrupt.aborted);
  const log = new LogWriter(mask, reader.onLine);
  const show = request.starting();
  const exit = await runCommand(launch, {
    name: nameOfCheck(task),
    timeoutMs: task.timeout === undefined ? undefined : durationMs(task.timeout),
    output(chunk) {
      log.write(chunk);
      const [shown, searched] = [show(chunk), reader.output.catchUp()];
      return searched ? searched.then(() => shown) : shown;
    },
    interrupt,
    onStart,
  });
  isStopped = exit.stoppedBy !== undefined;
  if (exit.outputCutOff) log.note(OUTPUT_CUT_OFF);
  log.endOutput();
  const gaveUp = await reader.output.end(exit.outputCutOff);
  return {
    // A metric that was lost to an interruption must not be recorded as missing.
    exit: gaveUp && interrupt.aborted ? { ...exit, stoppedBy: 'interrupt' } : exit,
    async conclude(inputChanges) {
      // The check may have written a `.env` file of its own.
      mask.learn(await secretsInEnvFiles(project.repository, launch.directory, plan.secrets));
      const results = await reader.read();
      const { result, details } = judgeRun(task, exit, inputChanges, results);
      if (result === 'unmet') log.note(`This run did not count as a pass: ${plain(details)}.`);
      const text = await log.finish();
      const { files, hints } = reader.reports.images();
      const images = forRecord(files.length > 0 ? await imagesOfCheck(request, files, mask) : []);
      for (const secret of hiddenByPrecondition(task)) mask.hidden.add(secret);
      const { figures, failedTests, oldReports, isHollow } = results;
      const warnings = [
        oldReports.length > 0 && oldReportsWarning(task, oldReports),
        result === 'unmet' && isHollow && skippedSuiteAdvice(task),
        ...hints,
        describeHidden(msg`the record of ${task.id}`, mask),
      ];
      for (const warning of warnings) if (warning) request.warn(warning);
      const facts = {
        ...figures,
        failedTests: failedTests.length > 0 ? failedTests : undefined,
        images: images.listed,
      };
      return { result, details, facts, log: text, images: images.bytes };
    },
  };
}

/** The exit code comes first: a report never overrules it. */
function judgeRun(
  task: CommandTask,
  exit: Exit,
  inputChanges: Message | undefined,
  { figures, problems }: Results,
): { result: Finish['result']; details: Message } {
  const measured = describeFigures(figures);
  if (exit.stoppedBy === 'timeout') return { result: 'timed-out', details: measured };
  if (exit.exitCode !== 0) return { result: 'failed', details: joinMessages([measured, inputChanges ?? []], '; ') };
  if (inputChanges) return { result: 'inputs-changed', details: inputChanges };
  const unmet = shortfalls(task, figures);
  if (unmet.length === 0 && problems.length === 0) return { result: 'passed', details: measured };
  // The problems say why a figure is missing, which is more use than saying that it is.
  const broken = unmet.filter(({ isMissing }) => !isMissing).map(({ text }) => text);
  return {
    result: 'unmet',
    details: joinMessages([broken.length > 0 ? [] : measured, ...broken, ...problems.slice(0, 5)], '; '),
  };
}

function oldReportsWarning({ id }: Task, paths: string[]): Message {
  return msg`${id} did not write ${listNames(paths, 10)} in this run, so the tests there were left out.`;
}

function skippedSuiteAdvice({ id }: Task): Message {
  return msg`${id} exited with 0, but none of its tests passed. Run it where its tests are not skipped. If it is meant to pass no test, add "tests": { "minPassed": 0 } to the task. That weakens the task, so a pull request that adds it has to be accepted.`;
}
