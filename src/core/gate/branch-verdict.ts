import { PathIndex } from '../patterns/path-index.js';
import { Coverage } from '../plan/coverage.js';
import { withDependencies } from '../plan/graph.js';
import { branchTasksOf, isBranchTask, type Task } from '../plan/plan.js';
import { isFailure, latestRun } from '../state/choose-record.js';
import { runsAmong, unbeatenPasses } from '../state/deciding-record.js';
import { canLapse, hasFailed, isInterrupted, runId, type TaskRecord } from '../state/record.js';
import { recordsOf } from '../state/state.js';
import { fail } from '../text/errors.js';
import { inRepository } from '../text/paths.js';
import { type ComparedBase, isRecordsOnly, wasChanged } from './base.js';
import type { Cause } from './causes.js';
import { changeDigest } from './change-digest.js';
import type { Facts, Reconciled } from './facts.js';
import { ownCauses } from './find-causes.js';
import { reconcile, recordTests, statusOf } from './reconcile.js';
import { guardsItsWaiver, signatureOfRecord } from './signatures.js';
import { isSuperseded, plannedWork, type TaskStatus, type TaskStatuses } from './task-status.js';
import { type Touch, touchedTasks } from './touch.js';

/** How a change stands with a branch task that is not current on the checked-out files. */
export type BranchVerdict =
  | { fails: false; because: 'untouched' | 'waived' | 'merge-group' }
  | { fails: false; because: 'passed'; pass: TaskRecord; signer: string | undefined }
  | { fails: true; because: 'failed' }
  /** `onHead` has the task and its dependencies as the author of the change sees them. */
  | { fails: true; because: 'unproven'; onHead: TaskStatuses; movedFile?: string };

/** What a pass on the branch may have against it: the files have moved on, and dependencies answer for themselves. */
const EXCUSED: readonly Cause['code'][] = ['file-changed', 'file-added', 'file-removed'];

/** Adds a verdict to each branch task that is not current. Where it adds none, the task counts as a merge task. */
export function withBranchVerdicts({ facts, statuses }: Reconciled): TaskStatuses {
  const { base } = facts;
  const isOpen = (status: TaskStatus) => isBranchTask(status.task) && !status.current && !isSuperseded(status);
  const isJudged = base.kind === 'compared' || (base.kind === 'none' && base.commit === 'merged');
  if (!isJudged || ![...statuses.values()].some(isOpen)) return statuses;

  const change = base.kind === 'compared' ? new Change(facts, base, statuses) : undefined;
  const judged = new Map<string, TaskStatus>();
  const linked = (list: readonly TaskStatus[]) => list.map(({ task }) => judged.get(task.id) as TaskStatus);
  for (const [id, own] of statuses) {
    const status = { ...own, dependencies: linked(own.dependencies), waitsFor: linked(own.waitsFor) };
    judged.set(id, isOpen(own) ? { ...status, ...(change ? change.judge(status) : UNTOUCHED) } : status);
  }
  return judged;
}

const UNTOUCHED = { branch: { fails: false, because: 'untouched' } } as const;

class Change {
  private readonly touched: ReadonlyMap<string, Touch>;
  private readonly isRecordsOnly: boolean;
  private readonly planned: ReadonlySet<string>;
  private head: Reconciled | undefined;

  constructor(
    private readonly facts: Facts,
    private readonly base: ComparedBase,
    private readonly statuses: TaskStatuses,
  ) {
    this.touched = touchedTasks(facts, base);
    this.isRecordsOnly = isRecordsOnly(facts.plan, base);
    this.planned = plannedWork(statuses);
  }

  /** The first rule that fits applies. Gives what has to be changed in the status. */
  judge(status: TaskStatus): Partial<TaskStatus> {
    const touch = this.touchOf(status);
    if (!touch) return UNTOUCHED;
    if (this.isPlannedWork(status)) return {};
    if (status.waiver || (touch === 'dependency' && this.isOnlyThroughWaivers(status)))
      return { branch: { fails: false, because: 'waived' } };
    if (status.failure) return { branch: { fails: true, because: 'failed' } };
    if (this.base.isMergeGroup) return { branch: { fails: false, because: 'merge-group' } };

    const head = this.onHead();
    const onHead = head.statuses.get(status.task.id) as TaskStatus;
    const movedFile = this.movedFile(status, head);
    const { pass, failure } = movedFile === undefined ? this.resultOnBranch(onHead, head.facts) : {};
    if (pass)
      return {
        branch: {
          fails: false,
          because: 'passed',
          pass,
          signer: signatureOfRecord(status.task, pass, this.facts)?.signer,
        },
      };
    if (onHead.waiver && movedFile === undefined)
      return { branch: { fails: false, because: 'waived' }, waiver: onHead.waiver, waiverProblem: undefined };

    const local = this.asAuthorSees(head);
    const branch = { fails: true, because: 'unproven', onHead: local, movedFile } as const;
    const shown = failure
      ? statusOf(status.task, [failure], onHead.dependencies, head.facts)
      : (local.get(status.task.id) as TaskStatus);
    if (shown.current || movedFile !== undefined) return { branch };
    const { record, signature, waiverProblem } = shown;
    const causes = [
      ...shown.causes.filter(({ code }) => code !== 'dependency'),
      ...status.causes.filter(({ code }) => code === 'dependency'),
    ];
    return causes.length > 0 ? { branch, record, signature, waiverProblem, causes } : { branch };
  }

