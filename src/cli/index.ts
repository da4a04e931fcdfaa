#!/usr/bin/env node
import { main } from './main.js';

// The thread that converts images starts here too. Asking `node:worker_threads` would slow down every call.
if (process.env.STILLGREEN_IMAGE_THREAD) await (await import('../recorder/images/thread.js')).runThread();
else process.exitCode = await main(process.argv.slice(2));
