import { existsSync } from 'node:fs';
import { sep } from 'node:path';
import * as z from 'zod/mini';
import { idsOf } from '../../core/gate/task-status.js';
import type { ErrorCode } from '../../core/text/errors.js';
import { firstLines, truncate } from '../../core/text/format.js';
import { msg } from '../../core/text/message.js';
import { plain, printable } from '../../report/escape.js';
import { type Location, locate, projectAt } from '../../workspace/project.js';
import { invocationNote } from '../advice.js';
import { longestThatFits, MAX_BRIEF } from '../brief.js';
import { Memory } from '../memory.js';
import { type ProjectBaseline, sessionMemory, shortDigest } from './baseline.js';
import { type Objection, objectionsTo } from './objections.js';
import { describeRemedy } from './remedy.js';
import { describeProblems, pathFrom, type WatchedProject, watchedProjects, watchProject } from './watched-projects.js';

export type StopReply = { decision: 'block'; reason: string } | { systemMessage: string };

/** The objections in one project. */
interface Section {
  directory: string;
  path: string;
  objections: Objection[];
  watched?: WatchedProject;
}

/** Errors that an edit of the plan or the state can cause. */
const BROKEN_BY_EDITS: readonly ErrorCode[] = ['PLAN', 'STATE', 'UNKNOWN_STATE_ID', 'LIMIT'];

export async function answerStop(
  here: Location,
  sessionId: string,
  invocation?: string,
): Promise<StopReply | undefined> {
  const sections = await findObjections(here, sessionId);
  const fresh = notYetTold(here, sessionId, sections);
  if (fresh.length > 0) {
    const reason = longestThatFits((rows) =>
      [
        'Stillgreen: please deal with the following before you stop, or tell the user what is left.',
        ...firstLines(fresh, rows, (section) => describeSection(section, here, rows)),
        ...invocationNote(invocation),
        'Each point is raised only once.',
      ].join('\n'),
    );
    return { decision: 'block', reason: truncate(reason, MAX_BRIEF) };
  }
  const unreadable = sections.flatMap(({ watched }) =>
    watched && !watched.view ? describeProblems(watched, here) : [],
  );
  return unreadable.length > 0 ? { systemMessage: truncate(unreadable.join('\n'), MAX_BRIEF) } : undefined;
}

async function findObjections(here: Location, sessionId: string): Promise<Section[]> {
  const session = sessionMemory(here, sessionId).load();
  const baselines = new Map(session?.projects.map((baseline) => [baseline.directory, baseline]));
  const sectionFor = async (watched: WatchedProject): Promise<Section> => {
    const { project, path, view, problems } = watched;
    const since = baselines.get(project.directory) ?? { takenAt: session?.takenAt ?? Infinity, loaded: undefined };
    const broken = since.loaded ? problems.filter(({ code }) => BROKEN_BY_EDITS.includes(code)) : [];
    const objections = view
      ? await objectionsTo(view, since)
      : [...new Set(broken.map(({ path: file }) => file ?? project.layout.plan))].map(
          (subject): Objection => ({ kind: 'broken', subject, text: msg`${subject} no longer loads.` }),
        );
    return { directory: project.directory, path, objections, watched };
  };
  const sections: Section[] = [];
  for (const watched of await watchedProjects(here)) sections.push(await sectionFor(watched));
  // The agent may have left a project since, or deleted its plan.
  for (const baseline of baselines.values()) {
    const { directory, loaded } = baseline;
    if (!loaded || !isInReach(baseline, here) || sections.some((section) => section.directory === directory)) continue;
    const [path, project] = [pathFrom(here, directory), existsSync(directory) && projectAt(locate(directory))];
    const gone: Objection = {
      kind: 'gone',
      subject: loaded.plan,
      text: msg`The plan ${loaded.plan} is gone. Restore it.`,
    };
    sections.push(
      project ? await sectionFor(await watchProject(project, path)) : { directory, path, objections: [gone] },
    );
  }
  return sections;
}

/** An agent that moved to another work tree does not answer for the one that it left. */
function isInReach({ root }: ProjectBaseline, { repository, directory }: Location): boolean {
  if (repository.inGit) return root === repository.root;
  return (root + sep).startsWith(directory + sep) || directory.startsWith(root + sep);
}

/** If nothing can be remembered we object each time, and `stop_hook_active` still prevents a loop. */
function notYetTold({ repository }: Location, sessionId: string, sections: readonly Section[]): Section[] {
  const memory = new Memory(repository, ['told', sessionId], z.array(z.string()));
  const told = new Set(memory.load());
  const fresh = sections.flatMap((section) => {
    const keyOf = ({ kind, subject, at }: Objection) => shortDigest([section.directory, kind, subject, at ?? '']);
    const objections = section.objections.filter((objection) => !told.has(keyOf(objection)));
    for (const objection of objections) told.add(keyOf(objection));
    return objections.length > 0 ? { ...section, objections } : [];
  });
  if (fresh.length > 0) memory.save([...told]);
  return fresh;
}

function describeSection({ path, objections, watched }: Section, here: Location, rows: number): string[] {
  const lines = [
    ...(path ? [printable(`In ${path}:`)] : []),
    ...firstLines(objections, rows, ({ text }) => `- ${truncate(plain(text), 500)}`, '- '),
  ];
  if (!watched) return lines;
  if (!watched.view) return [...lines, describeProblems(watched, here)];
  const remedy = describeRemedy(watched.view, idsOf(objections.flatMap(({ toRecord }) => toRecord ?? [])), rows);
  return [...lines, ...remedy.map((line) => truncate(printable(line), 500))];
}
