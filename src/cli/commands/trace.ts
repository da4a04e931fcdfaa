import { type Task, taskNamed } from '../../core/plan/plan.js';
import { fail } from '../../core/text/errors.js';
import { firstLines, pluralize, quoted } from '../../core/text/format.js';
import { listNames, msg } from '../../core/text/message.js';
import type { Exit } from '../../recorder/process/run-command.js';
import type { ReadReport } from '../../recorder/trace/compare-reads.js';
import { traceTask } from '../../recorder/trace/trace.js';
import { plain, printable } from '../../report/escape.js';
import { loadPlan } from '../../workspace/documents.js';
import { LiveOutput } from '../live-output.js';
import { examples, type Register, type Session } from '../session.js';

const MAX_FILES_SHOWN = 40;
const MAX_FOLDERS_SHOWN = 10;

export const register: Register = (program, session) => {
  program
    .command('trace')
    .description('run a check under strace, and list the files it read that the plan does not cover')
    .argument('<id>', 'the task to trace')
    .option('--force', 'run the check even though it has side effects')
    .addHelpText('after', examples('trace gpu-eval', 'trace gpu-eval --json'))
    .addHelpText('after', '\nNothing is recorded. Exits with 1 if a file is uncovered or the check failed.')
    .action((id: string, { force }: { force?: true }) => trace(session, id, force ?? false));
};

async function trace(session: Session, id: string, force: boolean): Promise<void> {
  const project = session.project();
  const plan = loadPlan(project);
  const task = taskNamed(plan, id);
  if (task.kind === 'manual') fail('USAGE', `Task ${quoted(task.id)} is manual, so it has no check to trace.`);
  if (task.sideEffects && !force) {
    fail('USAGE', `Task ${quoted(task.id)} has side effects, and tracing runs its check.`, {
      fixes: [{ purpose: 'To trace it anyway', args: ['trace', task.id, '--force'] }],
    });
  }
  const live = new LiveOutput(session, false);
  const { exit, ...report } = await traceTask(project, plan, task, {
    starting: () => live.starting(task, 1, 1),
    warn: session.warn,
    ended: (ended) => live.ended({ ...ended, details: [], task: task.id, result: resultOf(ended) }),
  });
  const { uncovered, suggest, ignored } = report;
  const passed = resultOf(exit) === 'passed';
  if (uncovered.length > 0 || !passed) session.exitCode = 1;
  session.answer({ uncovered, suggest, ignored: Object.fromEntries(ignored), exitCode: exit.exitCode ?? null }, [
    '',
    ...uncoveredLines(task, report),
    ...ignoredLines(report),
    '',
    ...caveats(passed),
  ]);
}

function resultOf({ stoppedBy, exitCode }: Exit): 'passed' | 'failed' | 'timed-out' | 'interrupted' {
  if (stoppedBy) return stoppedBy === 'timeout' ? 'timed-out' : 'interrupted';
  return exitCode === 0 ? 'passed' : 'failed';
}

function uncoveredLines({ id }: Task, { covered, uncovered, subtracted, suggest }: ReadReport): string[] {
  if (uncovered.length === 0) {
    return [printable(`The check of ${id} read ${pluralize(covered, 'covered file')} and no uncovered ones.`)];
  }
  const count = pluralize(uncovered.length, 'file');
  const lines = [
    printable(`The check of ${id} read ${count} that neither the task nor its dependencies cover:`),
    ...firstLines(uncovered, MAX_FILES_SHOWN, (path) => printable(`  ${path}`), '  '),
  ];
  if (suggest.length > 0) {
    const patterns = suggest.map((pattern) => JSON.stringify(pattern)).join(', ');
    lines.push('', 'To fix this, add to the task\'s "files":', printable(`  ${patterns}`));
  }
  if (subtracted.length > 0) {
    lines.push(
      '',
      plain(msg`A "!" pattern in "files" excludes ${listNames(subtracted)}. Narrow or remove that pattern.`),
    );
  }
  return lines;
}

function ignoredLines({ ignored }: ReadReport): string[] {
  if (ignored.size === 0) return [];
  const largestFirst = [...ignored].sort(([, a], [, b]) => b - a);
  const line = ([folder, count]: [string, number]) => printable(`  ${folder}/  ${pluralize(count, 'file')}`);
  return [
    '',
    'It also read files that git ignores. No record can hold those, so cover what they are made from, such as a lockfile:',
    ...firstLines(largestFirst, MAX_FOLDERS_SHOWN, line, '  '),
  ];
}

function caveats(passed: boolean): string[] {
  return [
    ...(passed ? [] : ['The check did not pass, so it may have stopped before it read all of its files.']),
    'A trace can show that a file list is incomplete, but never that it is complete: caches hide reads.',
  ];
}
