/** A path that a rename has touched, or a folder above one. */
interface Entry {
  origin?: string;
  children: Map<string, Entry>;
}

/** Remembers where renamed files and folders came from. A tree, so that a folder moves in one step. Paths are absolute. */
export class Renames {
  private readonly root: Entry = { children: new Map() };

  /** The path that a file had when the check started. */
  originOf(path: string): string {
    const names = path.split('/');
    let origin = path;
    let entry: Entry | undefined = this.root;
    for (let depth = 0; entry && depth < names.length; depth++) {
      entry = entry.children.get(names[depth] as string);
      if (entry?.origin !== undefined) origin = [entry.origin, ...names.slice(depth + 1)].join('/');
    }
    return origin;
  }

  move(from: string, to: string, { exchange = false } = {}): void {
    const [moved, replaced] = [from, to].map((path) => ({ ...this.entryAt(path), origin: this.originOf(path) }));
    Object.assign(this.entryAt(from), exchange ? replaced : { origin: undefined, children: new Map() });
    Object.assign(this.entryAt(to), moved);
  }

  /** Call when a file is written from scratch, since it then no longer holds what was moved there. */
  forget(path: string): void {
    if (this.originOf(path) !== path) this.entryAt(path).origin = path;
  }

  private entryAt(path: string): Entry {
    let entry = this.root;
    for (const name of path.split('/')) {
      const child = entry.children.get(name) ?? { children: new Map() };
      entry.children.set(name, child);
      entry = child;
    }
    return entry;
  }
}
