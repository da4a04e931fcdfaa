import { writeHandoff } from '../../agent/write-handoff.js';
import { printable } from '../../report/escape.js';
import { examples, type Register } from '../session.js';
import { typedPath } from '../what-to-commit.js';

export const register: Register = (program, session) => {
  program
    .command('handoff')
    .description('write the recorded facts into one marked block of the handoff note')
    .addHelpText('after', examples('handoff'))
    .action(async () => {
      const project = session.project();
      const result = await writeHandoff(project);
      const path = printable(typedPath(project, result.path));
      session.answer(result, [
        result.changed
          ? `Wrote the block in ${path}. Observations and hypotheses go outside it.`
          : `${path} is up to date.`,
      ]);
    });
};
