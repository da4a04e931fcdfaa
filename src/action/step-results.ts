import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as core from '@actions/core';
import type { Outcome } from '../core/gate/judge.js';
import { runnableIds } from '../core/gate/run-plan.js';
import { idsWhere, isStale, type TaskStatus } from '../core/gate/task-status.js';
import { annotationsFor } from '../report/annotations.js';
import { jsonText, printable } from '../report/escape.js';
import { jsonErrors, jsonReport } from '../report/json.js';
import { problemLines } from '../report/problems.js';
import { NO_COLOUR, terminalReport } from '../report/terminal.js';

/** The one way into the step's log: `core.info` escapes nothing, and the runner obeys commands that it finds there. */
export function log(line: string): void {
  core.info(printable(line));
}

export function warn(message: string): void {
  core.warning(printable(message), { title: 'Stillgreen' });
}

export function logOutcome(outcome: Outcome, cli: string): void {
  const lines =
    outcome.verdict === 'error'
      ? outcome.problems.slice(0, 200).flatMap((problem) => problemLines(problem, cli))
      : terminalReport(outcome, cli, NO_COLOUR);
  for (const line of lines) log(line);
}

export function annotateOutcome(outcome: Outcome, prefix: string, cli: string): void {
  const annotate = { error: core.error, warning: core.warning, notice: core.notice };
  for (const { level, message, title, file, line, column } of annotationsFor(outcome, prefix, cli)) {
    annotate[level](message, { title, file, startLine: line, startColumn: column });
  }
}

export function setOutputs(outcome: Outcome): void {
  const ids = (test: (status: TaskStatus) => boolean) =>
    outcome.verdict === 'error' ? [] : idsWhere(outcome.statuses, test);
  core.setOutput('verdict', outcome.verdict);
  core.setOutput(
    'ready',
    ids(({ ready }) => ready),
  );
  core.setOutput(
    'skipped',
    ids(({ current }) => current),
  );
  core.setOutput('stale', ids(isStale));
  core.setOutput('runnable', outcome.verdict === 'error' ? [] : runnableIds(outcome.facts.plan, outcome.statuses));
}

/** In a folder of its own, since a job may verify several projects. */
export function saveReport(outcome: Outcome, temporary: string, cli: string): void {
  const file = join(mkdtempSync(join(temporary, 'stillgreen-')), 'report.json');
  writeFileSync(file, jsonText(outcome.verdict === 'error' ? jsonErrors(outcome.problems, cli) : jsonReport(outcome)));
  core.setOutput('report-path', file);
}

export async function writeSummary(text: string): Promise<void> {
  if (process.env.GITHUB_STEP_SUMMARY) await core.summary.addRaw(text).write();
}
