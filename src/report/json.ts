import * as z from 'zod';
import { PATH_CAUSES, PLAIN_CAUSES, TASK_CAUSES } from '../core/causes.js';
import { FINDING_KINDS } from '../core/findings.js';
import type { Outcome } from '../core/judge.js';
import { spell } from '../core/phrase.js';
import { ERROR_CODES } from '../core/problems.js';
import { idsWhere, isStale, REASONS } from '../core/reconcile.js';
import { RESULTS } from '../core/state-schema.js';

/** A function, so that printing a report does not pay for building the schema. */
function reportSchema() {
  const ids = z.array(z.string());
  const cause = z.object({
    code: z.enum([...PLAIN_CAUSES, 'incomplete', ...PATH_CAUSES, ...TASK_CAUSES]),
    path: z.string().optional(),
    task: z.string().optional(),
    field: z.string().optional(),
    lineEndingsOnly: z.literal(true).optional(),
  });
  const finding = z.object({
    kind: z.enum(FINDING_KINDS),
    task: z.string().optional(),
    path: z.string().optional(),
    line: z.int().optional(),
    fails: z.boolean(),
    inherited: z.boolean(),
    message: z.string(),
  });
  const run = z.object({
    task: z.string(),
    result: z.enum([...RESULTS, 'interrupted']),
    exitCode: z.int().optional(),
    durationMs: z.number(),
    log: z.string().optional(),
  });
  const error = z.object({
    code: z.enum(ERROR_CODES),
    path: z.string().optional(),
    line: z.int().optional(),
    column: z.int().optional(),
    message: z.string(),
  });
  return z.union([
    z.object({
      format: z.literal(1),
      verdict: z.enum(['pass', 'fail']),
      base: z.enum(['compared', 'not-compared', 'none']),
      ready: ids.describe('Not current, though all their direct dependencies are'),
      skipped: ids.describe('Current'),
      stale: ids.describe('Marked verified, but not current'),
      reasons: z.record(z.string(), z.enum(REASONS)),
      causes: z.record(z.string(), z.array(cause).readonly()),
      findings: z.array(finding),
      runs: z.array(run).optional().describe('Only from checkpoint'),
      leftOut: z
        .array(z.object({ task: z.string(), why: z.string() }))
        .optional()
        .describe('Only from checkpoint'),
    }),
    z.object({ format: z.literal(1), verdict: z.literal('error'), errors: z.array(error).readonly() }),
  ]);
}

export type JsonReport = z.output<ReturnType<typeof reportSchema>>;

export function reportJsonSchema(): object {
  // As an input schema it leaves objects open, since later releases may add fields.
  return z.toJSONSchema(reportSchema().meta({ title: 'Stillgreen report' }), { target: 'draft-7', io: 'input' });
}

export function jsonReport(outcome: Outcome): JsonReport {
  if (outcome.verdict === 'error') return { format: 1, verdict: 'error', errors: outcome.problems };
  const { verdict, base, standings, findings } = outcome;
  return {
    format: 1,
    verdict,
    base: base.kind,
    ready: idsWhere(standings, ({ ready }) => ready),
    skipped: idsWhere(standings, ({ current }) => current),
    stale: idsWhere(standings, isStale),
    reasons: Object.fromEntries([...standings].map(([id, { reason }]) => [id, reason])),
    causes: Object.fromEntries([...standings].map(([id, { causes }]) => [id, causes])),
    findings: findings.map(({ kind, task, path, line, fails, inherited, text }) => {
      return { kind, task, path, line, fails, inherited, message: spell(text) };
    }),
  };
}
