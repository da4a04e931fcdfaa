import { knownRunners } from './runners.js';

/** No runner's line is longer, and the limit keeps the time for a line constant. */
const MAX_LINE_LENGTH = 1000;

/** Compiled once in a call, however many checks it records. */
const compiled = new Map<string, RegExp>();

function wholeLine(source: string): RegExp {
  const pattern = compiled.get(source) ?? new RegExp(`^(?:${source})$`);
  compiled.set(source, pattern);
  return pattern;
}

const newRules = () =>
  knownRunners().flatMap((runner) => runner.lines.map(([{ source }, read]) => ({ runner, source, read })));

/** Most lines are no runner's, and one pattern passes over them faster than many. */
let anyRule: RegExp | undefined;

/** Reads a check's output for the summaries of test runners, and for any sign that a test passed. */
export class Summaries {
  private rules: ReturnType<typeof newRules> | undefined;
  private readonly withoutPass = new Set<string>();
  /** For each pass that another runner's summary could still overrule, that runner. */
  private readonly passedUnless = new Set<string>();
  private passed = false;

  read(text: string): void {
    if (this.passed || text.length > MAX_LINE_LENGTH) return;
    const line = text.trimEnd();
    anyRule ??= wholeLine(
      newRules()
        .map(({ source }) => source)
        .join('|'),
    );
    if (!anyRule.test(line)) return;
    this.rules ??= newRules();
    for (const { runner, source, read } of this.rules) {
      const match = wholeLine(source).exec(line);
      const passed = match ? read(match.slice(1).map((group = '') => group)) : undefined;
      if (passed === undefined) continue;
      if (passed <= 0) this.withoutPass.add(runner.name);
      else if (runner.overruledBy) this.passedUnless.add(runner.overruledBy);
      else this.passed = true;
    }
  }

  /** The runners that gave a summary, if nothing showed a passed test. */
  get hollow(): string[] {
    const passed = this.passed || [...this.passedUnless].some((name) => !this.withoutPass.has(name));
    return passed ? [] : [...this.withoutPass];
  }
}
