import { readAcceptance } from '../../src/core/gate/acceptances.js';
import { NO_BASE } from '../../src/core/gate/base.js';
import { DEFAULT_GATE } from '../../src/core/gate/findings.js';
import { judge } from '../../src/core/gate/judge.js';
import { reconcile } from '../../src/core/gate/reconcile.js';
import { signedTextOfRecord } from '../../src/core/gate/signatures.js';
import { waiverInputs } from '../../src/core/gate/waivers.js';
import { canonicalJson, sha256 } from '../../src/core/json/digest.js';
import { PathIndex } from '../../src/core/patterns/path-index.js';
import { Coverage } from '../../src/core/plan/coverage.js';
import { layoutsOf } from '../../src/core/plan/layout.js';
import { readPlan } from '../../src/core/plan/read-plan.js';
import { parseSigners } from '../../src/core/signing/allowed-signers.js';
import { decodeState } from '../../src/core/state/codec.js';
import { fingerprint, toRecord } from '../../src/core/state/record.js';

export const NOW = Date.parse('2026-06-01T12:00:00Z');
export const LAYOUT = layoutsOf('')[1];
export const PROPERTY = { seed: 20260601, numRuns: 300 };

const ACCEPTED = '.stillgreen/accepted/';

const bytesOf = (value) => Buffer.from(JSON.stringify(value));

/** A project as plain data, for tests of the pure parts. Its plan and state go through the real readers. */
export class Model {
  records = {};
  logs = {};
  layout = LAYOUT;
  /** By task id: results that wait for `resolve`. */
  kept = {};
  /** By path: where a symbolic link leads. */
  links = {};
  submodules = [];

  constructor(tasks, files, top = {}) {
    this.source = { version: 1, tasks, ...top };
    this.files = new Map(Object.entries(files));
  }

  static chain() {
    const tasks = [
      { id: 'regression', files: ['cases.txt'], check: ['run', 'regression'], dependsOn: ['harness'] },
      { id: 'harness', files: ['src'], check: 'unit', dependsOn: ['rules'] },
      { id: 'rules', files: ['RULES.md'], check: ['run', 'rules'] },
    ];
    const files = { 'RULES.md': 'r', 'src/a': 'a', 'src/b': 'b', 'cases.txt': 'c' };
    return new Model(tasks, files, { checks: { unit: ['npm', 'test'] } }).record();
  }

  get plan() {
    return readPlan(this.layout, bytesOf(this.source));
  }

  task(id) {
    return this.source.tasks.find((one) => one.id === id);
  }

  with(change) {
    change(this);
    return this;
  }

  /** Records a pass of the given tasks, or of all. */
  record(...ids) {
    const { plan, hashes } = this.#observe();
    for (const task of plan.tasks.values()) {
      if (ids.length > 0 && !ids.includes(task.id)) continue;
      const log = `evidence/${task.index}.txt`;
      this.logs[log] = 'ok';
      this.records[task.id] = {
        status: 'verified',
        ...(task.manual ? { result: 'attested' } : { result: 'passed', exitCode: 0 }),
        checkedAt: '2026-05-30T12:00:00Z',
        planVersion: plan.version,
        definition: structuredClone(task.definition),
        argv: [...task.argv],
        upstream: Object.fromEntries(task.dependsOn.map((id) => [id, fingerprint(toRecord(this.records[id]))])),
        log,
        logHash: sha256('ok'),
        files: Object.fromEntries(hashes.inputs.get(task.id).files),
      };
    }
    return this;
  }

  /** Records a failure on today's files, a day after the passes of `record`. */
  fail(id, fields) {
    const before = this.records[id];
    const lastPassedAt = before?.status === 'verified' ? before.checkedAt : before?.lastPassedAt;
    const failure = { status: 'pending', result: 'failed', exitCode: 1, checkedAt: '2026-05-31T12:00:00Z' };
    Object.assign(this.record(id).records[id], failure, { lastPassedAt }, fields);
    return this;
  }

  /** Signs a task's record with a software key. */
  sign(id, key) {
    const record = this.records[id];
    record.run = { at: record.checkedAt, fingerprint: fingerprint(toRecord(record)) };
    record.run.signature = key.sign(signedTextOfRecord(id, toRecord(record)));
    return this;
  }

  /** Adds an acceptance, made a day before `NOW`. */
  accept(
    changes,
    { key, file = `2026-05-31-${sha256(JSON.stringify([...this.files])).slice(0, 8)}.json`, ...fields } = {},
  ) {
    const acceptance = { reason: 'The board is retired.', by: 'test', at: '2026-05-31T12:00:00Z', changes, ...fields };
    const signature = key?.sign(canonicalJson({ file, acceptance }));
    this.files.set(ACCEPTED + file, JSON.stringify({ ...acceptance, signature }));
    return this;
  }

