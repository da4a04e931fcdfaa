#!/usr/bin/env node
import { isMainThread } from 'node:worker_threads';
import { main } from './main.js';

if (isMainThread) process.exitCode = await main(process.argv.slice(2));
else await (await import('../recorder/images/thread.js')).runThread();
