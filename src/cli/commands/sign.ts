import { narrowTo } from '../../core/plan/plan.js';
import { signRecords } from '../../recorder/signing/sign-records.js';
import { answerWithReport, openForRecording } from '../recording.js';
import { examples, KEY_OPTION, type Register } from '../session.js';

export const register: Register = (program, session) => {
  program
    .command('sign')
    .description('sign records without running their checks again; sign only runs that you vouch for')
    .argument('<ids...>', 'the tasks to sign')
    .option(...KEY_OPTION)
    .addHelpText('after', examples('sign rig', 'sign rig soak --key ~/.ssh/id_ed25519'))
    .action(async (typedIds: string[], { key }: { key?: string }) => {
      const { plan, state, recorder, ids } = await openForRecording(session, typedIds, key);
      await signRecords(recorder, await recorder.snapshots.ofProject(narrowTo(plan, ids), state), ids);
      await answerWithReport(session, recorder, ids, [`Signed: ${ids.join(', ')}`]);
    });
};
