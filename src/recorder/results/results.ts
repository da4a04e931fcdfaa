import type { Figures, TestCounts } from '../../core/plan/figures.js';
import type { CommandTask } from '../../core/plan/plan.js';
import { needsPassInOutput } from '../../core/plan/requirements.js';
import { messageOf } from '../../core/text/errors.js';
import { type Message, msg, verbatim } from '../../core/text/message.js';
import type { Project } from '../../workspace/project.js';
import type { LineListener } from '../output/log.js';
import type { Mask } from '../output/mask.js';
import { metricInFile } from './file-metrics.js';
import { countTests } from './junit.js';
import { OutputMetrics } from './output-metrics.js';
import { prepareOutFolder } from './report-files.js';
import { RunReports } from './run-reports.js';
import { Summaries } from './summaries.js';
import { MAX_FAILED_NAMES } from './test-counter.js';

/** What a run measured, and what keeps it from being a pass although its figures may be in bounds. */
export interface Results {
  figures: Figures;
  /** Masked and cut. */
  failedTests: string[];
  /** The JUnit reports that were left out, because the check did not write them. */
  oldReports: string[];
  /** The output has a runner's summary, and no passed test. */
  isHollow: boolean;
  problems: Message[];
}

/** Reads a run's tests and metrics. Create it just before the check, since only reports written after that count. */
export class ResultReader {
  readonly output: OutputMetrics;
  private readonly summaries: Summaries | undefined;
  readonly reports: RunReports;

  constructor(
    project: Project,
    private readonly task: CommandTask,
    private readonly mask: Mask,
    isStopping = () => false,
  ) {
    prepareOutFolder(project, task);
    this.output = new OutputMetrics(task.metrics, isStopping);
    this.summaries = needsPassInOutput(task) ? new Summaries() : undefined;
    this.reports = new RunReports(project, task);
  }

  readonly onLine: LineListener = (line, from) => {
    this.summaries?.read(line);
    this.output.add(line, from);
  };

  async read(): Promise<Results> {
    const { tests, problems, ...names } = await this.readTests();
    const metrics: [string, number][] = [];
    for (const [name, { pointer = '' }] of Object.entries(this.task.metrics ?? {})) {
      const value = await this.readMetric(name, pointer);
      if (typeof value === 'number') metrics.push([name, value]);
      else problems.push(msg`the metric ${name} is missing, because ${value}`);
    }
    const hollow = this.summaries?.hollow ?? [];
    if (hollow.length > 0)
      problems.push(msg`no test passed, according to the summary of ${verbatim(hollow.join(' and '))}`);
    const figures = { tests, metrics: metrics.length > 0 ? Object.fromEntries(metrics) : undefined };
    return { figures, ...names, isHollow: hollow.length > 0, problems };
  }

  private async readTests() {
    const found = this.task.junitPatterns.flatMap((pattern) => (pattern.subtracts ? [] : this.reports.junit(pattern)));
    const problems = found.flatMap((one) => one.problems);
    // By stamp, so that a link such as `latest.xml` does not count a report twice.
    const reports = new Map(found.flatMap((one) => one.reports).map((report) => [report.stamp, report]));
    const failedTests: string[] = [];
    let tests: TestCounts | undefined;
    for (const { file, shown } of reports.values()) {
      try {
        const { failedNames, ...counts } = await countTests(file);
        tests ??= { passed: 0, failed: 0, skipped: 0 };
        for (const key of ['passed', 'failed', 'skipped'] as const) tests[key] += counts[key];
        for (const name of failedNames.slice(0, MAX_FAILED_NAMES - failedTests.length)) {
          failedTests.push(await this.mask.excerpt(name));
        }
      } catch (error) {
        problems.push(msg`the report ${shown} cannot be counted: ${messageOf(error)}`);
      }
    }
    // Where a pattern found only old reports, its problem names them.
    const oldReports = [...new Set(found.flatMap((one) => (one.reports.length > 0 ? one.old : [])))];
    return { tests, failedTests, oldReports, problems };
  }

  private async readMetric(name: string, pointer: string): Promise<number | Message> {
    const pattern = this.task.metricFiles.get(name);
    if (!pattern) return this.output.read(name, this.mask);
    const found = this.reports.metricFile(pattern);
    return 'file' in found ? metricInFile(found, pointer, this.mask) : found;
  }
}
