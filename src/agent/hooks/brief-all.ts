import { firstLines, pluralize, truncate } from '../../core/text/format.js';
import { cliFor, commandLine } from '../../report/commands.js';
import { printable } from '../../report/escape.js';
import type { Location } from '../../workspace/project.js';
import { invocationNote } from '../advice.js';
import { brief, briefWith, countCurrent } from '../brief.js';
import { cutToFit, fits, longestThatFits } from '../fit.js';
import { describeProblems, type WatchedProject } from './watched-projects.js';

/** The brief of each project. If they do not fit together, each gets one line. */
export function briefAll(watched: readonly WatchedProject[], here: Location, invocation: string | undefined): string {
  const [first] = watched;
  if (watched.length === 1 && first?.path === '') {
    return first.view ? brief(first.view, invocation) : cutToFit(describeProblems(first, here));
  }
  const intro = [`Stillgreen has ${pluralize(watched.length, 'project')} here.`, ...invocationNote(invocation)];
  const section = (one: WatchedProject, rows: number) =>
    `${printable(`# ${one.path || '.'}`)}\n${one.view ? briefWith(rows, one.view) : describeProblems(one, here)}`;
  const whole = longestThatFits((rows) => [intro.join('\n'), ...watched.map((one) => section(one, rows))].join('\n\n'));
  if (fits(whole)) return whole;
  const needsWork = ({ view }: WatchedProject) => Number(view?.report.findings.length !== 0);
  const sorted = watched.toSorted((a, b) => needsWork(b) - needsWork(a));
  return cutToFit(longestThatFits((rows) => [...intro, ...firstLines(sorted, rows * 5, summarize, '- ')].join('\n')));
}

function summarize({ path, view }: WatchedProject): string {
  const count = view ? countCurrent(view.report) : 'it does not load';
  return truncate(printable(`- ${path || '.'}: ${count}. Details: ${commandLine(['brief'], cliFor(path))}`), 400);
}
