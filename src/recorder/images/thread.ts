// Decoding a photo takes seconds. On the main thread that would stall the output and the timers of other checks, and
// could so change their results. The bundle has one entry point, so the thread starts there too.
import { once } from 'node:events';
import { parentPort, Worker, workerData } from 'node:worker_threads';

const asBuffer = ({ buffer, byteOffset, length }: Uint8Array) => Buffer.from(buffer, byteOffset, length);

let lastTurn: Promise<unknown> = Promise.resolve();

/** One picture at a time, even for checks that end together, since each can take hundreds of megabytes. */
export function convertInThread(picture: Buffer): Promise<Buffer> {
  const converted = lastTurn.then(async () => {
    const worker = new Worker(process.argv[1] ?? '', {
      workerData: picture,
      execArgv: [],
      env: { STILLGREEN_IMAGE_THREAD: '1' },
    });
    try {
      return asBuffer((await once(worker, 'message'))[0]);
    } finally {
      await worker.terminate();
    }
  });
  lastTurn = converted.catch(() => {});
  return converted;
}

/** What the thread does. An error that it throws rejects `convertInThread`. */
export async function runThread(): Promise<void> {
  const { convert } = await import('./convert.js');
  parentPort?.postMessage(await convert(asBuffer(workerData)));
}
