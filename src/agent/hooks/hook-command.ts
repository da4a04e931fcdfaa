import { realpathSync } from 'node:fs';
import { delimiter, isAbsolute, join, relative } from 'node:path';
import { withSlashes } from '../../core/text/paths.js';
import { posixWord, shellWord } from '../../core/text/shell.js';

interface HookCommand {
  command: string;
  /** Whether it also works in a teammate's clone. */
  portable: boolean;
}

/** A command that starts this very CLI from any directory. Never `npx`, which may download a package. */
export function hookCommand(repositoryRoot: string, entryPoint: string): HookCommand {
  const script = realpathSync(entryPoint);
  const installed = [join(repositoryRoot, 'node_modules/stillgreen/dist/cli/index.js'), script].find((file) =>
    isSame(file, script),
  );
  const path = withSlashes(relative(repositoryRoot, installed ?? script));
  if (!path.startsWith('../') && !isAbsolute(path)) {
    // A linked worktree often has no node_modules of its own, so the main checkout is tried too.
    const roots = '"$CLAUDE_PROJECT_DIR" "$(git rev-parse --show-toplevel)" "$(git rev-parse --git-common-dir)/.."';
    const command = `for d in ${roots}; do f="$d"/${posixWord(path)}; if [ -f "$f" ]; then exec node "$f" hook; fi; done`;
    return { command, portable: true };
  }
  const invocation = offPathInvocation(script, posixWord);
  return { command: `${invocation ?? 'stillgreen'} hook`, portable: invocation === undefined };
}

/** Whether a command is one that `hookCommand` wrote for another kind of install, and so is ours to replace. */
export function isGeneratedHook(command: string): boolean {
  return /^stillgreen hook$|^node ('?)[^'&|;]*stillgreen[^'&|;]*\/dist\/cli\/index\.js\1 hook$|^for d in "\$CLAUDE_PROJECT_DIR" .*exec node "\$f" hook; fi; done$/.test(
    command,
  );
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
