import { type Finding, isAboutRecord } from '../core/findings.js';
import type { Outcome, Report } from '../core/judge.js';
import { inRepository } from '../core/layout.js';
import { clipped } from '../core/phrase.js';
import { placeOfTask } from '../core/plan.js';
import type { Place } from '../core/problems.js';
import { remedyFor } from './commands.js';
import { plain, printable } from './escape.js';

export interface Annotation {
  level: 'error' | 'warning' | 'notice';
  title: string;
  message: string;
  /** From the repository's root. */
  file?: string;
  line: number;
  column?: number;
}

/** The runner drops any more. One warning is kept free, for trouble with GitHub's API. */
const ROOM = { error: 10, warning: 9, notice: 10 };
const MAX_MESSAGE = 4000;

/** Root causes come first. `prefix` is the project's path in the repository. */
export function annotationsFor(outcome: Outcome, prefix: string, cli: string): Annotation[] {
  const annotate = (level: Annotation['level'], title: string, message: string, { path, line, column }: Place) => ({
    level,
    title: `Stillgreen: ${title}`,
    message: clipped(message, MAX_MESSAGE),
    file: path && inRepository(prefix, path),
    line: line ?? 1,
    column,
  });
  if (outcome.verdict === 'error') {
    const problems = outcome.problems.slice(0, ROOM.error);
    return problems.map((problem) => annotate('error', problem.code, printable(problem.message), problem));
  }
  const [first = '', ...later] = remedyFor(outcome, cli).commands;
  const advice = later.length > 0 || first.length > 500 ? 'The job summary has the commands to run.' : `Run: ${first}`;
  const room = { ...ROOM };
  const annotations: Annotation[] = [];
  for (const { finding, path } of byUrgency(outcome)) {
    const level = levelOf(finding);
    if (room[level]-- <= 0) continue;
    const next = isAboutRecord(finding) && level !== 'notice' ? ` ${advice}` : '';
    const message = clipped(plain(finding.text), MAX_MESSAGE - 600) + printable(next);
    annotations.push(annotate(level, finding.kind, message, path === undefined ? placeOf(outcome, finding) : { path }));
  }
  return annotations;
}

function levelOf({ kind, fails }: Finding): Annotation['level'] {
  if (fails) return 'error';
  return kind === 'unverified' || kind === 'uncovered' ? 'notice' : 'warning';
}

/** One spot for each root cause, then the other findings, then further changed files, then what only waits. */
function byUrgency({ findings, standings }: Report): { finding: Finding; path?: string }[] {
  const spots = findings.flatMap((finding) => {
    const standing = isAboutRecord(finding) ? standings.get(finding.task ?? '') : undefined;
    if (!standing) return [{ finding, urgency: 1 }];
    const paths = standing.causes
      .flatMap((cause) =>
        ['file-changed', 'file-added', 'log-changed'].includes(cause.code) && 'path' in cause ? cause.path : [],
      )
      .slice(0, ROOM.error);
    if (paths.length === 0) return [{ finding, urgency: standing.ready ? 0 : 4 }];
    return paths.map((path, at) => ({ finding, path, urgency: at > 0 ? 3 : standing.ready ? 0 : 2 }));
  });
  return spots.sort((a, b) => a.urgency - b.urgency);
}

/** Finding a line means parsing the file again, so it is done only for what is shown. */
function placeOf({ plan, state, standings }: Report, finding: Finding): Place {
  if (finding.path !== undefined) return finding.place ?? finding;
  const standing = standings.get(finding.task ?? '');
  if (!standing) return plan.locate(['tasks']);
  const inRecord = ['incomplete', 'bad-time', 'log-missing', 'failed', 'interrupted'];
  const blamesRecord = isAboutRecord(finding) && standing.causes.some(({ code }) => inRecord.includes(code));
  return (blamesRecord && state.locate?.(['tasks', standing.task.id])) || placeOfTask(plan, standing.task);
}
