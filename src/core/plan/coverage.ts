import type { PathIndex } from '../patterns/path-index.js';
import type { Pattern } from '../patterns/patterns.js';
import { inRepository, isBelow } from '../text/paths.js';
import { ACCEPTED_FOLDER, IMAGES_FOLDER, OWN_FOLDER, RUNS_FOLDER } from './layout.js';
import type { Plan } from './plan.js';

export interface Selection {
  /** Repository paths, each once. */
  paths: readonly string[];
  /** What each including pattern matched, before subtraction. */
  matched: Map<Pattern, readonly string[]>;
}

const OUTPUT_FOLDERS = [RUNS_FOLDER, IMAGES_FOLDER, ACCEPTED_FOLDER];
export const DEFAULT_HANDOFF = 'handoff.md';

/** Which of the candidate files a plan's patterns stand for. */
export class Coverage {
  private readonly planFile: string;
  private readonly signersFile: string | undefined;
  private readonly stateFile: string;
  private readonly evidence: string;
  private readonly handoffFolders: string[];
  private readonly selections = new Map<string, Selection>();

  constructor(
    private readonly plan: Plan,
    private readonly index: PathIndex,
  ) {
    const { layout } = plan;
    this.planFile = inRepository(layout.prefix, layout.plan);
    this.signersFile = plan.usesSignatures ? inRepository(layout.prefix, layout.signers) : undefined;
    this.stateFile = inRepository(layout.prefix, layout.state);
    this.evidence = inRepository(layout.prefix, layout.evidence);
    const project = layout.prefix === '' ? '' : `${layout.prefix}/`;
    this.handoffFolders = [project, project + layout.home];
  }

  /** Tasks with the same patterns get the same object. */
  select(patterns: readonly Pattern[]): Selection {
    const key = patterns.map(({ text }) => text).join('\0');
    const selection = this.selections.get(key) ?? this.compute(patterns);
    this.selections.set(key, selection);
    return selection;
  }

  /** The plan, the state, the evidence, the handoff note, or the signers of a plan that has any. */
  isBookkeeping(path: string): boolean {
    return this.isOutput(path) || path === this.planFile || path === this.signersFile || this.isHandoffNote(path);
  }

  private compute(patterns: readonly Pattern[]): Selection {
    const matched = new Map<Pattern, readonly string[]>();
    for (const pattern of patterns) {
      if (pattern.subtracts) continue;
      const found = pattern.globs.map((glob) =>
        this.index.find(glob).filter((path) => (path === glob.base ? !this.isOutput(path) : this.isOrdinary(path))),
      );
      matched.set(pattern, union(found));
    }
    return { matched, paths: this.index.subtract(union([...matched.values()]), patterns) };
  }

  /** What Stillgreen writes, and so is never an input: the state, logs, run files, images and acceptances. */
  isOutput(path: string): boolean {
    if (path === this.stateFile || isBelow(this.evidence, path)) return true;
    return path.includes(OWN_FOLDER) && OUTPUT_FOLDERS.some((folder) => `/${path}`.includes(`/${folder}/`));
  }

  /** Whether a wildcard or a folder can cover the file. Any other is an input only when named exactly. */
  isOrdinary(path: string): boolean {
    return !this.isBookkeeping(path) && !path.startsWith(OWN_FOLDER) && !path.includes(`/${OWN_FOLDER}`);
  }

  private isHandoffNote(path: string): boolean {
    if (this.plan.handoff !== undefined) return path === this.plan.handoff;
    return /handoff\.md$/i.test(path) && this.handoffFolders.includes(path.slice(0, -DEFAULT_HANDOFF.length));
  }
}

function union(lists: (readonly string[])[]): readonly string[] {
  return lists.length === 1 && lists[0] ? lists[0] : [...new Set(lists.flat())].sort();
}