  /** Adds a waiver for today's files, made a day before `NOW` for three days. */
  waive(id, { key, ...fields } = {}) {
    const {
      facts: { plan },
      statuses,
    } = this.report();
    const waiver = {
      reason: 'The rig is down.',
      by: 'test',
      at: '2026-05-31T12:00:00Z',
      until: '2026-06-03T12:00:00Z',
      inputs: waiverInputs(plan, statuses.get(id)),
      ...fields,
    };
    if (key) waiver.signature = key.sign(canonicalJson({ task: id, waiver }));
    this.records[id] = { status: 'pending', ...this.records[id], waiver };
    return this;
  }

  touch(...paths) {
    for (const path of paths) this.files.set(path, `${this.files.get(path)}!`);
    return this;
  }

  asBase() {
    const { plan } = this;
    return {
      kind: 'compared',
      plan,
      state: this.#state(),
      files: new Map(this.files),
      planText: JSON.stringify(this.source),
      signing: { plan, signers: this.#signers(plan) },
    };
  }

  /** The report on a pull request that makes `change` to this project. */
  pull(change, gate) {
    const base = this.asBase();
    return this.with(change).report({ base, ...gate });
  }

  report({ base = NO_BASE, now = NOW, asOf, ...gate } = {}) {
    const { plan, hashes, tree } = this.#observe();
    const state = this.#state(plan);
    const paths = [...this.files.keys(), ...(base.files?.keys() ?? [])];
    const changed = paths.filter((path) => this.files.get(path) !== base.files?.get(path));
    const changes = new Map(changed.map((path) => [path, base.files?.has(path) ? 'other' : 'added']));
    if (base.planText !== JSON.stringify(this.source)) changes.set(plan.layout.plan, 'other');
    const acceptances = [...this.files]
      .filter(([path]) => path.startsWith(ACCEPTED))
      .map(([path, text]) => readAcceptance(path, Buffer.from(text)));
    const newAcceptances = new Set(acceptances.map(({ path }) => path).filter((path) => !base.files?.has(path)));
    const local = {
      plan,
      state,
      tree,
      hashes,
      now,
      signers: this.#signers(plan),
      base: NO_BASE,
      acceptances,
      keptRuns: new Map(Object.entries(this.kept).map(([id, stored]) => [id, toRecord(stored)])),
    };
    const facts = {
      ...local,
      now: asOf ?? now,
      base: { ...base, changes, newAcceptances },
    };
    const failOn = new Set(gate.failOn ?? DEFAULT_GATE.failOn);
    return judge(
      { facts, statuses: reconcile(facts) },
      { gate: { ...DEFAULT_GATE, ...gate, failOn }, local: reconcile(local) },
    );
  }

  #signers({ layout }) {
    return parseSigners(this.files.has(layout.signers) ? Buffer.from(this.files.get(layout.signers)) : undefined);
  }

  #state(plan) {
    return decodeState(LAYOUT.state, bytesOf({ format: 1, tasks: this.records }), plan);
  }

  #observe() {
    const { plan, files } = this;
    const index = new PathIndex(files.keys(), new Set(this.submodules));
    const coverage = new Coverage(plan, index);
    const inputsOf = ({ patterns }) => {
      const { paths, matched } = coverage.select(patterns);
      const unmatched = [...matched].filter(([, hits]) => hits.length === 0).map(([{ text }]) => text);
      return { files: new Map(paths.map((path) => [path, sha256(files.get(path))])), unmatched };
    };
    const inputs = new Map([...plan.tasks.values()].map((task) => [task.id, inputsOf(task)]));
    const logs = new Map(Object.entries(this.logs).map(([path, text]) => [path, sha256(text)]));
    return {
      plan,
      hashes: { inputs, logs, links: new Map(Object.entries(this.links).map(([link, to]) => [link, [to]])) },
      tree: { index, coverage, has: (path) => files.has(path) },
    };
  }
}

/** A change to some keys of a task. */
export const edit = (id, fields) => (model) => Object.assign(model.task(id), fields);

/** Each finding as "kind subject", with "!" after one that fails the gate. */
export const outline = ({ findings }) =>
  findings.map(({ kind, task, path, fails }) => [kind, task, path].filter(Boolean).join(' ') + (fails ? '!' : ''));

/** The problems that `work` is refused with. */
export function problemsFrom(work) {
  try {
    work();
  } catch (error) {
    if (error.problems) return error.problems;
    throw error;
  }
  return [];
}
