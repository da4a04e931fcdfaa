// Runs a workflow's own steps in fresh clones. Folders and outputs stand in for the actions that need GitHub.
import { chmodSync, cpSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { parse } from 'yaml';
import { CLEAN_ENV, CLI, ROOT, start } from './processes.js';
import { Repo } from './repo.js';
import { runAction } from './runner.js';

const SHELLS = { default: ['bash', '-e'], bash: ['bash', '-eo', 'pipefail'], 'node {0}': ['node'] };
const FUNCTIONS = {
  always: () => true,
  cancelled: () => false,
  fromJSON: JSON.parse,
  startsWith: (text = '', prefix) => text.startsWith(prefix),
};

export const readWorkflow = (path) => parse(readFileSync(join(ROOT, path), 'utf8'));

/** The expressions that our workflows use are JavaScript, once names with hyphens are quoted. */
function evaluate(expression, contexts) {
  const code = expression.replace(/('[^']*')|\.([\w-]+)/g, (_, text, name) => text ?? `?.['${name}']`);
  return runInNewContext(code, { ...FUNCTIONS, ...contexts });
}

const expand = (value, contexts) =>
  String(value).replace(/\$\{\{(.*?)\}\}/g, (_, expression) => evaluate(expression, contexts) ?? '');
const expandAll = (values = {}, contexts = {}) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, expand(value, contexts)]));
const unwrap = (text) => text.replace(/^\$\{\{(.*)\}\}$/, '$1');

function shouldRun({ if: condition = 'true' }, succeeded, contexts) {
  return (succeeded || /always\(|cancelled\(/.test(condition)) && evaluate(unwrap(condition), contexts);
}

/** One run of a workflow against the repository `remote`. */
export class WorkflowRun {
  /** By job: `result`, `outputs`, and `shards` with each one's `matrix` and `result`. */
  jobs = {};
  log = '';
  #artifacts = new Repo();
  #bin = new Repo();

  /** `github` adds to that context, `env` to every step's environment, and `programs` maps names to shell scripts. */
  constructor(workflow, remote, { github, inputs = {}, env, programs } = {}) {
    Object.assign(this, { workflow, remote, inputs, env });
    this.github = { event_name: 'workflow_dispatch', ref_name: 'main', ref_type: 'branch', ...github };
    this.github.event ??= { repository: { default_branch: 'main' } };
    for (const [name, text] of Object.entries({ stillgreen: `exec node '${CLI}' "$@"`, ...programs }))
      chmodSync(this.#bin.write({ [name]: `#!/bin/sh\n${text}\n` }).path(name), 0o755);
  }

  get results() {
    return Object.fromEntries(Object.entries(this.jobs).map(([name, { result }]) => [name, result]));
  }

  async run() {
    for (const [name, job] of Object.entries(this.workflow.jobs)) {
      const needed = [job.needs ?? []].flat().map((id) => [id, this.jobs[id]]);
      const contexts = {
        github: this.github,
        inputs: this.inputs,
        needs: Object.fromEntries(needed),
        vars: {},
        secrets: {},
      };
      const succeeded = needed.every(([, { result }]) => result === 'success');
      const shards = [];
      if (shouldRun(job, succeeded, contexts)) {
        const include = job.strategy?.matrix.include;
        for (const matrix of include ? evaluate(unwrap(include), contexts) : [{}]) {
          const strategy = { 'job-index': shards.length };
          shards.push({ matrix, ...(await this.#runJob(job, { ...contexts, matrix, strategy })) });
        }
      }
      const { result = 'skipped', outputs } = shards.find((shard) => shard.result === 'failure') ?? shards[0] ?? {};
      this.jobs[name] = { result, outputs, shards };
    }
    return this;
  }

  async #runJob(job, jobContexts) {
    const machine = { workspace: undefined, temporary: new Repo() };
    const env = expandAll({ ...this.workflow.env, ...job.env }, jobContexts);
    const contexts = { ...jobContexts, env, steps: {}, runner: { temp: machine.temporary.dir } };
    let succeeded = true;
    for (const step of job.steps) {
      if (!shouldRun(step, succeeded, contexts) || step.run?.startsWith('npm install')) continue;
      const {
        code = 0,
        outputs,
        log = '',
      } = step.run
        ? await this.#runScript(step, machine, contexts)
        : ((await this.#use(step.uses.split('@')[0], expandAll(step.with, contexts), machine)) ?? {});
      contexts.steps[step.id] = { outputs };
      this.log += log;
      succeeded &&= code === 0;
    }
    return { result: succeeded ? 'success' : 'failure', outputs: expandAll(job.outputs, contexts) };
  }

  async #runScript(step, { workspace, temporary }, contexts) {
    temporary.write({ script: expand(step.run, contexts), output: '' });
    const [shell, ...flags] = SHELLS[step.shell ?? 'default'];
    const env = {
      ...contexts.env,
      ...expandAll(step.env, contexts),
      ...this.env,
      GITHUB_OUTPUT: temporary.path('output'),
      GITHUB_REF_NAME: this.github.ref_name,
      RUNNER_TEMP: temporary.dir,
      PATH: this.#bin.dir + delimiter + CLEAN_ENV.PATH,
    };
    const { code, output } = await start(shell, [...flags, temporary.path('script')], { cwd: workspace.dir, env })
      .ended;
    const lines = [...temporary.read('output').matchAll(/^(.+?)=(.*)$/gm)];
    return { code, log: output, outputs: Object.fromEntries(lines.map((line) => line.slice(1))) };
  }

  #use(action, inputs, machine) {
    const depth = inputs['fetch-depth'] ?? '1';
    const { ref_name: ref, event_name: event, event: payload } = this.github;
    switch (action) {
      case 'actions/checkout':
        machine.workspace = this.remote.clone('--branch', ref, ...(depth === '0' ? [] : ['--depth', depth]));
        // Unlike a clone, the real checkout does not note which branch is the default.
        machine.workspace.git('update-ref --no-deref -d refs/remotes/origin/HEAD');
        return undefined;
      case 'OWNER/stillgreen':
        return runAction(machine.workspace, inputs, { event, payload });
      case 'actions/upload-artifact':
        return existsSync(inputs.path) ? cpSync(inputs.path, this.#artifacts.dir, { recursive: true }) : undefined;
      case 'actions/download-artifact':
        return cpSync(this.#artifacts.dir, inputs.path, { recursive: true });
      case 'actions/create-github-app-token':
        return { outputs: { token: 'made-up-app-token' } };
      case 'actions/setup-node':
        return undefined;
      default:
        throw new Error(`There is no stand-in for ${action}.`);
    }
  }
}
