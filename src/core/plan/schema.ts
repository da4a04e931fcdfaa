import * as z from 'zod/mini';
import { principalsSchema, textSchema } from './task-fields.js';

export const MAX_TASKS = 20_000;

/** Each description completes "It must be …" in an error message, and is what an editor shows. */
export const planShape = {
  version: z
    .union([z.int(), textSchema])
    .check(z.describe('an integer or a string, such as 1; changing it invalidates every record')),
  checks: z
    .optional(z.record(z.string(), z.unknown()))
    .check(z.describe('an object of named commands, such as { "unit": ["npm", "test"] }')),
  tasks: z.array(z.unknown()).check(z.describe('a list of tasks')),
  rules: z
    .optional(z.union([textSchema, z.array(textSchema)]))
    .check(z.describe('the files that state the working rules, such as ["RULES.md"]')),
  handoff: z.optional(textSchema).check(z.describe('the path of the handoff note, such as "handoff.md"')),
  ignore: z
    .optional(z.array(z.string()))
    .check(z.describe('a list of patterns never reported as uncovered, such as ["docs"]')),
  approvers: z
    .optional(principalsSchema)
    .check(
      z.describe(
        'a list of patterns for the principals who may waive a task or accept a weakening, such as ["*@maintainers.example"]',
      ),
    ),
  secrets: z
    .optional(z.array(z.string().check(z.regex(/^!?[^!=\s][^=\s]*$/))))
    .check(
      z.describe(
        'a list of environment variables to mask in logs, or with "!" not to mask, such as ["RIG_PIN", "!METRIC_KEY"]',
      ),
    ),
};

export const FREE_KEY = /^(?:\$schema$|x-)/;
