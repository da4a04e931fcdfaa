import { lstatSync, statSync } from 'node:fs';
import { posix, resolve, win32 } from 'node:path';
import { decode } from '../../core/text/encoding.js';
import { quoted } from '../../core/text/format.js';
import { readHead } from '../../workspace/disk.js';
import type { Launch } from './launch.js';

/** What to hand to `spawn`. */
export interface Invocation {
  file: string;
  args: string[];
  /** The arguments are already quoted. */
  verbatim: boolean;
}

type WindowsCommand = Invocation | { notFound: string } | { problem: string };

/** Windows opens any other file with its associated application. For a `.ps1` that is Notepad, which exits with 0. */
const PROGRAM = /\.(?:com|exe|bat|cmd)$/i;
const BATCH_FILE = /\.(?:bat|cmd)$/i;
const SHEBANG_BYTES = 256;

/** Finds a launch's program as cmd would, and says how to start it. Node itself finds and starts only an `.exe`. */
export function windowsCommand(launch: Launch): WindowsCommand {
  const [program = '', ...args] = launch.argv;
  const found = findProgram(launch, program);
  if (found) return invoke(launch, found, args);
  const script = placesOf(launch, program).find(isFile);
  const [interpreter, ...options] = script ? shebangOf(script) : [];
  if (script && interpreter) {
    const file = findProgram(launch, interpreter);
    return file ? invoke(launch, file, [...options, script, ...args]) : { notFound: interpreter };
  }
  const other = script ?? placesOf(launch, `${program}.ps1`).find(isFile);
  if (!other) return { notFound: program };
  const name = script ? program : `${program}.ps1`;
  const advice = /\.ps1$/i.test(other)
    ? `Write ["powershell", "-NoProfile", "-File", ${quoted(name)}].`
    : 'Put its interpreter before it.';
  return { problem: `${quoted(name)} is not a program that Windows can start. ${advice}` };
}

function invoke({ environment }: Launch, file: string, args: string[]): WindowsCommand {
  if (!BATCH_FILE.test(file)) return { file, args, verbatim: false };
  if (args.some((argument) => /[\r\n]/.test(argument))) {
    const problem = `${quoted(win32.basename(file))} is a batch file, which cannot take an argument with a line break.`;
    return { problem: `${problem} Put that text in a file.` };
  }
  const shell = variable(environment, 'ComSpec') ?? systemProgram('cmd.exe');
  return { file: shell, args: ['/d', '/e:on', '/v:off', '/s', '/c', batchCommandLine(file, args)], verbatim: true };
}

/**
 * The text after `cmd /s /c`. It protects arguments with quotes alone. Carets would not do, because cmd removes one
 * layer each time it reads a line: twice for npm's shims, which pass on `%*`, but once for a script's own `%~1`.
 */
export function batchCommandLine(file: string, args: readonly string[]): string {
  const quote = (argument: string) => {
    if (/^[\p{L}\p{N}_#$*+./:?@\\-]+$/u.test(argument)) return argument;
    // A doubled quote keeps cmd inside the quotes. A program halves the backslashes that come before a quote.
    return `"${argument.replace(/(\\+)(?="|$)/g, '$1$1').replaceAll('"', '""')}"`;
  };
  // Nothing escapes a percent sign here. An empty slice of `%cd%` after each one keeps `%NAME%` from being expanded.
  return `""${file}"${args.map((argument) => ` ${quote(argument)}`).join('')}"`.replaceAll('%', '%%cd:~,%');
}

/** By its full path, since Windows looks in the current directory first. */
export function systemProgram(name: string): string {
  return win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', name);
}

function findProgram(launch: Launch, name: string): string | undefined {
  const listed = (variable(launch.environment, 'PATHEXT') ?? '').toLowerCase().split(';');
  const known = listed.filter((ending) => PROGRAM.test(ending));
  const endings = PROGRAM.test(name) ? [''] : known.length > 0 ? known : ['.com', '.exe', '.bat', '.cmd'];
  return placesOf(launch, name)
    .flatMap((place) => endings.map((ending) => place + ending))
    .find(isFile);
}

function placesOf({ directory, environment }: Launch, name: string): string[] {
  const folders = /[\\/]/.test(name) ? [] : (variable(environment, 'PATH') ?? '').replaceAll('"', '').split(';');
  return ['.', ...folders].map((folder) => resolve(directory, folder, name));
}

/** The interpreter and its options. Only its name counts, since Windows has no `/usr/bin`. */
function shebangOf(script: string): string[] {
  const line = /^#!(.*)/.exec(decode(readHead(script, SHEBANG_BYTES)))?.[1];
  const [path = '', ...rest] = line?.trim().split(/\s+/) ?? [];
  const name = posix.basename(path);
  return name === 'env' ? rest.slice(rest[0] === '-S' ? 1 : 0) : [name, ...rest];
}

function variable(environment: NodeJS.ProcessEnv, name: string): string | undefined {
  return Object.entries(environment).find(([key]) => key.toUpperCase() === name.toUpperCase())?.[1];
}

function isFile(path: string): boolean {
  try {
    if (!lstatSync(path, { throwIfNoEntry: false })) return false;
  } catch {
    // PATH may name a folder that we cannot read.
    return false;
  }
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    // An app from the Microsoft Store, such as `python.exe`, is a link that can be started but not followed.
    return true;
  }
}
