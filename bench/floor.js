// The floor: reads and hashes the files that are listed in a file, and does nothing else.
import { createHash } from 'node:crypto';
import { closeSync, openSync, readFileSync, readSync } from 'node:fs';

const chunk = Buffer.allocUnsafe(2 ** 20);
for (const path of readFileSync(process.argv[2], 'utf8').split('\n')) {
  const hash = createHash('sha256');
  const descriptor = openSync(path);
  let length;
  do {
    length = readSync(descriptor, chunk);
    hash.update(chunk.subarray(0, length));
  } while (length === chunk.length);
  closeSync(descriptor);
  hash.digest('hex');
}
