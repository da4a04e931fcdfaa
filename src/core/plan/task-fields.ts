import * as z from 'zod/mini';
import { sameJson } from '../json/digest.js';
import type { Fields } from '../json/fields.js';
import { listNames, type Message, msg, verbatim } from '../text/message.js';
import { shellLine } from '../text/shell.js';
import { DURATION, durationMs } from '../text/time.js';
import type { Task } from './plan.js';
import { metricsSchema, metricsWeakenings, testsSchema, testsWeakenings } from './requirements.js';

const duration = z.string().check(z.regex(DURATION));
const argument = z.string().check(z.refine((word) => !word.includes('\0')));
export const argvSchema = z.array(argument).check(
  z.minLength(1),
  z.refine(([program]) => program !== ''),
);
export const textSchema = z.string().check(z.regex(/\S/));

export const principalsSchema = z.array(z.string().check(z.regex(/^!?[^!,\s](?:[^,]*[^,\s])?$/))).check(z.minLength(1));

/** From the one that asks most of a pull request to the one that asks least. */
const GATES = ['merge', 'branch', 'release'] as const;

export function hasWeakerGate(task: Task, other: Task): boolean {
  return GATES.indexOf(task.gate ?? 'merge') > GATES.indexOf(other.gate ?? 'merge');
}

/** Each description completes "It must be …" in an error message, and is what an editor shows. */
export const taskShape = {
  id: z
    .string()
    .check(
      z.regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N}._:-]{0,63}$/u),
      z.describe('text of up to 64 letters or digits, with . _ : - allowed after the first'),
    ),
  title: z.optional(z.string()).check(z.describe('text that names the task for people')),
  files: z.array(z.string()).check(z.minLength(1), z.describe('a list of patterns, such as ["src", "!src/**/*.md"]')),
  check: z
    .optional(z.union([textSchema, argvSchema]))
    .check(z.describe('the name of an entry of "checks", or an argv such as ["npm", "test"]')),
  manual: z.optional(textSchema).check(z.describe('text that tells a person what to do')),
  dependsOn: z.optional(z.array(z.string())).check(z.describe('a list of task ids, such as ["rules"]')),
  timeout: z
    .optional(duration)
    .check(z.describe('a duration after which the check is stopped, such as "90s", "15m" or "12h"')),
  maxAge: z.optional(duration).check(z.describe('a duration after which a pass expires, such as "12h" or "30d"')),
  sideEffects: z.optional(z.boolean()).check(z.describe('true, to run the check only when it is named, or false')),
  advisory: z.optional(z.boolean()).check(z.describe('true, to show the task without failing the gate, or false')),
  interactive: z
    .optional(z.boolean())
    .check(z.describe('true, to give the check the terminal and standard input, or false')),
  cwd: z
    .optional(textSchema)
    .check(z.describe('the folder to run the check in, relative to the project, such as "packages/api"')),
  env: z
    .optional(z.record(z.string().check(z.regex(/^[^=\0]+$/)), argument))
    .check(z.describe('an object of strings to add to the environment, such as { "HF_HUB_OFFLINE": "1" }')),
  precondition: z
    .optional(argvSchema)
    .check(z.describe('an argv that must succeed before the check can run, such as ["nvidia-smi", "-L"]')),
  tests: z
    .optional(testsSchema)
    .check(z.describe('an object that names the JUnit reports, such as { "junit": ".stillgreen/out/unit.xml" }')),
  metrics: z
    .optional(metricsSchema)
    .check(
      z.describe(
        'an object of metrics by name, such as { "accuracy": { "pattern": "accuracy: (\\\\S+)", "min": 0.9 } }',
      ),
    ),
  images: z
    .optional(z.array(z.string()))
    .check(
      z.describe(
        'a list of patterns for the PNG and JPEG files that the check writes, such as [".stillgreen/out/*.png"]',
      ),
    ),
  gate: z
    .optional(z.enum(GATES))
    .check(
      z.describe(
        '"merge", to pass on the merged files, "branch", to pass on each change by itself, or "release", to hold up only a release',
      ),
    ),
  maxWaiver: z
    .optional(duration)
    .check(z.describe('the longest duration for which the task can be waived, such as "7d"')),
  help: z
    .optional(textSchema)
    .check(z.describe('text for whoever has to recheck the task, such as "A maintainer runs this on the rig."')),
  signedBy: z
    .optional(principalsSchema)
    .check(z.describe('a list of patterns for the principals who may sign, one per entry, such as ["*@hw.example"]')),
};

type TaskKey = keyof typeof taskShape;
export type TaskFields = Fields<typeof taskShape>;

/** A task on both sides of a pull request. */
export interface TaskChange {
  before: Task;
  after: Task;
  /** Files that still exist, and that only `before` covers. */
  lostFiles: readonly string[];
}

interface FieldRules {
  /** Whether changing the field makes the task's record stale. */
  inDefinition: boolean;
  /** Whether a manual task may have it. */
  onManualTask: boolean;
  /** The ways in which a change of the field asks less of the task. */
  weakenings(change: TaskChange): Message[];
}

const neverWeakens = () => [];
const when = (condition: unknown, text: Message) => (condition ? [text] : []);

