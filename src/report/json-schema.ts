import * as z from 'zod/mini';
import { CAUSE_CODES } from '../core/gate/causes.js';
import { FINDING_KINDS } from '../core/gate/findings.js';
import { REASONS } from '../core/gate/task-status.js';
import { figuresShape } from '../core/plan/figures.js';
import { RESULTS, runFactsShape } from '../core/state/schema.js';
import { ERROR_CODES } from '../core/text/errors.js';

function reportSchema() {
  const ids = z.array(z.string());
  const cause = z.object({
    code: z.enum(CAUSE_CODES),
    path: z.optional(z.string()),
    task: z.optional(z.string()),
    field: z.optional(z.string()),
    lineEndingsOnly: z.optional(z.literal(true)),
  });
  const finding = z.object({
    kind: z.enum(FINDING_KINDS),
    task: z.optional(z.string()),
    path: z.optional(z.string()),
    line: z.optional(z.int()),
    fails: z.boolean(),
    inherited: z.boolean(),
    passedOnBranch: z
      .optional(z.literal(true))
      .check(z.describe('A branch task passed on the change, though not on these files')),
    accepted: z
      .optional(z.object({ reason: z.string(), by: z.optional(z.string()), signer: z.optional(z.string()) }))
      .check(z.describe('Only for a weakening that has been accepted')),
    message: z.string(),
  });
  const figures = z.partial(z.object(figuresShape));
  const evidence = z.extend(z.partial(z.object(runFactsShape)), {
    result: z.string(),
    checkedAt: z.optional(z.string()),
    by: z.optional(z.string()),
    platform: z.optional(z.string()),
    durationMs: z.optional(z.number()),
    log: z.optional(z.string()),
    signer: z.optional(z.string()),
    new: z
      .optional(z.boolean())
      .check(z.describe("Only against a base: its time, result or figures are not the base's")),
    previous: z.optional(figures).check(z.describe("The base's figures, if it is new")),
  });
  const run = z.object({
    task: z.string(),
    result: z.enum([...RESULTS, 'interrupted']),
    exitCode: z.optional(z.int()),
    durationMs: z.number(),
    log: z.optional(z.string()),
  });
  const error = z.object({
    code: z.enum(ERROR_CODES),
    path: z.optional(z.string()),
    line: z.optional(z.int()),
    column: z.optional(z.int()),
    message: z.string(),
  });
  return z.union([
    z.object({
      format: z.literal(1),
      verdict: z.enum(['pass', 'fail']),
      base: z.enum(['compared', 'not-compared', 'none']),
      ready: ids.check(z.describe('Not current, though all their direct dependencies are')),
      skipped: ids.check(z.describe('Current')),
      stale: ids.check(z.describe('Marked verified, but not current')),
      expiring: ids.check(z.describe('In the last fifth of their maxAge, or of their waiver')),
      reasons: z.record(z.string(), z.enum(REASONS)),
      causes: z.record(z.string(), z.readonly(z.array(cause))),
      findings: z.array(finding),
      evidence: z.record(z.string(), evidence),
      wouldRun: z.optional(ids).check(z.describe('Only from checkpoint --dry-run')),
      runs: z.optional(z.array(run)).check(z.describe('Only from checkpoint')),
      leftOut: z
        .optional(z.array(z.object({ task: z.string(), why: z.string() })))
        .check(z.describe('Only from checkpoint')),
    }),
    z.object({ format: z.literal(1), verdict: z.literal('error'), errors: z.readonly(z.array(error)) }),
  ]);
}

export type JsonReport = z.output<ReturnType<typeof reportSchema>>;

export function reportJsonSchema(): object {
  // As an input schema it leaves objects open, since later releases may add fields.
  return z.toJSONSchema(reportSchema().check(z.meta({ title: 'Stillgreen report' })), {
    target: 'draft-7',
    io: 'input',
    unrepresentable: 'any',
  });
}
