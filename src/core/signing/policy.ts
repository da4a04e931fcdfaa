import { matchSegment } from '../patterns/patterns.js';
import { truncate } from '../text/format.js';
import { listNames, type Message, msg, verbatim } from '../text/message.js';
import { formatTime } from '../text/time.js';
import { type ListedKey, MAX_SIGNERS_BYTES, type Signers, strayKey } from './allowed-signers.js';
import { MAX_SIGNATURE_LENGTH, NAMESPACE, type Verification, verifySignature } from './sshsig.js';

/** Whose signatures count for a task. */
export interface SignerPolicy {
  patterns: readonly string[];
  /** The key of the plan that the patterns come from. The default is `signedBy`. */
  key?: 'signedBy' | 'approvers';
  signers: Signers;
}

/** The principal, or a clause that says which condition failed. */
export type SignerResult = { signer: string } | { problem: Message };

const INVALID: Record<Exclude<Verification['outcome'], 'valid'>, Message> = {
  'too-long': msg`its signature is longer than the limit of ${MAX_SIGNATURE_LENGTH} characters`,
  malformed: msg`its signature is malformed or of an unsupported kind`,
  'other-namespace': msg`its signature was made for a namespace other than "stillgreen"`,
  mismatch: msg`its signature does not match what is recorded`,
};

/** `at` is the time that the signed record or waiver gives for itself. */
export function checkSignature(
  policy: SignerPolicy,
  { signature, message, at }: { signature: string | undefined; message: string; at: number },
): SignerResult {
  if (!signature) return { problem: msg`it has no signature` };
  const verification = verifySignature(signature, message);
  if (verification.outcome !== 'valid') return { problem: INVALID[verification.outcome] };
  return checkKey(policy, verification.fingerprint, at);
}

/** Whether a key may sign at that time. A key can be on several lines, and any one of them is enough. */
export function checkKey(policy: SignerPolicy, fingerprint: string, at: number): SignerResult {
  const { signers } = policy;
  const results = signers.keys
    .filter((key) => key.fingerprint === fingerprint)
    .map((key) => checkLine(key, policy, at));
  const accepted = results.find((result) => 'signer' in result);
  if (accepted) return accepted;
  const refused = results.find((result) => 'problem' in result);
  return {
    problem: msg`the signing key ${fingerprint} ${refused?.problem ?? notListed(signers)}${linesWithoutEffect(signers, fingerprint)}`,
  };
}

/** Whether one of the keys could sign for the patterns at some time. */
export function listsSignerFor(patterns: readonly string[], keys: readonly ListedKey[]): boolean {
  return keys.some(
    (key) => 'signer' in checkLine({ ...key, validAfter: undefined, validBefore: undefined }, { patterns }, 0),
  );
}

function checkLine(
  key: ListedKey,
  { patterns, key: planKey = 'signedBy' }: Omit<SignerPolicy, 'signers'>,
  at: number,
): SignerResult {
  const { principals, namespaces, validAfter = -Infinity, validBefore = Infinity } = key;
  const refuse = (why: Message) => ({ problem: msg`${why} (line ${key.line} of allowed_signers)` });
  const shown = (time: number) => verbatim(formatTime(time));
  // OpenSSH compares whole seconds.
  const second = Math.floor(at / 1000) * 1000;
  if (key.certAuthority) return refuse(msg`is listed as a certificate authority, which cannot sign`);
  if (namespaces && !matchesList(namespaces, NAMESPACE)) return refuse(msg`is not allowed the namespace "stillgreen"`);
  if (second < validAfter) return refuse(msg`is valid only from ${shown(validAfter)}`);
  if (second > validBefore) return refuse(msg`was valid only until ${shown(validBefore)}`);
  // Either side may hold patterns, so look on both for a name that both accept.
  const signer = [...principals, ...patterns].find(
    (name) => !name.startsWith('!') && matchesList(principals, name) && matchesList(patterns, name),
  );
  if (signer !== undefined) return { signer };
  const names = (list: readonly string[]) => listNames(list.map((name) => truncate(name, 100)));
  return refuse(msg`belongs to ${names(principals)}, but ${verbatim(planKey)} asks for ${names(patterns)}`);
}

/** As in OpenSSH: some pattern must match, and no `!` pattern may, whatever their order. */
function matchesList(patterns: readonly string[], name: string): boolean {
  const matching = patterns.filter((pattern) => matchSegment(pattern.replace(/^!/, ''), name));
  return matching.length > 0 && !matching.some((pattern) => pattern.startsWith('!'));
}

function notListed({ file }: Signers): Message {
  if (file === 'missing')
    return msg`is not listed, because there is no allowed_signers beside the plan, or it is not a readable, regular file`;
  if (file === 'read') return msg`is not listed in allowed_signers`;
  return msg`is not listed, because allowed_signers is over the limit of ${MAX_SIGNERS_BYTES / 2 ** 20} MiB`;
}

function linesWithoutEffect(signers: Signers, fingerprint: string): Message {
  const { ignored } = signers;
  const stray = strayKey(signers, fingerprint);
  if (stray && !ignored.includes(stray))
    return msg`; it stands on line ${stray.line}, but does not count there because ${stray.problem}`;
  const first = stray ?? ignored[0];
  if (!first) return [];
  if (ignored.length === 1) return msg`; line ${first.line} was ignored because ${first.problem}`;
  return msg`; ${ignored.length} lines were ignored, line ${first.line} because ${first.problem}`;
}
