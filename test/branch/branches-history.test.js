import { expect, test } from 'vitest';
import { ballast, branchTask, findingOf, fixIn, logOf, PLAN, RUNS, review, runFilesIn } from '../rig/branches.js';
import { argumentsOf, commandsAfter } from '../rig/paste.js';
import { seededRandom } from '../rig/processes.js';
import { Repo } from '../rig/repo.js';

const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const SEEDS = Array.from({ length: import.meta.env.MODE === 'long' ? 10 : 2 }, (_, n) => FIRST_SEED + n);
const MAX_BRANCHES = 5;
/** The fixed moves make sure that every seed has branches side by side, merges some, and tidies before a revert. */
const SCRIPT = 'open open open any land any land open any nightly land any revert any land any land release'.split(' ');
const ANY = [
  'open',
  'open',
  'edit',
  'record',
  'record',
  'waive',
  'update',
  'update',
  'rebase',
  'rebase',
  'nightly',
  'revert',
];

const TASKS = {
  lib: { files: ['lib'] },
  gpu: { files: ['gpu'], dependsOn: ['lib'] },
  ui: { files: ['ui', 'lib/a'], manual: 'Look at it.' },
};
const IDS = Object.keys(TASKS);
const FILES = ['lib/a', 'lib/b', 'gpu/a', 'gpu/b', 'gpu/c', 'ui/a', 'README'];
/** It comes and goes. */
const OPTIONAL = 'gpu/extra';
const covers = (patterns, path) => patterns.some((pattern) => `${path}/`.startsWith(`${pattern}/`));
const inputsOf = (id) => [id, ...(TASKS[id].dependsOn ?? [])].flatMap((one) => TASKS[one].files);
/** Its two values are far enough apart for git to merge a change to each. */
const content = (path, top, bottom) => `${top}\n${`${path}\n`.repeat(8)}${bottom}\n`;

const SKEWS_IN_HOURS = [0, 0, 0, -72, -2, 2, 72];
const CLOCK = `const Real = Date, now = () => Real.now() + process.env.SKEW * 3600000;
globalThis.Date = class extends Real {
  constructor(...args) { super(...(args.length > 0 ? args : [now()])); }
  static now() { return now(); }
};`;

/** What really ran, in what order and on which of git's blobs. It reads no record. */
class Oracle {
  events = [];

  constructor(repo) {
    this.repo = repo;
  }

  treeOf(commit) {
    const lines = this.repo.git(['ls-tree', '-r', commit]).split('\n');
    return new Map(lines.map((line) => line.split(/\s/)).map(([, , blob, path]) => [path, blob]));
  }

  bytes(patterns, tree) {
    return JSON.stringify([...tree].filter(([path]) => covers(patterns, path)));
  }

  /** The files that differ between two trees, as they are in `head`. */
  change(patterns, from, to, head = to) {
    const paths = [...new Set([...from.keys(), ...to.keys()])].filter((path) => from.get(path) !== to.get(path));
    return paths
      .filter((path) => covers(patterns, path))
      .sort()
      .map((path) => `${path} ${head.get(path)}`)
      .join();
  }

  /** Notes what has just happened on the committed files. */
  note(id, kind, paths, skew) {
    const [tree, start] = ['HEAD', this.repo.git('merge-base main HEAD')].map((commit) => this.treeOf(commit));
    const file = paths.find((path) => path.startsWith(`${RUNS}/${id}-`));
    this.events.push({ id, kind, file, skew, tree, change: this.change(inputsOf(id), start, tree) });
  }

  on(id, tree, patterns = inputsOf(id)) {
    return this.events.filter(
      (event) => event.id === id && this.bytes(patterns, event.tree) === this.bytes(patterns, tree),
    );
  }

  /** Whether one of the runs passed, and did so after every failure among them that `tree` still has. */
  proves(events, tree) {
    const runs = this.events.filter((event) => events.includes(event));
    const last = runs.findLast(({ kind, file }) => kind === 'pass' || (kind === 'fail' && tree.has(file)));
    return last?.kind === 'pass';
  }

  isWaived(id, tree) {
    return this.on(id, tree).some(({ kind }) => kind === 'waiver');
  }

