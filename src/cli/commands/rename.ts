import { listNames, render } from '../../core/text/message.js';
import { printable } from '../../report/escape.js';
import { renameTask } from '../../store/rename.js';
import { examples, type Register } from '../session.js';
import { removalNeedsAcceptance, whatToCommit } from '../what-to-commit.js';

export const register: Register = (program, session) => {
  program
    .command('rename')
    .description('rename a task, and keep its records')
    .argument('<old>', 'the id that the task had')
    .argument('<new>', 'its new id; the plan may have it already')
    .addHelpText('after', examples('rename eval eval-gpu'))
    .action(async (from: string, to: string) => {
      const project = session.project();
      const { changed, hasRecord, dependents, signed } = await renameTask(project, from, to);
      if (!changed)
        return session.answer({ from, to }, [
          printable(`Nothing is left to rename: ${to} has the record, and nothing mentions ${from}.`),
        ]);
      const lines = [
        `Renamed ${from} to ${to}.${hasRecord ? ' It keeps its record.' : ''}`,
        signed.run &&
          `Its signature names the old id. ${session.suggest('To sign it again, if the task was current', 'sign', to)}`,
        signed.waiver && 'The signature of its waiver names the old id. If you still need the waiver, waive it again.',
        dependents.length > 0 &&
          `Tasks that depend on it must be rechecked: ${render(listNames(dependents, 20))}. ${session.suggest('For the commands', 'status')}`,
      ].filter((line) => line !== false);
      session.answer({ from, to }, [
        ...lines.map(printable),
        ...removalNeedsAcceptance(project, session),
        ...whatToCommit(project, [project.layout.plan]),
      ]);
    });
};
