import {
  ASIDE,
  CONDITION,
  DONE,
  FILLER,
  GOAL,
  NO_TROUBLE,
  NOT_DONE,
  OPEN,
  PAST,
  SEQUENCE,
  SHOUTED_PASS,
  TICK,
} from './claim-words.js';

/** What a piece of text says of the work that it names. A goal also overrules the done words below it. */
export type Stance = 'done' | 'open' | 'goal' | undefined;

/** Negation comes first: "not yet done" and "미완료" both contain a done marker. */
export function stanceOf(source: string): Stance {
  const text = source.replace(NO_TROUBLE, '');
  if (GOAL.test(text) || CONDITION.test(text)) return 'goal';
  if (NOT_DONE.test(text) || PAST.test(text)) return 'open';
  const marker = (DONE.exec(text) ?? SHOUTED_PASS.exec(text))?.index;
  if (marker === undefined) return undefined;
  return SEQUENCE.test(text.slice(0, marker)) ? 'goal' : 'done';
}

/** What a heading, a label or a column's name says of the text that it introduces. */
export function stanceOfLabel(label: string): Stance {
  const stance = stanceOf(label);
  if (stance === 'goal' || stance === 'open') return stance;
  if (ASIDE.test(label)) return 'open';
  // "rules passed" is a claim about one task, not a title for others.
  return label.includes(OPEN) ? undefined : stance;
}

/** The label that a line consists of: "Done:", "**Done**" or just "Done". */
export function asLabel(line: string): string | undefined {
  const text = line.trim();
  const isLabel =
    /[:：]\**$|^\W*\*\*[^*]+\*\*$/u.test(text) ||
    text.replace(FILLER, '').length === 0 ||
    /^[\p{L} ]{1,16}$/u.test(text);
  return isLabel && text !== '' && !text.includes(OPEN) ? text : undefined;
}

export interface Clause {
  text: string;
  /** What the clause itself says. */
  own: Stance;
  /** What a label earlier in its sentence says. */
  label: Stance;
  labelText: string;
  ticked: boolean;
  /** The whole sentence is free of negation. */
  unqualified: boolean;
}

const LABEL = /^([^:：\uE000]{1,40})[:：]\**\s*(?=\S)|^\W*\*\*([^*\uE000]{1,40})\*\*\s+(?=\S)/u;
const NO_SUBJECT = /^(?:but |then )?(?:\d|(?:it|is|was|has|now|not|only|still|needs|fail\w*)\b|아직|재검|실패)/i;
const CLAUSE_END =
  /\s*(?:[,，、]\s*|\s(?:but|while|whereas|though|although|however|so|then|because|which|except for)\s|(?<=(?:지만|는데|으나|[했됐하되]고))\s)/i;

export function clausesOf(line: string): Clause[] {
  return line.split(/(?<=[.!?。])\s+|\s*[;；|·]\s*/).flatMap((sentence) => {
    const conditional = CONDITION.test(sentence);
    const unqualified = !conditional && !NOT_DONE.test(sentence.replace(NO_TROUBLE, '')) && !/\bbut\b/i.test(sentence);
    let labelText = '';
    return joinLists(sentence.split(CLAUSE_END).flatMap(splitAtAnd)).map((whole): Clause => {
      const match = LABEL.exec(whole);
      if (match) labelText = match[1] ?? match[2] ?? '';
      const text = whole.slice(match?.[0].length ?? 0);
      const own = conditional ? 'goal' : stanceOf(text);
      return { text, own, label: stanceOfLabel(labelText), labelText, ticked: TICK.test(text), unqualified };
    });
  });
}

/** "rules passed and regression is slow" is two clauses; "rules and regression passed" is one. */
function splitAtAnd(clause: string): string[] {
  const [first = '', ...rest] = clause.split(/\sand\s/i);
  const parts = [first];
  for (const part of rest) {
    const previous = parts.at(-1) ?? '';
    const standsAlone =
      part.includes(OPEN) && !isBareList(part) && previous.includes(OPEN) && stanceOf(previous) === 'done';
    parts.push(standsAlone ? part : `${parts.pop()} and ${part}`);
  }
  return parts;
}

/** The commas of "rules, harness and regression passed" and "finished with rules, harness" end no clause. */
function joinLists(pieces: string[]): string[] {
  const clauses: string[] = [];
  let carried = '';
  for (const [at, piece] of pieces.entries()) {
    const next = pieces[at + 1];
    const continues = carried === '' && /\uE001\**$/.test(clauses.at(-1) ?? '');
    if ((isBareList(piece) && continues) || (at > 0 && carried === '' && qualifies(piece)))
      clauses.push(`${clauses.pop()}, ${piece}`);
    else if (isBareList(piece) && next !== undefined) carried += `${piece}, `;
    else {
      clauses.push(carried + piece);
      carried = '';
    }
  }
  return clauses;
}

/** Has no subject of its own, and takes back what came before: "3 passed, 2 failed"; "passed, but is now stale". */
function qualifies(piece: string): boolean {
  return !piece.includes(OPEN) && NO_SUBJECT.test(piece) && stanceOf(piece) === 'open';
}

export function isBareList(text: string): boolean {
  return text.includes(OPEN) && stanceOf(text) === undefined && text.replace(FILLER, '') === '';
}
