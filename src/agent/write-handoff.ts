import { BLOCK_BEGIN, BLOCK_END, findHandoffNotes, notesIn } from '../agent-files/handoff-note.js';
import { DEFAULT_HANDOFF } from '../core/plan/coverage.js';
import { encode, encodingOf, lineAt } from '../core/text/encoding.js';
import { fail } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { inProject, inRepository, isBelow } from '../core/text/paths.js';
import { loadLocalStatus } from '../store/local-status.js';
import { openForEditing, saveFiles } from '../store/save-files.js';
import { loadProjectStatus, type ProjectStatus } from '../verify/project-status.js';
import { changesSince } from '../workspace/git/changes.js';
import { resolveCommit } from '../workspace/git/refs.js';
import type { Project } from '../workspace/project.js';
import { handoffBlock } from './handoff-block.js';
import { reportWithDefaultBase, runningTasks } from './project-view.js';

const NEW_NOTE = `# Handoff\n\n${BLOCK_BEGIN}\n${BLOCK_END}\n\n## Observations\n\n## Hypotheses\n\n## What the checks do not cover\n`;

/** Writes or refreshes our block of the handoff note. Returns the note's path, and whether it changed. */
export async function writeHandoff(project: Project): Promise<{ path: string; changed: boolean }> {
  const projectStatus = await loadLocalStatus(project);
  const { plan, tree } = projectStatus.facts;
  const fallback = plan.handoff ?? inRepository(project.prefix, plan.layout.home + DEFAULT_HANDOFF);
  const [note = fallback] = findHandoffNotes(plan, tree.disk);
  if (plan.handoff === undefined && !tree.disk.stat(note)) failIfNoteInDocs(projectStatus);
  const changed = await refresh(projectStatus, note);
  // A task may name the note as an input, and then writing it has just made that task stale.
  const isInput = [...plan.tasks.values()].some(({ patterns }) =>
    patterns.some(({ globs }) => globs.some(({ base }) => base === note)),
  );
  if (changed && isInput) await refresh(await loadProjectStatus(project), note);
  return { path: inProject(project.prefix, note), changed };
}

/** A second note would split what the next person or agent has to read. */
function failIfNoteInDocs({ facts: { plan, tree } }: ProjectStatus): void {
  const [note] = notesIn(tree.disk, inRepository(plan.layout.prefix, 'docs'));
  if (note === undefined) return;
  const path = inProject(plan.layout.prefix, note);
  const message = `There is already a handoff note at ${path}. To use it, add "handoff": ${quoted(path)} to the plan.`;
  fail('USAGE', message, plan.locate([]));
}

async function refresh(projectStatus: ProjectStatus, note: string): Promise<boolean> {
  const { project } = projectStatus.facts.tree;
  const path = inProject(project.prefix, note);
  const { file, bytes: before } = openForEditing(project, note);
  const after = withBlock(
    before ?? Buffer.from(NEW_NOTE),
    handoffBlock(
      ((await reportWithDefaultBase(projectStatus)) ?? projectStatus).statuses,
      await runningTasks(project, projectStatus.statuses),
      await uncommittedFiles(projectStatus),
    ),
    path,
  );
  if (before?.equals(after)) return false;
  await saveFiles(project, new Map([[file, after]]));
  return true;
}

async function uncommittedFiles({ facts: { tree } }: ProjectStatus): Promise<string[]> {
  const { repository, prefix } = tree.project;
  if (!repository.inGit) return [];
  const head = await resolveCommit(repository, 'HEAD');
  const paths = head ? (await changesSince(tree, head)).keys() : tree.listing.entries.keys();
  return [...paths]
    .filter((path) => isBelow(prefix, path) && !tree.coverage.isBookkeeping(path))
    .map((path) => inProject(prefix, path));
}

/** Every byte outside the block stays, whatever the note's encoding and line endings. */
function withBlock(bytes: Buffer, block: string, path: string): Buffer {
  const encoding = encodingOf(bytes);
  const units = encoding === 'utf-8' ? 'latin1' : 'utf16le';
  if (units === 'utf16le' && bytes.length % 2 === 1) {
    fail('USAGE', 'The note is UTF-16, but ends in half a character. Save it again, then retry.', { path });
  }
  const text = (encoding === 'utf-16be' ? Buffer.from(bytes).swap16() : bytes).toString(units);
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const replaced = (start: number, end: number, lines: string) => {
    const width = units === 'latin1' ? 1 : 2;
    const insert = encode(lines.replaceAll('\n', newline), encoding);
    return Buffer.concat([bytes.subarray(0, start * width), insert, bytes.subarray(end * width)]);
  };

  const marks = [
    ...text.matchAll(
      new RegExp(`(?<=^|^\\xef\\xbb\\xbf|^\\ufeff)(?:${literally(BLOCK_BEGIN)}|${BLOCK_END})(?=[ \\t]*$)`, 'gm'),
    ),
  ];
  const [begin, end] = marks;
  if (!begin) {
    const gap = text === '' ? '' : '\n'.repeat(text.endsWith('\n') ? 1 : 2);
    return replaced(text.length, text.length, `${gap}${block}\n`);
  }
  if (marks.length !== 2 || begin[0] !== BLOCK_BEGIN || end?.[0] !== BLOCK_END) {
    const message =
      'The note needs one "stillgreen:begin" line and, after it, one "stillgreen:end" line. Restore or delete them.';
    return fail('USAGE', message, { path, line: lineAt(text, begin.index) });
  }
  return replaced(begin.index, end.index + BLOCK_END.length, block);
}

function literally(text: string): string {
  return text.replace(/[()]/g, '\\$&');
}
