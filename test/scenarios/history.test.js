import { appendFileSync, readdirSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { DEFAULT_GATE } from '../../src/core/gate/findings.js';
import { jsonReport } from '../../src/report/json.js';
import { loadLocalStatus, localReport } from '../../src/store/local-status.js';
import { requireProject } from '../../src/workspace/project.js';
import { argumentsOf, commandsAfter } from '../rig/paste.js';
import { editAtRandom, unaccepted } from '../rig/plan-edits.js';
import { CLEAN_ENV, seededRandom } from '../rig/processes.js';
import { Repo, task } from '../rig/repo.js';

const SEEDS = Array.from({ length: import.meta.env.MODE === 'long' ? 40 : 3 }, (_, n) => n + 1);
/** The fixed moves make sure that even a few seeds try everything that git can do during a run. */
const ROUND = ['any', 'any', 'recordWhileGitMoves', 'any', 'any', 'followRemedy', 'proposePlan'];
const ROUNDS = 2;

/** Tasks are renamed as the history goes, so the oracle knows each by its title. */
const TASKS = {
  a: { files: ['a1', 'a2'], dependsOn: [] },
  b: { files: ['b1'], dependsOn: ['a'] },
  c: { files: ['c1'], dependsOn: ['b'], manual: 'Look at it.' },
  d: { files: ['d1', 'a2'], dependsOn: [], gate: 'release' },
};
const ACCEPTED = '.stillgreen/accepted';
const TITLES = Object.keys(TASKS);
const FILES = ['a1', 'a2', 'b1', 'c1', 'd1'];
const withDependencies = (title) => [title, ...TASKS[title].dependsOn.flatMap(withDependencies)];
const inputsOf = (title) => withDependencies(title).flatMap((one) => TASKS[one].files);

/** What happens to the checkout while a check runs: before it reads its inputs, and after. */
const MEANWHILE = {
  stash: [['stash'], ['stash pop']],
  visit: [
    ['stash', 'checkout OTHER'],
    ['checkout -', 'stash pop'],
  ],
  leave: [['stash', 'checkout OTHER', 'stash drop'], []],
  rebase: [['commit --all --message=meanwhile', 'rebase OTHER'], []],
  abortedRebase: [['commit --all --message=meanwhile', 'rebase OTHER'], ['rebase --abort']],
  reformat: [['REFORMAT'], []],
};

// The oracle knows nothing of hashes: a check that passes writes down the bytes that it saw.
const CHECK = `const fs = require('fs');
const [title, ...files] = process.argv.slice(2);
const { mishap, before = [], after = [] } = JSON.parse(process.env.SCRIPT ?? '{}')[title] ?? {};
const act = (step) => step === 'REFORMAT'
  ? fs.writeFileSync('state.json', JSON.stringify(JSON.parse(fs.readFileSync('state.json')), null, 2))
  : require('child_process').spawnSync('git', step.split(' '));
before.forEach(act);
const seen = JSON.stringify([title, ...files.map((file) => fs.readFileSync(file, 'utf8'))]);
after.forEach(act);
console.log('same start\\n'.repeat(5) + process.pid + '\\n' + 'same middle\\n'.repeat(5) + seen);
if (mishap === 'fail') process.exit(1);
if (mishap === 'edit') fs.appendFileSync(files.at(-1), '!');
else fs.appendFileSync(process.env.PASSES, seen + '\\n');`;

for (const [name, value] of Object.entries(CLEAN_ENV)) vi.stubEnv(name, value);

/** `status --release --base start --json`, in this process, since it is asked after every move. */
async function statusOf(repo, base = 'start') {
  const status = await loadLocalStatus(requireProject(repo.dir));
  return jsonReport(await localReport(status, { gate: { ...DEFAULT_GATE, release: true }, base }));
}

/** Two branches of one project, the moves that people make on them, and what really passed or was waived. */
class History {
  oracle = new Repo().write({ passes: '', 'check.cjs': CHECK });
  /** By reason: the task that was waived, and its bytes at the time. */
  waivers = new Map();
  /** The latest report. The base is the first commit, where every task passed. */
  report;

  constructor(seed) {
    const random = seededRandom(seed);
    this.turn = seed * ROUNDS;
    this.pick = (list) => list[Math.floor(random() * list.length)];
    const tasks = Object.entries(TASKS).map(([title, { files, ...more }]) => {
      const check = more.manual ? undefined : ['node', this.oracle.path('check.cjs'), title, ...inputsOf(title)];
      return task(title, files, { title, check, maxWaiver: '7d', ...more });
    });
    this.repo = Repo.withPlan(tasks, Object.fromEntries(FILES.map((file) => [file, '0\n'])));
    this.paste(['stillgreen checkpoint --all', 'stillgreen attest c --note ok']);
    this.repo.commit().git('branch side');
    this.repo.git('tag start');
  }

  get plan() {
    return JSON.parse(this.repo.read('tasks.json')).tasks;
  }

  get other() {
    return this.repo.git('branch --show-current') === 'main' ? 'side' : 'main';
  }

  idOf(title) {
    return this.plan.find((one) => one.title === title).id;
  }

  titleOf(id) {
    return this.plan.find((one) => one.id === id).title;
  }

  bytesOf(title) {
    return JSON.stringify([title, ...inputsOf(title).map((file) => this.repo.read(file))]);
  }

  options(script = {}) {
    return { env: { PASSES: this.oracle.path('passes'), SCRIPT: JSON.stringify(script) } };
  }

  paste(commands) {
    for (const args of commands.map(argumentsOf)) {
      this.repo.must(args, this.options());
      if (args[0] === 'attest') appendFileSync(this.oracle.path('passes'), `${this.bytesOf(this.titleOf(args[1]))}\n`);
    }
  }

  /** With so few contents, old bytes come back, which is when an old pass or waiver could be revived. */
  edit(files = FILES) {
    this.repo.write({ [this.pick(files)]: `${this.pick([0, 1, 2])}\n` });
  }

  editAndRecord() {
    this.edit();
    const title = this.pick(['a', 'b', 'd']);
    const how = this.pick([['--stale'], ['--all'], [this.idOf(title), '--force']]);
    this.repo.cli(['checkpoint', ...how], this.options({ [title]: { mishap: this.pick(['', '', 'fail', 'edit']) } }));
  }

  recordWhileGitMoves() {
    const { other, pick, repo } = this;
    const title = pick(['a', 'b', 'd']);
    const kinds = Object.values(MEANWHILE);
    // The other branch moves on, so that a visit or a rebase has something to change.
    repo.commit().git(['checkout', '--quiet', other]);
    this.edit();
    repo.commit().git('checkout --quiet -');
    // Bytes that no check has seen, so that a pass on what git put in their place cannot go unnoticed.
    repo.write({ [pick(TASKS[title].files)]: `new ${this.step}\n` });
    const [before, after] = kinds[this.turn++ % kinds.length].map((steps) =>
      steps.map((s) => s.replace('OTHER', other)),
    );
    repo.cli('checkpoint --all', this.options({ [title]: { before, after } }));
    this.settle();
    repo.git('stash clear');
  }

  waive() {
    const title = this.pick(TITLES);
    this.edit(inputsOf(title));
    const reason = `reason-${this.step}`;
    const { code, output } = this.repo.cli(['waive', this.idOf(title), '--reason', reason]);
    if (code === 0) this.waivers.set(reason, { title, bytes: this.bytesOf(title) });
    else expect(output).toContain('is current');
  }

  rename() {
    const title = this.pick(TITLES);
    this.repo.must(['rename', this.idOf(title), `${title}-${this.step}`]);
  }

  resume() {
    this.repo.must('resume');
  }

  reformat() {
    this.repo.editJson('state.json', () => {}).commit();
  }

  switchBranch() {
    this.repo.commit().git(['checkout', '--quiet', this.other]);
  }

  merge() {
    this.repo.commit().merge(...this.pick([[], [], ['-X', 'ours'], ['-X', 'theirs']]), this.other);
    this.settle();
  }

  async followRemedy() {
    const { stdout } = this.repo.cli('status --release --base start');
    const [forGate, forWaivers] = ['Run:', 'To replace waivers with passes, run:'].map((l) => commandsAfter(l, stdout));
    const forRenames = stdout.match(/stillgreen accept .*/) ?? [];
    this.paste([...forGate, ...forWaivers, ...forRenames]);
    await this.look();
    expect(this.report.verdict, stdout).toBe('pass');
    if (forWaivers.length > 0) expect(this.report.skipped, stdout).toHaveLength(TITLES.length);
  }

  /** A pull request into this branch edits the plan, accepts that, and edits it again. It is never merged. */
  async proposePlan() {
    this.repo.commit();
    const repo = this.repo.copy();
    const before = JSON.parse(repo.read('tasks.json'));
    const acceptances = () => (repo.exists(ACCEPTED) ? readdirSync(repo.path(ACCEPTED)) : []);
    const spent = acceptances();
    let plan = before;
    for (const step of ['edit', 'edit', 'edit', 'accept', 'edit', 'edit', 'accept']) {
      if (step === 'accept') repo.must('accept --base HEAD --reason why');
      else plan = editAtRandom(plan, FILES, this.pick);
      repo.write({ 'tasks.json': plan }).editJson('state.json', ({ tasks }) => {
        for (const id of Object.keys(tasks)) if (!plan.tasks.some((one) => one.id === id)) delete tasks[id];
      });
      const entries = acceptances()
        .filter((name) => !spent.includes(name))
        .flatMap((name) => JSON.parse(repo.read(`${ACCEPTED}/${name}`)).changes);
      const open = new Set(unaccepted(before, plan, entries).map((entry) => entry.task));
      const { findings } = await statusOf(repo, 'HEAD');
      const failing = findings.filter(({ kind, fails }) => kind === 'weakened' && fails);
      expect(new Set(failing.map((finding) => finding.task)), JSON.stringify(plan)).toEqual(open);
      if (step === 'accept') expect(failing).toEqual([]);
    }
  }

  /** Finishes whatever merge or rebase is under way. */
  settle() {
    const { repo } = this;
    const isRebasing = () => repo.exists('.git/rebase-merge');
    while (repo.git('ls-files --unmerged') || isRebasing()) {
      const unmerged = repo.git('diff --name-only --diff-filter=U');
      const own = unmerged.split('\n').filter((file) => [...FILES, 'tasks.json'].includes(file));
      for (const file of own) repo.git(['checkout', this.pick(['--ours', '--theirs']), file]);
      repo.git(['add', 'tasks.json', ...FILES]);
      if (unmerged) repo.must('resolve');
      expect(repo.git('ls-files --unmerged')).toBe('');
      repo.commit();
      try {
        if (isRebasing()) repo.git('rebase --continue', { GIT_EDITOR: 'true' });
      } catch (error) {
        if (!repo.git('ls-files --unmerged')) throw error;
      }
    }
  }

  /** A merge of two renames can leave a record without a task. The error's own advice must get past that. */
  async look() {
    this.report = await statusOf(this.repo).catch((error) => {
      if (!error.problems) throw error;
      return this.repo.status('--release --base start');
    });
    if (this.report.verdict !== 'error') return;
    const [{ code, message }] = this.report.errors;
    expect(code, message).toBe('UNKNOWN_STATE_ID');
    this.paste(message.match(/stillgreen (?:rename|forget) .*/));
    await this.look();
  }

  verify() {
    const passes = this.oracle.read('passes').split('\n');
    const { skipped, findings } = this.report;
    for (const { id, title } of this.plan) {
      const finding = findings.find((one) => one.task === id && one.kind !== 'weakened');
      if (skipped.includes(id)) expect(passes, `${id} is current`).toContain(this.bytesOf(title));
      else if (!finding.fails) this.verifyWaiver(title, finding, passes);
    }
  }

  verifyWaiver(title, { kind, message }, passes) {
    expect(kind, message).toBe('waived');
    const waiver = this.waivers.get(/reason-\d+/.exec(message)[0]);
    expect(withDependencies(title), message).toContain(waiver.title);
    expect(waiver.bytes, message).toBe(this.bytesOf(waiver.title));
    if (waiver.title === title) return;
    // It shares the waiver of a dependency, so its own files must be ones on which it passed.
    const own = JSON.stringify([title, ...TASKS[title].files.map((file) => this.repo.read(file))]).slice(0, -1);
    expect(passes, message).toContainEqual(expect.stringContaining(own));
  }
}

const MOVES = Object.entries({
  edit: 1,
  editAndRecord: 2,
  waive: 3,
  rename: 1,
  resume: 1,
  reformat: 1,
  switchBranch: 3,
  merge: 3,
}).flatMap(([move, weight]) => Array(weight).fill(move));

test.each(SEEDS)(
  'history %d: the gate passes only what passed, was waived or was accepted, and every remedy works',
  async (seed) => {
    const history = new History(seed);
    const moves = [];
    for (history.step = 1; history.step <= ROUNDS * ROUND.length; history.step++) {
      const fixed = ROUND[(history.step - 1) % ROUND.length];
      const move = fixed === 'any' ? history.pick(MOVES) : fixed;
      moves.push(move);
      try {
        await history[move]();
        if (move !== 'followRemedy') await history.look();
        history.verify();
      } catch (error) {
        error.message = `After ${moves.join(', ')}: ${error.message}`;
        throw error;
      }
    }
  },
);
