// A metric's pattern is the user's own, and can take any time on a line. So it runs in slices that V8 ends by force,
// and signals and timers get their turn in between. Only the last match counts, so lines are searched from the end:
// the first one that matches, or that stalls the pattern, settles a whole batch.

import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Context, createContext, runInContext } from 'node:vm';
import type { Capture } from './numbers.js';

const SLICE_MS = 500;
/** Counted in processor time, so that a busy machine does not make a pattern give up. */
const MAX_MICROSECONDS_PER_LINE = 400_000;

/** Lines of output. `starts` has, by index, those in which a match must not start at the very beginning. */
export interface Batch {
  lines: string[];
  starts: Map<number, number>;
}

let context: Context | undefined;

/** Gives whether `work` came to its end within the slice. */
function runSlice(work: () => void): boolean {
  context ??= createContext();
  context.work = work;
  try {
    runInContext('work()', context, { timeout: SLICE_MS });
    return true;
  } catch {
    // Either the time is up, or the pattern has run out of stack.
    return false;
  }
}

/** The pattern needs the flags `d` and `g`. */
export async function lastMatch(
  pattern: RegExp,
  { lines, starts }: Batch,
  isStopping: () => boolean,
): Promise<Capture | 'gave-up' | undefined> {
  let at = lines.length - 1;
  let found: Capture | undefined;
  const search = () => {
    for (; at >= 0 && !found; at--) found = lastInLine(pattern, lines[at] as string, starts.get(at) ?? 0);
  };
  for (let spent = 0; ; await nextTurn()) {
    const [first, usage] = [at, process.cpuUsage()];
    if (runSlice(search)) return found;
    const { user, system } = process.cpuUsage(usage);
    spent = at === first ? spent + user + system : 0;
    if (spent > MAX_MICROSECONDS_PER_LINE || isStopping()) return 'gave-up';
  }
}

function lastInLine(pattern: RegExp, line: string, from: number): Capture | undefined {
  if (line.search(pattern) < 0) return undefined;
  let last: RegExpMatchArray | undefined;
  for (const match of line.matchAll(pattern)) if (match.index >= from) last = match;
  const [start = 0, end = 0] = last?.indices?.[1] ?? [];
  return last && { line, start, end };
}
