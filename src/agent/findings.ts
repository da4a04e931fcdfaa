import { NO_BASE } from '../core/base.js';
import { explainWithChain } from '../core/explain.js';
import { DEFAULT_GATE, type Observation } from '../core/findings.js';
import { judge, type Report } from '../core/judge.js';
import { inProject } from '../core/layout.js';
import { phrase } from '../core/phrase.js';
import type { Survey } from '../workspace/survey.js';
import { findHandoffNotes } from './handoff-note.js';
import { findInstructionFiles, rulesFiles } from './instruction-files.js';
import { followLinks, readProse } from './repository-reader.js';

// An eager import stays in the one bundle, but is evaluated only when it is reached. So a project with
// neither kind of file does not pay for the Markdown and YAML parsers.

/** The report of `status`: the survey judged together with the `handoff` and `instructions` findings. */
export async function fullReport(survey: Survey, base = NO_BASE, gate = DEFAULT_GATE): Promise<Report> {
  return judge(survey, base, gate, [...(await falseClaims(survey)), ...(await lostRules(survey))]);
}

async function falseClaims({ plan, standings, tree: { disk } }: Survey): Promise<Observation[]> {
  const open = [...standings.values()].filter(({ current }) => !current);
  const findings = new Map<string, Observation>();
  for (const note of open.length > 0 ? findHandoffNotes(plan, disk) : []) {
    const real = followLinks(disk, note);
    const prose = real.kind === 'file' ? readProse(disk.locate(real.path)) : undefined;
    if (!prose) continue;
    const { findClaims } = await import(/* webpackMode: "eager" */ './claims.js');
    const claims = findClaims(prose.text, [...standings.keys()]);
    for (const standing of open) {
      const { id } = standing.task;
      const line = claims.get(id);
      if (line === undefined || findings.has(id)) continue;
      const text = phrase`The note calls ${id} done, but it is not current: ${explainWithChain(standing)}. Record the task, or correct the note.`;
      findings.set(id, { kind: 'handoff', task: id, path: inProject(plan.layout.prefix, note), line, text });
    }
  }
  return [...findings.values()];
}

async function lostRules({ plan, tree: { disk, listing } }: Survey): Promise<Observation[]> {
  const rules = rulesFiles(plan, disk);
  if (rules.length === 0 || findInstructionFiles(disk, listing).length === 0) return [];
  const { audit } = await import(/* webpackMode: "eager" */ './audit.js');
  const { rows, rootFile } = audit(disk, listing, rules);
  const lost = rows.filter(({ path, fate }) => rules.includes(path) && fate !== 'reinjected');
  return lost.map(({ path: file, fate }) => {
    const path = inProject(plan.layout.prefix, file);
    if (!disk.stat(file)) {
      const text = phrase`The plan names ${path} as rules, but there is no such file. Create it, or correct the plan.`;
      return { kind: 'instructions', path, place: plan.locate(['rules']), text };
    }
    const mend = phrase`Add the line ${`@${file.replaceAll(' ', '\\ ')}`} to the root ${rootFile}.`;
    const text = phrase`${path} would not come back after a coding agent's compaction (${[fate]}). ${mend}`;
    return { kind: 'instructions', path, text };
  });
}
