import { confined } from '../../core/text/paths.js';
import type { Checkout } from '../checkout.js';
import { digestWithEndings } from './with-endings.js';

/** This only words a message, so large files are not read again for it. */
const MAX_BYTES = 4 << 20;

/** Rehashes a file with LF and with CRLF, to tell when nothing but its line endings has changed. */
export function eolHasher(checkout: Checkout): (projectPath: string) => readonly string[] {
  const known = new Map<string, string[]>();
  return (projectPath) => {
    let hashes = known.get(projectPath);
    if (!hashes) {
      const path = checkout.diskPath(confined(checkout.project.prefix, projectPath) ?? '');
      const [file, stats] = [checkout.disk.locate(path), checkout.disk.stat(path)];
      hashes =
        stats?.isFile() && stats.size <= MAX_BYTES
          ? [digestWithEndings(file, '\n'), digestWithEndings(file, '\r\n')]
          : [];
      known.set(projectPath, hashes);
    }
    return hashes;
  };
}
