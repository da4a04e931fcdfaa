import { describe, expect, test } from 'vitest';
import { argumentsOf, commandsAfter } from '../rig/paste.js';
import { found, Repo, script, task } from '../rig/repo.js';

const HOUR = 3_600_000;
const FAILING = { env: { FAIL: '1' } };
let recorded;

/** rig ← image, with the manual task look beside them. rig and look are stale. */
function project() {
  if (!recorded) {
    const tasks = [
      task('rig', ['rig.c'], { check: script('process.exit(+!!process.env.FAIL)'), maxWaiver: '2d' }),
      task('image', ['image.cfg'], { dependsOn: ['rig'] }),
      task('look', ['look.txt'], { manual: 'Look.', maxWaiver: '1h' }),
    ];
    recorded = Repo.withPlan(tasks, { 'rig.c': '', 'image.cfg': '', 'look.txt': '' }).record();
    recorded.must('attest look --note ok');
    recorded.touch('rig.c', 'look.txt').commit();
  }
  return recorded.copy();
}

function waived() {
  const repo = project();
  repo.must('waive rig look --reason down');
  return repo;
}

test('waive adds a waiver of each maxWaiver, and changes nothing else', () => {
  const [before, after] = [project().records, waived().records];
  const lengths = ['rig', 'look'].map((id) => Date.parse(after[id].waiver.until) - Date.parse(after[id].waiver.at));
  expect(lengths).toEqual([48 * HOUR, HOUR]);
  expect(Object.keys(after.rig.waiver)).toEqual(['reason', 'by', 'at', 'until', 'inputs']);
  for (const id of ['rig', 'look']) delete after[id].waiver;
  expect(after).toEqual(before);
});

test('waive says what still fails the gate', () => {
  expect(project().must('waive rig --reason down').stdout).toMatch(/not verified.*Still failing the gate: look/s);
});

test.each([
  [['rig', 'image', '--reason', 'down'], 'add "maxWaiver"'],
  [['rig', 'look', '--reason', 'down', '--for', '61m'], 'at most 1h'],
  [['rig', '--reason', ' \n'], '--reason is empty'],
  [['rig', '--reason', 'down', '--for', '0d'], 'such as 90m'],
])('waive %j waives none of them', (args, advice) => {
  const repo = project();
  expect(repo.refusal(['waive', ...args])).toMatchObject({ code: 'USAGE', message: expect.stringContaining(advice) });
  expect(repo.git('status --porcelain')).toBe('');
});

test('a waiver outlasts --stale, resume and failures, and the printed commands replace it', () => {
  const repo = waived();
  expect(repo.json('checkpoint --stale')).toMatchObject({ exit: 0, runs: [], leftOut: { length: 3 } });
  expect(repo.refusal('checkpoint image').code).toBe('NOT_READY');
  repo.must('resume');
  expect(repo.cli('checkpoint rig', FAILING).code).toBe(1);
  repo.must('attest look --failed --note dark');
  expect(found(repo.status(), 'waived')).toEqual(['look', 'rig', 'image']);
  for (const command of commandsAfter('To replace waivers with passes, run:', repo.must('status').stdout))
    repo.must(argumentsOf(command));
  expect(repo.status().findings).toEqual([]);
  expect(repo.read('state.json')).not.toContain('waiver');
});

describe('resolve', () => {
  function merged(theirs) {
    const repo = project().branch('theirs');
    theirs(repo);
    repo.commit().branch('ours').must('waive rig --reason ours --for 1d');
    expect(repo.commit().merge('theirs')).toBe(false);
    repo.must('resolve');
    return repo.records.rig;
  }

  test('keeps a waiver beside a failure from the other side', () => {
    expect(merged((repo) => repo.cli('checkpoint rig', FAILING))).toMatchObject({
      result: 'failed',
      waiver: { reason: 'ours' },
    });
  });

  test('keeps the waiver that is for the merged files', () => {
    const { waiver } = merged((repo) => repo.touch('rig.c').must('waive rig --reason theirs --for 1h'));
    expect(waiver.reason).toBe('theirs');
  });

  test('drops it for a pass on the merged files', () => {
    expect(merged((repo) => repo.must('checkpoint rig'))).not.toHaveProperty('waiver');
  });
});

test('--as-of takes a date or a time with its zone, and nothing vaguer', () => {
  const repo = waived();
  for (const time of ['2999-01-31', '2999-01-31T09:30:00+09:00']) expect(repo.status(['--as-of', time]).exit).toBe(1);
  for (const time of ['2999-02-30', '2999-01-31T09:30'])
    expect(repo.refusal(['status', '--as-of', time]).code).toBe('USAGE');
});

test('where there is no project, each -C in the error leads to one', () => {
  const plan = { version: 1, tasks: [task('t', ['a'])] };
  const root = Repo.create({
    'packages/api/.stillgreen/tasks.json': plan,
    'packages/my web/tasks.json': plan,
    'packages/.vscode/tasks.json': { version: '2.0.0', tasks: [] },
  });
  const flags = root.refusal('-C packages status').message.match(/-C (?:"[^"]*"|[^\s,]+)/g);
  expect(flags).toEqual(['-C packages/api', '-C "packages/my web"']);
  for (const flag of flags) root.must(argumentsOf(`stillgreen ${flag} status`));
});

test('a secret in the reason is masked', () => {
  const repo = project();
  repo.must(['waive', 'rig', '--reason', 'The rig refuses hunter2-rig.'], { env: { RIG_TOKEN: 'hunter2-rig' } });
  expect(repo.records.rig.waiver.reason).toBe('The rig refuses ***.');
});
