import * as z from 'zod/mini';
import { isObject, type JsonObject, type JsonPath } from '../json/document.js';
import { descriptionOf } from '../json/fields.js';
import type { Pattern } from '../patterns/patterns.js';
import { messageOf } from '../text/errors.js';
import { quoted, truncate } from '../text/format.js';
import { confinedFolder } from '../text/paths.js';
import { argvAdvice } from '../text/shell.js';
import { didYouMean } from '../text/suggestions.js';
import type { CommandTask, Task } from './plan.js';
import type { PlanChecker } from './plan-checker.js';
import { type MetricSetting, metricShape, testsShape } from './requirements.js';
import { TASK_FIELDS, TASK_KEYS, taskShape } from './task-fields.js';

/** Any object will do for these two here, because their keys are checked one by one below. */
const shallowShape = {
  ...taskShape,
  tests: z.custom<JsonObject>(isObject).check(z.describe(descriptionOf(taskShape.tests))),
  metrics: z.custom<JsonObject>(isObject).check(z.describe(descriptionOf(taskShape.metrics))),
};

/** `checks` has the plan's named commands. Gives nothing for an entry without an id. */
export function readTask(
  checker: PlanChecker,
  checks: ReadonlyMap<string, string[]>,
  entry: unknown,
  index: number,
): Task | undefined {
  const at = ['tasks', index];
  if (!isObject(entry)) {
    checker.report(at, `Task ${index + 1} must be an object with "id", "files" and "check".`);
    return undefined;
  }
  const owner = `Task ${typeof entry.id === 'string' ? quoted(entry.id) : `number ${index + 1}`}`;
  const {
    tests: rawTests,
    metrics: rawMetrics,
    ...fields
  } = checker.fields(owner, shallowShape, entry, at, ['id', 'files']);
  const { files = [], dependsOn = [], check, manual, cwd, signedBy } = fields;
  checkKind(checker, owner, entry, at);
  if (signedBy?.every((pattern) => pattern.startsWith('!'))) {
    checker.report([...at, 'signedBy'], `${owner} only excludes signers. Add a pattern without "!".`);
  }
  const patterns = checker.selection(owner, files, [...at, 'files']);
  const argv = typeof check === 'string' ? namedCheck(checker, checks, owner, check, [...at, 'check']) : (check ?? []);
  const directory = cwd === undefined ? checker.layout.prefix : confinedFolder(checker.layout.prefix, cwd);
  if (directory === undefined) {
    checker.report(
      [...at, 'cwd'],
      `${owner} has ${quoted(cwd)} as "cwd", which leaves the repository. Name a folder inside it, relative to the project.`,
    );
  }
  const tests = readTests(checker, `"tests" of t${owner.slice(1)}`, rawTests, [...at, 'tests']);
  const metrics = readMetrics(checker, `t${owner.slice(1)}`, rawMetrics, [...at, 'metrics']);
  const imagePatterns = fields.images ? checker.selection(owner, fields.images, [...at, 'images']) : [];
  if (typeof entry.id !== 'string') return undefined;

  const defining = TASK_KEYS.filter((key) => TASK_FIELDS[key].inDefinition && key in entry);
  const lists = { dependsOn: dependsOn.toSorted(), files: files.toSorted() };
  const definition = { ...Object.fromEntries(defining.map((key) => [key, entry[key]])), ...lists };
  const task = {
    ...fields,
    id: entry.id,
    index,
    entry,
    definition,
    argv,
    patterns,
    dependsOn: [...new Set(definition.dependsOn)],
  };
  if (manual !== undefined) return { ...task, kind: 'manual', manual };
  return { ...task, kind: 'command', directory: directory ?? '', ...tests, ...metrics, imagePatterns };
}

function checkKind(checker: PlanChecker, owner: string, entry: JsonObject, at: JsonPath): void {
  const isManual = Object.hasOwn(entry, 'manual');
  if (Object.hasOwn(entry, 'check') === isManual) {
    checker.report(at, `${owner} needs exactly one of "check" (a command to run) and "manual" (what a person does).`);
  } else if (isManual) {
    for (const key of TASK_KEYS.filter((known) => !TASK_FIELDS[known].onManualTask && Object.hasOwn(entry, known))) {
      const instead = key === 'images' ? ', and add pictures with "attest --image"' : '';
      checker.report(
        [...at, key],
        `${owner} is manual, and "${key}" applies only to a task with a "check". Remove it${instead}.`,
      );
    }
  }
}

