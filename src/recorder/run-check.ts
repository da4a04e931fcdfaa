import { OUT_FOLDER } from '../core/plan/layout.js';
import type { CommandTask, Plan, Task } from '../core/plan/plan.js';
import { shortfalls } from '../core/plan/requirements.js';
import { describeFigures } from '../core/state/evidence.js';
import type { RunFacts } from '../core/state/schema.js';
import type { Finish } from '../core/state/transitions.js';
import { quoted } from '../core/text/format.js';
import { joinMessages, type Message, msg } from '../core/text/message.js';
import { durationMs } from '../core/text/time.js';
import { plain } from '../report/escape.js';
import type { Project } from '../workspace/project.js';
import { LogWriter } from './output/log.js';
import type { Interrupt } from './process/interrupt.js';
import { launchOf } from './process/launch.js';
import type { OutputSink } from './process/output-reader.js';
import { type Exit, OUTPUT_CUT_OFF, runCommand } from './process/run-command.js';
import { onlySkipped, ResultReader, type Results } from './results/results.js';

export interface CheckRequest {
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
export interface CheckOutcome {
  result: Finish['result'];
  /** Its figures, or why it did not count as a pass. */
  details: Message;
  facts: RunFacts;
  log: Buffer;
}

export interface EndedCheck {
  exit: Exit;
  /** Reads the reports and closes the log. `inputChanges` says how the inputs changed during the run, if they did. */
  conclude(inputChanges: Message | undefined): Promise<CheckOutcome>;
}

export async function runCheck(request: CheckRequest): Promise<EndedCheck> {
  const { project, plan, task, interrupt, onStart } = request;
  const launch = launchOf(project, task);
  const reader = new ResultReader(project, task);
  const log = new LogWriter({
    projectDirectory: project.directory,
    environment: launch.environment,
    secrets: plan.secrets,
    onLine: reader.output.onLine,
  });
  const show = request.starting();
  const exit = await runCommand(launch, {
    name: `The check of ${quoted(task.id)}`,
    timeoutMs: task.timeout === undefined ? undefined : durationMs(task.timeout),
    output(chunk) {
      log.write(chunk);
      return show(chunk);
    },
    interrupt,
    onStart,
  });
  if (exit.outputCutOff) log.note(OUTPUT_CUT_OFF);
  return {
    exit,
    async conclude(inputChanges) {
      log.endOutput();
      const results = await reader.read();
      const { result, details } = judgeRun(task, exit, inputChanges, results);
      if (result === 'unmet') log.note(`This run did not count as a pass: ${plain(details)}.`);
      const text = log.finish();
      if (result === 'passed' && !task.tests && onlySkipped(text)) request.warn(skippedWarning(task));
      return { result, details, facts: results.figures, log: text };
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

function skippedWarning({ id }: Task): Message {
  const key = `"tests": { "junit": "${OUT_FOLDER}/report.xml" }`;
  return msg`${id} passed, but its output suggests that every test was skipped. To make that a failure, have the check write a JUnit report, and add ${key} to the task.`;
}
