import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { newAcceptances, standingOf } from '../core/gate/acceptances.js';
import type { Base } from '../core/gate/base.js';
import { type Weakening, weakenedParts } from '../core/gate/weakenings.js';
import { ACCEPTED_FOLDER } from '../core/plan/layout.js';
import { fail, failIfAny } from '../core/text/errors.js';
import { type Message, msg, render } from '../core/text/message.js';
import { failUnlessPlainFolder, saveFiles } from '../store/save-files.js';
import type { ProjectStatus } from '../verify/project-status.js';
import { reasonToStore } from './reason.js';
import type { Recorder } from './recorder.js';

interface AcceptResult {
  /** The new file, relative to the project. Undefined if there was nothing to accept. */
  path?: string;
  accepted: Message[];
  /** The weakenings that need the signature of someone else. */
  left: Message[];
}

/** Writes one file that accepts every weakening against the base which this key can accept. */
export async function accept(
  recorder: Recorder,
  { facts }: ProjectStatus,
  base: Base,
  typedReason: string,
): Promise<AcceptResult> {
  const { by, signing: signer } = recorder;
  const reason = await reasonToStore(recorder, typedReason, 'why the plan may ask less');
  if (base.kind === 'none')
    fail('USAGE', 'There is no main or master branch to compare with. Name the base with --base REF.');
  if (base.kind === 'not-compared') fail('CHECKOUT', `The base was not compared: ${base.why}. ${base.advice}`);

  const files = newAcceptances(facts, base);
  const result: AcceptResult = { accepted: [], left: [] };
  const changes: Weakening[] = [];
  let needsSignature = false;
  for (const { text, weakenings } of weakenedParts(facts, base)) {
    const standings = weakenings.map((weakening) => standingOf(weakening, files, facts.now));
    if (standings.every(({ accepted }) => accepted)) continue;
    const unmet = [...new Set(standings.flatMap((standing) => standing.unmet))];
    const refusals: Message[] = [];
    for (const policy of unmet) refusals.push((await signer.whyRefused(policy)) ?? []);
    const refusal = refusals.find(({ length }) => length > 0);
    if (refusal) result.left.push(msg`${text} It cannot be accepted here: ${refusal}.`);
    else result.accepted.push(text);
    // Where two teams have to sign, each adds a file of its own.
    if (refusal && refusals.every(({ length }) => length > 0)) continue;
    changes.push(...weakenings);
    needsSignature ||= unmet.length > 0;
  }
  if (changes.length === 0) {
    const advice = 'The keys of the base decide, so ask someone who has one to accept it.';
    failIfAny(result.left.map((text) => ({ code: 'PRECONDITION', message: `${render(text)} ${advice}` })));
    return result;
  }

  const { project } = facts.tree;
  const at = new Date().toISOString();
  const path = `${ACCEPTED_FOLDER}/${at.slice(0, 10)}-${randomBytes(4).toString('hex')}.json`;
  const plain = { reason, by, at, changes: changes.map(({ task, key, to }) => ({ task, key, to })) };
  const acceptance = needsSignature ? await signer.signAcceptance(path, plain) : plain;
  failUnlessPlainFolder(project, ACCEPTED_FOLDER);
  await saveFiles(project, new Map([[join(project.directory, path), `${JSON.stringify(acceptance, null, 2)}\n`]]));
  return { ...result, path };
}
