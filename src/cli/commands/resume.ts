import { listNames, render } from '../../core/text/message.js';
import { loadLocalStatus, localReport } from '../../store/local-status.js';
import { resume } from '../../store/resume.js';
import { examples, type Register } from '../session.js';

export const register: Register = (program, session) => {
  program
    .command('resume')
    .description('report like status, then reset the records that are not current')
    .addHelpText('after', examples('resume', 'resume --json'))
    .action(async () => {
      const projectStatus = await loadLocalStatus(session.project());
      const report = await localReport(projectStatus);
      const { setBack, live } = await resume(projectStatus);
      session.report(report, [
        setBack.length > 0 ? `Set back to pending: ${render(listNames(setBack, 20))}` : 'No record had to be set back.',
        ...(live.length > 0 ? [`Still running, so left alone: ${render(listNames(live, 20))}`] : []),
      ]);
    });
};
