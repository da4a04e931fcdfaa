import { explainWithChain } from '../../core/gate/explain.js';
import { type Finding, inheritedIds, isDueForRelease, isRoutinelyDue, KINDS } from '../../core/gate/findings.js';
import type { Recording } from '../../core/gate/remedy.js';
import type { TaskStatus } from '../../core/gate/task-status.js';
import { expiringTasks, leadsWithHelp } from '../../core/gate/task-status.js';
import { IMAGES_FOLDER, RUNS_FOLDER } from '../../core/plan/layout.js';
import { isBranchTask } from '../../core/plan/plan.js';
import { imagesOf } from '../../core/state/record.js';
import { firstLines, pluralize } from '../../core/text/format.js';
import { formatTime } from '../../core/text/time.js';
import { commandLine, commandLines, commandToRecord, noteMessage } from '../commands.js';
import { codeBlock, codeSpan, markdown } from '../escape.js';
import { describeExpiry } from '../evidence.js';
import { unreportedGaps } from '../gaps.js';
import { FORK_CAUTION, folded, type Page, shortTable, table, taskCell, titled } from './blocks.js';
import { evidenceTables } from './evidence-tables.js';
import { failedTestLists } from './failed-tests.js';
import { gallery } from './gallery.js';
import { mermaidGraph } from './mermaid.js';

/** All that follows the title. `commands` are those of the gate's remedy, or as many as fit. */
export function reportSections(page: Page, commands: string[]): string[] {
  const { report, cli, rows, names } = page;
  const { statuses, findings, remedy } = report;
  const { base, gate } = report.facts;
  const listed = new Set(remedy.gate.tasks);
  const notListed = (isWanted: (finding: Finding) => boolean) =>
    findings
      .filter(isWanted)
      .flatMap(({ task }) => statuses.get(task ?? '') ?? [])
      .filter((status) => !listed.has(status));
  const unstarted = notListed(
    (finding) => finding.kind === 'unverified' && !isDueForRelease(finding) && !finding.failed,
  );
  const failed = notListed((finding) => finding.failed === true && finding.kind !== 'waived');
  const due = notListed((finding) => isRoutinelyDue(finding) && !finding.passedOnBranch);
  const passed = findings.filter(({ passedOnBranch }) => passedOnBranch);
  const inherited = inheritedIds(findings, gate);
  const name = (status: TaskStatus) => taskCell(status, inherited.has(status.task.id) && 'inherited');
  const why = (status: TaskStatus) => whyCell(status, names);
  const command = (status: TaskStatus) => codeSpan(commandToRecord(status, cli));
  const wayOut = (by: 'waive' | 'accept') =>
    remedy.waysOut
      .filter(({ args }) => args[0] === by)
      .map((fix) => `${fix.purpose}, run:\n\n${codeBlock('sh', [commandLine(fix.args, cli)])}`);
  const { recorded, current } = evidenceTables(page);
  const offersCommands = [
    commands,
    remedy.waivers.steps,
    remedy.release.steps,
    remedy.renewal,
    remedy.advice,
    remedy.waysOut,
    unstarted,
  ].some(({ length }) => length > 0);
  const graph = rows > 1 ? mermaidGraph(statuses, remedy.gate.tasks) : undefined;

  return [
    shortTable(
      remedy.gate.tasks.filter(({ ready }) => ready),
      rows,
      { 'Recheck, in this order': name, Why: why },
    ),
    ...remedy.advice.map((note) => `> ${markdown(noteMessage(note, cli))}`),
    page.isFromFork && offersCommands && FORK_CAUTION,
    howToFix(page, commands),
    ...failedTestLists(page),
    shortTable(
      remedy.gate.tasks.filter(({ ready }) => !ready),
      rows,
      { Waiting: name, For: why },
    ),
    ...wayOut('waive'),
    weakeningList(page),
    ...wayOut('accept'),
    shortTable(failed, rows, { 'Failed, but not holding up this change': name, Why: why }),
    waivedTable(page),
    notListed(({ kind }) => kind === 'waived').length > 0 &&
      commandsNote(page, 'To replace waivers with passes', remedy.waivers),
    ...firstLines(passed, rows, ({ text }) => markdown(text)),
    recorded,
    ...gallery(page),
    shortTable(due, rows, { 'Due before the next release': name, Why: why }),
    commandsNote(page, 'To record what is due', remedy.release),
    expiryNote(page),
    base.kind === 'not-compared' &&
      `The base was not compared, so a weakened plan would not show here: ${codeSpan(base.why)}. ${codeSpan(base.advice)}`,
    otherFindings(page),
    folded(
      `${pluralize(unstarted.length, 'task has', 'tasks have')} never passed`,
      table(unstarted, rows, { Task: name, Why: why, 'To record it': command }),
    ),
    current,
    graph && folded('Graph', codeBlock('mermaid', graph), remedy.gate.tasks.length > 0),
  ].filter((section) => typeof section === 'string');
}

