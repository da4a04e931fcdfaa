import { NO_BASE } from '../../src/core/gate/base.js';
import { DEFAULT_GATE } from '../../src/core/gate/findings.js';
import { judge } from '../../src/core/gate/judge.js';
import { reconcile } from '../../src/core/gate/reconcile.js';
import { waiverInputs } from '../../src/core/gate/waivers.js';
import { sha256 } from '../../src/core/json/digest.js';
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

const bytesOf = (value) => Buffer.from(JSON.stringify(value));

/** A project as plain data, for tests of the pure parts. Its plan and state go through the real readers. */
export class Model {
  records = {};
  logs = {};
  acceptances = [];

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
    return readPlan(LAYOUT, bytesOf(this.source));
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

  /** Adds a waiver for today's files, made a day before `NOW` for three days. */
  waive(id, fields) {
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
    this.records[id] = { status: 'pending', ...this.records[id], waiver };
    return this;
  }

  touch(...paths) {
    for (const path of paths) this.files.set(path, `${this.files.get(path)}!`);
    return this;
  }

  asBase() {
    return {
      kind: 'compared',
      plan: this.plan,
      state: this.#state(),
      files: new Map(this.files),
      signing: { plan: this.plan, signers: parseSigners(undefined) },
    };
  }

  report({ base = NO_BASE, now = NOW, asOf, ...gate } = {}) {
    const { plan, hashes, tree } = this.#observe();
    const state = this.#state(plan);
    const paths = [...this.files.keys(), ...(base.files?.keys() ?? [])];
    const changed = paths.filter((path) => this.files.get(path) !== base.files?.get(path));
    const changes = new Map(changed.map((path) => [path, base.files?.has(path) ? 'other' : 'added']));
    const local = {
      plan,
      state,
      tree,
      hashes,
      now,
      signers: parseSigners(undefined),
      base: NO_BASE,
      acceptances: this.acceptances,
    };
    const facts = {
      ...local,
      now: asOf ?? now,
      base: { ...base, changes, newAcceptances: new Set(this.acceptances.map(({ path }) => path)) },
    };
    const failOn = new Set(gate.failOn ?? DEFAULT_GATE.failOn);
    return judge(
      { facts, statuses: reconcile(facts) },
      { gate: { ...DEFAULT_GATE, ...gate, failOn }, local: reconcile(local) },
    );
  }

  #state(plan) {
    return decodeState(LAYOUT.state, bytesOf({ format: 1, tasks: this.records }), plan);
  }

  #observe() {
    const { plan, files } = this;
    const index = new PathIndex(files.keys());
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
      hashes: { inputs, logs },
      tree: { index, coverage, has: (path) => files.has(path) },
    };
  }
}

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
