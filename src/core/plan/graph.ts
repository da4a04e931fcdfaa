interface GraphNode {
  id: string;
  dependsOn: readonly string[];
}

/** Orders by depth, then id. Unknown dependencies are passed over. No recursion: chains can be 20,000 long. */
export function sortByDepth<T extends GraphNode>(nodes: ReadonlyMap<string, T>): { sorted: T[]; cycles: T[][] } {
  const dependents = new Map<string, T[]>([...nodes.keys()].map((id) => [id, []]));
  const waiting = new Map<T, number>();
  let level: T[] = [];
  for (const node of nodes.values()) {
    const known = node.dependsOn.filter((id) => nodes.has(id));
    for (const id of known) dependents.get(id)?.push(node);
    if (known.length === 0) level.push(node);
    else waiting.set(node, known.length);
  }
  const sorted: T[] = [];
  while (level.length > 0) {
    const next: T[] = [];
    for (const node of level.sort((a, b) => (a.id < b.id ? -1 : 1))) {
      sorted.push(node);
      for (const dependent of dependents.get(node.id) ?? []) {
        const left = (waiting.get(dependent) ?? 0) - 1;
        if (left > 0) waiting.set(dependent, left);
        else if (waiting.delete(dependent)) next.push(dependent);
      }
    }
    level = next;
  }
  return { sorted, cycles: findCycles(new Map([...waiting.keys()].map((node) => [node.id, node]))) };
}

/** Every node left unsorted depends on another such node, so following them must come round. */
function findCycles<T extends GraphNode>(stuck: ReadonlyMap<string, T>): T[][] {
  const cycles: T[][] = [];
  const seen = new Set<T>();
  for (const start of stuck.values()) {
    const walk: T[] = [];
    let node: T | undefined = start;
    while (node && !seen.has(node)) {
      seen.add(node);
      walk.push(node);
      node = stuck.get(node.dependsOn.find((id) => stuck.has(id)) ?? '');
    }
    if (node && walk.includes(node)) cycles.push(walk.slice(walk.indexOf(node)));
  }
  return cycles;
}

/** The given nodes and all that they depend on, in the order of `nodes`. */
export function withDependencies<T extends GraphNode>(nodes: ReadonlyMap<string, T>, ids: Iterable<string>): T[] {
  const wanted = new Set(ids);
  for (const id of wanted) for (const dependency of nodes.get(id)?.dependsOn ?? []) wanted.add(dependency);
  return [...nodes.values()].filter(({ id }) => wanted.has(id));
}
