import type { Interrupt } from './interrupt.js';
import type { Launch } from './launch.js';
import { OutputReader, type OutputSink } from './output-reader.js';
import { ProcessTree } from './process-tree.js';
import { start } from './start.js';

const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface RunOptions {
  /** Starts the message if the command cannot be started, as in `The check of "gpu"`. */
  name: string;
  timeoutMs?: number;
  output: OutputSink;
  interrupt: Interrupt;
  onStart?(pid: number): void;
}

export interface Exit {
  exitCode: number | undefined;
  signal: string | undefined;
  stoppedBy: 'timeout' | 'interrupt' | undefined;
  durationMs: number;
  /** A child of the command still held the output open when we stopped reading. */
  outputCutOff: boolean;
}

/** For `LogWriter.note`, after an exit with `outputCutOff`. */
export const OUTPUT_CUT_OFF = 'a child process still held the output when the run ended; later output is missing';

/** Runs a command to its end. Throws a `CannotStartError` if it cannot be started. */
export async function runCommand(launch: Launch, options: RunOptions): Promise<Exit> {
  const { name, timeoutMs, interrupt } = options;
  const { child, output, sharesTerminal } = await start(launch, name);
  const startedAt = performance.now();
  const exited = new Promise((resolve) => child.on('exit', resolve));
  // Node reports a signal that it may not send, as to `sudo`, as an error. We can only keep waiting.
  child.on('error', () => {});
  const reader = new OutputReader(output, options.output);
  const tree = new ProcessTree(child, sharesTerminal);
  options.onStart?.(child.pid as number);

  let running = true;
  let stoppedBy: Exit['stoppedBy'];
  let stopping: Promise<void> | undefined;
  const isOverdue = () => interrupt.overdue;
  const stop = (why: Exit['stoppedBy'], how: () => Promise<void>) => {
    reader.stopPausing();
    if (!running) return;
    if (stoppedBy !== 'interrupt') stoppedBy = why;
    stopping ??= how();
  };
  const cancelTimeout =
    timeoutMs === undefined ? undefined : after(timeoutMs, () => stop('timeout', () => tree.end(isOverdue)));
  const stopListening = interrupt.onSignal((signal) => stop('interrupt', () => tree.interrupt(signal, isOverdue)));
  try {
    await exited;
    running = false;
    const durationMs = Math.round(performance.now() - startedAt);
    await stopping;
    const outputCutOff = !(await reader.finish());
    const { exitCode, signalCode } = child;
    return { exitCode: exitCode ?? undefined, signal: signalCode ?? undefined, stoppedBy, durationMs, outputCutOff };
  } finally {
    cancelTimeout?.();
    stopListening();
  }
}

/** Like `setTimeout`, which fires at once if given over 24.8 days. Returns a function that cancels the timer. */
function after(delayMs: number, action: () => void): () => void {
  let timer: NodeJS.Timeout;
  const wait = (left: number) => {
    timer = setTimeout(
      () => (left > LONGEST_TIMER_MS ? wait(left - LONGEST_TIMER_MS) : action()),
      Math.min(left, LONGEST_TIMER_MS),
    );
  };
  wait(delayMs);
  return () => clearTimeout(timer);
}
