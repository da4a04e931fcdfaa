// Reads OpenSSH's allowed_signers format, which ssh-keygen(1) describes under ALLOWED SIGNERS.
import { decode } from '../text/encoding.js';
import { type Message, msg } from '../text/message.js';
import { parseTime } from '../text/time.js';
import { keyFingerprint, MIN_RSA_BITS, mentionsKey } from './sshsig.js';

export const MAX_SIGNERS_BYTES = 1024 * 1024;
/** Matching takes quadratic time in this length. */
const MAX_PRINCIPALS_LENGTH = 1024;

interface Options {
  /** Patterns. Undefined allows every namespace. */
  namespaces?: readonly string[];
  /** Milliseconds since the epoch. Both are inclusive. */
  validAfter?: number;
  validBefore?: number;
  certAuthority?: boolean;
}

export interface ListedKey extends Options {
  line: number;
  /** Patterns. */
  principals: readonly string[];
  fingerprint: string;
}

export interface Signers {
  /** Unless the file was read, it lists nobody and has no lines. */
  file: 'read' | 'missing' | 'too-large';
  /** Every line that is not blank or a comment, valid or not. Spacing outside quotes is normalised. */
  lines: readonly { line: number; text: string }[];
  comments: readonly { line: number; text: string }[];
  keys: readonly ListedKey[];
  /** The lines that have no effect. */
  ignored: readonly { line: number; problem: Message }[];
}

export function parseSigners(bytes: Uint8Array | undefined): Signers {
  if (!bytes || bytes.length > MAX_SIGNERS_BYTES) {
    return { file: bytes ? 'too-large' : 'missing', lines: [], comments: [], keys: [], ignored: [] };
  }
  const all = decode(bytes)
    .split('\n')
    .map((text, index) => ({ line: index + 1, text: fieldsOf(text).join(' ') }));
  const lines = all.filter(({ text }) => text !== '' && !text.startsWith('#'));
  const parsed = lines.map(({ line, text }) => ({ line, ...parseLine(text) }));
  return {
    file: 'read',
    lines,
    comments: all.filter(({ text }) => text.startsWith('#')),
    keys: parsed.filter((entry) => 'fingerprint' in entry),
    ignored: parsed.filter((entry) => 'problem' in entry),
  };
}

/** A line that has the key in it but does not list it, and why not. */
export function strayKey(signers: Signers, fingerprint: string): { line: number; problem: Message } | undefined {
  const listing = new Set(signers.keys.filter((key) => key.fingerprint === fingerprint).map(({ line }) => line));
  const found = [...signers.lines, ...signers.comments].find(
    ({ line, text }) => !listing.has(line) && mentionsKey(text, fingerprint),
  );
  if (!found) return undefined;
  const { line, text } = found;
  if (text.includes('\r'))
    return { line, problem: msg`a CR by itself does not end a line (save the file with LF line endings)` };
  if (text.startsWith('#')) return { line, problem: msg`that line is a comment` };
  const ignored = text.split(/\sAAAA/).length > 2 ? undefined : signers.ignored.find((one) => one.line === line);
  return ignored ?? { line, problem: msg`a line break is missing (put each key on a line of its own)` };
}

/** Splits at `separators`, except between double quotes. An unclosed quote runs to the end. */
function splitOutsideQuotes(text: string, separators: string): string[] {
  const parts: string[] = [];
  let [start, inQuotes] = [0, false];
  for (let at = 0; at < text.length; at++) {
    if (text[at] === '"') inQuotes = !inQuotes;
    if (inQuotes || !separators.includes(text.charAt(at))) continue;
    parts.push(text.slice(start, at));
    start = at + 1;
  }
  return [...parts, text.slice(start)];
}

function fieldsOf(line: string): string[] {
  return splitOutsideQuotes(line.trim(), ' \t').filter(Boolean);
}

const KEY_TYPE = /^(?:ssh|ecdsa|sk)-/;

function parseLine(text: string): Omit<ListedKey, 'line'> | { problem: Message } {
  const [principals = '', ...rest] = fieldsOf(text);
  if (KEY_TYPE.test(principals) && rest[0]?.startsWith('AAAA')) {
    return { problem: msg`it has no principal before the key` };
  }
  if (principals.length > MAX_PRINCIPALS_LENGTH) {
    return { problem: msg`its principals take over ${MAX_PRINCIPALS_LENGTH} characters` };
  }
  const optionsText = KEY_TYPE.test(rest[0] ?? '') ? undefined : rest.shift();
  const [type = '', base64 = ''] = rest;
  if (!KEY_TYPE.test(type) || !/^[^"]*(?:"[^"]*")?$/.test(principals)) {
    return { problem: msg`it is not in the form "principals [options] key-type key"` };
  }
  const options = optionsText === undefined ? {} : parseOptions(optionsText);
  if ('problem' in options) return options;
  const fingerprint = keyFingerprint(type, base64);
  if (!fingerprint) {
    return { problem: msg`its key is damaged, or is not Ed25519, ECDSA, or RSA of at least ${MIN_RSA_BITS} bits` };
  }
  return { principals: principals.replaceAll('"', '').split(',').filter(Boolean), fingerprint, ...options };
}

function parseOptions(text: string): Options | { problem: Message } {
  const options: Options = {};
  const seen = new Set<string>();
  for (const option of splitOutsideQuotes(text, ',')) {
    const [, written = '', value] = /^([\w-]+)(?:="([^"\\]*)")?$/.exec(option) ?? [];
    const name = written.toLowerCase();
    if (seen.has(name)) return { problem: msg`it repeats an option` };
    seen.add(name);
    if (name === 'cert-authority' && value === undefined) options.certAuthority = true;
    else if (name === 'namespaces' && value !== undefined) options.namespaces = value.split(',');
    else if ((name === 'valid-after' || name === 'valid-before') && value !== undefined) {
      const time = parseUtcTime(value);
      if (time === undefined) return { problem: msg`its time is not in the form YYYYMMDDZ or YYYYMMDDHHMM[SS]Z` };
      options[name === 'valid-after' ? 'validAfter' : 'validBefore'] = time;
    } else return { problem: msg`it has an unknown option, or a value without double quotes` };
  }
  const { validAfter = -Infinity, validBefore = Infinity } = options;
  return validAfter < validBefore ? options : { problem: msg`its valid-before is not later than its valid-after` };
}

/** OpenSSH reads a time without `Z` as local time, which would give each machine its own verdict. */
function parseUtcTime(text: string): number | undefined {
  const match = /^(\d{4})(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)?)?(?:Z|UTC)$/i.exec(text);
  if (!match) return undefined;
  const [, year, month, day, hour = '00', minute = '00', second = '00'] = match;
  return parseTime(`${year}-${month}-${day}T${hour}:${minute}:${second}Z`);
}
