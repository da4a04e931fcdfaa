import { readFileSync } from 'node:fs';
import { isObject, type JsonObject, readJson } from '../../core/json/document.js';
import { failIfAny, messageOf, StillgreenError } from '../../core/text/errors.js';
import { andMore, quoted } from '../../core/text/format.js';
import { listNames, type Message, msg, verbatim } from '../../core/text/message.js';
import type { Mask } from '../output/mask.js';
import { asMetric } from './numbers.js';
import { MAX_REPORT_MIB, type Report } from './run-reports.js';

const MAX_KEYS_SHOWN = 20;
/** Google Benchmark sets these beside a time of 0. */
const FAILURE_FLAGS = ['error_occurred', 'skipped'];

/** The number at a JSON Pointer (RFC 6901) in a file, or why there is none. */
export async function metricInFile(report: Report, pointer: string, mask: Mask): Promise<number | Message> {
  const { shown } = report;
  let value: unknown;
  try {
    value = await readDocument(report);
  } catch (error) {
    const line = error instanceof StillgreenError ? error.problems[0]?.line : undefined;
    const cause = await mask.excerpt(messageOf(error));
    return msg`${line ? `${shown}:${line}` : shown} cannot be read (${cause.replace(/\.$/, '')})`;
  }
  let [holder, reached]: [unknown, string] = [undefined, ''];
  for (const token of pointer.split('/').slice(1)) {
    const key = token.replaceAll('~1', '/').replaceAll('~0', '~');
    if (!keysOf(value).includes(key)) {
      return msg`${shown} has nothing at ${quoted(pointer)}${await whatIsThere(value, reached, mask)}`;
    }
    [holder, value, reached] = [value, (value as JsonObject)[key], `${reached}/${token}`];
  }
  const flag = FAILURE_FLAGS.find((key) => isObject(holder) && holder[key] === true);
  if (flag) return msg`${shown} has "${verbatim(flag)}": true beside ${quoted(pointer)}, so nothing was measured`;
  return asMetric(value) ?? msg`${shown} has no number at ${quoted(pointer)}${await whatIsThere(value, reached, mask)}`;
}

async function readDocument({ file, shown }: Report): Promise<unknown> {
  const bytes = readFileSync(file);
  if (/\.ya?ml$/i.test(file)) return (await import('./yaml-file.js')).readYaml(shown, bytes);
  const limits = { maxMiB: MAX_REPORT_MIB, locateDepth: 0, allowsNonFinite: true };
  const { value, problems } = readJson({ path: shown, code: 'USAGE', onDamage: '', onConflict: {}, ...limits }, bytes);
  failIfAny(problems);
  return value;
}

function keysOf(value: unknown): string[] {
  return typeof value === 'object' && value !== null ? Object.keys(value) : [];
}

/** Continues a sentence with the pointers below the value at `pointer`, or else with the value itself. */
async function whatIsThere(value: unknown, pointer: string, mask: Mask): Promise<Message> {
  const keys = keysOf(value);
  if (keys.length === 0) {
    const text = await mask.excerpt(typeof value === 'object' ? JSON.stringify(value) : String(value));
    return msg`. It has only ${text}${pointer === '' ? [] : msg` at ${pointer}`}`;
  }
  const names = await Promise.all(keys.slice(0, MAX_KEYS_SHOWN).map((key) => mask.excerpt(key)));
  const pointers = names.map((name) => `${pointer}/${name.replaceAll('~', '~0').replaceAll('/', '~1')}`);
  const more = keys.length > MAX_KEYS_SHOWN ? ` ${andMore(keys.length, MAX_KEYS_SHOWN)}` : '';
  return msg`. It has ${listNames(pointers, MAX_KEYS_SHOWN)}${verbatim(more)}`;
}
