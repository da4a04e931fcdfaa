// Times the bundles in dist/ beside the floor, prints a Markdown table, and fails if a goal is missed.
// Usage: npm run bench [-- WORKLOAD…]. The workload "scale" runs only when named: it needs 5 GB of disk.
import { availableParallelism, cpus } from 'node:os';
import { action, compare, floor, recording, status, statusWithFewFiles } from './measure.js';
import { installedPeers } from './peers.js';
import { chainOf, folders } from './workloads.js';

function row(workload, subject, measured, baseline, { goal, goalMiB, pairs = 9, against = 'floor' } = {}) {
  const { seconds, ratio, mib } = compare(measured, baseline, pairs);
  const missed = ratio > goal || mib > goalMiB;
  if (missed) process.exitCode = 1;
  const target = [goal && `${goal} ×`, goalMiB && `${goalMiB} MiB`, missed && '**missed**'].filter(Boolean).join(', ');
  const memory = Number.isNaN(mib) ? '' : `${Math.round(mib)} MiB`;
  console.log(
    `| ${workload} | ${subject} | ${seconds.toFixed(2)} s | ${ratio.toFixed(2)} × ${against} | ${memory} | ${target} |`,
  );
}

function verifying(name, repo, goal) {
  row(name, '`status`', status(repo), floor(repo), { goal, goalMiB: 150 });
  row('', 'the Action', action(repo), floor(repo));
}

function peers(repo) {
  for (const [subject, run] of installedPeers(repo)) row('', subject, run, floor(repo), { pairs: 3 });
}

const WORKLOADS = {
  many() {
    const repo = folders(100, 200, 10_000);
    verifying('20,000 files of 10 kB in 100 tasks', repo, 1.5);
    row('', '`status`, `ulimit -n 64`', statusWithFewFiles(repo), floor(repo));
    row('', '`checkpoint --all --force`', recording(repo), floor(repo), { goal: 20, goalMiB: 300, pairs: 3 });
    peers(repo);
  },
  large() {
    const repo = folders(2, 4, 128 * 2 ** 20);
    verifying('8 files of 128 MiB', repo, 0.8);
    peers(repo);
  },
  chain() {
    const settings = { goal: 10, goalMiB: 300, against: 'a chain of 1,000' };
    row('a chain of 10,000 tasks', '`status`', status(chainOf(10_000)), status(chainOf(1000)), settings);
  },
  scale() {
    const [wide, huge] = [folders(100, 2000, 1000), folders(1, 1, 3e9)];
    row('200,000 files of 1 kB', '`status`', status(wide), status(folders(100, 200, 1000)), {
      goal: 10,
      pairs: 3,
      against: '20,000 such files',
    });
    row('one file of 3 GB', '`status`', status(huge), floor(huge), { goalMiB: 150, pairs: 3 });
  },
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : ['many', 'large', 'chain'];
if (!chosen.every((name) => Object.hasOwn(WORKLOADS, name)))
  throw new Error(`The workloads are ${Object.keys(WORKLOADS).join(', ')}.`);
console.log(`Node ${process.version}, ${process.platform}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`);
console.log('| Workload | Command | Time | Ratio | Peak memory | Goal |\n|---|---|--:|--:|--:|---|');
for (const name of chosen) WORKLOADS[name]();
