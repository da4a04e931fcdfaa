import { describe, expect } from 'vitest';
import { canonicalJson } from '../../src/core/json/digest.js';
import { refusal } from '../rig/github-server.js';
import { seededRandom } from '../rig/processes.js';
import { PullRequest } from '../rig/pull-request.js';
import { found, Repo, script, task } from '../rig/repo.js';
import { armor, flipBit, opensshAccepts, SshKey, unarmor, withAgent } from '../rig/ssh.js';
import { testWith } from '../rig/tools.js';

const test = testWith('OpenSSH');
const SIGNED = { signedBy: ['*@hw.example'], maxWaiver: '5d' };
const withKey = (command, key) => [...command.split(' '), '--key', key.file];
const codesOf = (report, id = 't') => report.causes[id].map(({ code }) => code);
const textOf = (report) => report.findings.map(({ message }) => message).join('\n');

/** A project whose task `t` needs a signature, and a key that may give one. */
function guarded(more) {
  const rig = new SshKey();
  const repo = Repo.withPlan([task('t', ['a'], { ...SIGNED, ...more })], { a: '1', allowed_signers: rig.line() });
  return { repo, rig };
}

let recorded;

/** The same, recorded and committed. */
function signed() {
  if (!recorded) {
    recorded = guarded();
    recorded.repo.must(withKey('checkpoint t', recorded.rig));
    recorded.repo.commit();
  }
  return { ...recorded, repo: recorded.repo.copy() };
}

const editRecord = (repo, change) => repo.editJson('state.json', ({ tasks }) => change(tasks.t));

/** Changes the task's file, and writes a record that is right in everything but its signature, which is the old one. */
function forge(repo) {
  const { signature } = repo.records.t.run;
  repo.touch('a').editTask('t', { signedBy: undefined }).record().editTask('t', SIGNED);
  return editRecord(repo, ({ run }) => Object.assign(run, { signature }));
}

function recordAs(repo, key, principal = 'new@hw.example') {
  repo.touch('a').write({ allowed_signers: repo.read('allowed_signers') + key.line(principal) });
  repo.must(withKey('checkpoint t', key));
}

describe('recording', () => {
  test('a signed record names its signer, and ssh-keygen verifies the documented text', () => {
    const { repo, rig } = signed();
    expect(repo.clone().status()).toMatchObject({ exit: 0, evidence: { t: { signer: 'rig@hw.example' } } });
    const { by, checkedAt, exitCode, logHash, planVersion, result } = repo.records.t;
    const { signature, ...run } = repo.records.t.run;
    const message = canonicalJson({ by, checkedAt, exitCode, logHash, planVersion, result, run, task: 't' });
    expect(opensshAccepts({ signers: rig.line(), signature, message })).toBe(true);
  });

  test('without a listed key nothing runs and nothing is written', () => {
    const { repo } = guarded({ check: script('fs.writeFileSync("ran", "")') });
    const stranger = new SshKey();
    repo.commit();
    expect(repo.refusal('checkpoint t')).toMatchObject({
      code: 'PRECONDITION',
      message: expect.stringContaining('--key'),
    });
    expect(repo.refusal(withKey('checkpoint t', stranger)).message).toContain(stranger.fingerprint);
    expect(repo.json('checkpoint --all').leftOut).toMatchObject([{ task: 't' }]);
    expect(repo.git('status --porcelain')).toBe('');
  });

  test("an attestation is signed through an agent, with git's key", () => {
    const { repo, rig } = guarded({ manual: 'The LED blinks.' });
    repo.git('config gpg.format ssh');
    repo.git(['config', 'user.signingKey', `key::${rig.publicKey}`]);
    return withAgent([rig], (env) => {
      repo.must('attest t --note blinked', { env });
      expect(repo.status().evidence.t.signer).toBe('rig@hw.example');
    });
  });

  test('if signing fails, the run is saved unsigned, and sign completes it', () => {
    const { repo, rig } = guarded();
    const publicHalf = new Repo().write({ 'key.pub': rig.publicKey }).path('key.pub');
    const { code, output } = repo.cli(['checkpoint', 't', '--key', publicHalf]);
    expect(code).not.toBe(0);
    expect(output).toMatch(/ssh-keygen could not sign.*stillgreen sign t/s);
    const { checkedAt, result } = repo.records.t;
    expect([result, codesOf(repo.status())]).toEqual(['passed', ['unsigned']]);
    repo.must(withKey('sign t', rig));
    expect([repo.status().exit, repo.records.t.checkedAt]).toEqual([0, checkedAt]);
  });

  test('sign refuses stale files, a failed run, a missing record and a key that is not listed', () => {
    const { repo, rig } = signed();
    const before = repo.read('state.json');
    expect(repo.refusal(withKey('sign t', new SshKey())).code).toBe('PRECONDITION');
    repo.touch('a').refusal(withKey('sign t', rig));
    expect(repo.read('state.json')).toBe(before);
    const failing = guarded({ check: script('process.exit(1)') });
    failing.repo.refusal(withKey('sign t', failing.rig));
    failing.repo.cli(withKey('checkpoint t', failing.rig));
    failing.repo.refusal(withKey('sign t', failing.rig));
  });

  test('a renamed task needs a new signature', () => {
    const { repo, rig } = signed();
    expect(repo.must('rename t u').stdout).toContain('sign u');
    expect(codesOf(repo.status(), 'u')).toEqual(['unsigned']);
    repo.must(withKey('sign u', rig));
    expect(repo.status().exit).toBe(0);
  });

  test('nothing can be recorded on top of an unsigned record', () => {
    const repo = forge(signed().repo);
    repo.editJson('tasks.json', ({ tasks }) => tasks.push(task('next', ['a'], { dependsOn: ['t'] })));
    expect(repo.refusal('checkpoint next').code).toBe('NOT_READY');
  });
});

