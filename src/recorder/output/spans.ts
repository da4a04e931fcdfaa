/** A part of a text that a log must not show. */
export interface Span {
  start: number;
  end: number;
  /** What stands for a directory. A span without it is a secret. */
  standIn?: string;
  /** The secret, where the text may be an encoded form of it. */
  secret?: string;
}

/** The text between `from` and `to`, with every span that reaches into it replaced. Also gives the secrets it hid. */
export function replaceSpans(text: string, spans: readonly Span[], from: number, to: number) {
  const hidden = new Set<string>();
  let [result, copied, endsInSecret] = ['', from, false];
  for (const { start, end, standIn, secret } of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (end <= copied || start >= to) continue;
    const continuesSecret = endsInSecret && start < copied;
    if (!continuesSecret) {
      result += text.slice(copied, start) + (standIn ?? '***');
      endsInSecret = standIn === undefined;
      if (endsInSecret) hidden.add(secret ?? text.slice(start, end));
    }
    copied = end;
  }
  return { text: result + text.slice(copied, to), hidden };
}
