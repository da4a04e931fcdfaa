import { readFileSync } from 'node:fs';

const rules = readFileSync('RULES.md', 'utf8').match(/^- .*/gm) ?? [];
const unfinished = rules.filter((rule) => !rule.trimEnd().endsWith('.'));
console.log(`${rules.length} rules, ${unfinished.length} unfinished`);
process.exitCode = rules.length > 0 && unfinished.length === 0 ? 0 : 1;
