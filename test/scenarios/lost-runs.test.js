import { expect, test } from 'vitest';
import { argumentsOf } from '../rig/paste.js';
import { CLI, seededRandom } from '../rig/processes.js';
import { Repo, task } from '../rig/repo.js';

const SEEDS = Array.from({ length: import.meta.env.MODE === 'long' ? 10 : 2 }, (_, n) => n + 1);
const ROUND = ['any', 'any', 'switchBranch', 'any', 'any', 'merge'];
const ROUNDS = 2;
const MOVES = ['run', 'run', 'rename', 'rename', 'runWhileRenamed', 'runWhileMerging', 'runWhileLeaving'];
/** Tasks are renamed as the history goes, so the oracle knows each by its title. */
const TITLES = ['a', 'b'];

const CHECK = `const { number, code, meanwhile } = JSON.parse(process.env.SCRIPT);
for (const [program, ...args] of meanwhile) require('child_process').spawnSync(program, args);
console.log('run', number);
process.exit(code);`;

/** No input ever changes, so on each branch the latest run of a task is the one that has to be in the state. */
class History {
  /** By branch and title: the number of the latest run that finished there, or was merged in. */
  latest = { main: { a: 0, b: 0 }, side: { a: 0, b: 0 } };
  branch = 'main';
  step = 0;

  constructor(seed) {
    const random = seededRandom(seed);
    this.pick = (list) => list[Math.floor(random() * list.length)];
    const tasks = TITLES.map((title) => task(title, [title], { title, check: ['node', '-e', CHECK] }));
    this.repo = Repo.withPlan(tasks, { a: '', b: '' });
    this.repo.must('checkpoint --all', this.script([], 0));
    this.repo.commit().git('branch side');
  }

  get other() {
    return this.branch === 'main' ? 'side' : 'main';
  }

  idOf(title) {
    return JSON.parse(this.repo.read('tasks.json')).tasks.find((one) => one.title === title).id;
  }

  script(meanwhile, code = this.pick([0, 1])) {
    return { env: { SCRIPT: JSON.stringify({ number: this.step, code, meanwhile }) } };
  }

  renaming(title) {
    return ['rename', this.idOf(title), `${this.pick(['0', 'z'])}${title}${this.step}`];
  }

  run(title, meanwhile = []) {
    this.repo.cli(['checkpoint', this.idOf(title), '--force'], this.script(meanwhile));
    this.latest[this.branch][title] = this.step;
  }

  rename(title) {
    this.repo.must(this.renaming(title));
  }

  runWhileRenamed(title) {
    this.run(title, [[process.execPath, CLI, ...this.renaming(title)]]);
    this.repo.cli('resolve');
  }

  runWhileMerging(title) {
    this.takeInOther();
    this.run(title, [
      ['git', 'checkout', '.'],
      ['git', 'merge', '--no-edit', this.other],
    ]);
    this.settle();
    this.repo.cli('resolve');
  }

  runWhileLeaving(title) {
    this.run(title, [['git', 'checkout', '--force', this.other]]);
    this.repo.cli('resolve');
    expect(this.repo.git('status --porcelain')).toBe('');
    this.repo.git(['checkout', '--quiet', this.branch]);
    this.rename(title);
    this.repo.must('resolve');
  }

  switchBranch() {
    this.branch = this.other;
    this.repo.git(['checkout', '--quiet', this.branch]);
  }

  merge() {
    this.takeInOther();
    this.repo.merge(this.other);
    this.settle();
  }

  takeInOther() {
    const [ours, theirs] = [this.latest[this.branch], this.latest[this.other]];
    for (const title of TITLES) ours[title] = Math.max(ours[title], theirs[title]);
  }

  /** Takes one side's plan where the two conflict, and otherwise does what the errors say. */
  settle() {
    const { repo } = this;
    const unmerged = repo.git('diff --name-only --diff-filter=U');
    if (!unmerged) return;
    if (unmerged.includes('tasks.json')) repo.git(['checkout', this.pick(['--ours', '--theirs']), 'tasks.json']);
    repo.git('add tasks.json');
    repo.must('resolve');
    expect(repo.git('ls-files --unmerged')).toBe('');
    for (const { message } of repo.status().errors ?? [])
      repo.must(argumentsOf(message.match(/stillgreen (?:rename|forget|resolve).*/)[0]));
  }

  verify() {
    const { records } = this.repo;
    const logged = (title) => [title, Number(/run (\d+)/.exec(this.repo.read(records[this.idOf(title)].log))[1])];
    expect(Object.keys(records).sort()).toEqual(TITLES.map((title) => this.idOf(title)).sort());
    expect(Object.fromEntries(TITLES.map(logged))).toEqual(this.latest[this.branch]);
  }
}

test.each(SEEDS)('history %d: renames around merges and during runs lose no finished run', (seed) => {
  const history = new History(seed);
  const moves = [];
  for (history.step = 1; history.step <= ROUNDS * ROUND.length; history.step++) {
    const fixed = ROUND[(history.step - 1) % ROUND.length];
    const [move, title] = [fixed === 'any' ? history.pick(MOVES) : fixed, history.pick(TITLES)];
    moves.push(fixed === 'any' ? `${move} ${title}` : move);
    try {
      history[move](title);
      history.verify();
      history.repo.commit();
    } catch (error) {
      error.message = `After ${moves.join(', ')}: ${error.message}`;
      throw error;
    }
  }
});
