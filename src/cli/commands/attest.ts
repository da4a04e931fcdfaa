import type { Task } from '../../core/plan/plan.js';
import { imagesOf } from '../../core/state/record.js';
import { type Attestation, attest } from '../../recorder/attest.js';
import { printable } from '../../report/escape.js';
import { unsignedLines } from '../checkpoint-summary.js';
import { answerWithReport, openForRecording } from '../recording.js';
import { examples, KEY_OPTION, type Register } from '../session.js';
import { typedPath } from '../what-to-commit.js';

export const register: Register = (program, session) => {
  program
    .command('attest')
    .description('record that a person did a manual task')
    .argument('<id>', 'the manual task')
    .requiredOption('--note <text>', 'what was done and seen; it becomes the log')
    .option('--tester <name>', 'who did it, if not you')
    .option('--commit <ref>', "the build that was tested; the task's files must be the same there as now")
    .option(
      '--image <file>',
      'a PNG or JPEG file for reviewers to see; may be repeated',
      (file, files: string[] = []) => [...files, file],
    )
    .option('--failed', 'record that it failed')
    .option('--force', 'replace an attestation that is still current')
    .option(...KEY_OPTION)
    .addHelpText(
      'after',
      examples(
        'attest device --note "Board rev C: the LED blinks twice."',
        'attest tablet --note "Pinch zoom works." --image photo.jpg',
        'attest device --failed --tester qa-team --commit v2.1-rc1 --note "The LED stays dark."',
      ),
    )
    .action(
      async (id: string, { key, image = [], ...attestation }: Attestation & { key?: string; image?: string[] }) => {
        const { project, recorder, tasks } = await openForRecording(session, [id], key);
        const task = tasks[0] as Task;
        const images = image.map((file) => session.path(file));
        const { record, signingError } = await attest(recorder, task, { ...attestation, images });
        const isUnsigned = signingError !== undefined && !attestation.failed;
        if (isUnsigned) session.exitCode = 1;
        const lines = [
          printable(
            `${attestation.failed ? 'Recorded as failed' : 'Attested'}: ${task.id}. Log: ${typedPath(project, record.log ?? '')}`,
          ),
          ...imagesOf(record).map(({ name, path }) => printable(`Kept ${name} as ${typedPath(project, path)}`)),
          ...(isUnsigned ? unsignedLines(task.id, signingError, session) : []),
        ];
        if (session.json && isUnsigned) session.say(...lines);
        await answerWithReport(session, recorder, [task.id], lines);
      },
    );
};
