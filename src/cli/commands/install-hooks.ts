import { Option } from 'commander';
import { CLIENTS, INSTALLABLE } from '../../agent/hooks/clients.js';
import { hookCommand } from '../../agent/hooks/hook-command.js';
import { installHooks } from '../../agent/hooks/install-hooks.js';
import { printable } from '../../report/escape.js';
import { findProject, locate } from '../../workspace/project.js';
import { projectsBelow } from '../../workspace/projects-below.js';
import { examples, type Register } from '../session.js';

const NOT_PORTABLE =
  'That path exists only on this machine. To share the file, install the CLI globally or in the repository, and run this again.';

export const register: Register = (program, session) => {
  program
    .command('install-hooks')
    .description("add the hooks to a coding agent's settings in this repository")
    .addOption(
      new Option('--agent <name>', "whose settings to edit; Cursor and Copilot CLI read Claude Code's")
        .choices([...INSTALLABLE.keys()].sort())
        .default('claude'),
    )
    .addHelpText('after', examples('install-hooks', 'install-hooks --agent codex'))
    .action(async ({ agent }: { agent: string }) => {
      const client = INSTALLABLE.get(agent) ?? CLIENTS.claude;
      const project = findProject(session.path());
      const location = project ?? locate(session.path());
      const { command, portable } = hookCommand(location.repository.root, process.argv[1] ?? '', client.settings);
      const { path, changed, notes } = await installHooks(location, client, command);
      if (!portable) notes.unshift(NOT_PORTABLE);
      if (!project && (await projectsBelow(location.directory)).length === 0) {
        notes.push(`There is no plan here yet, so the hooks stay silent. ${session.suggest('To write one', 'init')}`);
      }
      const events = new Intl.ListFormat('en-GB').format(Object.keys(client.events));
      const outcome = changed
        ? `Installed the ${events} hooks for ${client.name} in ${path}.`
        : `${client.name} already has the hooks, so ${path} was not changed.`;
      const lines = [`${outcome} They run:`, `  ${command}`, ...notes];
      session.answer({ path, changed, command, notes }, lines.map(printable));
    });
};
