import type { Observed } from '../core/causes.js';
import { confined } from '../core/layout.js';
import type { Standings } from '../core/reconcile.js';
import type { Checkout } from './checkout.js';
import { digestWithEndings } from './line-endings.js';

/** This only words a message, so large files are not read again for it. */
const MAX_BYTES = 4 << 20;

/** Rehashes changed files with LF and with CRLF, to tell when nothing but their line endings differs. */
export function respellChangedFiles(checkout: Checkout, standings: Standings): Observed['respellings'] {
  const respellings = new Map<string, string[]>();
  for (const { causes } of standings.values()) {
    for (const cause of causes) {
      if ((cause.code !== 'file-changed' && cause.code !== 'log-changed') || respellings.has(cause.path)) continue;
      const path = checkout.spelling(confined(checkout.project.prefix, cause.path) ?? '');
      const stats = checkout.disk.stat(path);
      if (!stats?.isFile() || stats.size > MAX_BYTES) continue;
      const file = checkout.disk.locate(path);
      respellings.set(cause.path, [digestWithEndings(file, '\n'), digestWithEndings(file, '\r\n')]);
    }
  }
  return respellings;
}
