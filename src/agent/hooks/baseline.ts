import * as z from 'zod/mini';
import type { TaskStatus } from '../../core/gate/task-status.js';
import { canonicalJson, sha256 } from '../../core/json/digest.js';
import { planFile } from '../../core/plan/read-plan.js';
import { hasRun, isInterrupted } from '../../core/state/record.js';
import { decode } from '../../core/text/encoding.js';
import { readDocument } from '../../workspace/documents.js';
import { Memory } from '../memory.js';
import type { ProjectView } from '../project-view.js';
import { runsIn, seenRunSchema } from './seen-runs.js';
import type { AgentSession, WatchedProject } from './watched-projects.js';

const taskSchema = z.object({
  id: z.string(),
  current: z.boolean(),
  /** Whether the handoff note falsely called it done. */
  claimed: z.boolean(),
  inputs: z.string(),
  /** Absent if no run had been started. */
  record: z.optional(z.string()),
  checkedAt: z.optional(z.string()),
  waivedAt: z.optional(z.string()),
});

const projectSchema = z.object({
  directory: z.string(),
  /** The root of its work tree. */
  root: z.string(),
  takenAt: z.number(),
  /** Absent if the project did not load. */
  loaded: z.optional(
    z.object({
      plan: z.string(),
      /** The text of the plan and of `allowed_signers`, by path. */
      files: z.record(z.string(), z.string()),
      hasState: z.boolean(),
      tasks: z.array(taskSchema),
      runs: z.array(seenRunSchema),
      /** When each acceptance was given, by path. */
      acceptances: z.record(z.string(), z.string()),
    }),
  ),
});

/** How an agent's session found its projects. It holds digests, not file lists, so that it stays small. */
const sessionSchema = z.object({ takenAt: z.number(), projects: z.array(projectSchema) });

export type TaskBaseline = z.output<typeof taskSchema>;
export type ProjectBaseline = z.output<typeof projectSchema>;

export function sessionMemory({ id, here }: AgentSession) {
  return new Memory(here.repository, ['baseline', id], sessionSchema);
}

/**
 * A project keeps its first baseline. A session that is resumed elsewhere gains the projects there, but one that was
 * only compacted does not: the agent may have changed them already.
 */
export function takeBaseline(
  agentSession: AgentSession,
  watched: readonly WatchedProject[],
  { midSession = false },
): void {
  const memory = sessionMemory(agentSession);
  const session = memory.load();
  const known = session?.projects ?? [];
  const unseen = watched.filter(({ project }) => !known.some(({ directory }) => directory === project.directory));
  if (session && (midSession || unseen.length === 0)) return;
  const takenAt = Date.now();
  const added = unseen.map(({ project: { directory, repository }, view }) => ({
    directory,
    root: repository.root,
    takenAt,
    loaded: view && summarizeProject(view),
  }));
  memory.save({ takenAt: session?.takenAt ?? takenAt, projects: [...known, ...added] });
}

export function shortDigest(value: unknown): string {
  return sha256(canonicalJson(value)).slice(0, 16);
}

export function summarizeTask({ task, record, inputs, current }: TaskStatus): Omit<TaskBaseline, 'claimed'> {
  return {
    id: task.id,
    current,
    inputs: shortDigest([task.definition, task.argv, Object.fromEntries(inputs.files)]),
    record: hasRun(record) || isInterrupted(record) ? shortDigest({ ...record.stored, waiver: undefined }) : undefined,
    checkedAt: record.checkedAt,
    waivedAt: record.waiver?.at,
  };
}

export function planFiles({ facts: { tree, signers } }: ProjectView): Record<string, string> {
  const { directory, layout } = tree.project;
  return {
    [layout.plan]: decode(readDocument(directory, planFile(layout)) ?? new Uint8Array()),
    [layout.signers]: signers.lines.map(({ text }) => text).join('\n'),
  };
}

function summarizeProject(view: ProjectView): ProjectBaseline['loaded'] {
  const claimed = new Set(view.report.findings.filter(({ kind }) => kind === 'handoff').map(({ task }) => task));
  return {
    plan: view.facts.plan.layout.plan,
    files: planFiles(view),
    hasState: view.facts.state.locate !== undefined,
    tasks: [...view.report.statuses.values()].map((status) => ({
      ...summarizeTask(status),
      claimed: claimed.has(status.task.id),
    })),
    runs: runsIn(view),
    acceptances: Object.fromEntries(view.facts.acceptances.map(({ path, acceptance }) => [path, acceptance?.at ?? ''])),
  };
}
