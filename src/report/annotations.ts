import { CAUSES, pathsOf } from '../core/gate/causes.js';
import { type Finding, isAboutRecord, isRoutinelyDue, KINDS } from '../core/gate/findings.js';
import type { Outcome, Report } from '../core/gate/judge.js';
import { isInRemedy } from '../core/gate/remedy.js';
import { placeOfTask } from '../core/plan/plan.js';
import type { Place } from '../core/text/errors.js';
import { truncate } from '../core/text/format.js';
import { inRepository } from '../core/text/paths.js';
import { commandLines, fixMessage } from './commands.js';
import { plain, printable } from './escape.js';
import { problemText } from './problems.js';

interface Annotation {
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
    message: truncate(message, MAX_MESSAGE),
    file: path && inRepository(prefix, path),
    line: line ?? 1,
    column,
  });
  if (outcome.verdict === 'error') {
    const problems = outcome.problems.slice(0, ROOM.error);
    return problems.map((problem) =>
      annotate('error', problem.code, problemText(problem, cli).map(printable).join('\n'), problem),
    );
  }
  const [first = '', ...later] = commandLines(outcome.remedy.gate.steps, cli);
  const advice = later.length > 0 || first.length > 500 ? 'The job summary has the commands to run.' : `Run: ${first}`;
  const room = { ...ROOM };
  const annotations: Annotation[] = [];
  for (const { finding, path } of byUrgency(outcome)) {
    const level = levelOf(finding);
    if (room[level]-- <= 0) continue;
    const help = isAboutRecord(finding) ? outcome.facts.plan.tasks.get(finding.task ?? '')?.help : undefined;
    const wayOut = outcome.remedy.waysOut.find(
      ({ args }) => args[0] === (finding.kind === 'weakened' ? 'accept' : 'waive'),
    );
    const isOffered =
      finding.fails && !finding.accepted && (finding.kind === 'weakened' || wayOut?.args.includes(finding.task ?? ''));
    const said = [help && printable(truncate(help, 500)), truncate(plain(finding.text), MAX_MESSAGE - 1700)];
    const message = [
      ...(finding.failed ? said.reverse() : said),
      isInRemedy(finding) && printable(advice),
      wayOut && isOffered && truncate(plain(fixMessage(wayOut, cli)), 600),
    ]
      .filter((part): part is string => Boolean(part))
      .reduce((text, part) => `${text}${/[.!?]$/.test(text) ? '' : '.'} ${part}`);
    annotations.push(annotate(level, finding.kind, message, path === undefined ? placeOf(outcome, finding) : { path }));
  }
  return annotations;
}

function levelOf(finding: Finding): Annotation['level'] {
  if (finding.fails) return 'error';
  return isRoutinelyDue(finding) ? 'notice' : KINDS[finding.kind].level;
}

/** A runner shows only the first few annotations, so they go in this order. */
const ORDER = ['root cause', 'other finding', 'changed file of a waiting task', 'further file', 'only waits'] as const;

interface Target {
  finding: Finding;
  path?: string;
  role: (typeof ORDER)[number];
}

function byUrgency({ findings, statuses }: Report): Target[] {
  const targets = findings.flatMap((finding): Target[] => {
    const status = isAboutRecord(finding) ? statuses.get(finding.task ?? '') : undefined;
    if (!status) return [{ finding, role: 'other finding' }];
    const paths = pathsOf(status.causes.filter(({ code }) => !CAUSES[code].missing)).slice(0, ROOM.error);
    if (paths.length === 0) return [{ finding, role: status.ready ? 'root cause' : 'only waits' }];
    const first = status.ready ? 'root cause' : 'changed file of a waiting task';
    return paths.map((path, at) => ({ finding, path, role: at === 0 ? first : 'further file' }));
  });
  return targets.sort((a, b) => ORDER.indexOf(a.role) - ORDER.indexOf(b.role));
}

/** Finding a line means parsing the file again, so it is done only for what is shown. */
function placeOf({ facts: { plan, state }, statuses }: Report, finding: Finding): Place {
  if (finding.path !== undefined) return finding.place ?? finding;
  const status = statuses.get(finding.task ?? '');
  if (!status) return plan.locate(['tasks']);
  const blamesRecord =
    isAboutRecord(finding) && status.causes.some(({ code }) => ['record', 'log'].includes(CAUSES[code].blames));
  return (blamesRecord && state.locate?.(['tasks', status.task.id])) || placeOfTask(plan, status.task);
}
