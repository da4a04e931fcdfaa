// The entry point of the thread that `convertInThread` starts. An error here rejects that call.
import { parentPort, workerData } from 'node:worker_threads';
import { convert } from './convert.js';

const { buffer, byteOffset, length } = workerData as Uint8Array;
parentPort?.postMessage(await convert(Buffer.from(buffer, byteOffset, length)));
