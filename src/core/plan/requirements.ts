import * as z from 'zod/mini';
import { sameJson } from '../json/digest.js';
import type { JsonObject } from '../json/document.js';
import { readFields } from '../json/fields.js';
import { pluralize } from '../text/format.js';
import { joinMessages, type Message, msg, verbatim } from '../text/message.js';
import type { Figures, TestCounts } from './figures.js';

const count = z.int().check(z.gte(0));
const text = z.string().check(z.regex(/\S/));

export const testsShape = {
  junit: z
    .optional(z.union([text, z.array(text).check(z.minLength(1))]))
    .check(z.describe('a pattern or a list of patterns for JUnit XML reports, such as ".stillgreen/out/unit.xml"')),
  minPassed: z
    .optional(count)
    .check(z.describe('the least number of tests that must pass, such as 400; the default is 1')),
  maxSkipped: z
    .optional(count)
    .check(z.describe('the greatest number of tests that may be skipped, such as 5; the default is no limit')),
};

export const metricShape = {
  pattern: z
    .optional(z.string().check(z.minLength(1)))
    .check(z.describe('a regular expression with a group around the number, such as "accuracy: (\\\\S+)"')),
  file: z
    .optional(text)
    .check(z.describe('the path of a JSON or YAML file that the check writes, or a pattern that finds one')),
  pointer: z
    .optional(z.string().check(z.regex(/^(?:\/(?:[^~/]|~[01])*)*$/)))
    .check(z.describe('a JSON Pointer into "file", such as "/p99"')),
  min: z.optional(z.number()).check(z.describe('a number, the lowest value that passes')),
  max: z.optional(z.number()).check(z.describe('a number, the highest value that passes')),
};

export const testsSchema = z.strictObject(testsShape).check(
  z.meta({
    anyOf: [
      { required: ['junit'] },
      { required: ['minPassed'], properties: { minPassed: { const: 0 }, maxSkipped: false } },
    ],
  }),
);
export const metricsSchema = z.record(text, z.strictObject(metricShape));

type TestsSetting = z.output<typeof testsSchema>;
export type MetricSetting = z.output<typeof metricsSchema>[string];

/** What a run must show besides exit code 0. */
export interface Requirements {
  tests?: TestsSetting;
  metrics?: Record<string, MetricSetting>;
}

/** Whether a runner's summary in the output must show a passed test. It must where the task asks for nothing else. */
export function needsPassInOutput({ tests, metrics = {} }: Requirements): boolean {
  return !tests && Object.keys(metrics).length === 0;
}

/** The requirements that applied when a record was made, which may not be today's. */
export function requirementsIn(definition: JsonObject = {}): Requirements {
  // Not the strict schemas, since a definition keeps the plan's own "x-" keys.
  return readFields({ tests: z.object(testsShape), metrics: z.record(text, z.object(metricShape)) }, definition);
}

export function describeTests({ passed, failed, skipped }: TestCounts): Message {
  const failures = failed > 0 ? msg`, ${failed} failed` : [];
  return msg`${verbatim(pluralize(passed, 'test'))} passed${failures}${skipped > 0 ? msg`, ${skipped} skipped` : []}`;
}

/** One requirement that a run's figures do not meet. `field` is the figure's place in the record. */
interface Shortfall {
  field: string;
  isMissing: boolean;
  text: Message;
}

export function shortfalls({ tests, metrics = {} }: Requirements, figures: Figures = {}): Shortfall[] {
  const found = [
    { field: 'run.tests', isMissing: !figures.tests, text: tests?.junit ? testsShortfall(tests, figures.tests) : [] },
    ...Object.entries(metrics).map(([name, bounds]) => ({
      field: `run.metrics.${name}`,
      isMissing: metricValue(figures, name) === undefined,
      text: metricShortfall(name, bounds, metricValue(figures, name)),
    })),
  ];
  return found.filter(({ text }) => text.length > 0);
}

export function metricValue({ metrics = {} }: Figures, name: string): number | undefined {
  return Object.hasOwn(metrics, name) ? metrics[name] : undefined;
}

function testsShortfall(
  { minPassed = 1, maxSkipped = Infinity }: TestsSetting,
  counts: TestCounts | undefined,
): Message {
  if (!counts) return msg`its test report was missing or unreadable`;
  const broken = [
    counts.failed > 0 && msg`none may fail`,
    counts.passed < minPassed && msg`at least ${minPassed} must pass`,
    counts.skipped > maxSkipped && msg`at most ${maxSkipped} may be skipped`,
  ].filter((rule) => rule !== false);
  return broken.length > 0 ? msg`${describeTests(counts)}; ${joinMessages(broken, ' and ')}` : [];
}

function metricShortfall(
  name: string,
  { min = -Infinity, max = Infinity }: MetricSetting,
  value: number | undefined,
): Message {
  if (value === undefined) return msg`the metric ${name} was missing`;
  if (value < min) return msg`${name} was ${verbatim(String(value))}; it must be at least ${verbatim(String(min))}`;
  return value > max ? msg`${name} was ${verbatim(String(value))}; it must be at most ${verbatim(String(max))}` : [];
}

export function testsWeakenings(before: TestsSetting | undefined, after: TestsSetting | undefined): Message[] {
  if (!before) return after?.minPassed === 0 ? [msg`it can now pass with every test skipped`] : [];
  if (!before.junit) return [];
  if (!after?.junit) return [msg`it no longer counts its tests`];
  const sources = ({ junit }: TestsSetting) => [...new Set([junit].flat())].sort();
  return [
    ...(sameJson(sources(before), sources(after)) ? [] : [msg`it reads its tests from other reports`]),
    ...loosened(msg`its minPassed`, 'min', before.minPassed ?? 1, after.minPassed ?? 1),
    ...loosened(msg`its maxSkipped`, 'max', before.maxSkipped, after.maxSkipped),
  ];
}

export function metricsWeakenings(
  before: Requirements['metrics'] = {},
  after: Requirements['metrics'] = {},
): Message[] {
  const source = ({ pattern, file, pointer }: MetricSetting) => [pattern, file, pointer];
  return Object.entries(before).flatMap(([name, from]) => {
    const to = Object.hasOwn(after, name) ? after[name] : undefined;
    if (!to) return [msg`its metric ${name} was removed`];
    return [
      ...(sameJson(source(from), source(to)) ? [] : [msg`its metric ${name} is read from somewhere else`]),
      ...loosened(msg`the min of ${name}`, 'min', from.min, to.min),
      ...loosened(msg`the max of ${name}`, 'max', from.max, to.max),
    ];
  });
}

function loosened(bound: Message, side: 'min' | 'max', from: number | undefined, to: number | undefined): Message[] {
  if (from === undefined) return [];
  if (to === undefined) return [msg`${bound} was removed`];
  return (side === 'min' ? to < from : to > from)
    ? [msg`${bound} went from ${verbatim(String(from))} to ${verbatim(String(to))}`]
    : [];
}
