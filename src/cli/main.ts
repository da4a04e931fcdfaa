import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import type { Problem } from '../core/text/errors.js';
import * as status from './commands/status.js';
import { examples, type Register, Session } from './session.js';

/** By the heading that `--help` lists them under. A call loads only its own command, since hooks run very often. */
const COMMANDS: Record<string, Record<string, () => Promise<{ register: Register }>>> = {
  'Set up:': {
    init: () => import('./commands/init.js'),
    trace: () => import('./commands/trace.js'),
  },
  'See what is current:': {
    // Nearly every command needs what `status` does, so it is in the first chunk.
    status: async () => status,
    show: () => import('./commands/show.js'),
  },
  'Record a check:': {
    checkpoint: () => import('./commands/checkpoint.js'),
    attest: () => import('./commands/attest.js'),
    sign: () => import('./commands/sign.js'),
  },
  'Get past a red, in the open:': {
    waive: () => import('./commands/waive.js'),
    accept: () => import('./commands/accept.js'),
  },
  'Maintain the records:': {
    resolve: () => import('./commands/resolve.js'),
    tidy: () => import('./commands/tidy.js'),
    rename: () => import('./commands/rename.js'),
    forget: () => import('./commands/forget.js'),
    resume: () => import('./commands/resume.js'),
  },
  'Work with coding agents:': {
    brief: () => import('./commands/brief.js'),
    handoff: () => import('./commands/handoff.js'),
    audit: () => import('./commands/audit.js'),
    'install-hooks': () => import('./commands/install-hooks.js'),
    hook: () => import('./commands/hook.js'),
  },
};

/** Help and spelling suggestions need all of them. */
async function registerCommands(program: Command, session: Session, args: readonly string[]): Promise<void> {
  const all = Object.entries(COMMANDS).flatMap(([group, commands]) =>
    Object.entries(commands).map(([name, load]) => ({ group, name, load })),
  );
  const word = args.find((arg, at) => arg !== '--json' && arg !== '-C' && args[at - 1] !== '-C');
  const named = all.filter(({ name }) => name === word);
  for (const { group, load } of named.length > 0 ? named : all)
    (await load()).register(program.commandsGroup(group), session);
  program.commandsGroup('Help:').helpCommand(true);
}

export async function main(args: string[]): Promise<number> {
  const session = new Session();
  // A reader that has left, as `| head` does, must not end a run before its result is saved.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  const program = new Command('stillgreen')
    .description('Records which files a check passed on, and tells you when that record has gone stale.')
    .version(manifest.version, '--version')
    .enablePositionalOptions()
    .configureOutput({ outputError() {} })
    .exitOverride()
    .addHelpText('after', examples('init --action OWNER/REPO', 'checkpoint --all', 'status', 'checkpoint --stale'))
    .addHelpText('after', '\nExit codes: 0 success, 1 the gate or a check failed, 2 an error.');
  await registerCommands(program, session, args);
  // Each command parses these itself, or they would be found in the value of --note.
  for (const command of [program, ...program.commands]) {
    command
      .option('-C <dir>', 'work as if started in this directory')
      .option('--json', 'print one JSON document, errors included')
      .on('option:C', (directory: string) => (session.directory = directory))
      .on('option:json', () => (session.json = true));
  }
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    // Parsing may have stopped before it reached the flag.
    session.json ||= error instanceof CommanderError && args.includes('--json');
    session.fail(error instanceof CommanderError ? [usageProblem(error)] : await session.explain(error));
  }
  // Exit code 2 from a hook would block the agent.
  return program.args[0] === 'hook' ? 0 : session.exitCode;
}

function usageProblem({ code, message }: CommanderError): Problem {
  const [first = '', suggestion] = message.replace(/^error: /, '').split('\n');
  const what =
    code === 'commander.help'
      ? 'No command was given'
      : first.charAt(0).toUpperCase() + first.slice(1).replace(/\.$/, '');
  return { code: 'USAGE', message: `${what}. ${suggestion?.slice(1, -1) ?? 'See --help.'}` };
}
