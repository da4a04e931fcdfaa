import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Mask } from '../../../src/recorder/output/mask.js';
import { findSecrets } from '../../../src/recorder/output/secrets.js';
import { PROPERTY } from '../../rig/model.js';
import { IS_WINDOWS } from '../../rig/processes.js';
import { Repo, script, task } from '../../rig/repo.js';

const masked = (text, environment, rules = []) => new Mask(findSecrets(environment, rules), new Map()).apply(text);

test.each(['HF_TOKEN', 'SSHPASS', 'LICENSEKEY', 'apiKey', 'DB_PWD', 'TOKENIZER_API_KEY', 'TOKENIZER_TOKEN'])(
  '%s is a secret',
  async (name) => expect(await masked('made-up', { [name]: 'made-up' })).toBe('***'),
);

test.each(['TOKENIZER', 'TOKENIZERS_PATH', 'PWD', 'KEYBOARD', 'PASSES', 'GIT_AUTHOR_NAME'])('%s is not', async (name) =>
  expect(await masked('made-up', { [name]: 'made-up' })).toBe('made-up'),
);

test.each([
  ['Server=db;User Id=sa;Password=made up,1;Encrypt=yes', 'Server=db;User Id=sa;Password=***;Encrypt=yes'],
  ['Driver=x;Pwd={made;up};Uid=sa', 'Driver=x;Pwd={***};Uid=sa'],
  ['AccountName=rig;AccountKey=bWFkZS11cA==', 'AccountName=rig;AccountKey=***'],
  ['host=db password=made-up user=app', 'host=db password=*** user=app'],
  ['db:6379,password=made,up,ssl=True', 'db:6379,password=***,ssl=True'],
  ['https://x.invalid/v1?api_key=made-up&model=small', 'https://x.invalid/v1?api_key=***&model=small'],
  ['https://x.invalid/?sv=2024&sig=made%2Bup#top', 'https://x.invalid/?sv=2024&sig=***#top'],
  ['git+https://made-up@x.invalid/a', 'git+https://***@x.invalid/a'],
  ['https://made-up:x-oauth-basic@x.invalid', 'https://***:***@x.invalid'],
  ['ssh://deploy@x.invalid', 'ssh://deploy@x.invalid'],
  ['{"user": "app", "clientSecret": "made up"}', '{"user": "app", "clientSecret": "***"}'],
  ['Authorization=Bearer made-up,tenant=blue', 'Authorization=Bearer ***,tenant=blue'],
  ['auth: update the login', 'auth: update the login'],
  ['token: made-up', 'token: ***'],
  ['api_key: made-up', 'api_key: ***'],
  ['user:app password:made-up', 'user:app password:***'],
  [String.raw`{\"password\":\"made-up\"}`, String.raw`{\"password\":\"***\"}`],
  ['app:made-up@tcp(db:3306)/app', 'app:***@tcp(db:3306)/app'],
  ['/opt/password:/usr/bin', '/opt/password:/usr/bin'],
  ['X-Api-Key: made-up', 'X-Api-Key: ***'],
  ['-Ddb.password=made-up -Xmx2g', '-Ddb.password=*** -Xmx2g'],
  ['--token made-up --tokenizer small --max-tokens=4096', '--token *** --tokenizer small --max-tokens=4096'],
  ['/opt/key:/usr/bin', '/opt/key:/usr/bin'],
])('inside any value: %s', async (value, shown) => {
  expect(await masked(value, { SETTINGS: value })).toBe(shown);
});

test("a URL's password is also masked once a program has decoded it", async () => {
  expect(await masked('made@up', { URL: 'db://app:made%40up@host' })).toBe('***');
});

test('a short value is masked only where no letter or digit adjoins it', async () => {
  expect(await masked('test tests latest étest test_1 (test)', { PASS: 'test' })).toBe(
    '*** tests latest étest ***_1 (***)',
  );
  expect(await masked('xtestedx', { PASS: 'tested' })).toBe('x***x');
});

test('the plan adds names whatever their value, and exempts names', async () => {
  const environment = { PIN: '42', FLAG: 'true', EMPTY: '', METRIC_KEY: 'accuracy' };
  expect(await masked('42 420 true accuracy', environment, ['PIN', 'FLAG', 'EMPTY', '!METRIC_KEY'])).toBe(
    '*** 420 *** accuracy',
  );
});