  /** A task whose own files have passed shares the waiver of its dependency. */
  isCovered(id, tree) {
    const hasPassed = this.on(id, tree, TASKS[id].files).some(({ kind }) => kind === 'pass');
    return (
      this.isWaived(id, tree) || (hasPassed && (TASKS[id].dependsOn ?? []).some((one) => this.isWaived(one, tree)))
    );
  }

  verifyPullRequest(name, report) {
    const [base, head, merged] = ['main', name, 'merge'].map((commit) => this.treeOf(commit));
    for (const id of IDS) {
      const change = this.change(inputsOf(id), base, merged, head);
      if (change === '') continue;
      const ofChange = this.events.filter((one) => one.id === id && one.change === change && !base.has(one.file));
      const [onMerged, onBranch] = [this.on(id, merged), [...this.on(id, head), ...ofChange]];
      const hasFailed = ({ kind }) => kind === 'fail';
      if (findingOf(report, id)?.fails) {
        const counts = ({ kind, file, skew }) => kind === 'pass' && merged.has(file) && skew < 24;
        const isNeedless = onBranch.some(counts) && ![...onMerged, ...onBranch].some(hasFailed);
        expect(isNeedless, `${id} is red, but its change has passed and never failed`).toBe(false);
        continue;
      }
      const isOnlyThroughWaiver =
        this.change(TASKS[id].files, base, merged) === '' &&
        TASKS[id].dependsOn.some((one) => this.isWaived(one, merged) || this.isWaived(one, head));
      const isBroken = onMerged.some((event) => hasFailed(event) && merged.has(event.file));
      const reasons = [
        this.proves(onMerged, merged),
        !isBroken && this.proves(onBranch, merged),
        this.isCovered(id, merged) || this.isCovered(id, head) || isOnlyThroughWaiver,
      ];
      expect(reasons, `${id} is green`).toContain(true);
    }
  }

  verifyRelease(report) {
    const tree = this.treeOf('HEAD');
    for (const id of IDS.filter((one) => !findingOf(report, one)?.fails))
      expect([this.proves(this.on(id, tree), tree), this.isCovered(id, tree)], `${id} is released`).toContain(true);
  }
}

/** One repository, and the moves that a team makes in it. Main changes only through green pull requests. */
class Team {
  outside = new Repo().write({ 'clock.cjs': CLOCK });
  /** The open pull requests. `kind` is `change`, `revert` or `nightly`. */
  branches = [];
  /** The commits that have brought one into main. */
  landed = [];
  kindsSoFar = new Set();
  count = 0;

  constructor(seed) {
    const random = seededRandom(seed);
    this.pick = (list) => list[Math.floor(random() * list.length)];
    const tasks = Object.entries(TASKS).map(([id, fields]) => branchTask(id, fields));
    const files = Object.fromEntries(FILES.map((path) => [path, content(path, 0, 0)]));
    this.repo = Repo.create({ [PLAN]: { version: 1, tasks }, ...files, ...ballast(...IDS) }).commit();
    this.oracle = new Oracle(this.repo);
    for (const args of ['checkpoint --all', 'attest ui --note ok']) this.call(args.split(' '));
  }

  /** Calls the CLI on the committed files, tells the oracle what ran, and commits. */
  call(args, { fails = '', skew = 0 } = {}) {
    const { repo, outside } = this;
    const before = runFilesIn(repo);
    const clock = `--require ${JSON.stringify(outside.path('clock.cjs'))}`;
    const env = { RAN: outside.write({ ran: '' }).path('ran'), FAIL: fails, SKEW: `${skew}`, NODE_OPTIONS: clock };
    const result = repo.cli(args, { env });
    const note = (id, kind) =>
      this.oracle.note(
        id,
        kind,
        runFilesIn(repo).filter((path) => !before.includes(path)),
        skew,
      );
    for (const id of outside.read('ran').split('\n').filter(Boolean)) note(id, id === fails ? 'fail' : 'pass');
    if (args[0] === 'waive' && result.code === 0) note(args[1], 'waiver');
    if (args[0] === 'attest' && result.code !== 2) note(args[1], args.includes('--failed') ? 'fail' : 'pass');
    expect(repo.git('diff --name-only HEAD'), 'Recording only adds files').toBe('');
    expect(result.output).not.toContain('INTERNAL');
    repo.commit();
    return result;
  }

