import { join } from 'node:path';
import { applyEdits, type Edit, findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import { readJson } from '../core/json/document.js';
import { descriptionOf } from '../core/json/fields.js';
import { taskNamed } from '../core/plan/plan.js';
import { planFile, readPlan } from '../core/plan/read-plan.js';
import { taskShape } from '../core/plan/task-fields.js';
import { logPathOf } from '../core/state/log-name.js';
import { isBlank, isPass, type TaskRecord } from '../core/state/record.js';
import { recordOf } from '../core/state/state.js';
import { withFields } from '../core/state/transitions.js';
import { decode, encode, encodingOf } from '../core/text/encoding.js';
import { fail, failIfAny } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';
import { readDocument } from '../workspace/documents.js';
import type { Project } from '../workspace/project.js';
import { saveFiles } from './save-files.js';
import { Store } from './store.js';

export interface Renamed {
  hasRecord: boolean;
  /** The tasks with a record that depend on it, directly or through others. */
  dependents: string[];
  /** Which parts of its record have a signature. A signature names the old id, so it no longer counts. */
  signed: { run: boolean; waiver: boolean };
}

/** Renames a task in the plan, in `dependsOn` and in the state, with its log. No hash is rewritten. */
export async function renameTask(project: Project, from: string, to: string): Promise<Renamed> {
  const { directory, layout } = project;
  if (!taskShape.id.safeParse(to).success)
    fail('USAGE', `${quoted(to)} is not a valid id. It must be ${descriptionOf(taskShape.id)}.`);
  if (from === to) fail('USAGE', 'The old and the new id are the same. Give a different new id.');
  const original = readDocument(directory, planFile(layout)) ?? Buffer.alloc(0);
  const edited = renamedInPlan(project, original, from, to);
  const plan = readPlan(layout, edited);
  if (!plan.tasks.has(to)) taskNamed(plan, from);
  const isPlanEdited = !edited.equals(original);

  const store = await Store.open(project, plan);
  const check = () => {
    const { records } = store.read();
    for (const id of [from, to]) store.failIfRunning(id);
    if (!isBlank(recordOf({ records }, to))) {
      fail('USAGE', `${quoted(to)} already has a record, which a rename would replace.`, {
        fixes: [{ purpose: 'To delete that record first', args: ['forget', to, '--force'] }],
      });
    }
    if (!isPlanEdited && !records.has(from))
      fail('USAGE', `Neither the plan nor the state has a task ${quoted(from)}, so there is nothing to rename.`);
  };
  await store.locked(check);
  // The plan goes first. If we die in between, the same command finishes the job.
  if (isPlanEdited) await saveFiles(project, new Map([[join(directory, layout.plan), edited]]));
  const record = await store.locked(() => {
    check();
    return moveRecord(store, from, to);
  });
  const affected = new Set([to]);
  for (const { id, dependsOn } of plan.tasks.values()) if (dependsOn.some((one) => affected.has(one))) affected.add(id);
  const needsSignature = plan.tasks.get(to)?.signedBy !== undefined;
  return {
    hasRecord: !isBlank(record),
    dependents: [...affected].slice(1).filter((id) => !isBlank(recordOf(store.read(), id))),
    signed: {
      run: needsSignature && isPass(record) && record.run?.signature !== undefined,
      waiver: (needsSignature || plan.approvers !== undefined) && record.waiver?.signature !== undefined,
    },
  };
}

function moveRecord(store: Store, from: string, to: string): TaskRecord {
  const record = recordOf(store.read(), from);
  const contents = store.readFiles(record);
  const moved = contents.has(record.logHash ?? '')
    ? withFields(record, { log: logPathOf(store.project.layout, to) })
    : record;
  store.update(
    new Map([
      [from, undefined],
      [to, moved],
    ]),
    contents,
  );
  return moved;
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
