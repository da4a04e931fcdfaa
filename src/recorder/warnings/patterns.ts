import { mistakesInFiles, mistakesInIgnore } from '../../core/plan/pattern-mistakes.js';
import type { Plan } from '../../core/plan/plan.js';
import { listNames, type Message, msg, render } from '../../core/text/message.js';
import type { Checkout } from '../../workspace/checkout.js';
import type { FileList } from './file-lists.js';

const MAX_SHOWN = 10;

export function mistakenPatterns({ index, coverage }: Checkout, plan: Plan, lists: readonly FileList[]): Message[] {
  const scope = { index, prefix: plan.layout.prefix };
  const shared = new Map<string, { text: Message; ids: string[] }>();
  for (const { ids, patterns } of lists) {
    const { matched } = coverage.select(patterns);
    // A pattern that matches nothing stops its task, and that message explains it.
    const explained = new Set([...matched].filter(([, paths]) => paths.length === 0).map(([{ text }]) => text));
    for (const { pattern, text } of mistakesInFiles(patterns, scope)) {
      if (explained.has(pattern.text)) continue;
      explained.add(pattern.text);
      const key = render(text);
      shared.set(key, { text, ids: [...(shared.get(key)?.ids ?? []), ...ids] });
    }
  }
  const warnings = [
    ...[...shared.values()].map(({ text, ids }) => msg`${listNames(ids)}: ${text}`),
    ...mistakesInIgnore(plan.ignore, scope).map(({ text }) => msg`The plan's "ignore": ${text}`),
  ];
  if (warnings.length <= MAX_SHOWN + 1) return warnings;
  const rest = msg`${warnings.length - MAX_SHOWN} more patterns have problems. Fix those above to see them.`;
  return [...warnings.slice(0, MAX_SHOWN), rest];
}
