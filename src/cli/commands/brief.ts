import { brief, focusLine } from '../../agent/brief.js';
import { fullReport } from '../../agent/findings.js';
import { offPathInvocation } from '../../setup/hook-command.js';
import { surveyProject } from '../../workspace/survey.js';
import { examples, type Register } from '../session.js';

export const registerBrief: Register = (program, session) => {
  program
    .command('brief')
    .description('tell a newcomer to the work, or an agent, where it stands')
    .option('--focus', 'print one /compact line that names the ready tasks')
    .addHelpText('after', examples('brief', 'brief --focus'))
    .action(async ({ focus }: { focus?: true }) => {
      const survey = await surveyProject(session.project());
      const report = await fullReport(survey);
      const text = focus
        ? focusLine(report)
        : brief(report, survey.tree.disk, session.cli, offPathInvocation(process.argv[1] ?? ''));
      session.answer(
        () => ({ brief: text }),
        () => [text],
      );
    });
};
