// Times the bundles in dist/ beside a baseline, and prints a Markdown table that marks each missed goal.
// Only a missed memory goal fails it. Ratios vary with the machine, so our plan's metrics set the limits on those.
// Usage: npm run bench [-- WORKLOAD…]. The workload "scale" runs only when named, because it needs 5 GB of disk.
import { availableParallelism, cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { images } from './images.js';
import { masking } from './masking.js';
import {
  action,
  brief,
  compare,
  emptyProgram,
  floor,
  recording,
  shareWhileWaiting,
  status,
  statusWithFewFiles,
} from './measure.js';
import { installedPeers } from './peers.js';
import { chainOf, folders, sharingFiles, withRunFiles } from './workloads.js';

function row(workload, subject, measured, baseline, { goal, goalMiB, pairs = 9, against = 'floor' } = {}) {
  const { seconds, ratio, mib } = compare(measured, baseline, pairs);
  const missed = ratio > goal || mib > goalMiB;
  if (mib > goalMiB) process.exitCode = 1;
  const target = [goal && `${goal} ×`, goalMiB && `${goalMiB} MiB`, missed && '**missed**'].filter(Boolean).join(', ');
  const memory = Number.isNaN(mib) ? '' : `${Math.round(mib)} MiB`;
  console.log(
    `| ${workload} | ${subject} | ${seconds.toFixed(2)} s | ${ratio.toFixed(2)} × ${against} | ${memory} | ${target} |`,
  );
}

function verifying(name, repo, goal) {
  row(name, '`status`', status(repo), floor(repo), { goal, goalMiB: 150 });
  row(name, 'the Action', action(repo), floor(repo), { pairs: 5 });
}

function peers(name, repo) {
  for (const [subject, run] of installedPeers(repo)) row(name, subject, run, floor(repo), { pairs: 3 });
}

const RECORD = '`checkpoint`';

const WORKLOADS = {
  start() {
    const repo = chainOf(3).commit();
    row('3 tasks', '`status`', status(repo), emptyProgram(repo), {
      goal: 3,
      goalMiB: 80,
      pairs: 21,
      against: 'an empty program',
    });
  },
  many() {
    const [name, repo] = ['20,000 files', folders(100, 200, 10_000)];
    verifying(name, repo, 1.2);
    row(name, '`status`, `ulimit -n 64`', statusWithFewFiles(repo), floor(repo), { pairs: 3 });
    row(name, RECORD, recording(repo), floor(repo), { goal: 10, goalMiB: 300, pairs: 3 });
    peers(name, repo);
  },
  async large() {
    const [name, repo] = ['8 large files', folders(2, 4, 128 * 2 ** 20)];
    verifying(name, repo, 0.65);
    // A file that was written in the last two seconds is not remembered.
    await sleep(2000);
    row(name, '`brief`', brief(repo), floor(repo), { goal: 0.2, goalMiB: 150, pairs: 5 });
    peers(name, repo);
  },
  chain() {
    row('a chain of 10,000', '`status`', status(chainOf(10_000)), status(chainOf(1000)), {
      goal: 10,
      goalMiB: 300,
      pairs: 3,
      against: 'a chain of 1,000',
    });
    row('a chain of 300', RECORD, recording(chainOf(300)), recording(chainOf(30)), {
      goal: 10,
      goalMiB: 200,
      pairs: 3,
      against: 'a chain of 30',
    });
  },
  shared() {
    const repo = sharingFiles(60, 2000);
    row('shared files', RECORD, recording(repo), floor(repo), { goalMiB: 250, pairs: 3 });
  },
  runs() {
    const [name, repo] = ['200 run files', withRunFiles(200, 2000)];
    const tidied = repo.copy();
    tidied.must('tidy');
    row(name, '`status`', status(repo), status(tidied.commit()), {
      goal: 4,
      goalMiB: 250,
      pairs: 5,
      against: 'after `tidy`',
    });
    row(name, '`status`', status(repo), status(withRunFiles(20, 2000)), {
      goal: 10,
      pairs: 3,
      against: '20 run files',
    });
  },
  masking: () => masking(row),
  images: () => images(row),
  watch() {
    if (process.platform !== 'linux') return console.error('"watch" reads /proc, so it is left out.');
    const { percent, mib } = shareWhileWaiting(folders(1, 20_000, 10_000), 60);
    const goal = `5%${percent < 5 ? '' : ', **missed**'}`;
    console.log(
      `| watching 20,000 files | ${RECORD} | 60 s | ${percent.toFixed(1)}% of a core | ${Math.round(mib)} MiB | ${goal} |`,
    );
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

const chosen =
  process.argv.length > 2 ? process.argv.slice(2) : Object.keys(WORKLOADS).filter((name) => name !== 'scale');
if (!chosen.every((name) => Object.hasOwn(WORKLOADS, name)))
  throw new Error(`The workloads are ${Object.keys(WORKLOADS).join(', ')}.`);
console.log(`Node ${process.version}, ${process.platform}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n`);
console.log('| Workload | Command | Time | Ratio | Peak memory | Goal |\n|---|---|--:|--:|--:|---|');
for (const name of chosen) await WORKLOADS[name]();