function namedCheck(
  checker: PlanChecker,
  checks: ReadonlyMap<string, string[]>,
  owner: string,
  name: string,
  at: JsonPath,
): string[] {
  const argv = checks.get(name);
  if (argv) return argv;
  const near = /\s/.test(name) ? undefined : checker.suggest(name, checks.keys());
  const advice = didYouMean(near, `Add it there, or write the command as a list of arguments: ${argvText(name)}.`);
  checker.report(at, `${owner} names the check ${quoted(name)}, which "checks" does not have. ${advice}`);
  return [];
}

export function argvText(command: string): string {
  return argvAdvice(truncate(command, 500));
}

function readTests(
  checker: PlanChecker,
  owner: string,
  raw: JsonObject | undefined,
  at: JsonPath,
): Pick<CommandTask, 'tests' | 'junitPatterns'> {
  if (!raw) return { junitPatterns: [] };
  // Without a report nothing can be counted, so the only setting that makes sense is the one that asks for nothing.
  const asksNothing = raw.minPassed === 0 && !Object.hasOwn(raw, 'maxSkipped');
  const tests = checker.fields(owner, testsShape, raw, at, asksNothing ? [] : ['junit']);
  return { tests, junitPatterns: checker.selection(owner, [tests.junit ?? []].flat(), [...at, 'junit']) };
}

const NO_METRICS = { metricFiles: new Map<string, Pattern>() };

function readMetrics(
  checker: PlanChecker,
  task: string,
  raw: JsonObject | undefined,
  within: JsonPath,
): Pick<CommandTask, 'metrics' | 'metricFiles'> {
  if (!raw) return NO_METRICS;
  const metricFiles = new Map<string, Pattern>();
  const entries = Object.entries(raw).map(([name, value]): [string, MetricSetting] => {
    const [owner, at] = [`The metric ${quoted(name)} of ${task}`, [...within, name]];
    if (name.trim() === '') checker.report(at, `${owner} needs a name.`);
    const written = isObject(value) ? value : {};
    const metric = checker.fields(owner, metricShape, written, at, 'file' in written ? ['pointer'] : []);
    const { pattern, file, min = -Infinity, max = Infinity } = metric;
    if ('pattern' in written ? 'file' in written || 'pointer' in written : !('file' in written)) {
      checker.report(at, `${owner} must be an object with either a "pattern", or a "file" and a "pointer".`);
    }
    const flaw = pattern === undefined ? undefined : flawOfPattern(pattern);
    if (flaw) checker.report([...at, 'pattern'], `${owner} has the pattern ${quoted(pattern)}, ${flaw}`);
    if (min > max)
      checker.report([...at, 'min'], `${owner} has a "min" above its "max", so nothing could pass. Swap them.`);
    if (file !== undefined && checker.file(owner, file, [...at, 'file']) !== '') {
      // A single pattern has nothing to exclude from, so a leading "!" is part of the name.
      const [compiled] = checker.patterns(owner, [file.replace(/^!/, './!')], [...at, 'file']);
      if (compiled) metricFiles.set(name, compiled);
    }
    return [name, metric];
  });
  return { metrics: Object.fromEntries(entries), metricFiles };
}

function flawOfPattern(pattern: string): string | undefined {
  if (/^\/.*\/[dgimsuvy]+$/s.test(pattern)) {
    return 'which looks like /pattern/flags. Write it without slashes or flags, or escape its first slash.';
  }
  try {
    // The empty alternative matches first, so the groups are counted without the pattern ever being applied.
    const groups = new RegExp(`|${new RegExp(pattern).source}`).exec('')?.length ?? 0;
    return groups > 1 ? undefined : 'which has no group. Put parentheses around the number.';
  } catch (error) {
    return `which is not a JavaScript regular expression (${messageOf(error).split(': ').at(-1)}). Correct it.`;
  }
}
