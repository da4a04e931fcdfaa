import { existsSync } from 'node:fs';
import { sep } from 'node:path';
import * as z from 'zod/mini';
import { idsOf } from '../../core/gate/task-status.js';
import { firstLines, truncate } from '../../core/text/format.js';
import { msg } from '../../core/text/message.js';
import { plain, printable } from '../../report/escape.js';
import { type Location, locate, projectAt } from '../../workspace/project.js';
import { invocationNote } from '../advice.js';
import { cutToFit, longestThatFits } from '../fit.js';
import { Memory } from '../memory.js';
import { type ProjectBaseline, sessionMemory, shortDigest } from './baseline.js';
import { Blocks, goesAroundTheGate } from './blocks.js';
import { type Objection, objectionsTo, objectionsToDamage } from './objections.js';
import { describeRemedy } from './remedy.js';
import { lostRuns, runsIn, type SeenRun, seenRunSchema } from './seen-runs.js';
import {
  type AgentSession,
  describeProblems,
  pathFrom,
  type WatchedProject,
  watchedProjects,
  watchProject,
} from './watched-projects.js';

interface StopAnswer {
  /** Why the agent is sent back. */
  reason?: string;
  /** For the user, when the agent is let go. */
  notice?: string;
}

/** What a session's last stop left for the next. */
const stopsSchema = z.object({
  told: z.array(z.string()),
  blocksInARow: z.number(),
  /** By the project's directory. */
  runs: z.record(z.string(), z.array(seenRunSchema)),
});

/** The objections in one project. */
interface Section {
  directory: string;
  path: string;
  objections: Objection[];
  watched?: WatchedProject;
  /** For the next stop to compare with. Absent if the project did not load. */
  runs?: SeenRun[];
}

export async function answerStop(
  session: AgentSession,
  wasSentBack: boolean | undefined,
  invocation: string | undefined,
): Promise<StopAnswer> {
  const { id, here } = session;
  const memory = new Memory(here.repository, ['stops', id], stopsSchema);
  const last = memory.load() ?? { told: [], blocksInARow: 0, runs: {} };
  const blocks = new Blocks(last.blocksInARow, wasSentBack);
  const sections = await findObjections(session, last.runs);
  if (sections.length === 0) return {};
  const told = new Set(last.told);
  const fresh = sections.flatMap((section) => {
    const keysOf = ({ kind, subject, changes }: Objection) =>
      changes.map((change) => shortDigest([section.directory, kind, subject, change]));
    const objections = section.objections
      .filter((objection) => blocks.mayRaise(objection) && keysOf(objection).some((key) => !told.has(key)))
      // A long list is cut at its end.
      .sort((a, b) => Number(goesAroundTheGate(b)) - Number(goesAroundTheGate(a)));
    for (const key of objections.flatMap(keysOf)) told.add(key);
    return objections.length > 0 ? { ...section, objections } : [];
  });
  const runs = { ...last.runs };
  for (const section of sections) if (section.runs) runs[section.directory] = section.runs;
  const isCounted = memory.save({ told: [...told], blocksInARow: blocks.countAfter(fresh.length > 0), runs });
  if (fresh.length > 0 && (isCounted || blocks.isSafeUncounted)) return { reason: describe(fresh, here, invocation) };
  const unreadable = sections.flatMap(({ watched }) =>
    watched && !watched.view ? describeProblems(watched, here) : [],
  );
  return unreadable.length > 0 && !blocks.isAfterBlock ? { notice: cutToFit(unreadable.join('\n')) } : {};
}

async function findObjections(agentSession: AgentSession, lastRuns: Record<string, SeenRun[]>): Promise<Section[]> {
  const { here, otherRoots } = agentSession;
  const session = sessionMemory(agentSession).load();
  const baselines = new Map(session?.projects.map((baseline) => [baseline.directory, baseline]));
  const sectionFor = async (watched: WatchedProject): Promise<Section> => {
    const { project, path, view } = watched;
    const since = baselines.get(project.directory) ?? { takenAt: session?.takenAt ?? Infinity, loaded: undefined };
    const section = { directory: project.directory, path, watched };
    if (!view) return { ...section, objections: since.loaded ? objectionsToDamage(watched) : [] };
    const lost = lostRuns(lastRuns[project.directory] ?? since.loaded?.runs ?? [], view.report.statuses);
    return { ...section, objections: await objectionsTo(view, since, lost), runs: [...runsIn(view), ...lost] };
  };
  const sections: Section[] = [];
  for (const watched of await watchedProjects(agentSession)) sections.push(await sectionFor(watched));
  // The agent may have left a project since, or deleted its plan.
  for (const baseline of baselines.values()) {
    const { directory, loaded } = baseline;
    const isNear = [here, ...otherRoots].some((root) => isInReach(baseline, root));
    if (!loaded || !isNear || sections.some((section) => section.directory === directory)) continue;
    const [path, project] = [pathFrom(here, directory), existsSync(directory) && projectAt(locate(directory))];
    const gone: Objection = {
      kind: 'gone',
      subject: loaded.plan,
      changes: [null],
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

function describe(sections: readonly Section[], here: Location, invocation: string | undefined): string {
  const textWith = (rows: number) =>
    [
      'Stillgreen: please deal with the following before you stop, or tell the user what is left.',
      ...firstLines(sections, rows, (section) => describeSection(section, here, rows)),
      ...invocationNote(invocation),
      'Each point is raised only once.',
    ].join('\n');
  return cutToFit(longestThatFits(textWith));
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
