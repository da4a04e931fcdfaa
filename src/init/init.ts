import { join, posix } from 'node:path';
import { sha256 } from '../core/json/digest.js';
import { planJsonSchema } from '../core/plan/json-schema.js';
import { layoutsOf, OWN_FOLDER, RUNS_FOLDER } from '../core/plan/layout.js';
import type { Plan } from '../core/plan/plan.js';
import { readPlan } from '../core/plan/read-plan.js';
import { encodeState } from '../core/state/codec.js';
import { EMPTY_STATE, idsInStateFile } from '../core/state/state.js';
import { fail, StillgreenError } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { inProject, inRepository } from '../core/text/paths.js';
import { saveFiles } from '../store/save-files.js';
import { lstatIfPresent } from '../workspace/disk.js';
import { loadPlan } from '../workspace/documents.js';
import { ignoredAmong } from '../workspace/git/ignored.js';
import { type Location, projectAt } from '../workspace/project.js';
import { keepFormattersOut } from './formatters.js';
import { type GuessedPlan, type GuessedTask, guessPlan } from './guess-plan.js';
import { ProjectFiles } from './project-files.js';
import { workflowFor } from './workflow.js';

const SCHEMA_FILE = 'tasks.schema.json';

/** Paths are relative to the project. */
export interface Initialised {
  plan: Plan;
  /** Undefined if the project had a plan already. */
  guess: GuessedPlan | undefined;
  written: string[];
  kept: string[];
  /** Those of the written files that git ignores. */
  ignored: string[];
  workflow: string;
}

/** Writes whatever a project still lacks, and overwrites nothing. */
export async function init(location: Location, action: string): Promise<Initialised> {
  const { directory, repository, prefix } = location;
  const project = await ProjectFiles.open(location);
  await failIfIgnored(project);
  const { plan, guess, files } = existingPlan(project) ?? (await newPlan(project));
  // The template's task is there to be renamed, which must leave no entry behind.
  files.set(plan.layout.state, Buffer.concat(encodeState(EMPTY_STATE, guess?.isTemplate ? [] : idsInStateFile(plan))));
  if (plan.layout.home === OWN_FOLDER)
    files.set(
      `${OWN_FOLDER}.gitattributes`,
      `${posix.basename(plan.layout.state)} linguist-generated\n${posix.basename(RUNS_FOLDER)}/** linguist-generated\n`,
    );
  const { path, text } = freeWorkflow(project, action);
  const workflow = inProject(prefix, path);
  files.set(workflow, text);

  const kept = [...files.keys()].filter((file) => lstatIfPresent(join(directory, file)));
  for (const file of kept) files.delete(file);
  for (const file of files.keys()) {
    if (!project.leavesRepository(file)) continue;
    const message =
      'A symbolic link on this path leads out of the repository, so nothing was written. Replace it with a folder.';
    fail('CHECKOUT', message, { path: file });
  }
  await saveFiles(location, new Map([...files].map(([file, content]) => [join(directory, file), content])));
  const written = [...files.keys()];
  const ignored = await ignoredAmong(
    repository,
    written.map((file) => inRepository(prefix, file)),
  );
  return { plan, guess, written, kept, ignored: ignored.map((file) => inProject(prefix, file)), workflow };
}

/** A download below a home folder that is kept in git is not part of that repository. */
async function failIfIgnored({ location: { repository, prefix }, paths }: ProjectFiles): Promise<void> {
  if (prefix === '' || paths.length > 0) return;
  if ((await ignoredAmong(repository, [inRepository(prefix, 'any')])).length === 0) return;
  fail(
    'USAGE',
    `This folder is inside the git repository ${quoted(repository.root)}, which ignores it, so nothing was written. ` +
      'Run "git init" in this folder first, or stop ignoring it.',
  );
}

/** Two directories can share a file name, and the second project must not be left without a gate. */
function freeWorkflow(project: ProjectFiles, action: string): { path: string; text: string } {
  const { prefix } = project.location;
  const plain = workflowFor(action, prefix);
  const existing = project.read(inProject(prefix, plain.path));
  const named = existing && /^ +directory: *["']?(.*?)["']?\s*$/m.exec(existing)?.[1];
  const isAnothers = existing !== undefined && (named ?? '') !== prefix;
  const isAmbiguous = prefix !== '' && !/\w/.test(prefix);
  return prefix !== '' && (isAnothers || isAmbiguous) ? workflowFor(action, prefix, sha256(prefix).slice(0, 6)) : plain;
}

interface PlanFiles {
  plan: Plan;
  guess?: GuessedPlan;
  files: Map<string, string | Buffer>;
}

/** A new `.stillgreen/` would hide a plan in `tasks.json`, but a file of that name may be another tool's. */
function existingPlan(files: ProjectFiles): PlanFiles | undefined {
  const project = projectAt(files.location);
  try {
    return project && { plan: loadPlan(project), files: new Map([[project.layout.plan, '']]) };
  } catch (error) {
    const text = files.read('tasks.json') ?? '';
    const looksLikePlan = ['"tasks"', '"id"', '"files"'].every((key) => text.includes(key));
    const isOurs = project?.layout.home !== '' || files.has(project.layout.state) || looksLikePlan;
    if (isOurs || !(error instanceof StillgreenError)) throw error;
    return undefined;
  }
}

async function newPlan(project: ProjectFiles): Promise<PlanFiles> {
  const [layout] = layoutsOf(project.location.prefix);
  const guess = await guessPlan(project);
  const { configs, notes, steps } = keepFormattersOut(project);
  const text = planText(guess.tasks, [...guess.ignore, OWN_FOLDER.slice(0, -1)]);
  return {
    plan: readPlan(layout, Buffer.from(text)),
    guess: { ...guess, notes: [...guess.notes, ...notes], steps: [...guess.steps, ...steps] },
    files: new Map([
      [layout.plan, text],
      [OWN_FOLDER + SCHEMA_FILE, `${JSON.stringify(planJsonSchema(), null, 2)}\n`],
      ...configs,
    ]),
  };
}

/** Each field of a task is on one line. */
function planText(tasks: GuessedTask[], ignore: string[]): string {
  const inline = (value: unknown) =>
    JSON.stringify(value, null, 1)
      .replace(/(?<=\[)\n *|\n *(?=\])/g, '')
      .replace(/\n */g, ' ');
  const entries = tasks.map((task) =>
    Object.entries(task).flatMap(([key, value]) => (value === undefined ? [] : `      "${key}": ${inline(value)}`)),
  );
  return `{
  "$schema": "./${SCHEMA_FILE}",
  "version": 1,
  "tasks": [
${entries.map((lines) => `    {\n${lines.join(',\n')}\n    }`).join(',\n')}
  ],
  "ignore": ${inline(ignore)}
}
`;
}
