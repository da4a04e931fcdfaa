import { hookCommand } from '../../agent/hooks/hook-command.js';
import { installHooks } from '../../agent/hooks/install-hooks.js';
import { printable } from '../../report/escape.js';
import { findProject, locate } from '../../workspace/project.js';
import { projectsBelow } from '../../workspace/projects-below.js';
import { examples, type Register } from '../session.js';

export const register: Register = (program, session) => {
  program
    .command('install-hooks')
    .description('add the SessionStart, SubagentStart and Stop hooks to .claude/settings.json')
    .addHelpText('after', examples('install-hooks'))
    .action(async () => {
      const project = findProject(session.path());
      const location = project ?? locate(session.path());
      const { command, portable } = hookCommand(location.repository.root, process.argv[1] ?? '');
      const { path, changed } = await installHooks(location, command);
      const hasPlan = project !== undefined || (await projectsBelow(location.directory)).length > 0;
      const lines = [
        changed
          ? `Installed the SessionStart, SubagentStart and Stop hooks in ${path}. They run:`
          : `${path} already has the hooks. They run:`,
        `  ${command}`,
        ...(portable
          ? []
          : [
              'That path exists only on this machine. To share the file, install the CLI globally or in the repository, and run this again.',
            ]),
        ...(hasPlan
          ? []
          : [`There is no plan here yet, so the hooks stay silent. ${session.suggest('To write one', 'init')}`]),
      ];
      session.answer({ path, changed, command }, lines.map(printable));
    });
};
