import { narrowTo, taskNamed } from '../../core/plan/plan.js';
import { Recorder } from '../../recorder/recorder.js';
import { signRecords } from '../../recorder/signing/sign-records.js';
import { jsonReport } from '../../report/json.js';
import { verifyProject } from '../../verify/verify.js';
import { loadForRecording } from '../../workspace/documents.js';
import { examples, KEY_OPTION, type Register } from '../session.js';
import { whatToCommit } from '../what-to-commit.js';

export const register: Register = (program, session) => {
  program
    .command('sign')
    .description('sign records without running their checks again; sign only runs that you vouch for')
    .argument('<ids...>', 'the tasks to sign')
    .option(...KEY_OPTION)
    .addHelpText('after', examples('sign rig', 'sign rig soak --key ~/.ssh/id_ed25519'))
    .action(async (typedIds: string[], { key }: { key?: string }) => {
      const project = session.project();
      const { plan, state } = loadForRecording(project);
      const ids = typedIds.map((id) => taskNamed(plan, id).id);
      const recorder = await Recorder.open(project, plan, session, session.keyFile(key));
      await signRecords(recorder, await recorder.snapshots.ofProject(narrowTo(plan, ids), state), ids);
      const report = session.json ? jsonReport(await verifyProject(project)) : {};
      session.answer(
        () => report,
        () => [`Signed: ${ids.join(', ')}`, ...whatToCommit(project)],
      );
    });
};
