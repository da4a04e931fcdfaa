import * as z from 'zod';
import { DURATION } from './time.js';

export const MAX_TASKS = 20_000;

const text = z.string().regex(/\S/);
const duration = z.string().regex(DURATION);
const argument = z.string().refine((word) => !word.includes('\0'));
export const argvSchema = z
  .array(argument)
  .min(1)
  .refine(([program]) => program !== '');

/** Each description completes "It must be …" in an error message, and is what an editor shows. */
export const taskShape = {
  id: z
    .string()
    .regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N}._:-]{0,63}$/u)
    .describe('text of up to 64 letters or digits, with . _ : - allowed after the first'),
  title: z.string().optional().describe('text that names the task for people'),
  files: z.array(z.string()).min(1).describe('a list of patterns, such as ["src", "!src/**/*.md"]'),
  check: z
    .union([text, argvSchema])
    .optional()
    .describe('the name of an entry of "checks", or an argv such as ["npm", "test"]'),
  manual: text.optional().describe('text that tells a person what to do'),
  dependsOn: z.array(z.string()).optional().describe('a list of task ids, such as ["rules"]'),
  timeout: duration.optional().describe('a duration after which the check is ended, such as "90s", "15m" or "12h"'),
  maxAge: duration.optional().describe('a duration after which a pass expires, such as "12h" or "30d"'),
  sideEffects: z.boolean().optional().describe('true, to run the check only when it is named, or false'),
  advisory: z.boolean().optional().describe('true, to show the task without failing the gate, or false'),
};

export const planShape = {
  version: z.union([z.int(), text]).describe('an integer or a string, such as 1; a new one sets every task back'),
  checks: z
    .record(z.string(), z.unknown())
    .optional()
    .describe('an object of named commands, such as { "unit": ["npm", "test"] }'),
  tasks: z.array(z.unknown()).describe('a list of tasks'),
  rules: z
    .union([text, z.array(text)])
    .optional()
    .describe('the files that state the working rules, such as ["RULES.md"]'),
  handoff: text.optional().describe('the path of the handoff note, such as "handoff.md"'),
  ignore: z.array(z.string()).optional().describe('a list of patterns never reported as uncovered, such as ["docs"]'),
};

export const FREE_KEY = /^(?:\$schema$|x-)/;

/** The plan as editors validate it. The reader applies the same shapes field by field. */
export function planJsonSchema(): object {
  const freeKeys = { patternProperties: { [FREE_KEY.source]: {} } };
  const task = z
    .strictObject(taskShape)
    .meta({ ...freeKeys, oneOf: [{ required: ['check'] }, { required: ['manual'] }] });
  const plan = z.strictObject({
    ...planShape,
    checks: z.record(z.string(), argvSchema).optional().meta({ description: planShape.checks.description }),
    tasks: z.array(task).max(MAX_TASKS).meta({ description: planShape.tasks.description }),
  });
  return z.toJSONSchema(plan.meta({ ...freeKeys, title: 'Stillgreen plan', allowTrailingCommas: true }), {
    target: 'draft-7',
  });
}
