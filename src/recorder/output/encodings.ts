/** A shorter secret has encoded forms that turn up by chance. */
const MIN_LENGTH = 8;

/** The ways in which programs print a secret: as it is, in a URL, in a JSON string and in base64. */
export function formsOf(secret: string): string[] {
  if (secret.length < MIN_LENGTH) return [secret];
  const bytes = Buffer.from(secret);
  return [...new Set([secret, ...inUrl(bytes.toString()), ...inJson(secret), ...inBase64(bytes)])];
}

const hex = (character: string, digits: number) => character.charCodeAt(0).toString(16).padStart(digits, '0');

/** Encoders disagree on punctuation, on slashes, on spaces and on the case of hex digits. */
function inUrl(secret: string): string[] {
  const usual = encodeURIComponent(secret);
  const strict = usual.replace(/[!'()*]/g, (mark) => `%${hex(mark, 2).toUpperCase()}`);
  const inForm = new URLSearchParams({ '': secret }).toString().slice(1);
  return [usual, strict, strict.replaceAll('%2F', '/'), inForm, encodeURI(secret)]
    .flatMap((form) => [form, form.replaceAll('%20', '+')])
    .flatMap((form) => [form, form.replace(/%../g, (code) => code.toLowerCase())]);
}

/** Python escapes all but ASCII, Go escapes HTML's marks, and PHP escapes slashes. */
function inJson(secret: string): string[] {
  const usual = JSON.stringify(secret).slice(1, -1);
  const escaping = (marks: RegExp) => usual.replace(marks, (mark) => `\\u${hex(mark, 4)}`);
  return [usual, escaping(/[^ -~]/g), escaping(/[<>&]/g)].flatMap((form) => [form, form.replaceAll('/', '\\/')]);
}

/** Base64 works in groups of three bytes, so inside a longer text a secret has three forms. */
function inBase64(bytes: Buffer): string[] {
  return [0, 1, 2]
    .flatMap((offset) => {
      const encoded = Buffer.concat([Buffer.alloc(offset), bytes]).toString('base64');
      // The characters at either end also hold bits of the secret's neighbours, unless the text ends with it.
      const [start, end] = [Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)];
      return [encoded.slice(start, end), encoded.slice(start), encoded.slice(start).replace(/=+$/, '')];
    })
    .flatMap((form) => [form, form.replaceAll('+', '-').replaceAll('/', '_'), encodeURIComponent(form)]);
}
