import { createReadStream } from 'node:fs';
import sax from 'sax';
import type { TestCounts } from '../../core/plan/figures.js';
import { encodingOf } from '../../core/text/encoding.js';
import { TestCounter } from './test-counter.js';

/** Failure messages can be as long as the report, and sax builds them a character at a time. */
const MAX_HELD_CHARACTERS = 1 << 16;
/** sax reads what follows `<!` in quadratic time. Only a DOCTYPE, which is refused, has more than a few characters. */
const MAX_DECLARATION = 64;
const CHUNK_BYTES = 16 * 1024;

/** Streams one JUnit XML file. Throws if it cannot be counted. */
export async function countTests(file: string): Promise<TestCounts & { failedNames: string[] }> {
  const counter = new TestCounter();
  const parser = createParser(counter);
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of createReadStream(file, { highWaterMark: CHUNK_BYTES }) as AsyncIterable<Buffer>) {
    decoder ??= new TextDecoder(encodingOf(chunk));
    parser.write(decoder.decode(chunk, { stream: true })).flush();
    if (parser.sgmlDecl.length > MAX_DECLARATION)
      throw new Error(`it is not well-formed XML (line ${parser.line + 1})`);
    for (const buffer of ['attribValue', 'comment'] as const)
      if (parser[buffer].length > MAX_HELD_CHARACTERS) parser[buffer] = '';
  }
  if (!decoder) throw new Error('it is empty');
  parser.onerror = () => {
    throw new Error('it ends too early, as if it was cut off');
  };
  parser.close();
  if (!counter.isJunit) throw new Error('it is not JUnit XML: it has no testsuite or testcase element');
  return { ...counter.counts, failedNames: counter.failedNames };
}

function createParser(counter: TestCounter) {
  Object.assign(sax, { MAX_BUFFER_LENGTH: Number.POSITIVE_INFINITY });
  const parser = sax.parser(true, { strictEntities: true } as sax.SAXOptions) as sax.SAXParser &
    Record<'attribValue' | 'comment' | 'sgmlDecl', string>;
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
