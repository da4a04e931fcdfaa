import type { TaskStatus, TaskStatuses } from '../../core/gate/task-status.js';
import { truncate } from '../../core/text/format.js';
import { printable } from '../escape.js';

const MAX_NODES = 24;
const MAX_EDGES = 60;

const STYLES = [
  'classDef current fill:#dafbe1,stroke:#1a7f37,color:#1f2328',
  'classDef recheck fill:#ffebe9,stroke:#cf222e,color:#1f2328',
  'classDef waiting fill:#fff8c5,stroke:#9a6700,color:#1f2328',
  'classDef file fill:#f6f8fa,stroke:#59636e,color:#1f2328',
];

/** The whole plan if it is small, else the part around `focus`, else nothing: a cut graph would mislead. */
export function mermaidGraph(statuses: TaskStatuses, focus: readonly TaskStatus[]): string[] | undefined {
  const near = new Set(focus.flatMap(({ task }) => [task.id, ...task.dependsOn]));
  const all = [...statuses.values()];
  if (all.every(({ task }) => task.dependsOn.length === 0)) return undefined;
  return draw(all) ?? draw(all.filter(({ task }) => near.has(task.id)));
}

function draw(shown: readonly TaskStatus[]): string[] | undefined {
  if (shown.length === 0 || shown.length > MAX_NODES) return undefined;
  const names = new Map(shown.map(({ task }, at) => [task.id, `t${at}`]));
  const files = new Map<string, string>();
  const nodes: string[] = [];
  const edges: string[] = [];
  for (const { task, current, ready, waiver, causes } of shown) {
    const name = names.get(task.id);
    nodes.push(`${name}[${mermaidLabel(task.id)}]:::${current ? 'current' : ready && !waiver ? 'recheck' : 'waiting'}`);
    for (const id of task.dependsOn) if (names.has(id)) edges.push(`${names.get(id)} --> ${name}`);
    const path = causes.find((cause) => 'path' in cause)?.path;
    if (path === undefined) continue;
    if (!files.has(path)) {
      files.set(path, `f${files.size}`);
      nodes.push(`${files.get(path)}([${mermaidLabel(path)}]):::file`);
    }
    edges.push(`${files.get(path)} -.-> ${name}`);
  }
  if (edges.length === 0 || edges.length > MAX_EDGES) return undefined;
  return ['flowchart LR', ...[...nodes, ...edges, ...STYLES].map((line) => `  ${line}`)];
}

/** Mermaid reads Markdown and HTML even inside quotes, so all but the plainest characters become entities. */
function mermaidLabel(text: string): string {
  return `"${printable(truncate(text, 70)).replace(/[^\p{L}\p{M}\p{N}./-]|^-/gu, (char) => `#${char.codePointAt(0)};`)}"`;
}
