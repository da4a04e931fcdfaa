// Decoding a photo takes seconds. On the main thread that would stall the output and the timers of other checks, and
// could so change their results.
import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Worker } from 'node:worker_threads';

let lastTurn: Promise<unknown> = Promise.resolve();

/** One picture at a time, even for checks that end together, since each can take hundreds of megabytes. */
export function convertInThread(picture: Buffer): Promise<Buffer> {
  const converted = lastTurn.then(async () => {
    const bundle = join(dirname(realpathSync(process.argv[1] ?? '')), 'images', 'index.js');
    const worker = new Worker(bundle, { workerData: picture, execArgv: [] });
    try {
      return Buffer.from((await once(worker, 'message'))[0] as Uint8Array);
    } finally {
      await worker.terminate();
    }
  });
  lastTurn = converted.catch(() => {});
  return converted;
}
