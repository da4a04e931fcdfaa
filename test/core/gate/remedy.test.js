import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandLines } from '../../../src/report/commands.js';
import { NO_COLOUR, terminalReport } from '../../../src/report/terminal.js';
import { Model, NOW, PROPERTY } from '../../rig/model.js';
import { argumentsOf, commandsAfter } from '../../rig/paste.js';

const HOUR = 3_600_000;
const terminal = (report) => terminalReport(report, 'stillgreen', NO_COLOUR).join('\n');
const task = (id, fields) => ({
  id,
  files: [id],
  ...(!fields?.manual && { check: ['run'] }),
  maxWaiver: '3d',
  ...fields,
});
const recorded = (...tasks) => new Model(tasks, Object.fromEntries(tasks.map(({ id }) => [id, '']))).record();

/** Does to a model what the CLI's documentation says that each command does. */
function paste(model, commands) {
  for (const [command, ...args] of commands.map(argumentsOf)) {
    const atStart = model.report().statuses;
    const ids = args.includes('--stale') ? [...atStart.keys()] : [...atStart.keys()].filter((id) => args.includes(id));
    for (const id of ids) {
      const { task, record, current, waitsFor } = model.report().statuses.get(id);
      if (args.includes('--stale')) {
        const isLeftOut = task.manual || task.sideEffects || task.gate === 'release' || atStart.get(id).waiver;
        if (!isLeftOut && !current && waitsFor.length === 0 && (record.result || record.waiver)) model.record(id);
        continue;
      }
      expect(waitsFor.length, `${id} is not ready`).toBe(0);
      expect(command).toBe(task.manual ? 'attest' : 'checkpoint');
      if (command === 'attest') expect(current, `${id} is attested twice`).toBe(args.includes('--force'));
      if (!current || args.includes('--force')) model.record(id);
    }
  }
}

const someTask = fc.record({
  dependsOn: fc.uniqueArray(fc.nat(4), { maxLength: 2 }),
  fields: fc.constantFrom({}, {}, { manual: 'Look.' }, { sideEffects: true }, { advisory: true }),
  isRelease: fc.constantFrom(false, false, false, true),
  event: fc.constantFrom('none', 'none', 'none', 'edit', 'edit', 'edit and record', 'reset', 'never ran'),
  isWaived: fc.boolean(),
});

function projectOf(drafts) {
  const tasks = [];
  for (const [at, { dependsOn, fields, isRelease }] of drafts.entries()) {
    const earlier = dependsOn.filter((index) => index < at).map((index) => tasks[index]);
    const gate = isRelease || earlier.some((one) => one.gate === 'release') ? 'release' : 'merge';
    tasks.push(task(`t${at}`, { ...fields, gate, dependsOn: earlier.map(({ id }) => id) }));
  }
  const model = recorded(...tasks);
  for (const [at, { event }] of drafts.entries()) {
    const id = `t${at}`;
    if (event.startsWith('edit')) model.touch(id);
    if (event === 'edit and record' && model.report().statuses.get(id).ready) model.record(id);
    if (event === 'reset') model.records[id].status = 'pending';
    if (event === 'never ran') delete model.records[id];
  }
  for (const [at, { isWaived, event }] of drafts.entries()) if (isWaived && event !== 'none') model.waive(`t${at}`);
  return model;
}

test('in any plan, the printed commands can be pasted in order, and then the gate passes', () => {
  const gates = fc.constantFrom({}, { release: true }, { failOn: ['stale', 'lapsed', 'waived', 'unverified'] });
  fc.assert(
    fc.property(fc.array(someTask, { minLength: 3, maxLength: 6 }), gates, (drafts, gate) => {
      const model = projectOf(drafts);
      const report = model.report(gate);
      const text = terminal(report);
      paste(model, commandLines(report.remedy.gate.steps, 'stillgreen'));
      expect(model.report(gate).verdict, text).toBe('pass');
      const lifting = commandsAfter('To replace waivers with passes, run:', text);
      paste(model, [...lifting, ...commandsAfter('Before the next release, run:', text)]);
      expect(model.report(gate).verdict, text).toBe('pass');
      const after = model.report(gate).findings;
      if (lifting.length > 0)
        expect(
          after.filter(({ kind }) => kind === 'waived'),
          text,
        ).toEqual([]);
      const due = report.findings.filter(({ excuse, kind }) => excuse === 'release' && kind !== 'waived');
      for (const { task } of due) expect(model.report().statuses.get(task).current, text).toBe(true);
    }),
    PROPERTY,
  );
});

test('a remedy that records a waived task also records what shared its waiver', () => {
  const model = recorded(
    task('rig'),
    task('edited', { dependsOn: ['rig'] }),
    task('look', { dependsOn: ['rig'], manual: 'Look.' }),
  );
  expect(commandLines(model.touch('rig').waive('rig').touch('edited').report().remedy.gate.steps, 'sg')).toEqual([
    'sg checkpoint rig',
    'sg attest look --note "what you checked"',
    'sg checkpoint --stale',
  ]);
});

test('a task that never ran is named when --all would also start a release task', () => {
  const model = recorded(task('slow', { gate: 'release' }), task('new')).touch('slow');
  delete model.records.new;
  expect(commandsAfter('Run:', terminal(model.report()))).toEqual(['stillgreen checkpoint new']);
});

test('renewal names what checkpoint --expiring would not run', () => {
  const renewal = (report) => commandLines(report.remedy.renewal, 'sg');
  const aging = recorded(task('a', { maxAge: '10d' }));
  expect(renewal(aging.report({ now: NOW + 160 * HOUR }))).toEqual(['sg checkpoint --expiring']);
  expect(renewal(aging.report({ asOf: NOW + 160 * HOUR }))).toEqual(['sg checkpoint a --force']);
  const waiting = recorded(task('a'), task('b', { dependsOn: ['a'] }))
    .touch('a', 'b')
    .waive('b');
  expect(renewal(waiting.report({ now: NOW + 47 * HOUR }))).toEqual(['sg checkpoint a b']);
});

test('for a later date, the remedy forces a task that would look current today', () => {
  const model = recorded(task('a'), task('b', { dependsOn: ['a'], maxAge: '3d' }));
  model.records.a.status = 'pending';
  expect(commandLines(model.report({ asOf: NOW + 48 * HOUR }).remedy.gate.steps, 'sg')).toEqual([
    'sg checkpoint --stale',
    'sg checkpoint b --force',
  ]);
});
