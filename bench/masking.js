import { Repo } from '../test/rig/repo.js';
import { recording } from './measure.js';
import { numbers } from './workloads.js';

const SECRET = 'made-up-value-for-the-benchmark';

/** A check that prints `megabytes` of output, with a secret from `.env` and a token in every tenth line. */
function printing(megabytes) {
  const leak = `login ${SECRET} Authorization: Bearer ${'MadeUp0'.repeat(5)}`;
  const lines = numbers(10_000).map((n) => `step ${n} loss 0.${n} ${n % 10 === 0 ? leak : ''}`.padEnd(99, '.'));
  const check = ['sh', '-c', `for n in $(seq ${megabytes}); do cat megabyte; done`];
  const files = { megabyte: `${lines.join('\n')}\n`, '.env': `DB_PASSWORD=${SECRET}\n` };
  return Repo.withPlan([{ id: 'loud', files: ['megabyte'], check }], files);
}

/** `row` measures one line of the benchmark's table, and prints it. */
export function masking(row) {
  const repo = printing(100);
  row('a log of 100 MB', '`checkpoint`', recording(repo), recording(printing(10)), {
    goal: 10,
    goalMiB: 150,
    pairs: 3,
    against: 'a log of 10 MB',
  });
  if (/made-up|MadeUp/.test(repo.read(repo.records.loud.log))) throw new Error('The log holds a secret.');
}
