import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Requirements } from '../../core/plan/requirements.js';
import { quoted } from '../../core/text/format.js';
import { type Message, msg } from '../../core/text/message.js';
import type { Mask } from '../output/mask.js';
import { firstCharacters } from '../output/plain-text.js';
import { type Batch, lastMatch } from './last-match.js';
import { asMetric, type Capture, isPartOfNumber } from './numbers.js';

const BATCH_BYTES = 4 * 2 ** 20;
/** Roughly what a line costs in memory beside its text. */
const BYTES_PER_LINE = 40;

interface Search {
  source: string;
  pattern: RegExp;
  last?: Capture | 'gave-up';
}

/** Watches a check's output for each metric that has a pattern. */
export class OutputMetrics {
  private readonly searches = new Map<string, Search>();
  private batch: Batch = { lines: [], starts: new Map() };
  private batchBytes = 0;
  private searching = Promise.resolve();
  private isCutOff = false;

  /** Once `isStopping` says so, a slow pattern gives up at once. */
  constructor(
    metrics: Requirements['metrics'] = {},
    private readonly isStopping: () => boolean,
  ) {
    for (const [name, { pattern }] of Object.entries(metrics)) {
      if (pattern !== undefined) this.searches.set(name, { source: pattern, pattern: new RegExp(pattern, 'dg') });
    }
  }

  add(line: string, from: number): void {
    if (this.searches.size === 0) return;
    if (from > 0) this.batch.starts.set(this.batch.lines.length, from);
    this.batch.lines.push(line);
    this.batchBytes += line.length + BYTES_PER_LINE;
  }

  /** If enough lines have gathered, searches them. The check should wait for that. */
  catchUp(): Promise<void> | undefined {
    return this.batchBytes < BATCH_BYTES ? undefined : this.searchBatch();
  }

  /** Call after the last line. `isCutOff` says that later output was lost. Gives whether a pattern gave up. */
  async end(isCutOff: boolean): Promise<boolean> {
    this.isCutOff = isCutOff;
    await this.searchBatch();
    return [...this.searches.values()].some(({ last }) => last === 'gave-up');
  }

  /** The metric's value, or why it has none. */
  async read(name: string, mask: Mask): Promise<number | Message> {
    const { source, last } = this.searches.get(name) as Search;
    if (this.isCutOff) {
      return msg`a child process still held the output when the check ended, so a later figure may be lost. Redirect that child's output, as in "server > server.log 2>&1 &", or wait for it`;
    }
    if (last === undefined) return msg`no line of the output matches its pattern`;
    if (last === 'gave-up') {
      return msg`its pattern took too long on one line, and no later line matches. Start the pattern with fixed text, or print the figure last`;
    }
    const value = asMetric(last.line.slice(last.start, last.end));
    if (value !== undefined && !isPartOfNumber(last, source)) return value;
    // Within its line, since a capture may be only part of a secret.
    const shown = quoted(firstCharacters(await mask.apply(last.line, last.start, last.end)));
    return value === undefined
      ? msg`its pattern last captured ${shown}, which is not a decimal number`
      : msg`its pattern last captured ${shown}, which is only part of a number. Capture the whole number, and print it without separators`;
  }

  private searchBatch(): Promise<void> {
    const { batch } = this;
    [this.batch, this.batchBytes] = [{ lines: [], starts: new Map() }, 0];
    this.searching = this.searching.then(async () => {
      for (const search of this.searches.values()) {
        await nextTurn();
        if (search.last === 'gave-up' && this.isStopping()) continue;
        search.last = (await lastMatch(search.pattern, batch, this.isStopping)) ?? search.last;
      }
    });
    return this.searching;
  }
}
