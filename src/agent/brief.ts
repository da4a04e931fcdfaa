import { findHandoffNotes } from '../agent-files/handoff-note.js';
import { rulesFiles } from '../agent-files/instruction-files.js';
import { differingInputs } from '../core/gate/causes.js';
import { explain } from '../core/gate/explain.js';
import type { Report } from '../core/gate/judge.js';

import { idsOf, type TaskStatus } from '../core/gate/task-status.js';
import { describeWaiver } from '../core/gate/waivers.js';
import { RUNS_FOLDER } from '../core/plan/layout.js';
import { hasRun } from '../core/state/record.js';
import { firstLines, formatNumber, pluralize, truncate } from '../core/text/format.js';
import { listNames, render } from '../core/text/message.js';
import { inProject } from '../core/text/paths.js';
import { shellLine } from '../core/text/shell.js';
import { plain, printable } from '../report/escape.js';
import {
  asStopped,
  canWaitForRelease,
  commandForAgent,
  helpOf,
  invocationNote,
  isLongRun,
  lastDuration,
  whyPersonIsNeeded,
} from './advice.js';
import { cutToFit, longestThatFits } from './fit.js';
import type { ProjectView } from './project-view.js';

const MAX_LINE = 600;

/** In the order in which the brief lists them. */
const GROUPS = {
  running: 'Running now, so the result is not known yet',
  recheck: 'Ready to check',
  dependency: 'Waiting',
  interrupted: 'Interrupted; check for side effects before re-running',
  waived: 'Waived, so not current but not blocking a merge',
  release: 'Due before the next release, but not blocking a merge',
};

/** What a newcomer to the work needs. It states facts and gives no orders, since it lands in an agent's context. */
export function brief(view: ProjectView, invocation: string | undefined): string {
  return cutToFit(longestThatFits((rows) => briefWith(rows, view, invocation)));
}

export function briefWith(rows: number, view: ProjectView, invocation?: string): string {
  const { plan, state, tree } = view.facts;
  const homes = [plan.layout.state, ...(state.runFiles.length > 0 ? [`${RUNS_FOLDER}/`] : [])];
  const paths = (files: string[]) => files.map((path) => inProject(plan.layout.prefix, path));
  const sections = [
    rulesSection(view.report, paths(rulesFiles(plan, tree.disk)), rows),
    [
      `Plan: ${plan.layout.plan}, version ${truncate(String(plan.version), 40)}, has ${pluralize(plan.tasks.size, 'task')}.`,
    ],
    [
      `State: according to ${homes.join(' and ')}, ${countCurrent(view.report)}. Only a recorded run or attestation makes a task current.`,
    ],
    ...openSections(view, rows),
    currentSection(view.report, rows),
    longRunsSection(view, rows),
    view.report.findings.length > 0 ? invocationNote(invocation) : [],
    noteSection(view.report, paths(findHandoffNotes(plan, tree.disk)), rows),
  ];
  // The shortest form counts bytes, so that its last sections fit in any script.
  const shorten = rows > 1 ? truncate : cutToFit;
  return sections
    .filter((section) => section.length > 0)
    .map((section) => section.map((line) => shorten(printable(line), MAX_LINE)).join('\n'))
    .join('\n\n');
}

/** "2 of 3 are current" */
export function countCurrent({ statuses }: Report): string {
  const { length } = [...statuses.values()].filter(({ current }) => current);
  return `${formatNumber(length)} of ${formatNumber(statuses.size)} ${statuses.size === 1 ? 'is' : 'are'} current`;
}

function rulesSection({ facts: { plan }, findings }: Report, rules: string[], rows: number): string[] {
  const { prefix } = plan.layout;
  const lost = findings.flatMap(({ kind, path }) => (kind === 'instructions' && path ? path : []));
  return [
    `Stillgreen brief: recorded checks, compared with the current files.${prefix && ` Paths are relative to ${prefix}/.`}`,
    '',
    rules.length > 0
      ? `Rules: the working rules are in ${render(listNames(rules, rows))}.`
      : 'Rules: the plan names no rules file.',
    ...(lost.length > 0 ? [`Not re-injected after a compaction: ${render(listNames(lost, rows))}.`] : []),
  ];
}

/** `needed` are the tasks that the gate waits for, which may include a due one. */
function groupOf(
  status: TaskStatus,
  { running }: ProjectView,
  needed: ReadonlySet<TaskStatus>,
): keyof typeof GROUPS | 'current' {
  const { task, reason, waiver } = status;
  if (running.has(task.id)) return 'running';
  if (reason === 'current' || reason === 'interrupted') return reason;
  if (waiver) return 'waived';
  return canWaitForRelease(status) && !needed.has(status) ? 'release' : reason;
}

