import { render } from '../../core/text/message.js';
import { accept } from '../../recorder/accept.js';
import { warningsAboutIgnored } from '../../recorder/warnings/warnings.js';
import { plain } from '../../report/escape.js';
import { localBase } from '../../workspace/git/base.js';
import { openForRecording } from '../recording.js';
import { BASE_OPTION, examples, KEY_OPTION, type Register } from '../session.js';
import { whatToCommit } from '../what-to-commit.js';

export const register: Register = (program, session) => {
  program
    .command('accept')
    .description('accept that this branch weakens the plan, with a reason')
    .requiredOption('--reason <text>', 'why the plan may ask less; reviewers will read it')
    .option(...BASE_OPTION)
    .option(...KEY_OPTION)
    .addHelpText('after', examples('accept --reason "The legacy board is retired."'))
    .action(async ({ reason, base, key }: { reason: string; base?: string; key?: string }) => {
      const { project, plan, state, recorder } = await openForRecording(session, [], key);
      const status = await recorder.snapshots.ofProject(plan, state);
      const { path, accepted, left } = await accept(recorder, status, await localBase(status.facts.tree, base), reason);
      if (left.length > 0) session.exitCode = 1;
      for (const warning of await warningsAboutIgnored(project, path === undefined ? [] : [path]))
        session.warn(warning);
      session.answer({ path, accepted: accepted.map((text) => render(text)), left: left.map((text) => render(text)) }, [
        ...accepted.map((text) => `Accepted: ${plain(text)}`),
        ...left.map((text) => `Not accepted: ${plain(text)}`),
        ...(path === undefined
          ? ['There is nothing to accept, so nothing was written.']
          : whatToCommit(project, [project.layout.plan, path])),
      ]);
    });
};
