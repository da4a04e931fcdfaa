import { TaskSelection } from '../../core/gate/run-plan.js';
import { stepsToRecord, tasksToRecord } from '../../core/gate/steps.js';
import { idsOf, onlyNeedsSignature, type TaskStatus } from '../../core/gate/task-status.js';
import { firstLines } from '../../core/text/format.js';
import { listNames } from '../../core/text/message.js';
import { commandLines } from '../../report/commands.js';
import { plain } from '../../report/escape.js';
import { helpOf, isLongRun, lastDuration, whyPersonIsNeeded } from '../advice.js';
import type { ProjectView } from '../project-view.js';

const MAX_COMMANDS = 8;

/** How an agent gets the tasks recorded: the plan's help, what a person must do, and the commands for the rest. */
export function describeRemedy(view: ProjectView, ids: readonly string[], rows: number): string[] {
  const wanted = withoutRunning(tasksToRecord(view.facts.plan, view.report.statuses, ids), view.running);
  const notes = (noteOn: (status: TaskStatus) => string | false | undefined) =>
    firstLines(wanted.filter(noteOn), rows, (status) => `${status.task.id}: ${noteOn(status)}`);
  const commands = firstLines(commandsFor(wanted, view), MAX_COMMANDS, (line) => `  ${line}`, '  ');
  const risky = idsOf(wanted.filter(({ task, reason }) => task.sideEffects || reason === 'interrupted'));
  const caution = `Ask a person before running a check that was interrupted or has side effects: ${plain(listNames(risky))}.`;
  return [
    ...notes(helpOf),
    ...notes(whyPersonIsNeeded),
    ...(commands.length > 0 ? ['To record the checks, run:', ...commands] : []),
    ...notes(
      (status) => isLongRun(status) && `Its last run took ${lastDuration(status)}, so run it in the background.`,
    ),
    ...(risky.length > 0 ? [caution] : []),
  ];
}

/** A running task cannot be started again, and what waits for it cannot start yet. */
function withoutRunning(ordered: readonly TaskStatus[], running: ReadonlySet<string>): TaskStatus[] {
  const blocked = new Set(running);
  for (const { task } of ordered) if (task.dependsOn.some((id) => blocked.has(id))) blocked.add(task.id);
  return ordered.filter(({ task }) => !blocked.has(task.id));
}

/** A person's step becomes a comment, if another task has to wait for it. */
function commandsFor(wanted: readonly TaskStatus[], { report, cli }: ProjectView): string[] {
  const forPeople = new Set(idsOf(wanted.filter(whyPersonIsNeeded)));
  if (forPeople.size === wanted.length && !wanted.some(({ keptRun }) => keptRun)) return [];
  const awaited = new Set(wanted.flatMap(({ task }) => task.dependsOn));
  const waitFor = (ids: string[]) =>
    ids.filter((id) => awaited.has(id)).map((id) => `# Wait until a person has recorded ${id}.`);
  const stale = new TaskSelection(report.facts.plan, report.statuses, { stale: true });
  const toRun = wanted.filter((status) => !onlyNeedsSignature(status));
  return stepsToRecord(toRun, { isTakenByStale: (status) => stale.takes(status) }).flatMap((step) => {
    if (step.run === 'attest') return waitFor([step.id]);
    if (!('ids' in step)) return commandLines([step], cli);
    const own = step.ids.filter((id) => !forPeople.has(id));
    const theirs = step.ids.filter((id) => forPeople.has(id));
    return [...waitFor(theirs), ...commandLines(own.length > 0 ? [{ ...step, ids: own }] : [], cli)];
  });
}
