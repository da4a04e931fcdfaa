import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { ROOT } from './processes.js';

const withDescendants = (node) => [node, ...(node.children ?? []).flatMap(withDescendants)];

/** A page's Markdown nodes of the given types, in order. */
export function nodesIn(page, ...types) {
  const options = { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] };
  const tree = fromMarkdown(readFileSync(join(ROOT, page), 'utf8'), options);
  return withDescendants(tree).filter(({ type }) => types.includes(type));
}

export function textOf(node) {
  return node.value ?? (node.children ?? []).map(textOf).join('');
}

export function blocksIn(page, ...languages) {
  return nodesIn(page, 'code')
    .filter(({ lang }) => languages.includes(lang))
    .map(({ value }) => `${value}\n`);
}

/** The whole workflows among a page's YAML blocks. */
export function workflowsIn(page) {
  return blocksIn(page, 'yaml').filter((text) => /^jobs:/m.test(text));
}

export function filesIn(folder, ending) {
  return readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith(ending))
    .map((name) => `${folder}/${name}`);
}