test.each([
  String.raw`C:\Users\A B\app`,
  String.raw`c:\users\a b\APP`,
  String.raw`C:\\Users\\A B\\app`,
  'C:/Users/A B/app',
  'C:/Users/A%20B/app',
  'c%3A/Users/A%20B/app',
  '/c/Users/A B/app',
  '/cygdrive/c/Users/A B/app',
  '/mnt/c/Users/A B/app',
])('a Windows path spelled %s', async (spelling) => {
  const paths = new Map([
    [String.raw`C:\Users\A B`, '~'],
    [String.raw`C:\Users\A B\app`, '<project>'],
  ]);
  expect(await new Mask([], paths).apply(`at ${spelling}/x.js`)).toBe('at <project>/x.js');
});

test('a folder of the project that is named like the home directory stays', async () => {
  const paths = new Map([
    ['/root', '~'],
    ['/app', '<project>'],
  ]);
  expect(await new Mask([], paths).apply('/app/root /root/x /APP')).toBe('<project>/root ~/x /APP');
});

const ODD = 'made/up+é "v<1>"!';
const base64 = (text) => Buffer.from(text).toString('base64');

test.each([
  'made%2Fup%2B%C3%A9%20%22v%3C1%3E%22!',
  'made/up%2B%C3%A9%20%22v%3C1%3E%22%21',
  'made%2fup%2b%c3%a9+%22v%3c1%3e%22%21',
  String.raw`made/up+é \"v<1>\"!`,
  String.raw`made\/up+\u00e9 \"v<1>\"!`,
  String.raw`made/up+é \"v\u003c1\u003e\"!`,
  base64(ODD),
  Buffer.from(ODD).toString('base64url'),
])('a secret is masked as %s', async (form) => {
  expect(await masked(`a ${form} b`, { TOKEN: ODD })).toBe('a *** b');
});

test('a secret is masked anywhere in a longer text in base64, wrapped or not', async () => {
  const around = fc.string({ maxLength: 130 });
  await fc.assert(
    fc.asyncProperty(around, around, fc.boolean(), async (before, after, wraps) => {
      const encoded = base64(before + ODD + after);
      const shown = await masked(wraps ? encoded.replace(/.{76}/g, '$&\n') : encoded, { TOKEN: ODD });
      expect(shown.replace(/[*\n]/g, '').length).toBeLessThanOrEqual(encoded.length - base64(ODD).length + 2);
    }),
    PROPERTY,
  );
});

test('secrets that overlap are both hidden, and each value is counted once', async () => {
  const mask = new Mask(['made-up-one', 'one-and-two', 'other-value'], new Map());
  expect(await mask.apply(`made-up-one-and-two other-value ${base64('other-value')}`)).toBe('*** *** ***');
  expect(mask.hidden.size).toBe(2);
});

// Put together here, so that no scanner takes this file for a leak.
const made = (length) => 'MadeUp0'.repeat(30).slice(0, length);
const pem = (word) => `-----${word} ${'PRIVATE'} KEY-----`;

test.each([
  ['secretlint-disable\n@', `${'gh'}p_${made(36)}`],
  ['aws_secret_access_key = @ end', made(40)],
  ['> Authorization: Bearer @', made(20)],
  ['authorization: @', made(20)],
  [`{'Authorization': 'Basic @', 'Accept': '*/*'}`, 'dTpw'],
  [String.raw`{\"authorization\":\"Bearer @\"}`, made(20)],
  ['map[Authorization:[Token @]]', made(20)],
  ['curl -H "X-Api-Key: @" -v', made(12)],
  ['amqp://app:@\0queue/jobs', 'p@ss!w'],
  ['redis://:@\0cache:6379', 'made-up'],
  ['postgres://app:@\0db.invalid/main', made(12)],
  ['postgres://app:@\0db.invalid/main', `x${made(6)}/${made(6)}`],
  ['https://x.invalid/back#access_token=@&state=1', made(24)],
  ['https://x.invalid/a?X-Amz-Signature=@&X-Amz-Expires=60', made(64)],
  ['https://x.invalid/a?page=2&access_token=@', made(12)],
  [`${pem('BEGIN')}\n@\n${pem('END')}`, made(64)],
  [`${pem('BEGIN')}\n@\nthe next line`, `${made(64)}\n${made(64)}`],
  ['got @.', `${'ey'}J${made(20)}.${made(30)}.${made(43)}`],
  ['key @', `${'AI'}za${made(35)}`],
  ['key @', `${'sk'}_live_${made(24)}`],
  ['key @', `${'sk'}-or-v1-${made(64)}`],
  ['key @', `${'pypi'}-AgE${made(80)}`],
])('%#: a well-known form is masked in %j', async (around, secret) => {
  const fill = (text) => around.replace('@', text).replace('\0', '@');
  expect(await masked(fill(secret), {})).toBe(fill('***'));
});

