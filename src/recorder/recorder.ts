import { userInfo } from 'node:os';
import type { Phrase } from '../core/phrase.js';
import { narrowTo, type Plan, type Task } from '../core/plan.js';
import type { Standing } from '../core/reconcile.js';
import type { TaskRecord } from '../core/record.js';
import { recordOf } from '../core/state.js';
import { inputGlobs } from '../workspace/checkout.js';
import { askGit } from '../workspace/git.js';
import { listFiles } from '../workspace/listing.js';
import type { Project } from '../workspace/project.js';
import { type Survey, surveyWith } from '../workspace/survey.js';
import { logPathOf } from './log-name.js';
import { Store } from './store.js';
import { type Finish, finished } from './transitions.js';
import { warningsAfterRuns } from './warnings.js';

export interface Voice {
  /** How the user calls the CLI, for commands in messages. */
  cli: string;
  warn(text: Phrase): void;
}

/** A task and all that it depends on, as they stand at one moment. */
export interface Look {
  survey: Survey;
  standing: Standing;
}

/** What running a check and attesting have in common. */
export class Recorder {
  private readonly saved: TaskRecord[] = [];

  static async open(project: Project, plan: Plan, voice: Voice): Promise<Recorder> {
    return new Recorder(await Store.open(project, plan), voice, await whoIsRecording(project));
  }

  private constructor(
    readonly store: Store,
    readonly voice: Voice,
    private readonly by: string | undefined,
  ) {}

  async look(task: Task, state = this.store.read()): Promise<Look> {
    const { project, plan } = this.store;
    const part = narrowTo(plan, [task.id]);
    const listing = await listFiles(project.repository, inputGlobs(part));
    const survey = await surveyWith(project, part, state, listing);
    return { survey, standing: survey.standings.get(task.id) as Standing };
  }

  /** Call inside `store.locked`. Gives the log's path. */
  save({ survey, standing }: Look, finish: Omit<Finish, 'by'>): string {
    const { id } = standing.task;
    const log = logPathOf(survey.plan.layout, id);
    const record = finished(recordOf(this.store.read(), id), survey, standing, { ...finish, by: this.by });
    this.store.update(new Map([[id, record]]), new Map([[log, finish.log]]));
    this.saved.push(record);
    return log;
  }

  async warnAboutRecords(): Promise<void> {
    for (const warning of await warningsAfterRuns(this.store.project, this.saved)) this.voice.warn(warning);
  }
}

async function whoIsRecording({ repository }: Project): Promise<string | undefined> {
  const name = process.env.GITHUB_ACTOR || (repository.inGit && (await askGit(repository, ['config', 'user.name'])));
  try {
    return name || userInfo().username;
  } catch {
    // A container's user may have no name.
    return undefined;
  }
}
