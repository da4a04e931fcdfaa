import { findHandoffNotes } from '../agent-files/handoff-note.js';
import { findInstructionFiles, rulesFiles } from '../agent-files/instruction-files.js';
import { explainWithChain } from '../core/gate/explain.js';
import type { RawFinding } from '../core/gate/findings.js';
import { msg, verbatim } from '../core/text/message.js';
import { inProject } from '../core/text/paths.js';
import { followLinks, readProse } from '../workspace/links.js';
import type { ProjectStatus } from './project-status.js';

// The imports below are dynamic, so that a project with neither kind of file loads neither the claim detector nor the
// YAML parser.

/** The findings about files written for or by a coding agent: `handoff` and `instructions`. */
export async function agentFindings(status: ProjectStatus): Promise<RawFinding[]> {
  return [...(await falseClaims(status)), ...(await lostRules(status))];
}

async function falseClaims({ facts, statuses }: ProjectStatus): Promise<RawFinding[]> {
  const { plan } = facts;
  const { disk } = facts.tree;
  const open = [...statuses.values()].filter(({ current }) => !current);
  const findings = new Map<string, RawFinding>();
  for (const note of open.length > 0 ? findHandoffNotes(plan, disk) : []) {
    const real = followLinks(disk, note);
    const prose = real.kind === 'file' ? readProse(disk.locate(real.path)) : undefined;
    if (!prose) continue;
    const { findClaims } = await import('../agent-files/claims.js');
    const claims = findClaims(prose.text, [...statuses.keys()]);
    for (const status of open) {
      const { id } = status.task;
      const line = claims.get(id);
      if (line === undefined || findings.has(id)) continue;
      const text = msg`The note calls ${id} done, but it is not current: ${explainWithChain(status)}. Record the task, or correct the note.`;
      findings.set(id, { kind: 'handoff', task: id, path: inProject(plan.layout.prefix, note), line, text });
    }
  }
  return [...findings.values()];
}

async function lostRules({ facts: { plan, tree } }: ProjectStatus): Promise<RawFinding[]> {
  const { disk, listing } = tree;
  const rules = rulesFiles(plan, disk);
  if (rules.length === 0 || findInstructionFiles(disk, listing).length === 0) return [];
  const { audit } = await import('../agent-files/audit.js');
  const { rows, rootFile } = audit(disk, listing, rules);
  const lost = rows.filter(({ path, fate }) => rules.includes(path) && fate !== 'reinjected');
  return lost.map(({ path: file, fate }) => {
    const path = inProject(plan.layout.prefix, file);
    if (!disk.stat(file)) {
      const text = msg`The plan names ${path} as rules, but that file does not exist. Create it, or correct the plan.`;
      return { kind: 'instructions', path, place: plan.locate(['rules']), text };
    }
    const advice = msg`Add the line ${`@${file.replaceAll(' ', '\\ ')}`} to the root ${rootFile}.`;
    const text = msg`${path} would not come back after a coding agent's compaction (${verbatim(fate)}). ${advice}`;
    return { kind: 'instructions', path, text };
  });
}
