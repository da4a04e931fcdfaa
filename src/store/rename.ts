import { applyEdits, type Edit, findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import { readJson } from '../core/json/document.js';
import { descriptionOf } from '../core/json/fields.js';
import { type Plan, taskNamed } from '../core/plan/plan.js';
import { planFile, readPlan } from '../core/plan/read-plan.js';
import { taskShape } from '../core/plan/task-fields.js';
import { logPathOf, renamedRunFile } from '../core/state/file-names.js';
import { isBlank, isPass, type TaskRecord, withFields } from '../core/state/record.js';
import { asOperands, recordOf, recordsOf, runFilesOf } from '../core/state/state.js';
import { decode, encode, encodingOf } from '../core/text/encoding.js';
import { fail, failIfAny } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { readDocument } from '../workspace/documents.js';
import type { Project } from '../workspace/project.js';
import { readFiles } from './record-files.js';
import { Store } from './store.js';

export interface Renamed {
  /** False if an earlier call has done it all. */
  changed: boolean;
  hasRecord: boolean;
  /** The tasks with a record that depend on it, directly or through others. */
  dependents: string[];
  /** Which parts of its record have a signature. A signature names the old id, so it no longer counts. */
  signed: { run: boolean; waiver: boolean };
}

/** Renames a task in the plan, in `dependsOn` and in its records, with their logs. No hash is rewritten. */
export async function renameTask(project: Project, from: string, to: string): Promise<Renamed> {
  if (!taskShape.id.safeParse(to).success)
    fail('USAGE', `${quoted(to)} is not a valid id. It must be ${descriptionOf(taskShape.id)}.`);
  if (from === to) fail('USAGE', 'The old and the new id are the same. Give a different new id.');
  const store = await Store.open(project, renamedPlan(project, from, to).plan);
  const { plan, changed, moved } = await store.locked(() => rename(store, from, to));
  const affected = new Set([to]);
  for (const { id, dependsOn } of plan.tasks.values()) if (dependsOn.some((one) => affected.has(one))) affected.add(id);
  const needsSignature = plan.tasks.get(to)?.signedBy !== undefined;
  return {
    changed,
    hasRecord: !recordsOf(store.read(), to).every(isBlank),
    dependents: [...affected].slice(1).filter((id) => changed && !recordsOf(store.read(), id).every(isBlank)),
    signed: {
      run: needsSignature && moved.some((record) => isPass(record) && record.run?.signature),
      waiver: (needsSignature || plan.approvers !== undefined) && moved.some(({ waiver }) => waiver?.signature),
    },
  };
}

/** Finishes whatever is left to do, so that it can be repeated after a crash or a merge. Call inside the lock. */
function rename(store: Store, from: string, to: string): { plan: Plan; changed: boolean; moved: TaskRecord[] } {
  const { project } = store;
  const { plan, edited } = renamedPlan(project, from, to);
  const state = store.read();
  for (const id of [from, to]) store.failIfRunning(id);
  const [record, runFiles] = [recordOf(state, from), runFilesOf(state, from)];
  if (!isBlank(record) && !isBlank(recordOf(state, to))) {
    fail('USAGE', `Both ${quoted(from)} and ${quoted(to)} have a record, and a task can keep only one.`, {
      fixes: [
        { purpose: `To keep that of ${quoted(from)}, first`, args: ['forget', to, '--force'] },
        {
          purpose: `To keep that of ${quoted(to)}, first`,
          args: ['forget', ...asOperands(from), ...(edited ? ['--force'] : [])],
        },
      ],
    });
  }
  const changed = edited !== undefined || state.records.has(from) || runFiles.length > 0;
  if (!changed && recordsOf(state, to).every(isBlank))
    fail('USAGE', `Neither the plan nor the state has a task ${quoted(from)}, so there is nothing to rename.`);

  const moved = [record, ...runFiles.map((file) => file.record)];
  const contents = new Map(moved.flatMap((one) => [...readFiles(project, one)]));
  const records = new Map<string, TaskRecord | undefined>(state.records.has(from) ? [[from, undefined]] : []);
  if (!isBlank(record))
    records.set(
      to,
      contents.has(record.logHash ?? '') ? withFields(record, { log: logPathOf(project.layout, to) }) : record,
    );
  const addRunFiles = runFiles.map((file) => renamedRunFile(file, to));
  store.edit({
    records: records.size > 0 ? records : undefined,
    addRunFiles,
    removeRunFiles: runFiles,
    contents,
    plan: edited,
  });
  return { plan, changed, moved };
}

/** `edited` is undefined if the plan has no mention of the old id. */
function renamedPlan(project: Project, from: string, to: string): { plan: Plan; edited: Buffer | undefined } {
  const original = readDocument(project.directory, planFile(project.layout)) ?? Buffer.alloc(0);
  const edited = renamedInPlan(project, original, from, to);
  const plan = readPlan(project.layout, edited);
  if (!plan.tasks.has(to)) taskNamed(plan, from);
  return { plan, edited: edited.equals(original) ? undefined : edited };
}

/** Replaces just the strings, so that comments, layout and encoding stay as they are. */
function renamedInPlan({ layout }: Project, bytes: Buffer, from: string, to: string): Buffer {
  failIfAny(readJson(planFile(layout), bytes).problems);
  const encoding = encodingOf(bytes);
  const text = decode(bytes);
  const root = parseTree(text, [], { allowTrailingComma: true });
  const tasks = (root && findNodeAtLocation(root, ['tasks'])?.children) ?? [];
  const ids = tasks.flatMap((task) => findNodeAtLocation(task, ['id']) ?? []);
  if ([from, to].every((id) => ids.some(({ value }) => value === id))) {
    fail('USAGE', `The plan has both ${quoted(from)} and ${quoted(to)}. Choose a new id that no task has.`);
  }
  const dependencies = tasks.flatMap((task): Node[] => findNodeAtLocation(task, ['dependsOn'])?.children ?? []);
  const edits = [...ids, ...dependencies]
    .filter(({ value }) => value === from)
    .map(({ offset, length }): Edit => ({ offset, length, content: JSON.stringify(to) }));
  const hasMark = encoding !== 'utf-8' || bytes[0] === 0xef;
  return encode((hasMark ? '\uFEFF' : '') + applyEdits(text, edits), encoding);
}
