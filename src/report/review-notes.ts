import type { Cause } from '../core/causes.js';
import { isLostClaim } from '../core/findings.js';
import type { Report } from '../core/judge.js';
import { inRepository } from '../core/layout.js';
import { listed } from '../core/phrase.js';
import type { Standing } from '../core/reconcile.js';
import { remedySteps, tasksToRecord } from '../core/remedy.js';
import { commandFor } from './commands.js';
import { codeBlock, codeSpan, markdown } from './escape.js';

export const MENDED_NOTE = '✅ Mended: this file no longer makes any evidence stale.';

const PLAN_CAUSES: Cause['code'][] = ['plan-version', 'definition-changed', 'command-changed'];
const MAX_COMMANDS_LENGTH = 2000;

/** The files that cost a task its claim, by repository path, root causes first. */
export function culpritFiles({ plan, standings, findings }: Report): Map<string, Standing[]> {
  const culprits = new Map<string, Standing[]>();
  for (const finding of findings) {
    const standing = standings.get(finding.task ?? '');
    if (!standing || !isLostClaim(finding) || finding.inherited) continue;
    const paths = standing.causes.flatMap((cause) => {
      if ('path' in cause) return cause.path;
      return PLAN_CAUSES.includes(cause.code) ? plan.layout.plan : [];
    });
    for (const path of new Set(paths.map((own) => inRepository(plan.layout.prefix, own)))) {
      const tasks = culprits.get(path);
      if (tasks) tasks.push(standing);
      else culprits.set(path, [standing]);
    }
  }
  return culprits;
}

/** Names no commit, so that it needs no edit while the facts stay the same. */
export function reviewNote({ plan, standings }: Report, stale: readonly Standing[], cli: string): string {
  const affected = new Set(stale);
  for (const standing of standings.values()) {
    if (standing.waitsFor.some((dependency) => affected.has(dependency))) affected.add(standing);
  }
  const ids = stale.map(({ task }) => task.id);
  const behind = [...affected].slice(new Set(stale).size).map(({ task }) => task.id);
  const commands = remedySteps(tasksToRecord(plan, standings, ids)).map((step) => commandFor(step, cli));
  return [
    `**Stillgreen:** this change makes the evidence for ${markdown(listed(ids, 10))} stale.` +
      (behind.length > 0 ? ` Waiting behind it: ${markdown(listed(behind, 10))}.` : ''),
    commands.join('').length > MAX_COMMANDS_LENGTH
      ? `${codeSpan(`${cli} status`)} lists the commands that record it again.`
      : `Record it again, and commit the result:\n\n${codeBlock('sh', commands)}`,
  ].join('\n\n');
}
