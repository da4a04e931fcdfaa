import type { Report } from '../core/gate/judge.js';
import { type Message, msg } from '../core/text/message.js';

/** A sentence for each gap that no finding shows already. */
export function unreportedGaps({ gaps, findings }: Report): Message[] {
  const reported = new Set(findings.flatMap(({ kind, task }) => (kind === 'uncovered' && task) || []));
  return [...gaps]
    .filter(([id]) => !reported.has(id))
    .flatMap(([id, own]) => own.map(({ text }) => msg`${id} misses files, so it cannot be recorded as it is. ${text}`));
}
