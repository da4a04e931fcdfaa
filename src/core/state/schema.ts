import * as z from 'zod/mini';
import { isObject } from '../json/document.js';
import type { Fields } from '../json/fields.js';
import { figuresShape } from '../plan/figures.js';

export const STATE_FORMAT = 1;
export const RESULTS = ['passed', 'attested', 'failed', 'unmet', 'timed-out', 'inputs-changed'] as const;
export const statusSchema = z.enum(['pending', 'running', 'verified']);

function isMapOfStrings(map: unknown): boolean {
  if (!isObject(map)) return false;
  for (const key in map) if (typeof map[key] !== 'string') return false;
  return true;
}

/** Not `z.record`, which copies every entry and drops a file named `__proto__`. */
const hashes = z
  .custom<Record<string, string>>(isMapOfStrings)
  .check(z.meta({ type: 'object', additionalProperties: { type: 'string' } }));

/** What a run must leave behind to count. */
export const evidenceShape = {
  result: z.string().check(z.meta({ examples: [...RESULTS] })),
  exitCode: z.int(),
  checkedAt: z.string().check(z.describe('When the run ended, in RFC 3339')),
  planVersion: z.union([z.number(), z.string()]),
  definition: z.looseObject({ dependsOn: z.array(z.string()), files: z.array(z.string()) }),
  argv: z.array(z.string()),
  upstream: hashes.check(z.describe('The fingerprint of each direct dependency at the time of the run')),
  log: z.string(),
  logHash: z.string(),
  files: hashes.check(z.describe('The SHA-256 of each input, by path')),
};

export const imageSchema = z.object({ name: z.string(), path: z.string() });

/** What a run tells reviewers. */
export const runFactsShape = {
  commit: z.string().check(z.describe('HEAD when the run started, or the build that was attested')),
  precondition: z.string().check(z.describe('The start of what the precondition printed')),
  ...figuresShape,
  failedTests: z.array(z.string()).check(z.describe('The names of the first 10 JUnit cases that failed')),
  note: z.string().check(z.describe("The start of an attestation's note")),
  tester: z.string(),
  images: z.array(imageSchema).check(z.describe('The pictures of the run, each stored under its hash')),
  agent: z.string().check(z.describe('The coding agent through which it was recorded')),
};
export type RunFacts = Fields<typeof runFactsShape>;

export const runShape = {
  at: z.string().check(z.describe("The record's checkedAt. If it is not, the whole object is ignored.")),
  fingerprint: z.string().check(z.describe("The record's own fingerprint")),
  ...runFactsShape,
  replaces: z
    .array(z.string())
    .check(z.describe('The failures that a pass has seen, each by its startedAt or else its checkedAt')),
  change: z
    .string()
    .check(
      z.describe('For a branch task: a digest of its definition and of the files that differed from the merge base'),
    ),
  executable: z.array(z.string()).check(z.describe('The inputs that git would store as executable')),
  signature: z.string(),
};

export const waiverShape = {
  reason: z.string(),
  by: z.string(),
  at: z.string(),
  until: z.string(),
  inputs: z.string().check(z.describe('A digest of the plan version, definitions and files that the waiver is for')),
  signature: z.string(),
};

export const recordShape = {
  ...evidenceShape,
  interrupted: z.boolean(),
  startedAt: z.string().check(z.describe('When the run started. A result has the same as its own running mark.')),
  lastPassedAt: z.string(),
  signal: z.string(),
  by: z.string(),
  platform: z.string(),
  durationMs: z.number(),
};
