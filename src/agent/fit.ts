/** Codex CLI cuts a hook's context at 10,000 bytes of UTF-8, and Claude Code at as many characters. */
const MAX_BYTES = 9000;
/** Lists are cut to the first of these lengths at which the text fits. */
const ROW_LIMITS = [20, 12, 8, 5, 3, 2, 1];

/** It leaves a byte for the line break that `brief` prints. */
export function fits(text: string): boolean {
  return Buffer.byteLength(text) < MAX_BYTES;
}

/** The text with the most rows per list that fits, or else the one with the fewest. */
export function longestThatFits(textWith: (rows: number) => string): string {
  let text = '';
  for (const rows of ROW_LIMITS) {
    text = textWith(rows);
    if (fits(text)) break;
  }
  return text;
}

/** Cuts between characters. */
export function cutToFit(text: string, maxBytes = MAX_BYTES - 1): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes - Buffer.byteLength('…')));
  return `${text.slice(0, read)}…`;
}
