import { loadBase, NO_BASE, withSharedRunFiles } from '../../src/core/gate/base.js';
import { changeDigest } from '../../src/core/gate/change-digest.js';
import { DEFAULT_GATE } from '../../src/core/gate/findings.js';
import { judge } from '../../src/core/gate/judge.js';
import { reconcile } from '../../src/core/gate/reconcile.js';
import { signedTextOfRecord, signedTextOfWaiver } from '../../src/core/gate/signatures.js';
import { expectedFingerprint, runInputsOf } from '../../src/core/gate/task-status.js';
import { waiverInputs } from '../../src/core/gate/waivers.js';
import { sha256 } from '../../src/core/json/digest.js';
import { PathIndex } from '../../src/core/patterns/path-index.js';
import { Coverage } from '../../src/core/plan/coverage.js';
import { layoutsOf } from '../../src/core/plan/layout.js';
import { readPlan } from '../../src/core/plan/read-plan.js';
import { parseSigners } from '../../src/core/signing/allowed-signers.js';
import { fingerprintOf, toRecord } from '../../src/core/state/record.js';
import { isRunFile, loadState } from '../../src/core/state/source.js';
import { NOW } from './model.js';

const LAYOUT = layoutsOf('').find(({ plan }) => plan.startsWith('.stillgreen/'));
const MINUTE = 60_000;

/** A time, in hours from `NOW`. */
export const hour = (hours) => new Date(NOW + hours * 60 * MINUTE).toISOString();
export const runPath = (name) => `.stillgreen/runs/${name}.json`;
export const branchTask = (id, more) => ({
  id,
  files: [id],
  check: ['run', id],
  gate: 'branch',
  maxWaiver: '7d',
  ...more,
});

/**
 * The files of one commit, in memory, for tests of the pure parts that need run files and branches. Every method gives a
 * new snapshot. A record gets a name, which is its run file's name and its `by`.
 */
export class Snapshot {
  constructor(files, { executable = new Set(), start, ticks = 0 } = {}) {
    Object.assign(this, { files, executable, start, ticks });
  }

  /** Each task gets the files `ID/a`, `ID/b` and `ID/c`. */
  static of(tasks, top) {
    const paths = ['README', ...tasks.flatMap(({ id }) => ['a', 'b', 'c'].map((name) => `${id}/${name}`))];
    return new Snapshot(new Map(paths.map((path) => [path, '0']))).write({
      [LAYOUT.plan]: { version: 1, ...top, tasks },
    });
  }

  /** An undefined content deletes the file. */
  write(changes) {
    const files = new Map(this.files);
    for (const [path, content] of Object.entries(changes)) {
      if (content === undefined) files.delete(path);
      else files.set(path, typeof content === 'string' ? content : JSON.stringify(content));
    }
    return new Snapshot(files, { ...this, ticks: this.ticks + 1 });
  }

  edit(...paths) {
    return this.write(Object.fromEntries(paths.map((path) => [path, `${this.files.get(path) ?? ''}!`])));
  }

  editJson(path, change) {
    const value = JSON.parse(this.files.get(path));
    change(value);
    return this.write({ [path]: value });
  }

  editPlan(change) {
    return this.editJson(LAYOUT.plan, change);
  }

  editTask(id, fields) {
    return this.editPlan(({ tasks }) =>
      Object.assign(
        tasks.find((task) => task.id === id),
        fields,
      ),
    );
  }

  editRun(name, change) {
    return this.editJson(runPath(name), ({ tasks }) => change(Object.values(tasks)[0]));
  }

  withExecutable(...paths) {
    return new Snapshot(this.files, { ...this, executable: new Set(paths) });
  }

  withSigners(...lines) {
    return this.write({ [LAYOUT.signers]: lines.join('') });
  }

  drop(...names) {
    return this.write(Object.fromEntries(names.map((name) => [runPath(name), undefined])));
  }

  /** Starts a branch here. */
  branch() {
    return new Snapshot(this.files, { ...this, start: this });
  }

  /** This branch with `base` merged in. Where both changed a file, it gets both contents. */
  updated(base) {
    const files = new Map();
    for (const path of new Set([...this.files.keys(), ...base.files.keys()])) {
      const [old, ours, theirs] = [this.start, this, base].map((one) => one.files.get(path));
      const merged = ours === old ? theirs : theirs === old || theirs === ours ? ours : `${ours}+${theirs}`;
      if (merged !== undefined) files.set(path, merged);
    }
    const sideOf = (path) => (this.executable.has(path) === this.start.executable.has(path) ? base : this);
    const executable = new Set([...files.keys()].filter((path) => sideOf(path).executable.has(path)));
    return new Snapshot(files, { executable, start: base, ticks: Math.max(this.ticks, base.ticks) });
  }

  /** `replaces` has the names of failures. Without `at`, each record comes after the ones before it. */
  pass(id, name, { replaces = [], ...options } = {}) {
    const keys = replaces.map((failure) => this.stored(failure)).map((one) => one.startedAt ?? one.checkedAt);
    return this.#run(id, name, { status: 'verified', result: 'passed', exitCode: 0 }, { replaces: keys }, options);
  }

  fail(id, name, options = {}) {
    return this.#run(id, name, { status: 'pending', result: 'failed', exitCode: 1 }, {}, options);
  }

