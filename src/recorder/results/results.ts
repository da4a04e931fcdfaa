import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readJson } from '../../core/json/document.js';
import { PathIndex } from '../../core/patterns/path-index.js';
import type { Glob, Pattern } from '../../core/patterns/patterns.js';
import type { Figures, TestCounts } from '../../core/plan/figures.js';
import type { CommandTask } from '../../core/plan/plan.js';
import { failIfAny, messageOf, StillgreenError } from '../../core/text/errors.js';
import { quoted } from '../../core/text/format.js';
import { type Message, msg, verbatim } from '../../core/text/message.js';
import { inProject } from '../../core/text/paths.js';
import type { Project } from '../../workspace/project.js';
import { countTests } from './junit.js';
import { asMetric, OutputMetrics, valueAtPointer } from './metrics.js';
import { exactly, findReports, prepareOutFolder, stampsBeforeRun } from './report-files.js';

const MAX_REPORT_MIB = 256;

/** What a run measured, and why any figure could not be read. */
export interface Results {
  figures: Figures;
  problems: Message[];
}

/** Reads a run's tests and metrics. Create it just before the check, since only reports written after that count. */
export class ResultReader {
  readonly output: OutputMetrics;
  private readonly before: Map<string, string>;
  private readonly problems: Message[] = [];

  constructor(
    private readonly project: Project,
    private readonly task: CommandTask,
  ) {
    prepareOutFolder(project, task);
    this.output = new OutputMetrics(task.metrics);
    this.before = stampsBeforeRun(project.repository.root, task);
  }

  async read(): Promise<Results> {
    const tests = this.task.tests && (await this.readTests());
    const metrics = Object.entries(this.task.metrics ?? {}).flatMap(([name, { pointer }]) => {
      const file = this.task.metricFiles.get(name)?.globs[0]?.base;
      const value = file === undefined ? this.metricFromOutput(name) : this.metricFromFile(name, file, pointer ?? '');
      return value === undefined ? [] : [[name, value] as const];
    });
    return {
      figures: { tests, metrics: metrics.length > 0 ? Object.fromEntries(metrics) : undefined },
      problems: this.problems,
    };
  }

  private async readTests(): Promise<TestCounts | undefined> {
    const { junitPatterns } = this.task;
    // By stamp, so that a link such as `latest.xml` does not count a report twice.
    const paths = new Map<string, string>();
    for (const { text, globs } of junitPatterns.filter(({ subtracts }) => !subtracts)) {
      const { reports, problems } = this.freshReports(text, globs, junitPatterns);
      for (const [path, { stamp }] of reports) paths.set(stamp, path);
      this.problems.push(...problems);
    }
    let total: TestCounts | undefined;
    for (const path of paths.values()) {
      try {
        const counts = await countTests(this.locate(path));
        total ??= { passed: 0, failed: 0, skipped: 0 };
        for (const key of ['passed', 'failed', 'skipped'] as const) total[key] += counts[key];
      } catch (error) {
        this.problems.push(msg`the report ${this.shown(path)} cannot be counted: ${messageOf(error)}`);
      }
    }
    return total;
  }

  private metricFromOutput(name: string): number | undefined {
    const { matches } = this.output;
    const value = asMetric(matches.get(name));
    if (value !== undefined) return value;
    // The text itself is not shown, because it has not been masked.
    return this.missing(
      name,
      matches.has(name)
        ? msg`what its pattern last matched is not a decimal number`
        : msg`no line of the output matches its pattern`,
    );
  }

  private metricFromFile(name: string, path: string, pointer: string): number | undefined {
    const shown = this.shown(path);
    const { reports, problems } = this.freshReports(shown, [exactly(path)], []);
    if (!reports.has(path)) return this.missing(name, problems[0] ?? msg`${shown} is a folder`);
    try {
      const file = {
        path: shown,
        code: 'USAGE',
        maxMiB: MAX_REPORT_MIB,
        locateDepth: 0,
        onDamage: '',
        onConflict: {},
      } as const;
      const document = readJson(file, readFileSync(this.locate(path)));
      failIfAny(document.problems);
      const found = valueAtPointer(document.value, pointer);
      return (
        asMetric(found) ??
        this.missing(
          name,
          msg`${shown} has ${verbatim(found === undefined ? 'nothing' : 'no number')} at ${quoted(pointer)}`,
        )
      );
    } catch (error) {
      const line = error instanceof StillgreenError ? error.problems[0]?.line : undefined;
      const cause = messageOf(error).trim().replace(/\.$/, '');
      return this.missing(name, msg`${line ? `${shown}:${line}` : shown} cannot be read (${cause})`);
    }
  }

  private missing(name: string, why: Message): undefined {
    this.problems.push(msg`the metric ${name} is missing, because ${why}`);
    return undefined;
  }

  /** The reports that the check wrote, and that are small enough to read. */
  private freshReports(pattern: string, globs: readonly Glob[], exclusions: readonly Pattern[]) {
    const all = new Map(globs.flatMap((glob) => [...findReports(this.project.repository.root, glob)]));
    const wanted = new Set(new PathIndex([]).subtract([...all.keys()].sort(), exclusions));
    const fresh = [...all].filter(([path, { stamp }]) => wanted.has(path) && stamp !== this.before.get(path));
    const reports = new Map(fresh.filter(([, { size }]) => size <= MAX_REPORT_MIB * 2 ** 20));
    const problems = fresh
      .filter(([path]) => !reports.has(path))
      .map(([path]) => msg`the report ${this.shown(path)} is over the limit of ${MAX_REPORT_MIB} MiB`);
    if (wanted.size === 0) problems.push(msg`the check wrote no report at ${pattern}`);
    else if (fresh.length === 0)
      problems.push(msg`the report ${pattern} is from an earlier run: the check did not write it`);
    return { reports, problems };
  }

  private locate(path: string): string {
    return join(this.project.repository.root, path);
  }

  private shown(path: string): string {
    return inProject(this.project.prefix, path);
  }
}

/** Whether the end of a log counts skipped tests, but no passed one. */
export function onlySkipped(log: Buffer): boolean {
  const end = log.subarray(-1000).toString().split('\n').slice(-12).join('\n');
  const counts = (words: string) =>
    new RegExp(
      String.raw`\b[1-9]\d* (?:tests? )?(?:${words})\b|^\W*(?:${words}):? +[1-9]|, (?:${words}): +[1-9]`,
      'im',
    ).test(end);
  return counts('skipped|pending|ignored') && !counts('passed|passing|pass|tests run');
}