  paste(commands) {
    expect(commands).not.toEqual([]);
    for (const args of commands) {
      const { code, output } = this.call(args);
      expect(code, `${args.join(' ')}\n${output}`).toBe(0);
    }
  }

  start(kind, from = 'main') {
    const branch = { name: `${kind}-${++this.count}`, kind };
    this.repo.branch(branch.name, from);
    this.branches.push(branch);
    this.kindsSoFar.add(kind);
    return branch;
  }

  visit(branch = this.pick(this.branches.filter(({ kind }) => kind !== 'nightly')) ?? this.start('change')) {
    this.repo.git(['checkout', '--quiet', branch.name]);
    return branch;
  }

  async open() {
    if (this.branches.length === MAX_BRANCHES) await this.land();
    const below = this.pick([undefined, undefined, this.pick(this.branches.filter(({ kind }) => kind === 'change'))]);
    const branch = this.start('change', below?.name);
    this.edit(branch);
    this.pick([this.record, this.record, this.catchUp, this.catchUp, this.waive, this.edit]).call(this, branch);
  }

  /** With so few contents, old bytes come back, which is when an old pass, failure or waiver could be revived. */
  edit(branch) {
    const { repo, pick } = this;
    this.visit(branch);
    const path = pick([...FILES, OPTIONAL]);
    if (path === OPTIONAL && repo.exists(path)) repo.remove(path);
    else {
      const lines = (repo.exists(path) ? repo.read(path) : content(path, 0, 0)).split('\n');
      const at = pick([0, 9]);
      repo.write({ [path]: lines.with(at, (Number(lines[at]) + pick([1, 2])) % 3).join('\n') });
    }
    repo.commit();
  }

  record(branch) {
    const { pick } = this;
    this.visit(branch);
    const [id, skew, isFailure] = [pick(IDS), pick(SKEWS_IN_HOURS), pick([true, false])];
    if (id === 'ui')
      this.call(['attest', id, '--note', 'seen', '--force', ...(isFailure ? ['--failed'] : [])], { skew });
    else this.call(['checkpoint', 'lib', 'gpu', '--force'], { skew, fails: isFailure ? id : '' });
  }

  /** What `status` asks for makes it pass. */
  catchUp(branch) {
    this.visit(branch);
    const { code, stdout } = this.repo.cli('status');
    if (code === 0) return;
    this.paste(commandsAfter('Run:', stdout).map(argumentsOf));
    this.repo.must('status');
  }

  waive(branch) {
    this.visit(branch);
    const { code, output } = this.call(['waive', this.pick(IDS), '--reason', 'down'], {
      skew: this.pick(SKEWS_IN_HOURS),
    });
    if (code !== 0) expect(output).toContain('is current');
  }

  update(given) {
    const branch = this.visit(given);
    if (!this.repo.merge('main')) this.settle(branch);
  }

  rebase() {
    const branch = this.visit();
    let args = ['rebase', 'main'];
    while (!this.tries(args)) {
      this.settle(branch);
      args = ['rebase', '--continue'];
    }
  }

  async revert() {
    if (this.landed.length === 0) return;
    if (this.branches.length === MAX_BRANCHES) await this.land();
    const commit = this.pick(this.landed);
    this.landed = this.landed.filter((other) => other !== commit);
    const branch = this.start('revert');
    if (!this.tries(['revert', '--no-edit', '--mainline', '1', commit])) this.settle(branch);
  }

  /** Records what is due and tidies, in a pull request that waits among the others. There is one at a time. */
  async nightly() {
    const { repo, pick } = this;
    const open = this.branches.find(({ kind }) => kind === 'nightly');
    if (open || this.branches.length === MAX_BRANCHES) await this.land(open);
    this.start('nightly');
    this.call(['checkpoint', '--stale', '--release'], {
      fails: pick(['', '', 'lib', 'gpu']),
      skew: pick(SKEWS_IN_HOURS),
    });
    const before = repo.status('--release');
    this.oracle.verifyRelease(before);
    repo.must('tidy');
    expect(repo.git('status --porcelain').replace(/^ ?D .*\n?/gm, ''), 'tidy only deletes').toBe('');
    // `inherited` compares the records with the base's, so it is no part of a task's status.
    const statusIn = (report) => ({ ...report, findings: report.findings.map(({ inherited, ...rest }) => rest) });
    expect(statusIn(repo.commit().status('--release'))).toEqual(statusIn(before));
  }