  /** The mark of a run that was stopped, which still shows the run `after`. */
  interrupt(id, name, after, { at = this.#time, ...options } = {}) {
    const record = { ...(after && this.stored(after)), status: 'pending', interrupted: true, startedAt: at, by: name };
    return this.#put(id, name, record, options);
  }

  /** A waiver for today's files, whose reason is its name. `on` is the record that it is added to. */
  waive(id, name, { at = this.#time, until = hour(48), key, on, ...options } = {}) {
    const { facts, statuses } = this.reconciled();
    const waiver = { reason: name, by: name, at, until, inputs: waiverInputs(facts.plan, statuses.get(id)) };
    waiver.signature = key?.sign(signedTextOfWaiver(id, waiver));
    return this.#put(id, name, { status: 'pending', ...(on && this.stored(on)), waiver }, options);
  }

  stored(name) {
    const { tasks } = JSON.parse(this.files.get(runPath(name)) ?? this.files.get(LAYOUT.state));
    return this.files.has(runPath(name)) ? Object.values(tasks)[0] : Object.values(tasks).find(({ by }) => by === name);
  }

  changeOf(id) {
    const { plan, hashes } = this.facts();
    return changeDigest(plan, id, this.#changesSince(this.start ?? this), hashes, new Set());
  }

  facts(more) {
    const { files } = this;
    const plan = readPlan(LAYOUT, this.#read(LAYOUT.plan));
    const source = { read: ({ path }) => this.#read(path), runFiles: () => [...files.keys()].filter(isRunFile).sort() };
    const index = new PathIndex(files.keys());
    return {
      plan,
      state: loadState(LAYOUT, source, plan),
      tree: { index, coverage: new Coverage(plan, index), has: (path) => files.has(path) },
      hashes: this.#hashes(plan),
      now: NOW,
      signers: parseSigners(this.#read(LAYOUT.signers)),
      base: NO_BASE,
      acceptances: [],
      ...more,
    };
  }

  reconciled(more) {
    const facts = this.facts(more);
    return { facts, statuses: reconcile(facts) };
  }

  status(id) {
    return this.reconciled().statuses.get(id);
  }

  /** The report without a base to compare with. */
  alone({ base = NO_BASE, ...gate } = {}) {
    return judge(this.reconciled({ base }), { gate: { ...DEFAULT_GATE, ...gate } });
  }

  /** The report on this branch's own files, as `status` gives it. `base` has further fields of the base. */
  async report({ base: more, keptRuns, ...gate } = {}) {
    const { start } = this;
    const local = this.reconciled({ keptRuns });
    const loaded = await loadBase('', this.#changesSince(start), async (path) => start.#read(path));
    const facts = { ...local.facts, base: withSharedRunFiles({ ...loaded, ...more }, local.facts) };
    return judge({ facts, statuses: reconcile(facts) }, { gate: { ...DEFAULT_GATE, ...gate }, local: local.statuses });
  }

  /** The report on the test merge of this branch, as the Action gives it. */
  into(main, { base, merged = this.updated(main), ...options } = {}) {
    const head = this.#hashes(merged.facts().plan, merged);
    const incoming = new Set(main.#changesSince(this.start).keys());
    return merged.report({ ...options, base: { head, incoming, ...base } });
  }

  get #time() {
    return new Date(NOW + (this.ticks - 600) * MINUTE).toISOString();
  }

  #read(path) {
    return this.files.has(path) ? Buffer.from(this.files.get(path)) : undefined;
  }

  #changesSince(other) {
    const differs = (path) =>
      this.files.get(path) !== other.files.get(path) || this.executable.has(path) !== other.executable.has(path);
    const paths = [...this.files.keys(), ...other.files.keys()].filter(differs);
    return new Map(paths.map((path) => [path, other.files.has(path) ? 'other' : 'added']));
  }

  #hashes(plan, withLogs = this) {
    const coverage = new Coverage(plan, new PathIndex(this.files.keys()));
    const inputsOf = ({ patterns }) => {
      const { paths, matched } = coverage.select(patterns);
      const unmatched = [...matched].filter(([, hits]) => hits.length === 0).map(([{ text }]) => text);
      return { files: new Map(paths.map((path) => [path, sha256(this.files.get(path))])), unmatched };
    };
    return {
      inputs: new Map([...plan.tasks.values()].map((task) => [task.id, inputsOf(task)])),
      logs: new Map([...withLogs.files].map(([path, text]) => [path, sha256(text)])),
      notExecutable: new Set([...this.files.keys()].filter((path) => !this.executable.has(path))),
    };
  }

  #run(id, name, outcome, run, { at = this.#time, key, fields, ...options }) {
    const { facts, statuses } = this.reconciled();
    const inputs = runInputsOf(statuses.get(id), expectedFingerprint);
    const log = `.stillgreen/runs/${name}.txt`;
    const executable = Object.keys(inputs.files).filter((path) => this.executable.has(path));
    const record = {
      ...outcome,
      ...inputs,
      by: name,
      startedAt: new Date(Date.parse(at) - [...name].reduce((sum, c) => sum + c.charCodeAt(0), 0)).toISOString(),
      checkedAt: at,
      planVersion: facts.plan.version,
      log,
      logHash: sha256(name),
      run: { at, fingerprint: fingerprintOf(inputs), change: this.changeOf(id), executable, ...run },
      ...fields,
    };
    record.run.signature = key?.sign(signedTextOfRecord(id, toRecord(record)));
    return this.write({ [log]: name }).#put(id, name, record, options);
  }

  #put(id, name, record, { inState }) {
    const path = inState ? LAYOUT.state : runPath(name);
    const { tasks } = JSON.parse(this.files.get(path) ?? '{}');
    return this.write({ [path]: { format: 1, tasks: { ...tasks, [id]: record } } });
  }
}

export const codesOf = ({ causes }) => causes.map((cause) => Object.values(cause).join(' '));
