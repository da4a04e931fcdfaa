import { pipeline, type Readable, Transform } from 'node:stream';

const MAX_HELD_BYTES = 1 << 16;
const [LF, CR] = [10, 13];

/** Holds back an unfinished line, unless it grows too long. Both methods may give no bytes. */
export class LineBuffer {
  private held: Buffer = Buffer.alloc(0);

  take(chunk: Buffer): Buffer {
    const bytes = Buffer.concat([this.held, chunk]);
    // A final CR may be half of a CRLF.
    const lineEnd = Math.max(bytes.lastIndexOf(LF), bytes.subarray(0, -1).lastIndexOf(CR)) + 1;
    const end = bytes.length - lineEnd > MAX_HELD_BYTES ? bytes.length : lineEnd;
    this.held = bytes.subarray(end);
    return bytes.subarray(0, end);
  }

  /** Ends the last line, so that another stream's next line is not joined to it. */
  finish(): Buffer {
    return this.held.length > 0 ? this.take(Buffer.of(LF)) : this.held;
  }
}

/** A stream's bytes, in chunks that end where a line does. Destroying the result destroys the source. */
export function wholeLines(source: Readable): Readable {
  const buffer = new LineBuffer();
  const lines = new Transform({
    transform: (chunk: Buffer, _encoding, done) => done(null, buffer.take(chunk)),
    flush: (done) => done(null, buffer.finish()),
  });
  return pipeline(source, lines, () => {});
}