function whyCell(status: TaskStatus, names: number): string {
  const { help, manual } = status.task;
  const said = [help && codeSpan(help), markdown(explainWithChain(status, names))];
  return [...(leadsWithHelp(status) ? said : said.reverse()), manual && `By hand: ${codeSpan(manual)}`]
    .filter(Boolean)
    .join('<br>');
}

function howToFix({ report, directory, install }: Page, commands: string[]): string | undefined {
  if (commands.length === 0) return undefined;
  const { layout } = report.facts.plan;
  const tasks = report.remedy.gate.tasks.map(({ task }) => task);
  const places = [
    ...(tasks.every(isBranchTask) ? [] : [layout.state, `${layout.evidence}/`]),
    ...(tasks.some(isBranchTask) ? [`${RUNS_FOLDER}/`] : []),
    ...(report.remedy.gate.tasks.some(touchesImages) ? [`${IMAGES_FOLDER}/`] : []),
  ].map((path) => codeSpan(directory === '' ? path : `${directory}/${path}`));
  const steps = [
    `the following, then commit ${[places.slice(0, -1).join(', '), places.at(-1)].filter(Boolean).join(' and ')}:`,
    codeBlock('sh', commands),
    install && `Install the CLI with ${codeSpan(install)}.`,
  ]
    .filter(Boolean)
    .join('\n\n');
  // With `help` on every task, the commands are probably not for the author of the pull request.
  return report.remedy.gate.tasks.every(leadsWithHelp)
    ? folded('Commands for whoever records it', `Run ${steps}`)
    : `**To fix this,** run ${steps}`;
}

/** A new run may add images, and deletes those of the run that it replaces. */
function touchesImages({ task, record }: TaskStatus): boolean {
  return Boolean(task.images?.length) || imagesOf(record).length > 0;
}

const MAX_NOTE_LENGTH = 2000;

/** Folded, because these commands are not needed for this pull request. */
function commandsNote({ cli }: Page, purpose: string, { steps }: Recording): string | undefined {
  const commands = commandLines(steps, cli);
  if (commands.length === 0) return undefined;
  return folded(
    purpose,
    codeBlock('sh', commands.join('').length > MAX_NOTE_LENGTH ? [commandLine(['status'], cli)] : commands),
  );
}

function waivedTable({ report, rows, names }: Page): string | undefined {
  const waived = [...report.statuses.values()].flatMap((status) => (status.waiver ? { status, ...status.waiver } : []));
  return shortTable(waived, rows, {
    'Waived, not verified': ({ status }) => taskCell(status),
    Why: ({ status }) => whyCell(status, names),
    Reason: ({ status, task, reason }) => (task === status.task.id ? codeSpan(reason) : `waits for ${codeSpan(task)}`),
    By: ({ by }) => (by === undefined ? '' : codeSpan(by)),
    Until: ({ until }) => formatTime(until),
  });
}

function expiryNote({ report, cli, names }: Page): string | undefined {
  const expiring = expiringTasks(report.statuses);
  if (expiring.length === 0) return undefined;
  const dates = firstLines(expiring, names, (status) => markdown(describeExpiry(status))).join(' ');
  return `**Expiring soon:** ${dates} To renew early, run ${commandLines(report.remedy.renewal, cli).slice(0, names).map(codeSpan).join(' and ')}.`;
}

function weakeningList({ report, rows }: Page): string | undefined {
  const weakened = report.findings
    .filter(({ kind }) => kind === 'weakened')
    .sort((a, b) => Number(b.fails) - Number(a.fails));
  const item = ({ fails, text }: Finding) => `- ${fails ? '❌ ' : ''}${markdown(text)}`;
  return titled('The plan was weakened', firstLines(weakened, rows, item, '\n').join('\n') || undefined);
}

function otherFindings({ report, rows }: Page): string | undefined {
  const others = report.findings
    .filter(({ kind }) => KINDS[kind].about === 'file')
    .sort((a, b) => Number(b.fails) - Number(a.fails));
  const item = ({ kind, fails, path, line, text }: Finding) =>
    `- **${kind}**${fails ? ' (fails)' : ''}: ${line === undefined ? '' : `${codeSpan(`${path}:${line}`)}: `}${markdown(text)}`;
  const gaps = unreportedGaps(report);
  const items = [
    ...firstLines(others, rows, item, '\n'),
    ...firstLines(gaps, rows, (text) => `- **gap**: ${markdown(text)}`, '\n'),
  ];
  return folded(
    pluralize(others.length + gaps.length, 'other finding'),
    items.join('\n') || undefined,
    others.some(({ fails }) => fails),
  );
}
