import { isScalar, parseDocument, visit } from 'yaml';
import { CODE_FENCE, FENCE_ADVICE } from '../../core/json/syntax.js';
import { decode, lineAt } from '../../core/text/encoding.js';
import { fail } from '../../core/text/errors.js';

/** The parser is far slower than JSON's, and needs about a hundred times the file's size in memory. */
const MAX_MIB = 4;

export function readYaml(path: string, bytes: Uint8Array): unknown {
  if (bytes.length > MAX_MIB * 2 ** 20) fail('LIMIT', `The file is over ${MAX_MIB} MiB. Write JSON instead.`);
  // YAML allows a lone CR as a line break, but the parser does not.
  const text = decode(bytes).replace(/\r(?!\n)/g, '\n');
  const failAt = (offset: number, message: string) => fail('USAGE', message, { path, line: lineAt(text, offset) });
  // The parser's own search for duplicate keys takes quadratic time.
  const document = parseDocument(text, { uniqueKeys: false, prettyErrors: false, logLevel: 'error', merge: true });
  const [error] = document.errors;
  if (error) {
    const cause = error.code === 'MULTIPLE_DOCS' ? 'the file has more than one document' : error.message;
    failAt(error.pos[0], CODE_FENCE.test(text) ? FENCE_ADVICE : `Invalid YAML: ${cause}.`);
  }
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const key of items.map((item) => item.key).filter(isScalar)) {
        if (seen.has(key.value)) failAt(key.range?.[0] ?? 0, 'A key is there twice. Keep one of the two.');
        seen.add(key.value);
      }
    },
  });
  return document.toJS();
}
