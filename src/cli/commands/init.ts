import { shellLine } from '../../core/text/shell.js';
import { type Initialised, init } from '../../init/init.js';
import { actionReference, PLACEHOLDER_ACTION } from '../../init/workflow.js';
import { commandLine } from '../../report/commands.js';
import { printable } from '../../report/escape.js';
import { locate } from '../../workspace/project.js';
import { examples, type Register } from '../session.js';

export const register: Register = (program, session) => {
  program
    .command('init')
    .description('write a first plan, its state and a workflow; overwrites nothing')
    .option('--action <repository>', 'where the workflow finds this Action: OWNER/REPO or OWNER/REPO@REF')
    .addHelpText('after', examples('init --action my-org/stillgreen@v2', '-C services/api init'))
    .action(async ({ action }: { action?: string }) => {
      // Neither of these folders can be a project itself.
      const directory = session.path().replace(/[\\/]\.(?:stillgreen|vscode)$/, '');
      const result = await init(locate(directory), action === undefined ? PLACEHOLDER_ACTION : actionReference(action));
      session.answer(
        { written: result.written, kept: result.kept },
        describe(result, action === undefined, session.cli).map(printable),
      );
    });
};

function describe(
  { plan, guess, written, kept, ignored, workflow }: Initialised,
  needsOwner: boolean,
  cli: string,
): string[] {
  const tasks = guess && !guess.isTemplate ? [...plan.tasks.values()] : [];
  const steps = [
    guess?.isTemplate
      ? `No test command was recognised, so ${plan.layout.plan} is a template. Give its task your files and your check.`
      : guess && `Review ${plan.layout.plan}, and add the checks that CI cannot run.`,
    ...(guess?.steps ?? []),
    needsOwner &&
      written.includes(workflow) &&
      `In ${workflow}, replace ${PLACEHOLDER_ACTION} with the repository that holds this Action.`,
    ignored.length > 0 && `git ignores ${ignored.join(', ')}. Change the ignore rule, so that you can commit them.`,
    `Record the checks: ${commandLine(['checkpoint', '--all'], cli)}`,
    'Commit the new files, and open a pull request.',
  ].filter(Boolean);
  const paragraphs = [
    [...written.map((path) => `Wrote ${path}`), ...kept.map((path) => `Kept ${path}, which already exists`)],
    tasks.length > 0 ? ['Tasks:', ...tasks.map(({ id, argv }) => `  ${id}: ${shellLine(argv)}`)] : [],
    guess?.notes ?? [],
    ['Next:', ...steps.map((step, at) => `  ${at + 1}. ${step}`)],
    [
      ...(guess ? ['Each task covers nearly every file, so most changes will make it stale.'] : []),
      `To narrow a task's "files" safely, see what its check reads: ${commandLine(['trace', tasks[0]?.id ?? 'ID'], cli)}`,
    ],
  ];
  return paragraphs.filter(({ length }) => length > 0).flatMap((lines, at) => (at === 0 ? lines : ['', ...lines]));
}
