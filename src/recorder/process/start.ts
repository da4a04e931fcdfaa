import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { backslashSlip } from '../../core/text/backslash.js';
import { errnoOf, messageOf, StillgreenError } from '../../core/text/errors.js';
import { quoted } from '../../core/text/format.js';
import { argvAdvice } from '../../core/text/shell.js';
import { isAbsent } from '../../workspace/disk.js';
import type { Launch } from './launch.js';
import { openPipe, PipeReader } from './pipe.js';
import { wholeLines } from './whole-lines.js';
import { type Invocation, windowsCommand } from './windows-command.js';

/** The error `COMMAND`. `name` is the subject of its message, such as `The check of "gpu"`. */
export class CannotStartError extends StillgreenError {
  constructor(
    name: string,
    /** Whole sentences: the cause, then what to do. */
    readonly reason: string,
  ) {
    super([{ code: 'COMMAND', message: `${name} cannot be started: ${reason}` }]);
  }
}

interface Started {
  child: ChildProcess;
  /** One stream, or two where there is no real pipe. */
  output: Readable[];
  /** The command is in our process group or console, so a Ctrl-C reaches it without our help. */
  sharesTerminal: boolean;
}

/** Throws a `CannotStartError` unless the launch's directory exists. */
export function requireDirectory({ directory, cwd = '' }: Launch, name: string): void {
  try {
    if (statSync(directory).isDirectory()) return;
  } catch (error) {
    if (!isAbsent(error)) throw new CannotStartError(name, `${messageOf(error)}. Check that folder.`);
  }
  const advice = backslashSlip(cwd) ?? 'Create it, or correct "cwd" in the plan.';
  throw new CannotStartError(name, `there is no folder ${quoted(directory)}. ${advice}`);
}

/** Throws what `start` would about the program, as far as can be told without starting it. */
export async function requireProgram(launch: Launch, name: string): Promise<void> {
  const { file } = invocationOf(launch, name);
  if (process.platform === 'win32') return;
  const { default: which } = await import('which');
  const inDirectory = (path: string) => resolve(launch.directory, path);
  const path = (launch.environment.PATH ?? '/usr/bin:/bin').split(':').map(inDirectory).join(':');
  const isPath = file.includes('/');
  if (which.sync(isPath ? inDirectory(file) : file, { path, nothrow: true })) return;
  throw new CannotStartError(
    name,
    isPath && entryAt(launch, file) === 'file' ? whyNotExecutable(file) : whyNotFound(launch, file),
  );
}

export async function start(launch: Launch, name: string): Promise<Started> {
  requireDirectory(launch, name);
  const { file, args, verbatim } = invocationOf(launch, name);
  const sharesTerminal = launch.interactive || process.platform === 'win32';
  const pipe = openPipe();
  try {
    const child = spawn(file, args, {
      cwd: launch.directory,
      env: launch.environment,
      stdio: [launch.interactive ? 'inherit' : 'ignore', pipe?.write ?? 'pipe', pipe?.write ?? 'pipe'],
      // A session of its own lets us signal the whole tree, but has no `/dev/tty`.
      detached: !sharesTerminal,
      windowsVerbatimArguments: verbatim,
    });
    await once(child, 'spawn');
    return { child, output: pipe ? [new PipeReader(pipe.read)] : twoStreams(child, launch), sharesTerminal };
  } catch (error) {
    if (pipe) closeSync(pipe.read);
    throw new CannotStartError(name, whyNotStarted(launch, error));
  } finally {
    if (pipe) closeSync(pipe.write);
  }
}

function invocationOf(launch: Launch, name: string): Invocation {
  const [file = '', ...args] = launch.argv;
  if (process.platform !== 'win32') return { file, args, verbatim: false };
  const command = windowsCommand(launch);
  if ('file' in command) return command;
  throw new CannotStartError(name, 'problem' in command ? command.problem : whyNotFound(launch, command.notFound));
}

/**
 * Mixing whole lines keeps one stream from splitting a secret in the other. A prompt cannot wait for its line's end.
 */
function twoStreams({ stdout, stderr }: ChildProcess, { interactive }: Launch): Readable[] {
  return [stdout, stderr].flatMap((stream) => (stream === null ? [] : interactive ? stream : wholeLines(stream)));
}

function whyNotStarted(launch: Launch, error: unknown): string {
  const [program = ''] = launch.argv;
  const errno = errnoOf(error);
  if (errno !== 'ENOENT' && errno !== 'EACCES') {
    return `${quoted(program)} gave "${messageOf(error)}". Correct the command in the plan.`;
  }
  const found = program.includes('/') ? entryAt(launch, program) : undefined;
  if (found === 'folder') return whyNotFound(launch, program);
  if (errno === 'EACCES') return whyNotExecutable(program);
  return found === 'file'
    ? `the interpreter that ${quoted(program)} names was not found. Check its "#!" line, which must not end in CRLF.`
    : whyNotFound(launch, program);
}

function whyNotExecutable(program: string): string {
  return `${quoted(program)} is not executable. Make it executable, or put its interpreter before it.`;
}

function whyNotFound(launch: Launch, program: string): string {
  if (entryAt(launch, program) === 'folder') {
    return `${quoted(program)} is a folder, and no program of that name was found. Install it, or correct the command in the plan.`;
  }
  // With a space, it is more likely a script of several lines.
  const slip = program.includes(' ') ? undefined : backslashSlip(program);
  if (slip) return `${quoted(program)} was not found. ${slip}`;
  const advice = /\s/.test(program)
    ? `Commands run without a shell, so write ${argvAdvice(program)}.`
    : 'Install it, or correct the command in the plan.';
  return `${quoted(program)} was not found. ${advice}`;
}

function entryAt({ directory }: Launch, path: string): 'file' | 'folder' | undefined {
  try {
    const stats = statSync(resolve(directory, path));
    return stats.isDirectory() ? 'folder' : 'file';
  } catch {
    return undefined;
  }
}
