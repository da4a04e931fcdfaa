import { quoted } from './format.js';
import { withSlashes } from './paths.js';

const ESCAPES: Record<string, { letter: string; name: string }> = {
  '\b': { letter: 'b', name: 'a backspace' },
  '\f': { letter: 'f', name: 'a form feed' },
  '\n': { letter: 'n', name: 'a line break' },
  '\r': { letter: 'r', name: 'a carriage return' },
  '\t': { letter: 't', name: 'a tab' },
};

/** Whole sentences that explain a path such as `"src\tests"`. Undefined if the path has no such slip. */
export function backslashSlip(path: string): string | undefined {
  const first = [...path].map((character) => ESCAPES[character]).find(Boolean);
  if (!first) return undefined;
  const meant = [...withSlashes(path)].map((one) => (ESCAPES[one] ? `/${ESCAPES[one].letter}` : one)).join('');
  return `JSON reads the backslash in \\${first.letter} as the start of an escape, which stands for ${first.name}. Write ${quoted(meant)}.`;
}