describe('tampering', () => {
  test('a record rewritten together with its files is unsigned', () => {
    const report = forge(signed().repo).status();
    expect([report.exit, codesOf(report), report.evidence.t.signer]).toEqual([1, ['unsigned'], undefined]);
    expect(textOf(report)).toContain('does not match');
  });

  test('no flipped bit in a signed field, and no added figure, leaves the task current', () => {
    const { repo } = signed();
    const random = seededRandom(13);
    // Staying within ASCII's low bits keeps most values well-formed, so that only the signature can tell.
    const flip = (text) => flipBit(Buffer.from(text), Math.floor(random() * text.length) * 8).toString();
    const original = repo.read('state.json');
    const changes = [
      ...['by', 'checkedAt', 'logHash', 'result'].map((key) => (record) => (record[key] = flip(record[key]))),
      ...['at', 'fingerprint'].map(
        (key) =>
          ({ run }) =>
            (run[key] = flip(run[key])),
      ),
      (record) => (record.exitCode ^= 1),
      (record) => (record.planVersion ^= 2),
      (record) => (record.checkedAt = record.run.at = '2020-01-01T00:00:00.000Z'),
      (record) => (record.files.a = flip(record.files.a)),
      (record) => delete record.run,
      ({ run }) => (run.metrics = { accuracy: 1 }),
      ({ run }) => (run.unknown = 'field'),
      ({ run }) => (run.signature = armor(flipBit(unarmor(run.signature), 1000 + Math.floor(random() * 300)))),
    ];
    for (const change of changes) {
      const report = editRecord(repo.write({ 'state.json': original }), change).status();
      expect(report.exit, String(change)).toBe(1);
    }
  });

  test('a signed failure cannot be turned into a pass through fields that are not signed', () => {
    const { repo, rig } = guarded({ manual: 'The LED blinks.' });
    repo.must(withKey('attest t --failed --note dark', rig));
    expect(editRecord(repo, (record) => Object.assign(record, { status: 'verified' })).status().exit).toBe(1);
  });

  test("rewriting an unsigned dependency's record does not carry a signed task along", () => {
    const { repo, rig } = guarded({ dependsOn: ['lib'] });
    repo.write({ lib: '1' }).editJson('tasks.json', ({ tasks }) => tasks.push(task('lib', ['lib'])));
    repo.must(withKey('checkpoint --all', rig));
    const { run, checkedAt } = repo.records.t;
    repo.touch('lib').editTask('t', { signedBy: undefined }).record().editTask('t', SIGNED);
    const report = editRecord(repo, (record) => Object.assign(record, { run, checkedAt })).status();
    expect([report.exit, found(report, 'stale')]).toEqual([1, ['t']]);
  });

  test.each([
    ['text', 'nonsense', 'malformed'],
    ['an oversized text', 'A'.repeat(2 ** 20), 'limit of 8,192 characters'],
    ['a number', 7, 'signature'],
  ])('%s as the signature makes the task stale, and a new run repairs it', (_, signature, words) => {
    const { repo, rig } = signed();
    const report = editRecord(repo, ({ run }) => Object.assign(run, { signature })).status();
    expect([report.exit, found(report, 'stale')]).toEqual([1, ['t']]);
    expect(textOf(report)).toContain(words);
    repo.must(withKey('checkpoint t', rig));
    expect(repo.status().exit).toBe(0);
  });

  test('a damaged, oversized, linked or missing signers file admits nobody', () => {
    const { repo, rig } = signed();
    const problem = () => {
      const report = repo.status();
      expect([report.exit, codesOf(report)]).toEqual([1, ['unsigned']]);
      return textOf(report);
    };
    repo.write({ allowed_signers: Buffer.from([0, 0xff, 0x80, 10]) });
    expect(problem()).toContain('line 1 was ignored');
    repo.write({ allowed_signers: rig.line().padEnd(2 ** 20 + 1) });
    expect(problem()).toContain('over the limit of 1 MiB');
    repo.remove('allowed_signers');
    expect(problem()).toContain('no allowed_signers');
    repo.write({ elsewhere: rig.line() }).link('allowed_signers', 'elsewhere');
    expect(repo.status().exit).not.toBe(0);
    repo.remove('allowed_signers').write({ allowed_signers: `\ufeffnot a line\r\n${rig.line().trim()}\r\n` });
    expect(repo.status().exit).toBe(0);
  });
});