function openSections(view: ProjectView, rows: number): string[][] {
  const all = [...view.report.statuses.values()];
  const needed = new Set(all.some(({ branch }) => branch) ? view.report.remedy.gate.tasks : []);
  return Object.entries(GROUPS).map(([group, title]) => {
    const members = all.filter((status) => groupOf(status, view, needed) === group);
    if (members.length === 0) return [];
    // When a list is cut, a task that has run matters more than one that was never started.
    if (members.length > rows) members.sort((a, b) => Number(hasRun(b.record)) - Number(hasRun(a.record)));
    const lines = firstLines(members, rows, (status) => taskLines(status, view), '- ');
    return [`${title} (${formatNumber(members.length)}):`, ...lines];
  });
}

function taskLines(status: TaskStatus, { running, cli }: ProjectView): string[] {
  const { task, record, causes, waitsFor, waiver } = status;
  const name = `${task.id}${task.title ? ` (${truncate(task.title, 80)})` : ''}`;
  const duration = lastDuration(status);
  const took = duration ? ` Last duration: ${duration}.` : '';
  if (running.has(task.id)) return [`- ${name} is running.${took}`];

  const help = helpOf(status);
  const failedTests = record.run?.failedTests?.map((test) => truncate(test, 120)) ?? [];
  const notes = [
    ...(failedTests.length > 0 ? [`  Failed tests: ${render(listNames(failedTests, fitting(failedTests, 500)))}`] : []),
    ...(status.branch?.because === 'passed' ? ['  It passed on this branch.'] : []),
    ...(status.lostFailure ? [`  ${status.lostFailure.path} has to be restored before any new run.`] : []),
    ...(help ? [`  Help: ${help}`] : []),
    ...(waiver
      ? [`  Waived ${waiver.task === task.id ? '' : `along with ${waiver.task}, `}${plain(describeWaiver(waiver))}`]
      : []),
  ];
  if (status.reason === 'dependency') {
    const own = plain(explain(status, 2));
    return [`- ${task.id} waits for ${render(listNames(idsOf(waitsFor)))}${own && `; also, ${own}`}.${took}`, ...notes];
  }
  const hasLog = record.log !== undefined && !causes.some(({ code }) => code === 'log-missing');
  const check =
    task.kind === 'command'
      ? `Check${task.sideEffects ? ' (has side effects)' : ''}: ${shellLine(task.argv)}`
      : `By hand: ${task.manual}`;
  return [
    `- ${name}: ${plain(explain(asStopped(status)))}.${took}${hasLog ? ` Last log: ${record.log}` : ''}`,
    ...notes,
    `  ${truncate(check, 200)}`,
    `  ${whyPersonIsNeeded(status) ?? `Command that records it: ${commandForAgent(status, cli)}`}`,
  ];
}

function currentSection({ statuses }: Report, rows: number): string[] {
  const names = [...statuses.values()]
    .filter(({ current }) => current)
    .map((status) => {
      const detail = status.task.kind === 'manual' ? 'attested' : lastDuration(status);
      return detail ? `${status.task.id} (${detail})` : status.task.id;
    });
  if (names.length === 0) return [];
  return [
    `Skipped, because current (${formatNumber(names.length)}): ${render(listNames(names, fitting(names, rows * 25)))}.`,
  ];
}

function longRunsSection({ report: { statuses }, running }: ProjectView, rows: number): string[] {
  const ids = idsOf([...statuses.values()].filter(isLongRun)).filter((id) => !running.has(id));
  if (ids.length === 0) return [];
  return [
    `Best run in the background, because the last run took over a minute: ${render(listNames(ids, fitting(ids, rows * 20)))}.`,
  ];
}

/** How many of the names fit in so many characters; at least one. */
function fitting(names: readonly string[], characters: number): number {
  let used = 0;
  const over = names.findIndex((name) => {
    used += name.length + 2;
    return used > characters;
  });
  return over < 0 ? names.length : Math.max(1, over);
}

function noteSection({ findings }: Report, notes: string[], rows: number): string[] {
  if (notes.length === 0) return ['Handoff note: there is none.'];
  const claims = findings.filter(({ kind }) => kind === 'handoff').map(({ task, line }) => `${task} (line ${line})`);
  return [
    `Handoff note: ${notes.join(', ')}. It is prose, not evidence.`,
    ...(claims.length > 0
      ? [`It calls these done, but they are not current: ${render(listNames(claims, fitting(claims, rows * 25)))}.`]
      : []),
  ];
}

/** One line to paste before a compaction. */
export function focusLine({ statuses }: Report): string {
  const ready = [...statuses.values()].filter((status) => status.ready);
  if (ready.length === 0) return '/compact Focus on decisions and open questions; every Stillgreen task is current.';
  const named = ready.map(({ task, causes }) => {
    const changed = differingInputs(causes);
    const patterns = task.definition.files.filter((pattern) => !pattern.startsWith('!'));
    return `${task.id} (${truncate(render(listNames([...new Set([...changed, ...patterns])])), 200)})`;
  });
  return printable(
    `/compact Focus on the ready ${ready.length === 1 ? 'task' : 'tasks'} ${render(listNames(named, 8))}.`,
  );
}
