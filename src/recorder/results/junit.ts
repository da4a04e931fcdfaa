import { createReadStream } from 'node:fs';
import sax from 'sax';
import { sha256 } from '../../core/json/digest.js';
import type { TestCounts } from '../../core/plan/figures.js';
import { encodingOf } from '../../core/text/encoding.js';

/** Failure messages can be as long as the report, and sax builds them a character at a time. */
const MAX_HELD_CHARACTERS = 1 << 16;
/** Bounds memory. A failure beyond these stays a failure, even if a re-run passes. */
const MAX_REMEMBERED_FAILURES = 50_000;

interface TestCase {
  /** Its suites, class and name. Undefined without a name. */
  key: string | undefined;
  failed: boolean;
  skipped: boolean;
  todo: boolean;
}

interface Element {
  suite?: string;
  testCase?: TestCase;
}

/** Counts `testcase` elements, because several runners get the count attributes wrong. */
class TestCounter {
  readonly counts: TestCounts = { passed: 0, failed: 0, skipped: 0 };
  isJunit = false;
  private readonly open: Element[] = [];
  private readonly failedKeys = new Set<string>();

  enter(name: string, attributes: Record<string, string>): void {
    const parent = this.open.at(-1)?.testCase;
    const isFailure = name === 'failure' || name === 'error';
    if (parent && isFailure) parent.failed = true;
    else if (parent && name === 'skipped')
      Object.assign(parent, { skipped: true, todo: parent.todo || attributes.type === 'todo' });
    else if (isFailure && !this.open.some(({ testCase }) => testCase)) this.counts.failed++;

    this.isJunit ||= name === 'testcase' || name === 'testsuite' || name === 'testsuites';
    if (name !== 'testcase') return void this.open.push(name === 'testsuite' ? { suite: attributes.name ?? '' } : {});
    const key = attributes.name
      ? JSON.stringify([this.open.map(({ suite }) => suite), attributes.classname, attributes.name])
      : undefined;
    const skipped = attributes.status === 'disabled' || attributes.status === 'notrun';
    this.open.push({ testCase: { key, failed: false, skipped, todo: false } });
  }

  leave(): void {
    const testCase = this.open.pop()?.testCase;
    if (!testCase) return;
    const outcome = testCase.failed && !testCase.todo ? 'failed' : testCase.skipped ? 'skipped' : 'passed';
    this.counts[outcome]++;
    if (outcome === 'skipped' || testCase.key === undefined || (outcome === 'passed' && this.failedKeys.size === 0))
      return;
    // A case that follows a failed one of the same name is a re-run, and replaces it.
    const key = sha256(testCase.key).slice(0, 20);
    if (this.failedKeys.delete(key)) this.counts.failed--;
    if (outcome === 'failed' && this.failedKeys.size < MAX_REMEMBERED_FAILURES) this.failedKeys.add(key);
  }
}

/** Streams one JUnit XML file. Throws if it cannot be counted. */
export async function countTests(file: string): Promise<TestCounts> {
  const counter = new TestCounter();
  const parser = createParser(counter);
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of createReadStream(file) as AsyncIterable<Buffer>) {
    decoder ??= new TextDecoder(encodingOf(chunk));
    parser.write(decoder.decode(chunk, { stream: true })).flush();
    for (const buffer of ['attribValue', 'comment'] as const)
      if (parser[buffer].length > MAX_HELD_CHARACTERS) parser[buffer] = '';
  }
  if (!decoder) throw new Error('it is empty');
  parser.onerror = () => {
    throw new Error('it ends too early, as if it was cut off');
  };
  parser.close();
  if (!counter.isJunit) throw new Error('it is not JUnit XML: it has no testsuite or testcase element');
  return counter.counts;
}

function createParser(counter: TestCounter) {
  Object.assign(sax, { MAX_BUFFER_LENGTH: Number.POSITIVE_INFINITY });
  const parser = sax.parser(true, { strictEntities: true } as sax.SAXOptions) as sax.SAXParser &
    Record<'attribValue' | 'comment', string>;
  parser.onopentag = ({ name, attributes }) => counter.enter(name, attributes as Record<string, string>);
  parser.onclosetag = () => counter.leave();
  parser.ondoctype = () => {
    throw new Error('it has a DOCTYPE, which is not accepted in a report');
  };
  parser.onerror = ({ message }) => {
    const [cause = ''] = message.split('\n');
    // Runners escape the control characters in test output as entities that XML does not allow.
    if (cause === 'Invalid character entity') return void parser.resume();
    throw new Error(`it is not well-formed XML (line ${parser.line + 1}: ${cause.replace(/\.$/, '')})`);
  };
  return parser;
}
