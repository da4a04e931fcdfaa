import { fullReport } from '../../agent/findings.js';
import { listed, spell } from '../../core/phrase.js';
import { resume } from '../../recorder/resume.js';
import { jsonReport } from '../../report/json.js';
import { terminalReport } from '../../report/terminal.js';
import { surveyProject } from '../../workspace/survey.js';
import { examples, type Register } from '../session.js';

export const registerResume: Register = (program, session) => {
  program
    .command('resume')
    .description('report like status, then set records that are not current back to pending')
    .addHelpText('after', examples('resume', 'resume --json'))
    .action(async () => {
      const survey = await surveyProject(session.project());
      const report = await fullReport(survey);
      const { setBack, live } = await resume(survey);
      session.answer(
        () => jsonReport(report),
        () => [
          ...terminalReport(report, session.cli, session.colours),
          setBack.length > 0 ? `Set back to pending: ${spell(listed(setBack, 20))}` : 'No record had to be set back.',
          ...(live.length > 0 ? [`Still running, so left alone: ${spell(listed(live, 20))}`] : []),
        ],
      );
    });
};
