import { quoted } from '../core/phrase.js';
import type { Task } from '../core/plan.js';
import { refuse } from '../core/problems.js';
import { commandFor, NOTE_PLACEHOLDER } from '../report/commands.js';
import { LogWriter } from './log.js';
import { preflight } from './preflight.js';
import type { Recorder } from './recorder.js';

/** Records a person's word on a manual task. Gives the path of the log, which holds their note. */
export async function attest(recorder: Recorder, task: Task, note: string, force: boolean): Promise<string> {
  const { store, voice } = recorder;
  if (task.manual === undefined) {
    const command = commandFor({ run: 'named', ids: [task.id] }, voice.cli);
    refuse('USAGE', `Task ${quoted(task.id)} has a check, and only a run can verify it. Run: ${command}`);
  }
  // A remedy pasted whole must not attest to something that nobody did.
  if (note === NOTE_PLACEHOLDER || !/[^\s\p{Cc}]/u.test(note)) {
    refuse(
      'USAGE',
      `The task says ${quoted(task.manual)}. Do that, then say in your own words with --note what you saw.`,
    );
  }
  const look = await recorder.look(task);
  if (look.standing.current && !force) {
    refuse('USAGE', `Task ${quoted(task.id)} is current already. Add --force to replace its attestation.`);
  }
  for (const warning of await preflight(look.survey, look.standing, voice.cli)) voice.warn(warning);
  const writer = new LogWriter(store.project.directory);
  writer.stream()(Buffer.from(note));
  const log = await store.locked(() => recorder.save(look, { result: 'attested', log: writer.finish() }));
  await recorder.warnAboutRecords();
  return log;
}
