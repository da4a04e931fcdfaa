import { differingInputs } from '../core/causes.js';
import { explainWithChain } from '../core/explain.js';
import { grouped, listed } from '../core/phrase.js';
import type { Standing, Standings } from '../core/reconcile.js';
import { isPass } from '../core/record.js';
import { shellLine } from '../core/shell.js';
import { minuteOf } from '../core/time.js';
import { commandToRecord } from '../report/commands.js';
import { codeSpan, markdown } from '../report/escape.js';
import { BLOCK_BEGIN, BLOCK_END } from './handoff-note.js';

const MAX_ITEMS = 50;

/** Only current tasks are ticked, and ticks are all that the claim detector reads here. */
export function handoffBlock(standings: Standings, uncommitted: readonly string[]): string {
  const all = [...standings.values()];
  const open = all.filter(({ current }) => !current);
  const sinceRecorded = open.flatMap(({ causes }) => differingInputs(causes));
  const changed = new Map(uncommitted.map((path) => [path, 'not committed']));
  for (const path of new Set(sinceRecorded))
    changed.set(path, `${changed.has(path) ? 'not committed; ' : ''}differs from a record`);
  const hasResult = all.filter(({ record }) => record.result !== undefined);
  const sections = [
    section('Changed files', [...changed].sort(), ([path, how]) => `- ${codeSpan(path)}: ${how}`),
    section('Commands run and results', hasResult, resultLine),
    section(
      'Failures',
      hasResult.filter(({ record }) => !isPass(record)),
      failureLine,
    ),
    section(
      'Unverified',
      open,
      (standing) => `- ${codeSpan(standing.task.id)}: ${markdown(explainWithChain(standing))}`,
    ),
    section(
      'Next candidates, in order',
      open.filter(({ ready }) => ready),
      candidateLine,
    ),
  ];
  return [BLOCK_BEGIN, ...sections, BLOCK_END].join('\n\n');
}

function section<T>(title: string, items: readonly T[], line: (item: T, index: number) => string): string {
  const more =
    items.length > MAX_ITEMS
      ? `\n\n… and ${grouped(items.length - MAX_ITEMS)} more (${grouped(items.length)} in all).`
      : '';
  return `## ${title}\n\n${items.slice(0, MAX_ITEMS).map(line).join('\n') || 'None.'}${more}`;
}

function resultLine({ task, record, current }: Standing): string {
  const how = record.argv?.length ? codeSpan(shellLine(record.argv)) : 'by hand';
  const outcome = current
    ? record.result
    : isPass(record)
      ? 'no longer holds; last run'
      : codeSpan(record.result ?? '');
  return `- [${current ? 'x' : ' '}] ${codeSpan(task.id)}: ${how}, ${outcome} ${minuteOf(record.checkedAt)}`;
}

function failureLine({ task, record }: Standing): string {
  const exit = record.exitCode === undefined ? '' : ` (exit code ${record.exitCode})`;
  const inputs = markdown(listed(Object.keys(record.files ?? {}), 10));
  return `- ${codeSpan(task.id)}: ${codeSpan(record.result ?? '')}${exit}. Inputs: ${inputs}. Log: ${codeSpan(record.log ?? 'none')}`;
}

function candidateLine(standing: Standing, index: number): string {
  const caution =
    standing.reason === 'interrupted' ? ' (interrupted: it may have had effects, to be judged first)' : '';
  return `${index + 1}. ${codeSpan(commandToRecord(standing, 'stillgreen'))}${caution}`;
}
