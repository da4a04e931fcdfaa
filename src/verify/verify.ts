import { type Base, NO_BASE, withSharedRunFiles } from '../core/gate/base.js';
import { DEFAULT_GATE, type Gate } from '../core/gate/findings.js';
import { judge, type Report } from '../core/gate/judge.js';
import { reconcile } from '../core/gate/reconcile.js';
import { agentFindings } from './agent-findings.js';
import type { ProjectStatus } from './project-status.js';

export interface VerifyOptions {
  gate?: Gate;
  findBase?(status: ProjectStatus): Promise<Base>;
  /** The time at which ages and waivers are judged, if not now. */
  asOf?: number;
}

/** The second half of the pipeline, for a caller that has hashed the files already. */
export async function buildReport(
  local: ProjectStatus,
  { gate = DEFAULT_GATE, findBase, asOf }: VerifyOptions = {},
): Promise<Report> {
  const base = withSharedRunFiles((await findBase?.(local)) ?? NO_BASE, local.facts);
  const facts = { ...local.facts, base, now: asOf ?? local.facts.now };
  // Another time, or the base's signers and failures, can change which tasks are current.
  const isLocal = asOf === undefined && base.kind === 'none';
  const status = { facts, statuses: isLocal ? local.statuses : reconcile(facts) };
  return judge(status, { gate, further: await agentFindings(status), local: local.statuses });
}