  private touchOf({ task, records }: TaskStatus): Touch | undefined {
    if (this.base.hasBrokenState && !records.some(canLapse)) return 'own';
    if (this.isRecordsOnly) return undefined;
    const bringsFailure = this.newRuns(task, runsAmong(records)).some(isFailure);
    return bringsFailure ? 'own' : this.touched.get(task.id);
  }

  private newRuns({ id }: Task, runs: readonly TaskRecord[]): TaskRecord[] {
    const known = new Set(recordsOf(this.base.state, id).map(runId));
    return runs.filter((record) => !known.has(runId(record)));
  }

  /** Moving a task's files away does not turn it into planned work. */
  private isPlannedWork({ task, records }: TaskStatus): boolean {
    const { plan: former, state, changes } = this.base;
    if (!this.planned.has(task.id) || [...records, ...recordsOf(state, task.id)].some(canLapse)) return false;
    if (!former?.tasks.has(task.id)) return true;
    const { index } = this.facts.tree;
    const paths = new Set([...index.all(), ...changes.keys()].filter((path) => changes.get(path) !== 'added'));
    const atBase = new Coverage(former, new PathIndex(paths, index.submodules));
    return withDependencies(former.tasks, [task.id]).some(({ patterns }) => {
      return [...atBase.select(patterns).matched.values()].some(({ length }) => length === 0);
    });
  }

  private isOnlyThroughWaivers({ task, dependencies }: TaskStatus): boolean {
    const reached = dependencies.filter((dependency) => this.touched.has(dependency.task.id));
    return (
      !guardsItsWaiver(task, this.facts) &&
      reached.every(({ waiver, branch }) => waiver || branch?.because === 'waived')
    );
  }

  /** The checkout's plan and records, with the files of the head. */
  private onHead(): Reconciled {
    const { facts, base, statuses } = this;
    if (base.head === undefined) return { facts, statuses };
    if (base.head === 'not-fetched') {
      fail(
        'CHECKOUT',
        'A branch task is judged on the head of the pull request, which the checkout does not have. In the checkout step, set "fetch-depth: 2", and remove any "filter".',
      );
    }
    const onHead = { ...facts, hashes: base.head, plan: branchTasksOf(facts.plan) };
    this.head ??= { facts: onHead, statuses: reconcile(onHead) };
    return this.head;
  }

  /** Without the run files that only the base has, whose causes would name files that the change leaves alone. */
  private asAuthorSees({ facts, statuses }: Reconciled): TaskStatuses {
    const { incoming } = this.base;
    const { state, plan } = facts;
    const own = state.runFiles.filter(({ path }) => !incoming?.has(inRepository(plan.layout.prefix, path)));
    const ids = new Set(own.map(({ id }) => id));
    const runFiles = state.runFiles.filter((file) => own.includes(file) || !ids.has(file.id));
    return runFiles.length === state.runFiles.length
      ? statuses
      : reconcile({ ...facts, state: { ...state, runFiles } });
  }

  /** Git carries an edit over to where the base has moved the file. No run on the branch has seen it there. */
  private movedFile({ task }: TaskStatus, head: Reconciled): string | undefined {
    const { plan, hashes } = this.facts;
    if (head.facts === this.facts) return undefined;
    return withDependencies(plan.tasks, [task.id])
      .flatMap(({ id }) =>
        [...(hashes.inputs.get(id)?.files.keys() ?? [])].filter(
          (path) => !head.facts.hashes.inputs.get(id)?.files.has(path),
        ),
      )
      .find((path) => wasChanged(plan, this.base, path));
  }

  /** Runs on the head's files compete with runs of the same change, wherever those were made. */
  private resultOnBranch(status: TaskStatus, facts: Facts): { pass?: TaskRecord; failure?: TaskRecord } {
    const { plan, hashes, tree, keptRuns } = facts;
    const { task, records } = status;
    const tests = recordTests(status, facts);
    const digest = changeDigest(plan, task.id, this.base.changes, hashes, tree.index.submodules);
    const kept = keptRuns?.get(task.id);
    const runs = runsAmong(kept && hasFailed(kept) ? [...records, kept] : records);
    // An interruption shows the inputs of the run before it, which may be the base's.
    const ofChange = new Set(
      this.newRuns(task, runs).filter((record) => record.run?.change === digest || isInterrupted(record)),
    );
    const contenders = runs.filter((record) => ofChange.has(record) || tests.hasTodaysInputs(record));
    const counts = (pass: TaskRecord) =>
      pass.status === 'verified' &&
      tests.isSigned(pass) &&
      ownCauses(task, pass, facts).every((cause) =>
        cause.code === 'mode-changed'
          ? ofChange.has(pass) && !wasChanged(plan, this.base, cause.path)
          : EXCUSED.includes(cause.code),
      );
    const unbeaten = unbeatenPasses(contenders);
    const [passes, failures] = [unbeaten.filter(counts), unbeaten.length > 0 ? [] : contenders.filter(isFailure)];
    return {
      pass: passes.length > 0 ? latestRun(passes) : undefined,
      failure: failures.length > 0 ? latestRun(failures) : undefined,
    };
  }
}
