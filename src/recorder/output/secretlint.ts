import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { Span } from './spans.js';

/**
 * With `filter-comments`, a log's own text could switch masking off. The other two would hide a whole URL, where our
 * own rule hides only its password.
 */
const LEFT_OUT = /-(?:filter-comments|basicauth|database-connection-string)$/;

type Context = Parameters<(typeof rules)[number]['create']>[0];
type Source = Parameters<NonNullable<ReturnType<(typeof rules)[number]['create']>['file']>>[0];

/**
 * Where secretlint's recommended rules find secrets. They are run without its engine, whose profiler keeps every call
 * for ever and whose removal of duplicates takes quadratic time.
 */
export async function findWithSecretlint(content: string): Promise<Span[]> {
  const spans: Span[] = [];
  const context: Context = {
    sharedOptions: {},
    createTranslator: () => (messageId, data) => ({ message: '', messageId: String(messageId), data }),
    ignore() {},
    report({ range: [from, to], message: { data } }) {
      // The range of the AWS rule starts at the label, and so ends before the key does.
      const key = (data as { KEY?: string } | undefined)?.KEY;
      const start = key ? content.indexOf(key, from) : from;
      spans.push({ start, end: start + to - from });
    },
  };
  const source = { content, filePath: 'log.txt', ext: '.txt', contentType: 'text' } as Source;
  for (const rule of rules) if (!LEFT_OUT.test(rule.meta.id)) await rule.create(context, {}).file?.(source);
  return spans;
}
