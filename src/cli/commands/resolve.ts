import { isInterrupted } from '../../core/state/record.js';
import { firstLines } from '../../core/text/format.js';
import { listNames, render } from '../../core/text/message.js';
import type { Resolution } from '../../merge/merge-records.js';
import { resolveConflict } from '../../merge/resolve-conflict.js';
import { resolveCopies } from '../../merge/resolve-copies.js';
import { printable } from '../../report/escape.js';
import { Store } from '../../store/store.js';
import { loadPlan } from '../../workspace/documents.js';
import { examples, type Register } from '../session.js';
import { whatToCommit } from '../what-to-commit.js';

export const register: Register = (program, session) => {
  program
    .command('resolve')
    .description('resolve a git conflict in the records, or take in a kept run or the records of other copies')
    .option('--from <dirs...>', 'copies of the project, such as CI shards')
    .addHelpText('after', examples('resolve', 'resolve --from shards/*'))
    .action(async ({ from }: { from?: string[] }) => {
      const project = session.project();
      const store = await Store.open(project, loadPlan(project));
      const answer = ({ kept, dropped, runFiles }: Resolution, closing: string[]) =>
        session.answer(
          { kept: kept.map(({ task, source }) => ({ task, source })), dropped, runFiles },
          [...describe({ kept, dropped, runFiles }), ...closing].map(printable),
        );
      if (from) {
        const resolution = await resolveCopies(store, new Map(from.map((name) => [name, session.path(name)])));
        return answer(
          resolution,
          resolution.kept.length + resolution.runFiles.length > 0
            ? whatToCommit(project)
            : ['The copies have no new records.'],
        );
      }
      const resolution = await resolveConflict(store);
      if (!resolution) return answer({ kept: [], dropped: [], runFiles: [] }, ['State and evidence have no conflict.']);
      if (!resolution.staged) return answer(resolution, whatToCommit(project));
      answer(resolution, [
        ...resolution.untouched.map((path) => `Still in conflict, because it is not a task's log: ${path}`),
        `State and evidence are staged. ${session.suggest('Once any other conflicts are resolved, to see what to recheck', 'status')}`,
      ]);
    });
};

function describe({ kept, dropped, runFiles }: Resolution): string[] {
  return [
    ...kept.map(({ task, source, record, lacksLog }) => {
      const what = isInterrupted(record) ? 'interrupted' : (record.result ?? 'no run');
      const waiver = record.waiver ? ', with a waiver' : '';
      return `${task}: kept the record from ${source} (${what}${waiver})${lacksLog ? ', but its log was not found, so it must be recorded again' : ''}`;
    }),
    ...firstLines(runFiles, 20, (path) => `Kept the run file ${path}`),
    ...(dropped.length > 0
      ? [`Dropped, because their tasks are not in the plan: ${render(listNames(dropped, 1000))}`]
      : []),
  ];
}
