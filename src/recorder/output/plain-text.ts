const TERMINAL_CODES =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: removing control characters is the point
  /\x1b[\]P^_X][^\x07\x1b\n]*(?:\x07|\x1b\\)?|(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]?|\x1b[ -/]*[0-~]?|[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufeff]/g;
const EXCERPT_LENGTH = 200;

export function withoutTerminalCodes(text: string): string {
  return text.replace(TERMINAL_CODES, '');
}

/** Trims the end of each line. A lone CR redraws a progress line, and each drawing becomes a line. */
export function tidyLines(text: string): string {
  return text
    .split('\n')
    .map((line) => (line.includes('\r') ? redrawn(line) : line.trimEnd()))
    .join('\n');
}

function redrawn(line: string): string {
  return line
    .split('\r')
    .map((drawing) => drawing.trimEnd())
    .filter(Boolean)
    .join('\n');
}

/** The first 200 characters of a text that is clean and masked already. */
export function firstCharacters(cleaned: string): string {
  return [...cleaned.trim().slice(0, 2 * EXCERPT_LENGTH)].slice(0, EXCERPT_LENGTH).join('').trimEnd();
}
