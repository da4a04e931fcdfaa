import type { Cause } from '../core/gate/causes.js';
import type { Report } from '../core/gate/judge.js';
import { idsWhere, isStale } from '../core/gate/task-status.js';
import type { Problem } from '../core/text/errors.js';
import { render } from '../core/text/message.js';
import { evidenceByTask } from './evidence.js';
import type { JsonReport } from './json-schema.js';
import { problemText } from './problems.js';

export function jsonErrors(problems: readonly Problem[], cli: string): JsonReport {
  const errors = problems.map((problem) => {
    const { code, path, line, column } = problem;
    return { code, path, line, column, message: problemText(problem, cli).join('\n') };
  });
  return { format: 1, verdict: 'error', errors };
}

export function jsonReport(outcome: Report): JsonReport {
  const { verdict, facts, statuses, findings } = outcome;
  return {
    format: 1,
    verdict,
    base: facts.base.kind,
    ready: idsWhere(statuses, ({ ready }) => ready),
    skipped: idsWhere(statuses, ({ current }) => current),
    stale: idsWhere(statuses, isStale),
    expiring: idsWhere(statuses, ({ expiresAt }) => expiresAt !== undefined),
    reasons: Object.fromEntries([...statuses].map(([id, { reason }]) => [id, reason])),
    causes: Object.fromEntries([...statuses].map(([id, { causes }]) => [id, jsonCauses(causes)])),
    findings: findings.map(({ kind, task, path, line, fails, inherited, accepted, passedOnBranch, text }) => {
      return { kind, task, path, line, fails, inherited, accepted, passedOnBranch, message: render(text) };
    }),
    evidence: Object.fromEntries(evidenceByTask(outcome)),
  };
}

export function jsonCauses(causes: readonly Cause[]): Cause[] {
  return causes.map((cause) => ('stillExists' in cause ? { code: cause.code, path: cause.path } : cause));
}
