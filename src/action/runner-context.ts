import { tmpdir } from 'node:os';
import { dirname, isAbsolute, relative, resolve } from 'node:path';
import { withSlashes } from '../core/text/paths.js';
import { shellWord } from '../core/text/shell.js';

/** What the runner's environment says about where we are. */
interface RunnerContext {
  workspace: string;
  temporary: string;
  /** `OWNER/REPO` */
  repository: string;
  repositoryUrl: string | undefined;
  runUrl: string | undefined;
  graphqlUrl: string;
  isGitea: boolean;
  /** The command that installs the CLI that matches this Action. */
  install: string | undefined;
}

export function readRunnerContext(env: NodeJS.ProcessEnv): RunnerContext {
  const withoutSlash = (url: string) => url.replace(/\/+$/, '');
  const server = withoutSlash(env.GITHUB_SERVER_URL || 'https://github.com');
  const api = withoutSlash(env.GITHUB_API_URL || 'https://api.github.com');
  const workspace = resolve(env.GITHUB_WORKSPACE || '.');
  const repository = env.GITHUB_REPOSITORY ?? '';
  const repositoryUrl = repository === '' ? undefined : `${server}/${repository}`;
  // The token goes to one host only, even if just the REST address was overridden.
  const graphql = env.GITHUB_GRAPHQL_URL ?? '';
  const sameHost = URL.canParse(graphql) && URL.canParse(api) && new URL(graphql).origin === new URL(api).origin;
  const source = sourceOfAction(env, server, workspace);
  const isGitea = env.GITEA_ACTIONS === 'true' || api.endsWith('/api/v1');
  // Gitea's pages count runs by repository.
  const run = isGitea ? env.GITHUB_RUN_NUMBER : env.GITHUB_RUN_ID;
  return {
    workspace,
    temporary: env.RUNNER_TEMP || tmpdir(),
    repository,
    repositoryUrl,
    runUrl: repositoryUrl && run ? `${repositoryUrl}/actions/runs/${run}` : undefined,
    graphqlUrl: sameHost ? graphql : `${api.replace(/\/v3$/, '')}/graphql`,
    isGitea,
    install: source && `npm install --global ${source}`,
  };
}

function sourceOfAction(env: NodeJS.ProcessEnv, server: string, workspace: string): string | undefined {
  const { GITHUB_ACTION_REPOSITORY: repository, GITHUB_ACTION_REF: ref } = env;
  if (repository) {
    const address = server === 'https://github.com' ? `github:${repository}` : `git+${server}/${repository}`;
    // npm 12 installs from git only with this flag, and earlier versions accept it.
    return `--allow-git=root ${shellWord(address)}${ref ? `#${shellWord(ref)}` : ''}`;
  }
  // With `uses: ./path` the Action is part of the checkout.
  const path = withSlashes(relative(workspace, dirname(dirname(dirname(process.argv[1] ?? '')))));
  return path.startsWith('..') || isAbsolute(path) ? undefined : shellWord(`./${path}`);
}
