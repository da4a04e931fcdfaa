import { relative } from 'node:path';
import type { Audit, Row } from '../../agent-files/audit.js';
import { assessMemory } from '../../agent-files/auto-memory.js';
import { COMPACTION, FATES } from '../../agent-files/compaction-facts.js';
import { rulesFiles } from '../../agent-files/instruction-files.js';
import { formatNumber, pluralize } from '../../core/text/format.js';
import { render } from '../../core/text/message.js';
import { withSlashes } from '../../core/text/paths.js';
import { plain, printable } from '../../report/escape.js';
import { Disk } from '../../workspace/disk.js';
import { loadPlan } from '../../workspace/documents.js';
import { listFiles } from '../../workspace/git/listing.js';
import { findProject, locate } from '../../workspace/project.js';
import { examples, type Register } from '../session.js';

export const register: Register = (program, session) => {
  program
    .command('audit')
    .description('show what becomes of each instruction file when Claude Code compacts its context')
    .option('--memory <file>', "also check Claude Code's auto memory, which lives outside the repository")
    .addHelpText('after', examples('audit', 'audit --memory ~/.claude/projects/NAME/memory/MEMORY.md'))
    .action(async ({ memory }: { memory?: string }) => {
      const project = findProject(session.path());
      const { repository } = project ?? locate(session.path());
      const disk = new Disk(repository.root);
      const { audit } = await import('../../agent-files/audit.js');
      const result = audit(disk, await listFiles(repository), project ? rulesFiles(loadPlan(project), disk) : []);
      if (memory !== undefined) {
        const file = session.path(memory);
        result.rows.push({ path: withSlashes(relative(repository.root, file)), ...assessMemory(file) });
      }
      session.answer(
        {
          describes: 'Claude Code',
          files: result.rows.map((row) => ({ path: row.path, fate: row.fate, why: whyOf(row), mend: row.fix })),
          notes: result.notes.map((note) => render(note)),
        },
        describe(result),
      );
    });
};

function whyOf({ via, why }: Row): string {
  return via === undefined ? why : `It is loaded with ${via}, through an import or a link.`;
}

function describe({ rows, notes, hasCompactSection }: Audit): string[] {
  const width = rows.reduce((widest, { path }) => Math.max(widest, Math.min(path.length, 50)), 4);
  const line = (file: string, fate: string, rest: string) =>
    printable(`${file.padEnd(width)}  ${fate.padEnd(10)}  ${rest}`);
  const table = rows.flatMap((row) => [
    line(row.path, row.fate, whyOf(row)),
    ...(row.fix ? [line('', '', `Fix: ${row.fix}`)] : []),
  ]);
  const section = hasCompactSection
    ? 'The root file, or one that it imports, has a "Compact instructions" section, which steers every compaction.'
    : `${hasCompactSection === false ? 'The root file has no' : 'There is no root CLAUDE.md, and so no'} "Compact instructions" section. One would steer every compaction.`;
  return [
    'This describes Claude Code. Other agents load and keep other files.',
    '',
    ...(rows.length > 0 ? [line('File', 'Fate', 'Why'), ...table] : ['There is no instruction file here.']),
    ...(notes.length > 0 ? ['', ...notes.map((note) => `Note: ${plain(note)}`)] : []),
    '',
    section,
    ...COMPACTION.alsoKnown,
    `Source: ${COMPACTION.source} (${COMPACTION.asOf}). This was not observed in a live agent.`,
    '',
    totals(rows),
  ];
}

function totals(rows: readonly Row[]): string {
  const counts = FATES.flatMap((fate) => {
    const { length } = rows.filter((row) => row.fate === fate);
    return length > 0 ? `${formatNumber(length)} ${fate}` : [];
  });
  return `Total: ${pluralize(rows.length, 'file')}${counts.length > 0 ? ` (${counts.join(', ')})` : ''}.`;
}
