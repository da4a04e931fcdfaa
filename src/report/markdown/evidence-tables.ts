import { wasChanged } from '../../core/gate/base.js';
import type { Report } from '../../core/gate/judge.js';
import type { TaskStatus } from '../../core/gate/task-status.js';
import { sameJson } from '../../core/json/digest.js';
import { metricValue } from '../../core/plan/requirements.js';
import { latestRun } from '../../core/state/choose-record.js';
import type { Evidence } from '../../core/state/evidence.js';
import { evidenceOf } from '../../core/state/evidence.js';
import { isPass } from '../../core/state/record.js';
import { RESULTS } from '../../core/state/schema.js';
import { recordsOf } from '../../core/state/state.js';
import { firstLines, formatNumber, pluralize, truncate } from '../../core/text/format.js';
import { shellLine } from '../../core/text/shell.js';
import { formatTime } from '../../core/text/time.js';
import { codeSpan, markdown } from '../escape.js';
import { describeMachine, describeWho, evidenceByTask, recordedInChange } from '../evidence.js';
import { type Columns, folded, type Page, table, taskCell, titled } from './blocks.js';
import { addressesOf } from './links.js';

interface Row {
  status: TaskStatus;
  evidence: Evidence;
}

/** What this change recorded, in the open, and what is current, folded. */
export function evidenceTables(page: Page): { recorded: string | undefined; current: string | undefined } {
  const { report, rows } = page;
  const all = [...evidenceByTask(report)].map(([id, evidence]) => ({
    status: report.statuses.get(id) as TaskStatus,
    evidence,
  }));
  const recorded = recordedInChange(report).sort((a, b) => interestOf(b) - interestOf(a));
  const current = all.filter(({ status }) => status.current);
  const Task = ({ status }: Row) => taskCell(status);
  return {
    recorded: titled(
      'Recorded in this pull request',
      table(recorded, rows, { Task, Result: resultCell, ...factColumns(page) }),
    ),
    current: folded(
      `${pluralize(current.length, 'task is', 'tasks are')} current`,
      table(current, rows, {
        Task,
        Check: ({ status: { task } }) =>
          task.kind === 'manual' ? `by hand: ${codeSpan(task.manual)}` : codeSpan(shellLine(task.argv)),
        When: (row) => `${resultCell(row)} ${formatTime(row.evidence.checkedAt)}`,
        ...factColumns(page),
      }),
    ),
  };
}

/** In a long table, what does not count comes first, and then what moved. */
function interestOf({ status, evidence: { tests, metrics, previous } }: Row): number {
  const hasMoved = previous !== undefined && !sameJson(previous, { tests, metrics });
  return status.current ? Number(hasMoved) : 2;
}

function factColumns(page: Page): Columns<Row> {
  return {
    Who: ({ evidence }) => markdown(describeWho(evidence)),
    'Ran on': (row) => machineCell(row, page.report),
    Tests: testsCell,
    Metrics: metricsCell,
    Note: ({ evidence: { note } }) => (note ? codeSpan(note.replace(/\s*\n\s*/g, ' ')) : ''),
    Log: (row) => logCell(row, page),
  };
}

/** The head may lack a log that came from the base. */
function logCell({ evidence: { log = '', new: isNew } }: Row, page: Page): string {
  const { plan, base } = page.report.facts;
  const isFromBase = base.kind === 'compared' && !isNew && !wasChanged(plan, base, log);
  const urls = addressesOf(page, log, isFromBase ? 'base' : 'head');
  return urls ? `[log](${urls.page})` : log && codeSpan(log);
}

/** A figure that moved may only show that the machine is another. */
function machineCell({ status: { task }, evidence }: Row, { facts: { base } }: Report): string {
  if (task.kind === 'manual') return '';
  const machine = markdown(describeMachine(evidence));
  const { metrics, previous } = evidence;
  if (base.kind !== 'compared' || !previous?.metrics || sameJson(previous.metrics, metrics)) return machine;
  const before = evidenceOf(latestRun(recordsOf(base.state, task.id)));
  const earlier = before && markdown(describeMachine(before));
  return earlier && earlier !== machine ? `${machine}<br>before: ${earlier}` : machine;
}

export function resultCell({ status, evidence: { result } }: Row): string {
  const word = RESULTS.some((known) => known === result) ? result : codeSpan(result);
  if (status.current) return word;
  if (status.branch?.because === 'passed') return `${word} on this branch only`;
  const state = status.waiver ? 'not current (waived)' : 'not current';
  return isPass(status.record)
    ? `**${state}**, though it ${word === 'passed' ? 'passed' : 'was attested'} earlier`
    : `**${word}**, so ${state}`;
}

function testsCell({ evidence: { tests, previous } }: Row): string {
  if (!tests) return previous?.tests ? `${formatNumber(previous.tests.passed)} passed → **none counted**` : '';
  return (['passed', 'failed', 'skipped'] as const)
    .filter((key) => key === 'passed' || tests[key] > 0 || previous?.tests?.[key])
    .map((key) => `${change(previous?.tests?.[key], tests[key], formatNumber)} ${key}`)
    .join('<br>');
}

const MAX_METRICS = 12;

function metricsCell({ evidence }: Row): string {
  const { metrics = {}, previous = {} } = evidence;
  const names = Object.keys({ ...metrics, ...previous.metrics });
  const line = (name: string) =>
    `${codeSpan(truncate(name, 60))} ${change(metricValue(previous, name), metricValue(evidence, name), String)}`;
  return firstLines(names, MAX_METRICS, line).join('<br>');
}

/**
 * "0.91 → **0.42**", or the one value if it did not move. No-break spaces keep the pair on one line in a narrow column.
 */
function change(before: number | undefined, now: number | undefined, format: (value: number) => string): string {
  const text = now === undefined ? 'missing' : format(now);
  return before === undefined || before === now ? text : `${format(before)}\u00a0→\u00a0**${text}**`;
}
