import { homedir } from 'node:os';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { logPathOf } from '../../../src/core/state/file-names.js';
import { privateDirectories } from '../../../src/recorder/output/directories.js';
import { LogWriter } from '../../../src/recorder/output/log.js';
import { Mask } from '../../../src/recorder/output/mask.js';
import { findSecrets } from '../../../src/recorder/output/secrets.js';
import { LAYOUT, PROPERTY } from '../../rig/model.js';

const SECRET = 'made-up-sécret-123';
const ENV = {
  API_TOKEN: SECRET,
  DEPLOY_KEY: 'first-line-of-key\nsecond-line-of-key',
  DATABASE_URL: 'db://app:made-up-pw@host/x',
  DB_PASSWORD: '54321',
  MAX_TOKENS: '4096',
  GIT_AUTHOR_NAME: 'plain',
};

const newMask = () => new Mask(findSecrets(ENV, []), privateDirectories('/srv/project'));

async function logOf(...chunks) {
  const writer = new LogWriter(newMask());
  for (const chunk of chunks) writer.write(Buffer.from(chunk));
  return (await writer.finish()).toString();
}

test.each([
  ['\x1b[1;31mred\x1b[0m \x1b]8;;https://x\x1b\\link\x1b]8;;\x07\x1b(B', 'red link\n'],
  ['a \t\r\nb\r\n\r\n\r\n', 'a\nb\n'],
  ['10%\r50% \r100%\n', '10%\n50%\n100%\n'],
  [Buffer.from([0x61, 0, 0xff, 0x08]), 'a\uFFFD\n'],
  ['', '(no output)\n'],
  [
    'cc -I/srv/project/src "a\\n/srv/project" /mnt/srv/project',
    'cc -I<project>/src "a\\n<project>" /mnt/srv/project\n',
  ],
  ['pin 54321', 'pin ***\n'],
  [`/srv/project/a /srv/project-2 ${homedir()}/.cache`, '<project>/a /srv/project-2 ~/.cache\n'],
  ['second-line-of-key made-up-pw 4096 plain', '*** *** 4096 plain\n'],
  [`made-up-\x1b[1msécret\x1b[0m-123`, '***\n'],
])('%j', async (output, log) => {
  expect(await logOf(output)).toBe(log);
});

test('a secret is masked wherever chunks end', async () => {
  const output = Buffer.from(`a ${SECRET} \x1b[32mb\x1b[0m\r\n${SECRET}`);
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(output.length), { maxLength: 6 }), async (cuts) => {
      const ends = [0, ...cuts.sort((a, b) => a - b), output.length];
      expect(await logOf(...ends.slice(1).map((end, at) => output.subarray(ends[at], end)))).toBe('a *** b\n***\n');
    }),
    PROPERTY,
  );
});

test('a secret is masked where an endless line is folded', async () => {
  expect(await logOf(`${'x'.repeat(2 ** 20)}${SECRET.slice(0, 9)}`, SECRET.slice(9))).toMatch(/x\*\*\*\n$/);
});

test.each([300_000, 3_000_000])('%d bytes are capped to head and tail, in whole characters', async (size) => {
  const log = await logOf('first\n', ...Array(size / 1000).fill(`${'한'.repeat(333)}\n`), 'last');
  expect(Buffer.byteLength(log)).toBeLessThanOrEqual(256 * 1024);
  expect(log).toMatch(/^first\n[한\n]+\[… [\d,]+ bytes left out …\]\n[한\n]+last\n$/);
});

test.each([
  ['a known secret', SECRET, /made|-123/],
  ['a token', `${'gh'}p_${'Zq7'.repeat(12)}`, /ghp|Zq7/],
])('%s is masked where a long log is cut', async (_, secret, leak) => {
  const kept = 128 * 1024 - 64;
  const filler = (length) => '.'.repeat(length);
  for (const between of [1000, 2_000_000]) {
    const log = await logOf(`${filler(kept - 10)} ${secret} ${filler(between)} ${secret} ${filler(kept - 10)}`);
    expect(log).not.toMatch(leak);
    expect(log).toMatch(/\*\n\[… [\d,]+ bytes left out …\]\n\*/);
  }
});

test('a log that grows by masking is still capped', async () => {
  const writer = new LogWriter(new Mask(['7'], new Map()));
  writer.write(Buffer.from('7 '.repeat(100_000)));
  expect((await writer.finish()).length).toBeLessThanOrEqual(256 * 1024);
});

test('a note comes last, and survives the cap', async () => {
  const writer = new LogWriter(newMask());
  writer.note('cut short');
  writer.write(Buffer.from(`${'line\n'.repeat(100_000)}last`));
  expect((await writer.finish()).toString()).toMatch(/\nlast\n\[cut short\]\n$/);
});

test('onLine gets every line without colours, unmasked', () => {
  const lines = [];
  const writer = new LogWriter(newMask(), (line) => lines.push(line));
  for (const chunk of ['\x1b[32mscore\x1b[0m: 54', '321\r\n1%\r2%\r', '\n\nend']) writer.write(Buffer.from(chunk));
  writer.endOutput();
  expect(lines).toEqual(['score: 54321', '1%', '2%', '', 'end']);
});

test('an excerpt is masked before it is cut, and is cut between characters', async () => {
  expect(await newMask().excerpt(`\n \x1b[1mH100\x1b[0m \r\n/srv/project\n`)).toBe('H100\n<project>');
  expect(await newMask().excerpt(`${'x'.repeat(195)} ${SECRET}`)).toBe(`${'x'.repeat(195)} ***`);
  expect(await newMask().excerpt('😀'.repeat(300))).toBe('😀'.repeat(200));
});

test('names are portable and distinct', () => {
  const names = ['unit', 'Unit', 'test:unit', 'test.unit', 'con', 'LPT1', '검사', '시험', 'x'.repeat(64)].map((id) =>
    logPathOf(LAYOUT, id),
  );
  expect(new Set(names).size).toBe(names.length);
  for (const name of names) expect(name).toMatch(/^evidence\/(?!con\.|lpt1\.)[a-z0-9-]{1,48}\.[0-9a-f]{8}\.txt$/);
});
