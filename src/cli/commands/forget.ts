import { printable } from '../../report/escape.js';
import { forget } from '../../store/forget.js';
import { Store } from '../../store/store.js';
import { loadPlan } from '../../workspace/documents.js';
import { examples, type Register } from '../session.js';
import { removalNeedsAcceptance, whatToCommit } from '../what-to-commit.js';

export const register: Register = (program, session) => {
  program
    .command('forget')
    .description('remove the records and logs of tasks that left the plan')
    .argument('<ids...>', 'the tasks to forget')
    .option('--force', 'also forget a task that is still in the plan')
    .addHelpText('after', examples('forget old-eval', 'forget unit --force'))
    .action(async (ids: string[], { force }: { force?: true }) => {
      const project = session.project();
      const plan = loadPlan(project);
      await forget(await Store.open(project, plan), ids, force ?? false);
      session.answer({ forgotten: ids }, [
        printable(`Forgotten: ${ids.join(', ')}`),
        ...(ids.some((id) => !plan.tasks.has(id)) ? removalNeedsAcceptance(project, session) : []),
        ...whatToCommit(project),
      ]);
    });
};
