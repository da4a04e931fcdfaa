import { git, type Repository, splitNul, splitRow } from './run.js';

/** The contents of each named blob, in order; undefined where git does not have it. */
export async function readBlobs(repository: Repository, names: readonly string[]): Promise<(Buffer | undefined)[]> {
  if (names.length === 0) return [];
  const output = await git(repository, ['cat-file', '--batch'], names.map((name) => `${name}\n`).join(''));
  let at = 0;
  return names.map(() => {
    const start = output.indexOf('\n', at) + 1;
    const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)\n$/.exec(output.toString('latin1', at, start)) ?? [];
    at = size === undefined ? start : start + Number(size) + 1;
    return type === 'blob' ? output.subarray(start, at - 1) : undefined;
  });
}

/** Read from the commit object itself, since a shallow clone pretends that its tip has no parents. */
export async function parentsOf(repository: Repository, commit: string): Promise<string[]> {
  const [header = ''] = (await git(repository, ['cat-file', 'commit', commit])).toString().split('\n\n', 1);
  return header.match(/(?<=^parent )[0-9a-f]+$/gm) ?? [];
}

/** The id of each entry of a commit at a path or, if that ends with a slash, directly in that folder. */
export async function objectsAt(repository: Repository, commit: string, path: string): Promise<Map<string, string>> {
  const rows = splitNul(await git(repository, ['--literal-pathspecs', 'ls-tree', '-z', commit, '--', path]));
  return new Map(rows.map(splitRow).map(([columns, name]) => [name, columns.split(' ')[2] ?? '']));
}
