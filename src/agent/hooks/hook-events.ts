import { locate } from '../../workspace/project.js';
import { withDefaultBase } from '../project-view.js';
import { takeBaseline } from './baseline.js';
import { briefAll } from './brief-all.js';
import { payloadSchema, senderOf } from './clients.js';
import { answerStop } from './stop.js';
import { watchedProjects } from './watched-projects.js';

/** There is no reply to other events, or where there is no project. */
export async function answerHook(input: unknown, invocation: string | undefined): Promise<object | undefined> {
  const payload = payloadSchema.safeParse(input).data;
  if (!payload) return undefined;
  const client = senderOf(payload);
  const event = payload.hook_event_name;
  if (!Object.hasOwn(client.events, event)) return undefined;
  const moment = client.events[event];
  const [first = '.', ...others] = client.directories(payload);
  const session = {
    id: client.sessionId(payload) ?? '',
    here: locate(first),
    otherRoots: others.map((root) => locate(root)),
  };

  if (moment === 'stop') {
    if (client.wasAborted(payload)) return undefined;
    const { reason, notice } = await answerStop(session, client.wasSentBack(payload), invocation);
    if (reason !== undefined) return client.blockReply(reason);
    return notice === undefined ? undefined : client.noticeReply(notice);
  }

  const watched = await watchedProjects(session);
  if (moment !== 'subagent' && session.id !== '') {
    takeBaseline(session, watched, { midSession: moment === 'prompt' || payload.source === 'compact' });
  }
  if (watched.length === 0) return undefined;
  for (const one of watched) one.view &&= await withDefaultBase(one.view);
  return client.briefReply(briefAll(watched, session.here, invocation), event);
}
