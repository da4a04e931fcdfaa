import { chainOf, explain } from '../core/gate/explain.js';
import { type Finding, inheritedIds, isAboutRecord, isDueForRelease } from '../core/gate/findings.js';
import type { Report } from '../core/gate/judge.js';
import { expiringTasks, idsOf, leadsWithHelp, type TaskStatus } from '../core/gate/task-status.js';
import { describeWaiver } from '../core/gate/waivers.js';
import { describeFigures } from '../core/state/evidence.js';
import { hasFailed } from '../core/state/record.js';
import { firstLines } from '../core/text/format.js';
import { joinMessages, listNames, type Message, msg, verbatim } from '../core/text/message.js';
import { formatTime } from '../core/text/time.js';
import { commandLines, fixMessage, noteMessage } from './commands.js';
import { plain, printable } from './escape.js';
import { describeExpiry } from './evidence.js';
import { unreportedGaps } from './gaps.js';
import { headline } from './headline.js';

export type Palette = Record<'green' | 'yellow' | 'red' | 'dim' | 'bold', (text: string) => string>;

const asItIs = (text: string) => text;
export const NO_COLOUR: Palette = { green: asItIs, yellow: asItIs, red: asItIs, dim: asItIs, bold: asItIs };

const MAX_ROWS = 40;
const MAX_NOTES = 5;
const MARKS = { good: ['✓', 'green'], due: ['•', 'dim'], warning: ['!', 'yellow'], bad: ['✗', 'red'] } as const;

export function terminalReport(report: Report, cli: string, colours: Palette): string[] {
  const { tone, text } = headline(report);
  const [mark, colour] = MARKS[tone];
  const others = report.findings.filter((finding) => !isAboutRecord(finding));
  const otherLine = ({ kind, path = '', line, fails, text }: Finding) =>
    `  ${colours[fails ? 'red' : 'yellow'](kind)}  ${line === undefined ? '' : `${printable(path)}:${line}: `}${plain(text)}`;
  return [
    colours.bold(colours[colour](`${mark} ${text}`)),
    ...taskRows(report, colours),
    ...firstLines(others, MAX_ROWS, otherLine, '  '),
    ...firstLines(unreportedGaps(report), MAX_ROWS, (text) => `  ${colours.yellow('gap')}  ${plain(text)}`, '  '),
    ...(report.facts.base.kind === 'not-compared'
      ? [printable(`  The base was not compared: ${report.facts.base.why}. ${report.facts.base.advice}`)]
      : []),
    ...nextSteps(report, cli).map((line) => `  ${printable(line)}`),
  ];
}

function taskRows({ facts, statuses, findings }: Report, colours: Palette): string[] {
  const all = [...statuses.values()];
  const groups = [all.filter(({ current }) => !current), all.filter(({ current }) => current)];
  const shown = groups.flatMap((group) => group.slice(0, MAX_ROWS));
  const inherited = inheritedIds(findings, facts.gate);
  const due = new Set(findings.filter(isDueForRelease).map(({ task }) => task));
  const idWidth = Math.max(0, ...shown.map(({ task }) => task.id.length));
  const labelWidth = Math.max(7, ...shown.map((status) => labelOf(status)[0].length));
  const row = (status: TaskStatus) => {
    const { id, advisory } = status.task;
    const [label, tint] = labelOf(status);
    const tags = [
      advisory && 'advisory',
      due.has(id) && 'due before the next release',
      inherited.has(id) && 'inherited',
    ].filter(Boolean);
    const suffix = tags.length > 0 ? colours.dim(` (${tags.join(', ')})`) : '';
    return `  ${colours[tint](label.padEnd(labelWidth))}  ${id.padEnd(idWidth)}  ${plain(detailOf(status))}${suffix}`;
  };
  return groups.flatMap((group) => firstLines(group, MAX_ROWS, row, '  '));
}

function labelOf({ reason, record, causes, waiver, branch }: TaskStatus): [string, keyof Palette] {
  if (waiver) return ['waived', 'yellow'];
  if (branch?.fails === false && !hasFailed(branch.because === 'passed' ? branch.pass : record))
    return ['due', 'yellow'];
  if (reason === 'current') return ['current', 'green'];
  if (reason === 'dependency') return ['waiting', 'yellow'];
  if (reason === 'recheck' && hasFailed(record)) return ['failed', 'red'];
  return causes[0]?.code === 'never-run' ? ['ready', 'bold'] : [reason, 'red'];
}

function detailOf(status: TaskStatus): Message {
  const { task, record, current, waiver } = status;
  if (current)
    return joinMessages(
      [msg`${record.result ?? ''} ${formatTime(record.checkedAt)}`, describeFigures(record.run ?? {})],
      '; ',
    );
  if (status.branch?.because === 'passed')
    return msg`passed on this branch ${verbatim(formatTime(status.branch.pass.checkedAt))}, but not yet on these files`;
  const waived = waiver?.task === task.id ? msg`waived ${describeWaiver(waiver)}` : [];
  return joinMessages([waitingFor(status), explain(status), waived], '; ');
}

function waitingFor(status: TaskStatus): Message {
  if (status.ready) return [];
  if (status.waitsFor.length > 1) return msg`← ${listNames(idsOf(status.waitsFor))}`;
  return msg`← ${chainOf(status, { toFile: false }).slice(1).join(' ← ')}`;
}

function nextSteps({ statuses, remedy }: Report, cli: string): string[] {
  const open = [...statuses.values()].filter(({ current }) => !current);
  const helpLine = ({ task }: TaskStatus) => `${task.id}: ${task.help}`;
  const isUrgent = remedy.gate.tasks.length > 0;
  const lifting = isUrgent ? [] : commandLines(remedy.waivers.steps, cli);
  const renewal = commandLines(remedy.renewal, cli).filter((command) => !lifting.includes(command));
  const manual = open.filter((status) => status.ready && status.task.kind === 'manual');
  return [
    ...firstLines(open.filter(leadsWithHelp), MAX_NOTES, helpLine),
    ...remedy.advice.map((note) => plain(noteMessage(note, cli))),
    ...firstLines(manual, MAX_NOTES, ({ task }) => `To do by hand for ${task.id}: ${task.manual}`),
    ...introduced('Run:', commandLines(isUrgent ? remedy.gate.steps : remedy.unstarted, cli)),
    ...firstLines(
      open.filter((status) => status.task.help && !leadsWithHelp(status)),
      MAX_NOTES,
      helpLine,
    ),
    ...remedy.waysOut.map((fix) => plain(fixMessage(fix, cli))),
    ...introduced('To replace waivers with passes, run:', lifting),
    ...introduced('Before the next release, run:', commandLines(remedy.release.steps, cli)),
    ...firstLines(expiringTasks(statuses), MAX_NOTES, (status) => plain(describeExpiry(status))),
    ...introduced('To renew early, run:', renewal.slice(0, MAX_NOTES)),
  ];
}

function introduced(label: string, commands: readonly string[]): string[] {
  return commands.map((command, at) => `${at === 0 ? label : ' '.repeat(label.length)} ${command}`);
}
