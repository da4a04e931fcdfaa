import * as z from 'zod/mini';
import { canonicalJson, sameJson } from '../json/digest.js';
import { readJson } from '../json/document.js';
import { checkSignature, type SignerPolicy, type SignerResult } from '../signing/policy.js';
import { failIfAny, messageOf } from '../text/errors.js';
import { quoted } from '../text/format.js';
import { joinMessages, type Message, msg } from '../text/message.js';
import { DAY_MS, parseTime } from '../text/time.js';
import type { ComparedBase } from './base.js';
import type { Facts } from './facts.js';
import { signedTextOfAcceptance } from './signatures.js';
import type { Weakening } from './weakenings.js';

/** Built on demand, since most calls read no acceptance. */
const acceptanceSchema = z.lazy(() =>
  z.object({
    reason: z.string().check(z.regex(/\S/)),
    by: z.optional(z.string()),
    at: z.string().check(z.refine((time) => parseTime(time) !== undefined)),
    changes: z.array(z.object({ task: z.optional(z.string()), key: z.string(), to: z.unknown() })),
    signature: z.optional(z.string()),
  }),
);

/** A file in `.stillgreen/accepted/`, by its path relative to the project. It has a `problem` if it is malformed. */
export interface AcceptanceFile {
  path: string;
  acceptance?: z.output<typeof acceptanceSchema>;
  /** As stored, which is what is signed. */
  stored?: unknown;
  problem?: string;
}

/** What a reviewer is shown of an acceptance that counts. */
export interface Accepted {
  reason: string;
  by?: string;
  signer?: string;
}

/** A merged acceptance may be deleted. Without a limit it could then be added again, signature and all. */
const SIGNATURE_LIFE_MS = 30 * DAY_MS;

const MAX_MALFORMED = 3;

export function readAcceptance(path: string, bytes: Uint8Array | undefined): AcceptanceFile {
  if (!bytes) return { path, problem: 'It is not a regular file of at most 16 MiB.' };
  try {
    const { value, problems } = readJson(
      { path, code: 'STATE', maxMiB: 16, locateDepth: 0, onDamage: '', onConflict: {} },
      bytes,
    );
    failIfAny(problems);
    const { data, error } = acceptanceSchema.safeParse(value);
    if (data) return { path, acceptance: data, stored: value };
    return { path, problem: `It has no valid ${quoted(error.issues[0]?.path.join('.') || 'reason')}.` };
  } catch (error) {
    return { path, problem: messageOf(error).trim() };
  }
}

/** One that the base has is spent. */
export function newAcceptances({ acceptances }: Facts, base: ComparedBase): AcceptanceFile[] {
  return acceptances.filter(({ path }) => base.newAcceptances.has(path));
}

/** Whether one weakening is accepted, and if not, whose signatures it still needs. */
interface Standing {
  accepted?: Accepted;
  unmet: readonly SignerPolicy[];
  /** Why an acceptance of this very change does not count. */
  problem?: Message;
}

export function standingOf(weakening: Weakening, files: readonly AcceptanceFile[], now: number): Standing {
  const matching = files.filter(({ acceptance }) =>
    acceptance?.changes.some(
      ({ task, key, to }) =>
        task === weakening.task &&
        key === weakening.key &&
        sameJson(comparable(key, to ?? null), comparable(key, weakening.to)),
    ),
  );
  let accepted = weakening.policies.length === 0 ? shown(matching[0]) : undefined;
  let problem: Message | undefined;
  const unmet = weakening.policies.filter(
    (policy) =>
      !matching.some((file) => {
        const result = checkSigned(file, policy, now);
        if ('signer' in result) accepted = shown(file, result.signer);
        else problem = msg`The acceptance ${file.path} does not count: ${result.problem}.`;
        return 'signer' in result;
      }),
  );
  return unmet.length === 0 ? { accepted, unmet } : { unmet, problem };
}

/** The tasks that take the place of a removed one have no order. */
function comparable(key: string, to: unknown): unknown {
  return key === 'id' && Array.isArray(to) ? to.map(canonicalJson).sort() : to;
}

function shown(file: AcceptanceFile | undefined, signer?: string): Accepted | undefined {
  return file?.acceptance && { reason: file.acceptance.reason, by: file.acceptance.by, signer };
}

function checkSigned({ path, acceptance, stored }: AcceptanceFile, policy: SignerPolicy, now: number): SignerResult {
  const at = parseTime(acceptance?.at) ?? 0;
  if (at > now + DAY_MS) return { problem: msg`it is dated in the future` };
  if (now - at > SIGNATURE_LIFE_MS) return { problem: msg`it is over 30 days old` };
  return checkSignature(policy, {
    signature: acceptance?.signature,
    message: signedTextOfAcceptance(path, stored),
    at,
  });
}

export function describeAccepted({ reason, by, signer }: Accepted): Message {
  const who = [by === undefined ? [] : msg` by ${by}`, signer === undefined ? [] : msg` (signed by ${signer})`];
  return msg`Accepted${who.flat()}: ${reason}`;
}

/** Empty if none of the files is malformed. */
export function describeMalformed(files: readonly AcceptanceFile[]): Message {
  const sentences = files.flatMap(({ path, problem }) =>
    problem === undefined ? [] : [msg`${path} is malformed, so it accepts nothing. Delete it. ${problem}`],
  );
  return joinMessages(sentences.slice(0, MAX_MALFORMED), ' ');
}
