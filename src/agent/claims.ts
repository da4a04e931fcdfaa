import type { Heading, ListItem, Nodes, Table } from 'mdast';
import { asLabel, type Clause, clausesOf, isBareList, type Stance, stanceOf, stanceOfLabel } from './claim-clauses.js';
import { Mentions } from './claim-mentions.js';
import { ALL_DONE, FILLER, OPEN, OVERALL, SCOPE, TICK } from './claim-words.js';
import { BLOCK_BEGIN, BLOCK_END } from './handoff-note.js';
import { parseMarkdown, splitFrontMatter } from './markdown-document.js';

/** What the headings and labels above some text say. */
interface Context {
  stance: Stance;
  /** They narrow "all done" to a part of the work. */
  scoped: boolean;
}

/** The tasks that a note calls done, each with the line of its first claim. When in doubt there is no claim. */
export function findClaims(note: string, ids: readonly string[]): Map<string, number> {
  const reader = new ClaimReader(ids);
  reader.readBlocks(parseMarkdown(splitFrontMatter(note).body).children, { stance: undefined, scoped: false });
  return reader.claims;
}

class ClaimReader {
  readonly claims = new Map<string, number>();
  private readonly mentions: Mentions;

  constructor(private readonly ids: readonly string[]) {
    this.mentions = new Mentions(ids);
  }

  readBlocks(blocks: readonly Nodes[], outer: Context): void {
    const headings: (Context & { depth: number })[] = [];
    let label: Context | undefined;
    let generated = false;
    for (const block of blocks) {
      const section = headings.at(-1) ?? outer;
      const context = label ?? section;
      label = undefined;
      if (block.type === 'html' && [BLOCK_BEGIN, BLOCK_END].includes(block.value.trim()))
        generated = block.value.trim() === BLOCK_BEGIN;
      else if (generated) this.readGenerated(block);
      else if (block.type === 'heading') {
        while ((headings.at(-1)?.depth ?? 0) >= block.depth) headings.pop();
        // A document's title says nothing of its sections.
        headings.push(this.readHeading(block, headings.findLast(({ depth }) => depth > 1) ?? outer));
      } else if (block.type === 'paragraph') label = this.readParagraph(block, context, section);
      else if (block.type === 'list') for (const item of block.children) this.readItem(item, context);
      else if (block.type === 'table') this.readTable(block, context);
      else if (block.type === 'blockquote') this.readBlocks(block.children, context);
    }
  }

  private claim(text: string, alone = false): void {
    for (const { id, line } of this.mentions.named(text, alone)) if (!this.claims.has(id)) this.claims.set(id, line);
  }

  /** Our own block claims exactly its ticked tasks, whatever words their commands and paths contain. */
  private readGenerated(block: Nodes): void {
    if (block.type !== 'list') return;
    for (const { checked, children } of block.children) {
      const first = children[0]?.type === 'paragraph' ? children[0].children[0] : undefined;
      if (checked && first) this.claim(this.mentions.flatten(first), true);
    }
  }

  private readHeading(heading: Heading, parent: Context): Context & { depth: number } {
    const text = this.mentions.flatten(heading);
    this.readLine(text, lineOf(heading), { stance: undefined, scoped: parent.scoped });
    const scoped =
      parent.scoped || SCOPE.test(text) || text.includes(OPEN) || !(heading.depth === 1 || OVERALL.test(text));
    const stance = stanceOfLabel(text);
    // "Migration complete" as a title is about the migration, not about each task that the note goes on to name.
    const isStatement = heading.depth === 1 && stance === 'done' && text.replace(FILLER, '').length > 5;
    return { depth: heading.depth, scoped, stance: isStatement ? undefined : (stance ?? parent.stance) };
  }

  /** Gives the context for the next block, if the paragraph ends in a label. */
  private readParagraph(paragraph: Nodes, start: Context, section: Context): Context | undefined {
    let context = start;
    let label: string | undefined;
    for (const { text, offset } of logicalLines(this.mentions.flatten(paragraph))) {
      this.readLine(text, lineOf(paragraph) + offset, context);
      label = asLabel(text);
      if (label !== undefined) context = under(label, section);
    }
    return label === undefined ? undefined : context;
  }

  private readLine(text: string, line: number, context: Context): void {
    for (const clause of clausesOf(text)) {
      this.readAllDone(clause, line, context);
      // Under a done heading, prose may mention a task in passing; only what leads a clause is listed as done.
      const inherited = clause.label ?? (/^\W*\uE000/u.test(clause.text) ? context.stance : undefined);
      if (isClaim(clause, context, inherited)) this.claim(clause.text);
    }
  }

  private readAllDone({ text, labelText, unqualified }: Clause, line: number, { stance, scoped }: Context): void {
    if (
      scoped ||
      !unqualified ||
      stance === 'goal' ||
      (labelText !== '' && (SCOPE.test(labelText) || !OVERALL.test(labelText)))
    )
      return;
    if (!ALL_DONE.test(text.replace(/^[^\p{L}\uE000]+|[^\p{L}\uE001]+$/gu, ''))) return;
    for (const id of this.ids) if (!this.claims.has(id)) this.claims.set(id, line);
  }

