import { brief, focusLine } from '../../agent/brief.js';
import { offPathInvocation } from '../../agent/hooks/hook-command.js';
import { viewProject, withDefaultBase } from '../../agent/project-view.js';
import { examples, type Register } from '../session.js';

export const register: Register = (program, session) => {
  program
    .command('brief')
    .description('summarise what is current and what is left, for an agent or a newcomer')
    .option('--focus', 'print one /compact line that names the ready tasks')
    .addHelpText('after', examples('brief', 'brief --focus'))
    .action(async ({ focus }: { focus?: true }) => {
      const view = await withDefaultBase(await viewProject(session.project(), session.cli));
      const text = focus ? focusLine(view.report) : brief(view, offPathInvocation(process.argv[1] ?? ''));
      session.answer({ brief: text }, [text]);
    });
};
