import type { Nodes, Root } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';

export interface MarkdownDocument {
  frontMatter: string | undefined;
  /** The text with its front matter blanked, so that lines keep their numbers. */
  body: string;
}

export function splitFrontMatter(text: string): MarkdownDocument {
  const lines = text.replace(/\r\n?/g, '\n');
  const match = /^---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/.exec(lines);
  if (!match) return { frontMatter: undefined, body: lines };
  return { frontMatter: match[1], body: match[0].replace(/.+/g, '') + lines.slice(match[0].length) };
}

/** The parser needs quadratic time, or a deep stack, for lines that no person or agent would write. */
const UNREASONABLE_LINE = /^(?:.{10000,}|(?:[ \t]*[>*+-]){50}.*)$/gm;

export function parseMarkdown(body: string): Root {
  const tame = body.replace(UNREASONABLE_LINE, (line) => 'x'.repeat(line.length));
  try {
    return fromMarkdown(tame, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
  } catch (error) {
    if (error instanceof RangeError) return { type: 'root', children: [] };
    throw error;
  }
}

/** In document order. */
export function* descendants(root: Nodes): Generator<Nodes> {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    if ('children' in node) for (const child of node.children.toReversed()) pending.push(child);
  }
}
