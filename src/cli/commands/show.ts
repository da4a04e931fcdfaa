import { differingInputs } from '../../core/gate/causes.js';
import { DEFAULT_GATE } from '../../core/gate/findings.js';
import type { TaskStatus } from '../../core/gate/task-status.js';
import { includingGlobs } from '../../core/patterns/patterns.js';
import { narrowTo, taskNamed } from '../../core/plan/plan.js';
import { evidenceOf } from '../../core/state/evidence.js';
import type { TaskRecord } from '../../core/state/record.js';
import { decode } from '../../core/text/encoding.js';
import { truncate } from '../../core/text/format.js';
import { confined, inProject } from '../../core/text/paths.js';
import { jsonCauses } from '../../report/json.js';
import { taskDetailLines } from '../../report/task-details.js';
import { localKeptRuns, localReport } from '../../store/local-status.js';
import { compareWithFiles, type ProjectStatus } from '../../verify/project-status.js';
import { runHistory } from '../../verify/run-history.js';
import { Checkout } from '../../workspace/checkout.js';
import { readHead } from '../../workspace/disk.js';
import { loadPlanOrFail, loadProjectState } from '../../workspace/documents.js';
import { listFiles } from '../../workspace/git/listing.js';
import { resolveCommit } from '../../workspace/git/refs.js';
import { examples, type Register } from '../session.js';
import { gitCommand } from '../what-to-commit.js';

const LOG_LINES = 15;
const MAX_LOG_BYTES = 1 << 20;
const MAX_DIFF_PATHS = 20;

export const register: Register = (program, session) => {
  program
    .command('show')
    .description('tell everything about one task: its definition, causes, evidence and log')
    .argument('<id>', 'the task')
    .option('--files', 'also list the files that it covers now')
    .option('--history', "also list its last 20 runs, from git's history")
    .addHelpText('after', examples('show gpu-eval', 'show gpu-eval --history', 'show unit --files --json'))
    .action(async (typedId: string, options: { files?: true; history?: true }) => {
      const project = session.project();
      const plan = loadPlanOrFail(project);
      const state = loadProjectState(project, plan);
      const { id } = taskNamed(plan, typedId);
      const part = narrowTo(plan, [id]);
      const kept = await localKeptRuns(project);
      const tree = new Checkout(project, part, await listFiles(project.repository));
      const projectStatus = await compareWithFiles(tree, part, () => state, {
        keptRuns: kept && (() => kept(state, plan)),
      });
      const report = await localReport(projectStatus, { gate: { ...DEFAULT_GATE, failOn: new Set() } });
      const status = report.statuses.get(id) as TaskStatus;
      const { reason, causes, record, signature, inputs } = status;
      const files = options.files && [...inputs.files.keys()].sort();
      const history = options.history && (await runHistory(projectStatus, plan, status));
      const evidence = evidenceOf(record, signature?.signer);
      const details = {
        status,
        files,
        history,
        logTail: logTail(projectStatus, record),
        diffCommand: await diffCommand(projectStatus, status),
      };
      session.answer(
        { task: id, reason, causes: jsonCauses(causes), evidence, files, history },
        taskDetailLines(report, details, session.cli, session.colours),
      );
    });
};

function logTail({ facts: { tree, hashes } }: ProjectStatus, { log = '' }: TaskRecord): string[] {
  const path = confined(tree.project.prefix, log);
  if (path === undefined || !hashes.logs.has(log)) return [];
  return decode(readHead(tree.disk.locate(tree.diskPath(path)), MAX_LOG_BYTES))
    .trimEnd()
    .split(/\r?\n/)
    .slice(-LOG_LINES)
    .map((line) => truncate(line.replaceAll('\t', '  '), 300));
}

/** Limited to the files that differ from a record, or else to the folders that the task and its dependencies cover. */
async function diffCommand(
  { facts: { tree }, statuses }: ProjectStatus,
  { record }: TaskStatus,
): Promise<string | undefined> {
  const commit = record.run?.commit;
  if (!commit || !/^[0-9a-f]{7,64}$/.test(commit)) return undefined;
  const { project } = tree;
  // A squash leaves the commit of a run in no other clone.
  if (!project.repository.inGit || !(await resolveCommit(project.repository, commit))) return undefined;
  const all = [...statuses.values()];
  const differing = new Set(all.flatMap(({ causes }) => differingInputs(causes)));
  const covered = new Set(
    all.flatMap(({ task }) => includingGlobs(task.patterns).map(({ base }) => inProject(project.prefix, base))),
  );
  const paths = [differing, covered].find(({ size }) => size > 0 && size <= MAX_DIFF_PATHS) ?? ['.'];
  return gitCommand(project, ['diff', commit.slice(0, 12), '--'], [...paths]);
}
