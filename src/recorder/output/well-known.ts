import type { Span } from './spans.js';

// Every quantifier here is bounded, since a log may hold anything.

/** What joins a header to its value in HTTP, JSON, and the dumps of Python, Ruby and Go. */
const THEN_VALUE = String.raw`[\\"'\]]{0,3} {0,4}(?:=>|[:=]|(?<=["']),)[ \t]{0,8}(?:\[|b(?=["']))?[\\"']{0,3}`;
const SCHEME = '(?:Bearer|Basic|Token|Api-?Key|Key|Bot|Negotiate|NTLM)(?: {1,4}|%20)';
const VALUE = String.raw`[^\s"'\\,;\]<>]`;
/** Tells a credential from a word, as in "Authorization: required". */
const NO_WORD = String.raw`(?=${VALUE}{0,19}[\d_=+/]|${VALUE}{16})`;
/** Not the middle of a longer word, but also right after an escape. */
const WORD_START = String.raw`(?:(?<![\w-])|(?<=%[\dA-F]{2}|\\[nrt]))`;
const BEGIN_KEY = '-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----';
const PARAMETER = String.raw`(?:[?&#]|&amp;|\\u0026)`;
const ARGUMENT = String.raw`[^\s&#"'<>\\]`;

/** The forms that secretlint misses. In each, the first group is the secret. */
const FORMS = [
  ...[
    `Authorization${THEN_VALUE}${SCHEME}(${VALUE}{4,8192})`,
    String.raw`Authorization${THEN_VALUE}(?:Digest|OAuth|AWS4-[\w-]{1,30}) (\w{1,30}=[^\n]{8,2048})`,
    String.raw`Authorization${THEN_VALUE}(?:[a-z][\w-]{1,15} )?${NO_WORD}(${VALUE}{8,8192})`,
    String.raw`\bX-(?:[a-z]{1,20}-)?(?:Api-Key|Auth-Token|Access-Token|Security-Token)${THEN_VALUE}(${VALUE}{4,8192})`,
    String.raw`\b(?:Api-Key|Private-Token)${THEN_VALUE}${NO_WORD}(${VALUE}{8,8192})`,
    // A port that a query follows is no password.
    String.raw`:\\?/\\?/[^\s/:"[]{0,256}:(?!\d{1,5}[?#,])([^\s/"]{1,2048})@`,
    // A generated password may have a slash. In the address of a web page, that would be a path.
    String.raw`(?:postgres|mysql|mariadb|mongodb|redis|amqp)[\w+]{0,20}://[^\s/:@"]{0,256}:(?!\d{1,5}/)([^\s@"]{1,256})@`,
    String.raw`https?://([\w-]{20,256})(?::(?:x-oauth-basic)?)?@`,
    String.raw`${PARAMETER}(?:[\w.-]{0,40}(?:token|signature|secret|password|api[_-]?key)|sig|jwt)=(${ARGUMENT}{4,8192})`,
  ].map((source) => new RegExp(source, 'dgi')),
  ...[
    `${BEGIN_KEY}\\s{0,2}(?=(?:(?!-----)[^]){0,512}?[A-Za-z0-9+/]{32})((?:(?!-----)[^]){32,16384}?)\\n?-----END`,
    // A key whose end was cut off.
    String.raw`${BEGIN_KEY}(?:\s|\\[rn]){1,16}((?:[A-Za-z0-9+/=]{16,4096}(?:\s|\\[rn]){1,16}){0,256}[A-Za-z0-9+/=]{16,4096})`,
    String.raw`${WORD_START}(eyJ[\w-]{8,4096}\.[\w-]{2,8192}\.[\w-]{0,2048})`,
    String.raw`${WORD_START}(AIza[\w-]{30,64}|[rs]k_live_\w{10,256}|sk-or-v1-\w{20,256})`,
    String.raw`${WORD_START}(pypi-(?:AgE[\w-]{16,2048}|[\w-]{50,2048}))`,
  ].map((source) => new RegExp(source, 'dg')),
];

/** `***`, `${TOKEN}`, `$TOKEN` and the like hide nothing. */
const PLACEHOLDER = /^(?:\*+|\$\{\w+\}|\$[A-Z_]+|\[?REDACTED\]?|true|false|none|null|undefined)$/;
/** Every form has one of these. Most short logs have none, and then no rule needs to be loaded or compiled. */
const MAY_HOLD_SECRET = /[\w+/=.-]{16}|[:=,]/;
/** Each of secretlint's forms has a long run with an underscore, a digit or a capital in it, as few words and paths do. */
const MAY_HOLD_TOKEN = /(?=[a-z+/=.-]{0,19}[A-Z\d_])[\w+/=.-]{20}|glpat-|xox[a-z]-|xapp-/;

/** Where a text has secrets that can be told by their form. */
export async function findWellKnown(text: string): Promise<Span[]> {
  if (!MAY_HOLD_SECRET.test(text)) return [];
  const own = FORMS.flatMap((form) =>
    [...text.matchAll(form)].flatMap(({ 1: secret = '', indices }) => {
      const [start = 0, end = 0] = indices?.[1] ?? [];
      return PLACEHOLDER.test(secret) ? [] : { start, end };
    }),
  );
  if (!MAY_HOLD_TOKEN.test(text)) return own;
  const { findWithSecretlint } = await import('./secretlint.js');
  return own.concat(await findWithSecretlint(text));
}
