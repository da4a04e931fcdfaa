// Parses one line of `strace -f -y`, such as: 12 openat(AT_FDCWD</repo>, "a.c", O_RDONLY) = 3</repo/a.c>

/** A path as a process gave it. A relative one starts at `from`, or else at the process's own directory. */
export interface PathArgument {
  from: string | undefined;
  name: string;
}

type TraceEvent =
  /** `opened` is absolute, with every link resolved. */
  | { kind: 'read'; asked: PathArgument; opened: string }
  | { kind: 'overwrite'; opened: string }
  | { kind: 'exec' | 'chdir'; asked: PathArgument }
  /** `readlink` and `link`, which use a symbolic link itself unless told to follow it. */
  | { kind: 'refer'; asked: PathArgument; follows: boolean }
  | { kind: 'rename'; asked: PathArgument; to: PathArgument; exchange: boolean }
  /** A thread started a program, and goes on under this line's process id. */
  | { kind: 'superseded'; thread: number }
  | { kind: 'fork'; child: number; sharesDirectory: boolean }
  | { kind: 'exit' };

export interface TraceLine {
  pid: number;
  event: TraceEvent;
  /** The process's directory, where the line shows it. */
  cwd?: string;
}

/** A `?` marks a call that some architectures lack. */
export const TRACED_CALLS =
  '?open,openat,?openat2,execve,execveat,chdir,fchdir,?fork,?vfork,clone,?clone3,?link,linkat,?readlink,readlinkat,?rename,?renameat,?renameat2';

const LINE = /^(\d+) +(?:\+\+\+ (?:exited|killed|superseded by execve in pid (\d+))|(\w+)\((.*))/s;
// strace escapes `>` in a descriptor's path, and `"` in a string.
const LEADING_PATH = /^(?:(\w+)(?:<([^>]*)>(?:\(deleted\))?)?(?:, )?)?(?:"((?:[^"\\]|\\.)*)")?(.*)/s;
const RETURNED_PID = / = (\d+)[^=]*$/;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', v: '\v', f: '\f' };

/** `line` has one character for each byte. Undefined if it tells nothing about what was read. */
export function parseLine(line: string): TraceLine | undefined {
  const [, pid, thread, call, args] = LINE.exec(line) ?? [];
  if (pid === undefined) return undefined;
  if (thread !== undefined) return { pid: Number(pid), event: { kind: 'superseded', thread: Number(thread) } };
  if (call === undefined || args === undefined) return { pid: Number(pid), event: { kind: 'exit' } };
  if (/^(?:v?fork|clone3?)$/.test(call)) {
    const child = Number(RETURNED_PID.exec(args)?.[1]);
    const event = { kind: 'fork', child, sharesDirectory: args.includes('CLONE_FS') } as const;
    return child > 0 ? { pid: Number(pid), event } : undefined;
  }
  const { path, cwd, rest } = leadingPath(args);
  const event = pathEvent(call, path, rest);
  return event && { pid: Number(pid), event, cwd };
}

function leadingPath(args: string): { path: PathArgument; cwd: string | undefined; rest: string } {
  const [, descriptor, directory, name = '', rest = ''] = LEADING_PATH.exec(args) ?? [];
  const from = directory === undefined ? undefined : decodePath(directory);
  return { path: { from, name: decodePath(name) }, cwd: descriptor === 'AT_FDCWD' ? from : undefined, rest };
}

function pathEvent(call: string, asked: PathArgument, rest: string): TraceEvent | undefined {
  if (call.startsWith('open')) return openEvent(asked, rest);
  if (call.startsWith('execve')) return { kind: 'exec', asked };
  if (call.endsWith('chdir')) return { kind: 'chdir', asked };
  if (call.startsWith('rename')) {
    const { path: to, rest: flags } = leadingPath(rest.replace(/^, /, ''));
    return flags.endsWith('= 0')
      ? { kind: 'rename', asked, to, exchange: flags.includes('RENAME_EXCHANGE') }
      : undefined;
  }
  if (!call.includes('link')) return undefined;
  return { kind: 'refer', asked, follows: /AT_SYMLINK_FOLLOW[^"]*$/.test(rest) };
}

function openEvent(asked: PathArgument, rest: string): TraceEvent | undefined {
  const [, flags = '', path] = /^(.*?)\) += \d+<([^>]*)>/s.exec(rest) ?? [];
  if (path === undefined) return undefined;
  const opened = decodePath(path);
  if (/O_(?:TRUNC|EXCL)/.test(flags)) return { kind: 'overwrite', opened };
  return /O_(?:WRONLY|PATH|DIRECTORY|TMPFILE)/.test(flags) ? undefined : { kind: 'read', asked, opened };
}

/** The result is a fresh string. A slice would keep a whole chunk of the log in memory. */
function decodePath(text: string): string {
  const bytes = text.replace(/\\(?:([0-7]{1,3})|(.))/gs, (_, octal?: string, char = '') =>
    octal === undefined ? (ESCAPES[char] ?? char) : String.fromCharCode(Number.parseInt(octal, 8)),
  );
  return Buffer.from(bytes, 'latin1').toString();
}
