import * as z from 'zod/mini';
import { firstLines, pluralize, truncate } from '../../core/text/format.js';
import { cliFor, commandLine } from '../../report/commands.js';
import { printable } from '../../report/escape.js';
import { type Location, locate } from '../../workspace/project.js';
import { invocationNote } from '../advice.js';
import { brief, briefWith, countCurrent, longestThatFits, MAX_BRIEF } from '../brief.js';
import { takeBaseline } from './baseline.js';
import { answerStop, type StopReply } from './stop.js';
import { describeProblems, type WatchedProject, watchedProjects } from './watched-projects.js';

export const HOOK_EVENTS = ['SessionStart', 'SubagentStart', 'Stop'] as const;

const eventSchema = z.object({
  hook_event_name: z.enum(HOOK_EVENTS),
  session_id: z.catch(z.string(), ''),
  cwd: z.catch(z.string().check(z.minLength(1)), '.'),
  source: z.catch(z.string(), ''),
  stop_hook_active: z.catch(z.boolean(), false),
});

/** Exactly these keys: Codex CLI reads the same shapes and rejects any other. */
type HookReply =
  { hookSpecificOutput: { hookEventName: 'SessionStart' | 'SubagentStart'; additionalContext: string } } | StopReply;

/** There is no reply to other events, or where there is no project. */
export async function answerHook(input: unknown, invocation: string | undefined): Promise<HookReply | undefined> {
  const event = eventSchema.safeParse(input).data;
  if (!event) return undefined;
  const { hook_event_name: hookEventName, session_id: sessionId } = event;
  const here = locate(event.cwd);
  // `stop_hook_active` says that the agent was sent back just now. Blocking again could trap it.
  if (hookEventName === 'Stop') return event.stop_hook_active ? undefined : answerStop(here, sessionId, invocation);

  const watched = await watchedProjects(here);
  if (hookEventName === 'SessionStart' && sessionId !== '') {
    takeBaseline(here, sessionId, watched, { midSession: event.source === 'compact' });
  }
  if (watched.length === 0) return undefined;
  const additionalContext = truncate(briefAll(watched, here, invocation), MAX_BRIEF - 1);
  return { hookSpecificOutput: { hookEventName, additionalContext } };
}

function briefAll(watched: readonly WatchedProject[], here: Location, invocation: string | undefined): string {
  const [only] = watched;
  if (only?.path === '') return only.view ? brief(only.view, invocation) : describeProblems(only, here);
  const intro = [
    `Stillgreen has ${pluralize(watched.length, 'project')} below this directory.`,
    ...invocationNote(invocation),
  ];
  const whole = longestThatFits((rows) =>
    [
      intro.join('\n'),
      ...watched.map(
        (one) => `${printable(`# ${one.path}`)}\n${one.view ? briefWith(rows, one.view) : describeProblems(one, here)}`,
      ),
    ].join('\n\n'),
  );
  if (whole.length < MAX_BRIEF) return whole;
  const needsWork = ({ view }: WatchedProject) => Number(view?.report.findings.length !== 0);
  const summary = ({ path, view }: WatchedProject) =>
    truncate(
      printable(
        `- ${path}: ${view ? countCurrent(view.report) : 'it does not load'}. Details: ${commandLine(['brief'], cliFor(path))}`,
      ),
      400,
    );
  const sorted = watched.toSorted((a, b) => needsWork(b) - needsWork(a));
  return longestThatFits((rows) => [...intro, ...firstLines(sorted, rows * 5, summary, '- ')].join('\n'));
}
