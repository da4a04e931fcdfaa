import { realpathSync } from 'node:fs';
import { delimiter, isAbsolute, join, relative } from 'node:path';
import { withSlashes } from '../../core/text/paths.js';
import { posixWord, shellWord } from '../../core/text/shell.js';
import type { Settings } from './clients.js';

interface HookCommand {
  command: string;
  /** Whether it also works in a teammate's clone. */
  portable: boolean;
}

/**
 * A command that starts this very CLI from any directory. Never `npx`, which may download a package.
 * Keep its text the same between releases: Codex CLI skips a hook that has changed until the user trusts it again.
 */
export function hookCommand(repositoryRoot: string, entryPoint: string, { blocksOnAnyFailure }: Settings): HookCommand {
  const guard = blocksOnAnyFailure ? ' || exit 1' : '';
  const script = realpathSync(entryPoint);
  const installed = [join(repositoryRoot, 'node_modules/stillgreen/dist/cli/index.js'), script].find((file) =>
    isSame(file, script),
  );
  const path = withSlashes(relative(repositoryRoot, installed ?? script));
  if (!path.startsWith('../') && !isAbsolute(path)) {
    // A linked worktree often has no node_modules of its own, so the main checkout is tried too.
    const roots = '"$(git rev-parse --show-toplevel)" "$(git rev-parse --git-common-dir)/.."';
    // An `exec` that fails ends the shell before it reaches the guard.
    const [start, run] = guard
      ? ['.', `node "$f" hook${guard}; break`]
      : ['"$CLAUDE_PROJECT_DIR"', 'exec node "$f" hook'];
    const command = `for d in ${start} ${roots}; do f="$d"/${posixWord(path)}; if [ -f "$f" ]; then ${run}; fi; done`;
    return { command, portable: true };
  }
  const invocation = offPathInvocation(script, posixWord);
  return { command: `${invocation ?? 'stillgreen'} hook${guard}`, portable: invocation === undefined };
}

const GENERATED = [
  /^stillgreen hook(?: \|\| exit 1)?$/,
  /^node ('?)[^'&|;]*stillgreen[^'&|;]*\/dist\/cli\/index\.js\1 hook(?: \|\| exit 1)?$/,
  /^for d in \S+ "\$\(git rev-parse --show-toplevel\)" .* node "\$f" hook(?: \|\| exit 1; break)?; fi; done$/,
];

/** Whether a command is one that `hookCommand` wrote for another kind of install, and so is ours to replace. */
export function isGeneratedHook(command: string): boolean {
  return GENERATED.some((form) => form.test(command));
}

/** Also in a user's own words, such as `npx stillgreen@2 hook` or `./env.sh && stillgreen -C api hook`. */
export function callsHook(command: string): boolean {
  const call =
    /\bstillgreen(?:@\S+|\.cmd|\S*[\\/]dist[\\/]cli[\\/]index\.js)?["']?\s+(?:-C\s+\S+\s+|--\s+)?["']?hook(?![\w-])/;
  return isGeneratedHook(command) || call.test(command);
}

/** What to type for the CLI, if "stillgreen" would not be found. */
export function offPathInvocation(entryPoint: string, quote = shellWord): string | undefined {
  const script = realpathSync(entryPoint);
  // Package runners put these on PATH only while they run.
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => !/node_modules[\\/]\.bin/.test(folder));
  const shims = ['stillgreen', 'node_modules/stillgreen/dist/cli/index.js'];
  const onPath = folders.some((folder) => shims.some((shim) => isSame(join(folder, shim), script)));
  return onPath ? undefined : `node ${quote(withSlashes(script))}`;
}

function isSame(file: string, script: string): boolean {
  try {
    return realpathSync(file) === script;
  } catch {
    return false;
  }
}
