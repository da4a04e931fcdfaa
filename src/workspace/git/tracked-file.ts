import { askGit, type Repository } from './run.js';

/** Whether the index has a regular file at a repository path. Of a link, it has only the target's name. */
export async function isTrackedFile(repository: Repository, path: string): Promise<boolean> {
  if (!repository.inGit) return false;
  const row = await askGit(repository, ['--literal-pathspecs', 'ls-files', '--stage', '--', path]);
  return row?.startsWith('100') ?? false;
}
