import { join } from 'node:path';
import { PathIndex } from '../../core/patterns/path-index.js';
import { compilePattern, type Glob, includingGlobs, type Pattern } from '../../core/patterns/patterns.js';
import { IMAGES_FOLDER } from '../../core/plan/layout.js';
import type { CommandTask } from '../../core/plan/plan.js';
import { IMAGE_NAME } from '../../core/plan/report-globs.js';
import { backslashSlip } from '../../core/text/backslash.js';
import { listNames, type Message, msg } from '../../core/text/message.js';
import { inProject } from '../../core/text/paths.js';
import type { Project } from '../../workspace/project.js';
import { findReports } from './report-files.js';

export const MAX_REPORT_MIB = 256;

export interface Report {
  /** Absolute. */
  file: string;
  /** Its path in the project. */
  shown: string;
  /** The same for a file and a link to it. */
  stamp: string;
}

interface FoundReports {
  /** Those that the check wrote, and that are small enough to read. */
  reports: Report[];
  /** The paths of those that it did not write. */
  old: string[];
  problems: Message[];
}

const ANY_NAME = /./;

/** Tells the reports that a check wrote from older ones. Create it just before the check. */
export class RunReports {
  /** The stamps of the files that were there, so that a new link to an old report is old too. */
  private readonly before: Set<string>;

  constructor(
    private readonly project: Project,
    private readonly task: CommandTask,
  ) {
    const stampsOf = (patterns: readonly Pattern[], inFolders?: RegExp) => {
      const globs = [...includingGlobs(patterns), ...patterns.flatMap((pattern) => this.belowCwd(pattern))];
      return this.find(globs, inFolders).map(([, { stamp }]) => stamp);
    };
    this.before = new Set([
      ...stampsOf(task.junitPatterns),
      ...stampsOf([...task.metricFiles.values()], ANY_NAME),
      ...stampsOf(task.imagePatterns, IMAGE_NAME),
    ]);
  }

  junit(pattern: Pattern): FoundReports {
    return this.written(pattern, this.task.junitPatterns);
  }

  /** The files of `images` that the check wrote, by name, and what suggests that a pattern is mistaken. */
  images(): { files: Report[]; hints: Message[] } {
    const { imagePatterns } = this.task;
    const [written, hints] = [new Map<string, string>(), [] as Message[]];
    for (const pattern of imagePatterns.filter(({ subtracts }) => !subtracts)) {
      const found = this.find(pattern.globs, IMAGE_NAME).filter(
        // Another run may store its images meanwhile.
        ([path, { stamp }]) => !this.before.has(stamp) && !`/${path}`.includes(`/${IMAGES_FOLDER}/`),
      );
      for (const [path, { stamp }] of found) written.set(path, stamp);
      // No image is no fault by itself: many checks save one only when they fail.
      if (found.length > 0) continue;
      const slip = backslashSlip(pattern.text);
      const hint = slip ? msg`. ${slip.replace(/\.$/, '')}` : this.cwdHint(pattern, IMAGE_NAME);
      if (hint.length > 0) hints.push(msg`${this.task.id} wrote no image at ${pattern.text}${hint}.`);
    }
    const paths = new PathIndex([]).subtract([...written.keys()].sort(), imagePatterns);
    const { root } = this.project.repository;
    const files = paths.map((path) => ({
      file: join(root, path),
      shown: this.shown(path),
      stamp: written.get(path) ?? '',
    }));
    return { files, hints };
  }

  /** The one file that a metric is read from, or why there is none. */
  metricFile(pattern: Pattern): Report | Message {
    const { reports, problems } = this.written(pattern, [], ANY_NAME);
    const distinct = [...new Map(reports.map((report) => [report.stamp, report])).values()];
    const [report, second] = distinct;
    if (!report || problems.length > 0) return problems[0] as Message;
    if (!second) return report;
    const names = listNames(distinct.map(({ shown }) => shown));
    return msg`${pattern.text} must find exactly one file that the check wrote, but it finds ${names}`;
  }

  private written(pattern: Pattern, exclusions: readonly Pattern[], inFolders?: RegExp): FoundReports {
    const all = new Map(this.find(pattern.globs, inFolders));
    const found: FoundReports = { reports: [], old: [], problems: [] };
    for (const path of new PathIndex([]).subtract([...all.keys()].sort(), exclusions)) {
      const { stamp = '', size = 0 } = all.get(path) ?? {};
      const shown = this.shown(path);
      if (this.before.has(stamp)) found.old.push(shown);
      else if (size > MAX_REPORT_MIB * 2 ** 20) {
        found.problems.push(msg`the report ${shown} is over the limit of ${MAX_REPORT_MIB} MiB`);
      } else found.reports.push({ file: join(this.project.repository.root, path), shown, stamp });
    }
    if (found.reports.length + found.problems.length > 0) return found;
    const absence =
      found.old.length > 0
        ? msg`the report ${listNames(found.old)} is from an earlier run: the check did not write it`
        : msg`the check wrote no report at ${pattern.text}`;
    return { ...found, problems: [msg`${absence}${this.cwdHint(pattern, inFolders)}`] };
  }

  private cwdHint(pattern: Pattern, inFolders: RegExp | undefined): Message {
    const written = this.find(this.belowCwd(pattern), inFolders)
      .filter(([, { stamp }]) => !this.before.has(stamp))
      .map(([path]) => this.shown(path));
    if (written.length === 0) return [];
    return msg`. It wrote ${listNames(written)} instead. Paths in the plan start at the project, not at "cwd"`;
  }

  /** What the pattern would mean if it started at the task's `cwd`. */
  private belowCwd({ text, subtracts }: Pattern): readonly Glob[] {
    if (subtracts || this.task.directory === this.project.prefix) return [];
    const moved = compilePattern(text, this.task.directory);
    return 'code' in moved ? [] : moved.globs;
  }

  private find(globs: readonly Glob[], inFolders: RegExp | undefined) {
    return globs.flatMap((glob) => [...findReports(this.project.repository.root, glob, inFolders)]);
  }

  private shown(path: string): string {
    return inProject(this.project.prefix, path);
  }
}
