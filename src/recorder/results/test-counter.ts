import { sha256 } from '../../core/json/digest.js';
import type { TestCounts } from '../../core/plan/figures.js';

export const MAX_FAILED_NAMES = 10;

type Outcome = keyof TestCounts;
type Attributes = Record<string, string | undefined>;

const SAYS_SKIPPED = /^(?:skip|skipped|disabled|notrun|ignored|pending)$/i;
const SAYS_FAILED = /^(?:fail|failed|failure|error|errored)$/i;

interface TestCase {
  attributes: Attributes;
  failed: boolean;
  skipped: boolean;
  todo: boolean;
}

interface Failure {
  /** The case's position in the report. */
  place: number;
  name: string;
}

interface Element extends TestCounts {
  testCase?: TestCase;
  /** What a suite says of itself. NaN where it does not. */
  stated?: { tests: number; skipped: number };
  isSuite: boolean;
  namesakes?: Namesakes;
}

/** The cases directly inside one suite. Those of one name, class and file may be attempts at a single test. */
class Namesakes {
  cases = 0;
  /** The passes that a namesake follows. */
  followedPasses = 0;
  private readonly latest = new Map<number, Outcome>();
  /** The failures of each name that so far has only failures, and then at most one pass. */
  private readonly reruns = new Map<number, Failure[]>();

  /** Gives the failures that are now sure to count. */
  add({ name, classname, file }: Attributes, outcome: Outcome, failure: Failure[]): Failure[] {
    this.cases++;
    if (!name) return failure;
    // A number takes far less memory than a name, and a suite may have millions.
    const key = Number.parseInt(sha256(JSON.stringify([name, classname, file])).slice(0, 13), 16);
    const [before, attempts] = [this.latest.get(key), this.reruns.get(key)];
    this.latest.set(key, outcome);
    if (before === 'passed') this.followedPasses++;
    if (!before && outcome === 'failed') this.reruns.set(key, failure);
    else if (attempts && before === 'failed' && outcome !== 'skipped') attempts.push(...failure);
    else {
      this.reruns.delete(key);
      return attempts?.concat(failure) ?? failure;
    }
    return [];
  }

  /** Of the re-runs, only the last counts. */
  lastFailures(): Failure[] {
    return [...this.reruns].flatMap(([key, attempts]) => (this.latest.get(key) === 'failed' ? attempts.slice(-1) : []));
  }
}

const newElement = (isSuite: boolean): Element => ({ passed: 0, failed: 0, skipped: 0, isSuite });

/**
 * Counts `testcase` elements, because several runners get the count attributes wrong. Those attributes can take passes
 * away and add skips, but never remove a failure.
 */
export class TestCounter {
  isJunit = false;
  private readonly document = newElement(false);
  private readonly open = [this.document];
  private openCases = 0;
  private casesSeen = 0;
  private firstFailures: Failure[] = [];

  get counts(): TestCounts {
    const { passed, failed, skipped } = this.document;
    return { passed, failed, skipped };
  }

  get failedNames(): string[] {
    return this.firstFailures.map(({ name }) => name);
  }

  enter(name: string, attributes: Attributes): void {
    const parent = this.open.at(-1) as Element;
    const isFailure = name === 'failure' || name === 'error';
    if (parent.testCase && isFailure) parent.testCase.failed = true;
    else if (parent.testCase && name === 'skipped') {
      parent.testCase.skipped = true;
      parent.testCase.todo ||= attributes.type === 'todo';
    } else if (isFailure && this.openCases === 0) parent.failed++;

    const element = newElement(name === 'testsuite');
    if (name === 'testcase') {
      const says = (words: RegExp) => [attributes.result, attributes.status].some((word = '') => words.test(word));
      element.testCase = { attributes, failed: says(SAYS_FAILED), skipped: says(SAYS_SKIPPED), todo: false };
      this.openCases++;
    } else if (name === 'testsuite' || name === 'testsuites') {
      element.stated = { tests: countIn(attributes.tests), skipped: countIn(attributes.skipped) };
    }
    this.isJunit ||= Boolean(element.testCase ?? element.stated);
    this.open.push(element);
  }

  leave(): void {
    const element = this.open.pop() as Element;
    const parent = this.open.at(-1) as Element;
    if (element.testCase) this.countCase(element.testCase, parent);
    else this.settleSuite(element);
    parent.passed += element.passed;
    parent.failed += element.failed;
    parent.skipped += element.skipped;
  }

  private countCase({ attributes, failed, skipped, todo }: TestCase, parent: Element): void {
    this.openCases--;
    const outcome = failed && !todo ? 'failed' : skipped ? 'skipped' : 'passed';
    const name = attributes.name || attributes.classname || '(no name)';
    const failure = outcome === 'failed' ? [{ place: this.casesSeen, name }] : [];
    this.casesSeen++;
    if (outcome !== 'failed') parent[outcome]++;
    if (parent.isSuite) parent.namesakes ??= new Namesakes();
    this.countFailures(parent.namesakes?.add(attributes, outcome, failure) ?? failure, parent);
  }

  private settleSuite(suite: Element): void {
    if (!suite.stated) return;
    const { namesakes, stated } = suite;
    if (namesakes) {
      this.countFailures(namesakes.lastFailures(), suite);
      // pytest writes each attempt that it retried as an empty case, and leaves those out of `tests`.
      const surplus = namesakes.cases - stated.tests;
      if (surplus > 0) suite.passed -= Math.min(surplus, namesakes.followedPasses);
    }
    if (stated.skipped > suite.skipped) {
      suite.skipped = stated.skipped;
      const room = stated.tests - suite.skipped - suite.failed;
      if (room < suite.passed) suite.passed = Math.max(0, room);
    }
  }

  private countFailures(failures: Failure[], element: Element): void {
    if (failures.length === 0) return;
    element.failed += failures.length;
    this.firstFailures = this.firstFailures
      .concat(failures)
      .sort((a, b) => a.place - b.place)
      .slice(0, MAX_FAILED_NAMES);
  }
}

function countIn(attribute = ''): number {
  return /^\s*\d{1,9}\s*$/.test(attribute) ? Number(attribute) : Number.NaN;
}
