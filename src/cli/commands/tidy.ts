import { pluralize } from '../../core/text/format.js';
import { listNames } from '../../core/text/message.js';
import { plain } from '../../report/escape.js';
import { tidy } from '../../store/tidy.js';
import { examples, type Register } from '../session.js';
import { whatToCommit } from '../what-to-commit.js';

export const register: Register = (program, session) => {
  program
    .command('tidy')
    .description("delete the run files that no longer count; no task's status changes")
    .addHelpText('after', examples('tidy'))
    .addHelpText('after', '\nRun it on the default branch, or in a pull request that changes nothing else.')
    .action(async () => {
      const project = session.project();
      const { runFiles, ids } = await tidy(project);
      const lines = [
        runFiles.length > 0 && `Deleted ${pluralize(runFiles.length, 'run file')} that no longer counted.`,
        ids.length > 0 &&
          `Removed from ${project.layout.state}, since a run file decides: ${plain(listNames(ids, 20))}`,
      ].filter((line) => line !== false);
      session.answer(
        { deleted: runFiles.map(({ path }) => path), removed: ids },
        lines.length > 0 ? [...lines, ...whatToCommit(project)] : ['There is nothing to delete.'],
      );
    });
};
