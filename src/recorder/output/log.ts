import { StringDecoder } from 'node:string_decoder';
import { formatNumber } from '../../core/text/format.js';
import type { Mask } from './mask.js';
import { tidyLines, withoutTerminalCodes } from './plain-text.js';

const MAX_BYTES = 256 * 1024;
/** Leaves room for the line that tells of the cut. */
const KEPT_AT_EACH_END = MAX_BYTES / 2 - 64;
/** Output without line breaks is passed on in pieces of this length, to bound memory. */
const MAX_PENDING = 1 << 20;
/** How much of one piece is given again with the next, so that a figure at the break is seen whole. */
const OVERLAP = 2048;

/**
 * Gets each line of output without its colours, before masking and the cap. For a later piece of an endless line,
 * whatever starts before `from` belongs to the piece before.
 */
export type LineListener = (line: string, from: number) => void;

/**
 * Turns a check's output into a log fit to commit: plain, masked, and capped to its head and tail. Only those two are
 * masked, each with a margin beyond the cut, so the cost of masking does not grow with the output.
 */
export class LogWriter {
  private readonly decoder = new StringDecoder('utf8');
  private readonly notes: string[] = [];
  private readonly heldAtEachEnd: number;
  /** The unfinished last line. Output is cleaned in whole lines, so that no chunk's end splits a terminal code. */
  private pending = '';
  private overlap = '';
  private head: Buffer | undefined;
  private tail: Buffer[] = [];
  private tailLength = 0;
  private total = 0;

  constructor(
    private readonly mask: Mask,
    private readonly onLine?: LineListener,
  ) {
    this.heldAtEachEnd = KEPT_AT_EACH_END + mask.margin;
  }

  write(chunk: Uint8Array): void {
    const text = this.decoder.write(chunk);
    const end = text.lastIndexOf('\n');
    if (end >= 0) this.addLines(this.pending + text.slice(0, end));
    this.pending = end >= 0 ? text.slice(end + 1) : this.pending + text;
    if (this.pending.length > MAX_PENDING) this.shortenPending();
  }

  /** Adds a line of our own, in brackets, at the end of the log. */
  note(text: string): void {
    this.notes.push(text);
  }

  /** Takes in a last line that has no line break, so that `onLine` has seen everything. */
  endOutput(): void {
    const lastLine = this.pending + this.decoder.end();
    if (lastLine + this.overlap !== '') this.addLines(lastLine);
    this.pending = '';
  }

  async finish(): Promise<Buffer> {
    this.endOutput();
    for (const note of this.notes.splice(0)) this.append(`${tidyLines(`[${withoutTerminalCodes(note)}]`)}\n`);
    const rest = Buffer.concat(this.tail);
    const text = this.head ? await this.maskEnds(this.head, rest) : await this.maskWhole(rest);
    return Buffer.from(`${text.trimEnd() || '(no output)'}\n`);
  }

  private async maskWhole(output: Buffer): Promise<string> {
    if (output.length > MAX_BYTES) return this.maskEnds(output, output);
    const masked = await this.mask.apply(output.toString());
    // What replaces a short secret is longer than it.
    return Buffer.byteLength(masked) > MAX_BYTES ? joinEnds(masked, masked, Buffer.byteLength(masked)) : masked;
  }

  private async maskEnds(first: Buffer, last: Buffer): Promise<string> {
    const [start, end] = [first.toString(), last.toString()];
    const head = await this.mask.apply(start, 0, headOf(first).length);
    const tail = await this.mask.apply(end, end.length - tailOf(last).length);
    const growth = Buffer.byteLength(head + tail) - Buffer.byteLength(headOf(first) + tailOf(last));
    return joinEnds(head, tail, this.total + growth);
  }

  private addLines(raw: string): void {
    const text = withoutTerminalCodes(raw);
    this.report(text);
    this.append(`${tidyLines(text)}\n`);
  }

  private report(text: string): void {
    for (const line of this.onLine ? (this.overlap + text).split('\n') : []) {
      for (const drawing of line.includes('\r') ? line.split('\r').filter(Boolean) : [line]) {
        this.onLine?.(drawing, this.overlap.length >> 1);
        this.overlap = '';
      }
    }
    this.overlap = '';
  }

  /** Writes most of an endless line, and keeps back what may be the start of a terminal code. */
  private shortenPending(): void {
    const { pending } = this;
    const redraw = pending.lastIndexOf('\r');
    if (redraw >= 0) {
      this.addLines(pending.slice(0, redraw));
      this.pending = pending.slice(redraw + 1);
      return;
    }
    const lastCode = pending.lastIndexOf('\x1b');
    const settled = lastCode > pending.length - 256 ? lastCode : pending.length;
    const text = withoutTerminalCodes(pending.slice(0, settled));
    this.report(text);
    this.append(text);
    this.overlap = text.slice(-OVERLAP);
    this.pending = pending.slice(settled);
  }

  private append(text: string): void {
    const bytes = Buffer.from(text);
    this.tail.push(bytes);
    this.tailLength += bytes.length;
    this.total += bytes.length;
    if (this.tailLength <= 4 * this.heldAtEachEnd) return;
    const all = Buffer.concat(this.tail);
    this.head ??= all.subarray(0, this.heldAtEachEnd);
    this.tail = [all.subarray(-this.heldAtEachEnd)];
    this.tailLength = this.heldAtEachEnd;
  }
}

function headOf(bytes: Buffer): string {
  return bytes.toString('utf8', 0, KEPT_AT_EACH_END).replace(/\uFFFD$/, '');
}

function tailOf(bytes: Buffer): string {
  return bytes
    .subarray(-KEPT_AT_EACH_END)
    .toString()
    .replace(/^\uFFFD+/, '');
}

function joinEnds(start: string, end: string, totalBytes: number): string {
  const [head, tail] = [headOf(Buffer.from(start)), tailOf(Buffer.from(end))];
  return `${head.trimEnd()}\n[… ${formatNumber(totalBytes - Buffer.byteLength(head + tail))} bytes left out …]\n${tail}`;
}