const whenChanged =
  (key: 'cwd' | 'env') =>
  ({ before, after }: TaskChange) =>
    when(!sameJson(before[key], after[key]), msg`its ${verbatim(key)} changed`);

export const TASK_FIELDS: Record<TaskKey, FieldRules> = {
  id: { inDefinition: false, onManualTask: true, weakenings: neverWeakens },
  title: { inDefinition: false, onManualTask: true, weakenings: neverWeakens },
  files: {
    inDefinition: true,
    onManualTask: true,
    weakenings: ({ lostFiles }) => when(lostFiles.length > 0, msg`it no longer covers ${listNames(lostFiles)}`),
  },
  dependsOn: {
    inDefinition: true,
    onManualTask: true,
    weakenings({ before, after }) {
      const kept = new Set(after.dependsOn);
      const dropped = before.dependsOn.filter((id) => !kept.has(id));
      return when(dropped.length > 0, msg`it no longer depends on ${listNames(dropped)}`);
    },
  },
  check: {
    inDefinition: true,
    onManualTask: false,
    weakenings({ before, after }) {
      if (after.kind === 'manual') return [];
      // Otherwise a person's check could be swapped for `true`.
      if (before.kind === 'manual') return [msg`its manual check was replaced by ${shellLine(after.argv)}`];
      const [from, to] = [shellLine(before.argv), shellLine(after.argv)];
      return when(!sameJson(before.argv, after.argv), msg`its command changed from ${from} to ${to}`);
    },
  },
  manual: {
    inDefinition: true,
    onManualTask: true,
    weakenings({ before, after }) {
      if (after.kind === 'command') return [];
      if (before.kind === 'command') return [msg`it became manual`];
      return when(
        before.manual !== after.manual,
        msg`its instructions changed from ${before.manual} to ${after.manual}`,
      );
    },
  },
  timeout: { inDefinition: false, onManualTask: true, weakenings: neverWeakens },
  sideEffects: { inDefinition: false, onManualTask: true, weakenings: neverWeakens },
  advisory: {
    inDefinition: false,
    onManualTask: true,
    weakenings: ({ before, after }) => when(after.advisory && !before.advisory, msg`it became advisory`),
  },
  maxAge: {
    inDefinition: false,
    onManualTask: true,
    weakenings({ before: { maxAge: from }, after: { maxAge: to } }) {
      if (from === undefined) return [];
      if (to === undefined) return [msg`its maxAge of ${from} was removed`];
      return when(durationMs(to) > durationMs(from), msg`its maxAge grew from ${from} to ${to}`);
    },
  },
  interactive: { inDefinition: false, onManualTask: false, weakenings: neverWeakens },
  cwd: { inDefinition: true, onManualTask: false, weakenings: whenChanged('cwd') },
  env: { inDefinition: true, onManualTask: false, weakenings: whenChanged('env') },
  precondition: {
    inDefinition: true,
    onManualTask: false,
    weakenings({ before: { precondition: from }, after: { precondition: to } }) {
      if (!from || sameJson(from, to)) return [];
      return [
        to
          ? msg`its precondition changed from ${shellLine(from)} to ${shellLine(to)}`
          : msg`its precondition was removed`,
      ];
    },
  },
  tests: {
    inDefinition: true,
    onManualTask: false,
    weakenings: ({ before, after }) => testsWeakenings(before.tests, after.tests),
  },
  metrics: {
    inDefinition: true,
    onManualTask: false,
    weakenings: ({ before, after }) => metricsWeakenings(before.metrics, after.metrics),
  },
  images: { inDefinition: false, onManualTask: false, weakenings: neverWeakens },
  gate: {
    inDefinition: false,
    onManualTask: true,
    weakenings: ({ before, after }) =>
      when(
        hasWeakerGate(after, before),
        after.gate === 'release' ? msg`it now holds up only a release` : msg`it now has to pass only on each branch`,
      ),
  },
  maxWaiver: {
    inDefinition: false,
    onManualTask: true,
    weakenings({ before: { maxWaiver: from }, after: { maxWaiver: to } }) {
      if (to === undefined) return [];
      if (from === undefined) return [msg`it can now be waived, for up to ${to}`];
      return when(durationMs(to) > durationMs(from), msg`its maxWaiver grew from ${from} to ${to}`);
    },
  },
  help: { inDefinition: false, onManualTask: true, weakenings: neverWeakens },
  signedBy: {
    inDefinition: false,
    onManualTask: true,
    weakenings({ before: { signedBy: from }, after: { signedBy: to } }) {
      if (!from) return [];
      return to ? widerPrincipals(msg`its signedBy`, from, to) : [msg`it no longer needs a signature`];
    },
  },
};

export function widerPrincipals(list: Message, from: readonly string[], to: readonly string[]): Message[] {
  const gained = to.filter((pattern) => !pattern.startsWith('!') && !from.includes(pattern));
  const lost = from.filter((pattern) => pattern.startsWith('!') && !to.includes(pattern));
  return [
    ...when(gained.length > 0, msg`${list} gained ${listNames(gained)}`),
    ...when(lost.length > 0, msg`${list} lost ${listNames(lost)}`),
  ];
}

export const TASK_KEYS = Object.keys(TASK_FIELDS) as TaskKey[];
