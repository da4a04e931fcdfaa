import { InvalidArgumentError } from 'commander';
import { narrowTo } from '../../core/plan/plan.js';
import { firstLines } from '../../core/text/format.js';
import { DURATION, formatTime } from '../../core/text/time.js';
import { waive } from '../../recorder/waive.js';
import { warningsAboutUncommittedInputs } from '../../recorder/warnings/warnings.js';
import { plain } from '../../report/escape.js';
import { jsonReport } from '../../report/json.js';
import { openForRecording, reportAfterWriting } from '../recording.js';
import { examples, KEY_OPTION, type Register } from '../session.js';
import { whatToCommit } from '../what-to-commit.js';

export const register: Register = (program, session) => {
  program
    .command('waive')
    .description('let a task through the gate for a while, without a pass')
    .argument('<ids...>', 'the tasks to waive; each needs a maxWaiver in the plan')
    .requiredOption('--reason <text>', 'why it cannot be recorded now')
    .option('--for <duration>', "how long the waiver lasts (default: the task's maxWaiver)", duration)
    .option(...KEY_OPTION)
    .addHelpText('after', examples('waive rig --reason "The rig is down until Monday." --for 3d'))
    .action(async (typedIds: string[], options: { reason: string; for?: string; key?: string }) => {
      const { project, plan, state, recorder, ids } = await openForRecording(session, typedIds, options.key);
      const status = await recorder.snapshots.ofProject(narrowTo(plan, ids), state);
      const warnings = await warningsAboutUncommittedInputs(status.facts.tree, [...status.facts.plan.tasks.values()]);
      const ends = await waive(recorder, status, { ids, reason: options.reason, duration: options.for });
      for (const warning of warnings) session.warn(warning);
      const report = await reportAfterWriting(session, recorder, ids);
      const failing = report.findings.filter(({ fails }) => fails);
      session.answer(jsonReport(report), [
        ...[...ends].map(
          ([id, until]) => `Waived: ${id}, until ${formatTime(until)} or until its files change. It is not verified.`,
        ),
        ...firstLines(failing, 10, ({ text }) => `Still failing the gate: ${plain(text)}`),
        ...whatToCommit(project),
      ]);
    });
};

function duration(text: string): string {
  if (DURATION.test(text)) return text;
  throw new InvalidArgumentError('Give a duration such as 90m, 12h or 3d.');
}