  private readItem(item: ListItem, context: Context): void {
    const [first, ...rest] = item.children;
    const text = first?.type === 'paragraph' ? this.mentions.flatten(first).replaceAll('\n', ' ') : '';
    const clauses = clausesOf(text);
    // A marker that names no task speaks for the whole item: "regression. Done yesterday."
    const remarks = clauses.filter((clause) => !clause.text.includes(OPEN)).map(({ own }) => own);
    const remark = remarks.find((stance) => stance === 'open' || stance === 'goal') ?? remarks.find(Boolean);
    const ticked = item.checked || TICK.exec(text.replace(/^[\s*]+/, ''))?.index === 0;
    const whole = ticked ? 'done' : context.stance === 'goal' ? 'goal' : (remark ?? context.stance);
    if (item.checked !== false) {
      for (const [at, clause] of clauses.entries()) {
        if (!text.includes(OPEN) && clauses.length === 1) this.readAllDone(clause, lineOf(item), context);
        // A later clause of the item is more often a remark than a further item.
        const inherited =
          clause.label ??
          (at === 0 || isBareList(clause.text) || /^\W*\uE000\d+\uE001\W*\(/u.test(clause.text) ? whole : undefined);
        if (isClaim({ ...clause, ticked: clause.ticked || ticked }, context, inherited)) this.claim(clause.text, true);
      }
    }
    const label = asLabel(text);
    const own = item.checked === false ? 'goal' : stanceOf(text);
    const inner =
      label !== undefined && item.checked !== false ? under(label, context).stance : own === 'goal' ? own : undefined;
    // "- regression" with "- Status: done" below it.
    if (isBareList(text) && item.checked !== false && context.stance !== 'goal' && this.isBareMarker(rest[0]))
      this.claim(text, true);
    this.readBlocks(first?.type === 'paragraph' ? rest : item.children, { stance: inner, scoped: true });
  }

  private isBareMarker(list: Nodes | undefined): boolean {
    if (list?.type !== 'list') return false;
    const texts = list.children.map((item) => (item.checked === null ? this.mentions.flatten(item) : '❌'));
    const stances = texts.map(stanceOf);
    const isMarker = (text: string) =>
      text.replace(/^\W*(?:status|state|result|상태|결과)/i, '').replace(FILLER, '') === '';
    return (
      stances.every((stance) => stance === 'done' || !stance) && texts.some((text, at) => stances[at] && isMarker(text))
    );
  }

  private readTable({ children }: Table, context: Context): void {
    const [header = [], ...rows] = children.map((row) => row.children.map((cell) => this.mentions.flatten(cell)));
    const columns = header.map((name) =>
      /^\W*(?:#|no\.?|번호)\W*$/i.test(name) ? 'goal' : stanceOfLabel(name.replace(/\?|여부/, '')),
    );
    for (const row of rows) {
      const cells = row.map((text, at) => ({ text, column: columns[at] })).filter(({ column }) => column !== 'goal');
      const subject = cells.find(
        ({ text, column }) => column !== 'open' && this.mentions.named(text, text === cells[0]?.text).length > 0,
      );
      const stance = rowStance(cells.filter((cell) => cell !== subject && !cell.text.includes(OPEN)));
      for (const cell of cells) {
        const whole =
          context.stance === 'goal' && !row.some((text) => TICK.test(text)) ? 'goal' : (stance ?? context.stance);
        const inherited = cell.column ?? (cell === subject ? whole : undefined);
        for (const clause of clausesOf(cell.text))
          if (isClaim(clause, context, inherited)) this.claim(clause.text, cell === cells[0]);
      }
    }
  }
}

/** A clause's own marker beats what it inherits, except that under a goal only a tick is a claim. */
function isClaim({ own, label, ticked }: Clause, context: Context, inherited: Stance): boolean {
  if (own === undefined) return inherited === 'done';
  return own === 'done' && (ticked || (label !== 'goal' && context.stance !== 'goal'));
}

/** A cell that is little more than a marker decides; remarks decide only where there is none. */
function rowStance(cells: { text: string; column: Stance }[]): Stance {
  const answers = cells.map(({ text, column }) => {
    const stance =
      column === 'done' && text.length <= 4
        ? /^(?:yes|y|x|o|예)$/i.test(text) || stanceOf(text) === 'done'
          ? 'done'
          : 'open'
        : stanceOf(text);
    return {
      stance: column === 'open' && stance === 'done' ? undefined : stance,
      brief: text.split(/\s+/).length <= 3,
    };
  });
  const deciding = answers.some(({ stance, brief }) => stance && brief)
    ? answers.filter(({ brief }) => brief)
    : answers;
  return (
    deciding.find(({ stance }) => stance && stance !== 'done')?.stance ?? deciding.find(({ stance }) => stance)?.stance
  );
}

function under(label: string, outer: Context): Context {
  return {
    stance: stanceOfLabel(label) ?? outer.stance,
    scoped: outer.scoped || SCOPE.test(label) || !OVERALL.test(label),
  };
}

/** Joins the lines of hard-wrapped prose, so that "has not" at a line's end still negates the next line. */
function logicalLines(paragraph: string): { text: string; offset: number }[] {
  const lines: { text: string; offset: number }[] = [];
  for (const [offset, text] of paragraph.split('\n').entries()) {
    const previous = lines.at(-1);
    const dangles =
      /(?:\b(?:not|never|when|once|if|until|after|unless|before|whether|that|is|are|be|has|have|and)|n['’]t|아직|,)$/i;
    if (
      previous &&
      (dangles.test(previous.text) || (/^[a-z]+\b(?!\s*:)/.test(text) && !/[.:!?*]$/.test(previous.text)))
    )
      previous.text += ` ${text}`;
    else lines.push({ text, offset });
  }
  return lines;
}

function lineOf(node: Nodes): number {
  return node.position?.start.line ?? 1;
}