test.each([
  'run 3f2c1a9e-7b4d-4c1e-9a52-0d6e8f7a1b3c at 9fceb02d0ae598e95dc970b74767f19372d61af8',
  `sha256:${'0123456789abcdef'.repeat(4)} account_id=123456789012`,
  'Authorization: rejects a request without one',
  'http://localhost:8080?to=a@x.invalid ssh://git@x.invalid:22/a ?max_tokens=4096',
  '{"url":"http://localhost:8080","to":"a@x.invalid"}',
  'Authorization: Bearer $API_TOKEN',
  'Collecting pypi-simple-index-client',
])('%s stays readable', async (text) => {
  expect(await masked(text, {})).toBe(text);
});

test('checkpoint masks the log, test names and the precondition from the bundle, and counts the values', () => {
  const token = `${'gh'}p_${made(36)}`;
  const xml = `<testsuite><testcase name="${'x'.repeat(195)} from-the-root"><failure/></testcase></testsuite>`;
  const keys = {
    cwd: 'web',
    precondition: script('console.log("rig", "from-the-rig")'),
    check: script(
      `fs.writeFileSync('../r.xml', '${xml}'); fs.writeFileSync('late.env', 'PASS=from-the-check');
      console.log('from-the-root from-the-web from-the-check placeholder small-model ${token}')`,
    ),
    tests: { junit: 'r.xml' },
  };
  const repo = Repo.withPlan([task('t', ['a'], keys)], { a: '', '.env.example': 'API_KEY=placeholder' }).commit();
  repo.write({
    '.env': 'a stray line\nKEY=from-the-root\nMODEL=small-model\nexport RIG_TOKEN="from-the-rig"',
    'web/.env.local': '\ufeffPASS=from-the-web\r\n',
    'web/.env/pyvenv.cfg': '',
  });
  if (!IS_WINDOWS) execFileSync('mkfifo', [repo.path('web/pipe.env')]);
  expect(repo.cli('checkpoint t').stderr).toContain('Masked 5 secret values');
  expect(repo.read(repo.records.t.log)).toMatch(/^\*\*\* \*\*\* \*\*\* placeholder small-model \*\*\*\n/);
  expect(repo.status().evidence.t).toMatchObject({ precondition: 'rig ***', failedTests: [`${'x'.repeat(195)} ***`] });
});

test('an escaped quote in a .env file does not end the secret', () => {
  const repo = Repo.withPlan([task('t', ['a'], { check: ['echo', 'first"second-half'] })], { a: '' }).commit();
  repo.write({ '.env': 'DB_PASSWORD="first\\"second-half"\n' }).must('checkpoint t');
  expect(repo.read(repo.records.t.log)).toBe('***\n');
});

test('a .env file with CR line ends, a repeated name or a bare "#" leaks nothing', () => {
  const check = script(`console.log('first-value second-value ab#with-hash commented-out')`);
  const repo = Repo.withPlan([task('t', ['a'], { check })], { a: '' }).commit();
  repo.write({ '.env': 'A=1\rKEY=first-value\rKEY=second-value\rPASS=ab#with-hash # why\r# TOKEN=commented-out' });
  repo.must('checkpoint t');
  expect(repo.read(repo.records.t.log)).toBe('*** *** *** commented-out\n');
});

test("attest masks its note with the project's .env", () => {
  const repo = Repo.withPlan([task('t', ['a'], { manual: 'Look.' })], { a: '', '.env': 'PASSWORD=made-up-value' });
  expect(repo.must(['attest', 't', '--note', 'Used made-up-value.']).stderr).toContain('Masked 1 secret value ');
  expect([repo.records.t.run.note, repo.read(repo.records.t.log)]).toEqual(['Used ***.', 'Used ***.\n']);
});