describe('waivers', () => {
  test('a waiver holds only while its signature does', () => {
    const { repo, rig } = signed();
    expect(repo.touch('a').refusal('waive t --reason down').code).toBe('PRECONDITION');
    repo.must(withKey('waive t --reason down', rig));
    expect(found(repo.status(), 'waived')).toEqual(['t']);
    const { signature, ...waiver } = repo.records.t.waiver;
    expect(opensshAccepts({ signers: rig.line(), signature, message: canonicalJson({ task: 't', waiver }) })).toBe(
      true,
    );
    for (const forged of [waiver, { ...waiver, signature, reason: 'other' }]) {
      const report = editRecord(repo, (record) => Object.assign(record, { waiver: forged })).status();
      expect([report.exit, found(report, 'stale')]).toEqual([1, ['t']]);
    }
  });

  test('a pull request cannot waive with its own key, or without one', async () => {
    const outsider = new SshKey();
    const ownKey = (repo) =>
      repo.write({ allowed_signers: outsider.line() }).must(withKey('waive t --reason x', outsider));
    const noKey = (repo) => repo.editTask('t', { signedBy: undefined }).must('waive t --reason x');
    for (const waive of [ownKey, noKey]) {
      const { code, report } = await PullRequest.open(signed().repo, (repo) => waive(repo.touch('a'))).run();
      expect([code, found(report, 'stale')]).toEqual([1, ['t']]);
    }
  });
});

