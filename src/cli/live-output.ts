import type { Task } from '../core/plan/plan.js';
import { formatNumber, truncate } from '../core/text/format.js';
import { shellLine } from '../core/text/shell.js';
import { formatDuration } from '../core/text/time.js';
import { countsAsPass, type Progress } from '../recorder/checkpoint.js';
import type { OutputSink } from '../recorder/process/output-reader.js';
import { LineBuffer } from '../recorder/process/whole-lines.js';
import type { Run } from '../recorder/record-run.js';
import { plain, printable } from '../report/escape.js';
import type { Session } from './session.js';

const NEWLINE = 10;
/** Reached only by a check that is being stopped, since it no longer waits for the reader. */
const MAX_BACKLOG_BYTES = 4 << 20;

/** Shows checks as they run. With several at once, only whole lines are shown, each behind its task's id. */
export class LiveOutput implements Progress {
  private readonly running = new Map<string, { counter: string; flush(): void }>();
  private drained: Promise<void> | undefined;

  constructor(
    private readonly session: Session,
    private readonly parallel: boolean,
  ) {}

  starting(task: Task, number: number, total: number): OutputSink {
    const counter = `[${formatNumber(number)}/${formatNumber(Math.max(number, total))}]`;
    const { bold, dim } = this.session.colours;
    this.session.say(`${bold(`${counter} ${task.id}`)}  ${dim(printable(truncate(shellLine(task.argv), 300)))}`);
    const stream = this.session.progressStream;
    // An interactive check runs alone, and its prompts do not end in a line break.
    const channel = this.parallel && !task.interactive ? prefixed(stream, `${task.id} | `) : passedOn(stream);
    this.running.set(task.id, { counter, flush: channel.flush });
    return (chunk) => {
      if (stream.writableLength < MAX_BACKLOG_BYTES) channel.write(chunk);
      return stream.writableNeedDrain ? this.waitForReader(stream) : undefined;
    };
  }

  /** Settles when the reader has caught up, or has left. */
  private waitForReader(stream: NodeJS.WriteStream): Promise<void> {
    // An empty write completes after all earlier ones, and unlike "drain" it also reports a closed pipe.
    this.drained ??= new Promise((resolve) => {
      stream.write('', () => {
        this.drained = undefined;
        resolve();
      });
    });
    return this.drained;
  }

  ended(run: Run): void {
    const { counter, flush } = this.running.get(run.task) ?? {};
    flush?.();
    const { green, red } = this.session.colours;
    this.session.say((countsAsPass(run) ? green : red)(`${counter} ${run.task} ${outcomeOf(run)}`));
  }
}

export function outcomeOf({ result, exitCode, signal, durationMs, details, signingError }: Run): string {
  const time = formatDuration(durationMs);
  const outcome = {
    passed: `passed in ${time}`,
    attested: 'was attested',
    failed: `failed after ${time} (${signal ?? `exit code ${exitCode}`})`,
    unmet: `fell short after ${time}`,
    'inputs-changed': `did not count as a pass after ${time}`,
    'timed-out': `timed out after ${time}`,
    interrupted: `was interrupted after ${time}`,
  }[result];
  return (
    outcome +
    (details.length > 0 ? `: ${plain(details)}` : '') +
    (signingError === undefined ? '' : ', but could not be signed')
  );
}

interface Channel {
  write(chunk: Buffer): void;
  /** Ends an unfinished line. */
  flush(): void;
}

function passedOn(stream: NodeJS.WriteStream): Channel {
  let midLine = false;
  return {
    write(chunk) {
      stream.write(chunk);
      midLine = chunk.at(-1) !== NEWLINE;
    },
    flush: () => midLine && stream.write('\n'),
  };
}

function prefixed(stream: NodeJS.WriteStream, prefix: string): Channel {
  const buffer = new LineBuffer();
  const show = (bytes: Buffer) => {
    const lines = bytes.toString().split(/\r\n|[\r\n]/);
    if (lines.at(-1) === '') lines.pop();
    if (lines.length > 0) stream.write(lines.map((line) => `${prefix}${line}\n`).join(''));
  };
  return { write: (chunk) => show(buffer.take(chunk)), flush: () => show(buffer.finish()) };
}
