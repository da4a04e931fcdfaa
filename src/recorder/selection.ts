import { quoted } from '../core/phrase.js';
import type { Task } from '../core/plan.js';
import { refuse } from '../core/problems.js';
import { idsWhere, needsForce, onlyWaits, type Standing } from '../core/reconcile.js';
import { hasPassed } from '../core/record.js';
import { commandToRecord } from '../report/commands.js';
import type { Survey } from '../workspace/survey.js';
import { refuseNotReady } from './preflight.js';
import type { Recorder } from './recorder.js';

export interface Request {
  tasks: readonly Task[] | 'stale' | 'all';
  force: boolean;
  jobs: number;
}

/** The ids that a request stands for. What is sure to be refused later is refused now, before anything runs. */
export function selectTasks(survey: Survey, { tasks, force }: Request, { store, voice }: Recorder): Set<string> {
  if (tasks === 'all') return new Set(survey.standings.keys());
  if (tasks === 'stale')
    return new Set(idsWhere(survey.standings, ({ current, record }) => !current && hasPassed(record)));
  const named = new Set(tasks.map(({ id }) => id));
  const willBeCurrent = new Set<Standing>();
  for (const standing of survey.standings.values()) {
    const { task, waitsFor } = standing;
    const blockers = waitsFor.filter((dependency) => !willBeCurrent.has(dependency));
    if (!named.has(task.id)) {
      if (onlyWaits(standing) && waitsFor.length > 0 && blockers.length === 0) willBeCurrent.add(standing);
      continue;
    }
    store.refuseIfRunning(task.id);
    const command = commandToRecord(standing, voice.cli);
    if (task.manual !== undefined) {
      refuse(
        'USAGE',
        `Task ${quoted(task.id)} is manual, so there is no check to run. Do what it says, then run: ${command}`,
      );
    }
    if (blockers.length > 0) refuseNotReady(survey, { ...standing, waitsFor: blockers }, voice.cli);
    if (needsForce(standing) && !force) {
      const message = `Task ${quoted(task.id)} has side effects, and its last run was interrupted, so some may have happened.`;
      refuse('USAGE', `${message} Judge that first, then run: ${command}`);
    }
    willBeCurrent.add(standing);
  }
  return named;
}