describe('in a pull request', () => {
  test('a listed key passes, and the comment names the signer', async () => {
    const { repo, rig } = signed();
    const pull = PullRequest.open(repo, () => repo.touch('a').must(withKey('checkpoint t', rig)));
    const { code, report } = await pull.run();
    expect([code, report.findings]).toEqual([0, []]);
    expect(pull.comments[0].body).toContain('rig@hw.example');
  });

  test('a forged record fails, also with allow-inherited', async () => {
    const { code, report } = await PullRequest.open(signed().repo, forge).run({ 'allow-inherited': 'true' });
    expect([code, codesOf(report)]).toEqual([1, ['unsigned']]);
  });

  test.each([
    ['the API', 1],
    ['git', 2],
  ])('its own key is refused, with the base from %s', async (_, depth) => {
    const pull = PullRequest.open(signed().repo, (repo) => recordAs(repo, new SshKey()));
    const { code, report } = await pull.run({}, { depth });
    expect([code, codesOf(report), found(report, 'weakened')]).toEqual([1, ['unsigned'], ['allowed_signers']]);
  });

  test('widening or dropping signedBy, or moving the plan, does not help', async () => {
    const outsider = new SshKey();
    const changes = [
      (repo) =>
        repo
          .touch('a')
          .editTask('t', { signedBy: ['*'] })
          .must(withKey('checkpoint t', outsider)),
      (repo) => repo.touch('a').remove('allowed_signers').editTask('t', { signedBy: undefined }).record(),
      (repo) => {
        const moved = {
          '.stillgreen/tasks.json': repo.read('tasks.json'),
          '.stillgreen/allowed_signers': outsider.line(),
        };
        repo.touch('a').write(moved).must(withKey('checkpoint t', outsider));
      },
    ];
    for (const change of changes) {
      const { repo, rig } = signed();
      repo.write({ allowed_signers: rig.line() + outsider.line('dev@web.example') });
      const { code, report } = await PullRequest.open(repo, change).run();
      expect([code, codesOf(report)], String(change)).toEqual([1, ['unsigned']]);
    }
  });

  test('a key is rotated in two pull requests', async () => {
    const [{ repo, rig }, next] = [signed(), new SshKey()];
    const strict = { 'fail-on': 'stale, lapsed, weakened' };
    const add = PullRequest.open(repo, () => repo.write({ allowed_signers: rig.line() + next.line('lab@hw.example') }));
    expect((await add.run()).code).toBe(1);
    add.push(() => repo.must(withKey('accept --reason rotation', rig)));
    expect([(await add.run()).code, (await add.run(strict)).code]).toEqual([0, 1]);
    repo.branch('main', 'pr');
    const retire = PullRequest.open(repo, () => {
      repo.write({ allowed_signers: `# Rotated\n${next.line('lab@hw.example')}` }).must(withKey('sign t', next));
    });
    const { code, report } = await retire.run(strict);
    expect([code, report.evidence.t.signer]).toEqual([0, 'lab@hw.example']);
  });

  test('with the last key lost, no pull request can add another', async () => {
    const [{ repo, rig }, next] = [signed(), new SshKey()];
    const pull = PullRequest.open(repo.touch('a'), () => repo.write({ allowed_signers: rig.line() + next.line() }));
    expect(repo.refusal(withKey('accept --reason lost', next)).code).toBe('PRECONDITION');
    const { report } = await pull.run({ 'allow-inherited': 'true' });
    expect(report.findings.filter(({ fails }) => fails)).toMatchObject([{ kind: 'weakened', path: 'allowed_signers' }]);
  });

  test('signedBy can be removed by a pull request that keeps the signed record, once a signer accepts that', async () => {
    const { repo, rig } = signed();
    const pull = PullRequest.open(repo, () => repo.remove('allowed_signers').editTask('t', { signedBy: undefined }));
    expect((await pull.run()).code).toBe(1);
    const { code, report } = await pull.push(() => repo.must(withKey('accept --reason retired', rig))).run();
    expect([code, found(report, 'weakened')]).toEqual([0, ['t']]);
  });

  test('the pull request that first asks for signatures passes on its own keys, which need no signed acceptance', async () => {
    const rig = new SshKey();
    const repo = Repo.withPlan([task('t', ['a'])], { a: '1' }).record();
    const pull = PullRequest.open(repo, () => {
      repo
        .editTask('t', { signedBy: ['rig@*'] })
        .write({ allowed_signers: rig.line() })
        .must(withKey('sign t', rig));
      repo.must('accept --reason first');
    });
    expect((await pull.run()).code).toBe(0);
  });

  test.each([
    ['state.json', 1],
    ['tasks.json', 0],
  ])('with a broken %s at the base, a new key gives exit code %i', async (file, expected) => {
    const { repo } = signed();
    const sound = repo.read(file);
    const pull = PullRequest.open(repo.write({ [file]: '{' }), () =>
      recordAs(repo.write({ [file]: sound }), new SshKey()),
    );
    for (const depth of [1, 2]) {
      const { code, report } = await pull.run({}, { depth });
      expect([code, found(report, 'stale')]).toEqual([expected, expected ? ['t'] : []]);
    }
  });

  test('without the base, a project with signedBy or allowed_signers is an error', async () => {
    const pull = PullRequest.open(signed().repo, (repo) => repo.write({ other: '' }));
    const errorsOf = async (inputs) => (await pull.run(inputs)).report.errors.map(({ code }) => code);
    expect(await errorsOf({ 'github-token': '' })).toEqual(['CHECKOUT']);
    pull.misbehave = ({ parameters }) =>
      parameters?.path === 'allowed_signers' ? refusal(403, 'Forbidden') : undefined;
    expect(await errorsOf()).toEqual(['CHECKOUT']);
    pull.push((repo) => repo.editTask('t', { signedBy: undefined }));
    expect(await errorsOf({ 'github-token': '' })).toEqual(['CHECKOUT']);
  });
});

test('resume leaves alone a chain that only lacks signatures, so that signing is enough', () => {
  const rig = new SshKey();
  const tasks = [
    task('first', ['a']),
    task('second', ['a'], { dependsOn: ['first'] }),
    task('edited', ['b'], { dependsOn: ['first'] }),
  ];
  const repo = Repo.withPlan(tasks, { a: '', b: '', allowed_signers: rig.line() }).record();
  for (const { id } of tasks) repo.editTask(id, SIGNED);
  repo.touch('b').must('resume');
  expect(tasks.map(({ id }) => repo.records[id].status)).toEqual(['verified', 'verified', 'pending']);
  repo.must(withKey('sign first second', rig));
  expect(repo.status().skipped).toEqual(['first', 'second']);
});