  async land(branch = this.pick(this.branches) ?? this.start('change')) {
    const { repo } = this;
    if (!this.tries(['merge-tree', '--write-tree', 'main', branch.name])) this.update(branch);
    await this.turnGreen(branch);
    const isSquashed = this.pick([true, false]);
    const commit = repo.git(isSquashed ? 'commit-tree merge^{tree} -p main -m squash' : 'rev-parse merge');
    repo.git(['branch', '--force', 'main', commit]);
    this.branches = this.branches.filter((other) => other !== branch);
    if (!this.tries(['diff', '--quiet', 'main^', 'main'])) this.landed.push(commit);
  }

  /** Does what the comment says. Once its commands have been pasted, the pull request must be green. */
  async turnGreen(branch) {
    const { repo } = this;
    for (let [round, hasPasted] = [0, false]; ; round++) {
      const { report, summary } = await review(repo, branch.name);
      expect(report.verdict, summary).not.toBe('error');
      this.oracle.verifyPullRequest(branch.name, report);
      if (report.verdict === 'pass') return;
      expect(hasPasted || round > 4, `The remedy did not work:\n${this.lastRed}\nIt led to:\n${summary}`).toBe(false);
      this.lastRed = summary;
      this.visit(branch);
      const lost = /Restore (.*) from the base/.exec(summary)?.[1].match(/[^`]+\.json/g);
      if (summary.includes('Update the branch first')) this.update(branch);
      else if (lost) {
        repo.git(['checkout', 'main', '--', ...lost, ...lost.map(logOf)]);
        repo.commit();
      } else {
        this.paste(fixIn(summary));
        hasPasted = true;
      }
    }
  }

  release() {
    const { repo } = this;
    repo.branch('release');
    const report = repo.status('--release');
    this.oracle.verifyRelease(report);
    if (report.verdict === 'pass') return;
    this.paste(commandsAfter('Run:', repo.cli('status --release').stdout).map(argumentsOf));
    const after = repo.status('--release');
    expect(after.verdict).toBe('pass');
    this.oracle.verifyRelease(after);
  }

  tries(args) {
    try {
      this.repo.git(args, { GIT_EDITOR: 'true' });
      return true;
    } catch {
      return false;
    }
  }

  /** Only a revert and a tidy may meet in Stillgreen's files, and `resolve` then keeps every run file. */
  settle({ kind }) {
    const { repo } = this;
    const unmerged = repo.git('diff --name-only --diff-filter=U').split('\n').filter(Boolean);
    const ours = unmerged.filter((path) => path.startsWith('.stillgreen/'));
    for (const path of unmerged.filter((one) => !ours.includes(one))) {
      repo.write({ [path]: content(path, this.pick([0, 1, 2]), this.pick([0, 1, 2])) }).git(['add', path]);
    }
    if (ours.length > 0) {
      const other = { revert: 'nightly', nightly: 'revert' }[kind];
      expect(this.kindsSoFar.has(other), `A ${kind} has a conflict in ${ours}`).toBe(true);
      repo.must('resolve', { env: { RAN: this.outside.write({ ran: '' }).path('ran') } });
      expect([repo.git('ls-files --unmerged'), this.outside.read('ran')]).toEqual(['', '']);
      expect(runFilesIn(repo)).toEqual(expect.arrayContaining(ours.filter((path) => path.endsWith('.json'))));
    }
    repo.commit();
  }
}

test.each(SEEDS)(
  'branches %d: records do not conflict, nothing is green without its pass or waiver, and every remedy works',
  async (seed) => {
    const team = new Team(seed);
    const moves = [];
    for (const fixed of SCRIPT) {
      moves.push(fixed === 'any' ? team.pick(ANY) : fixed);
      try {
        await team[moves.at(-1)]();
      } catch (error) {
        error.message = `After ${moves.join(', ')}: ${error.message}`;
        throw error;
      }
    }
  },
);
