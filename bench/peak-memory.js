// Preloaded into a measured process. Linux hands `maxRSS` down from the parent, so there we read the true peak.
import { existsSync, readFileSync } from 'node:fs';

process.on('exit', () => {
  const own = existsSync('/proc/self/status') && /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'));
  console.error(`peak KiB ${own ? own[1] : process.resourceUsage().maxRSS}`);
});
