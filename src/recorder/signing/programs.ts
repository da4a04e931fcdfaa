// Starts the programs that signing needs: ssh-keygen, and those that git's configuration names.
import { spawn } from 'node:child_process';
import { dirname, isAbsolute, resolve } from 'node:path';
import { errnoOf, messageOf } from '../../core/text/errors.js';
import { truncate } from '../../core/text/format.js';
import type { Repository } from '../../workspace/git/run.js';

export interface Program {
  file: string;
  cwd: string;
}

/** Windows looks for a program in the working directory first, where a pull request could put one. */
export const SSH_KEYGEN: Program = { file: 'ssh-keygen', cwd: dirname(process.execPath) };

/** Git runs such a program in the root of the repository. */
export function configuredProgram({ root }: Repository, name: string): Program {
  if (/[\\/]/.test(name)) return { file: resolve(root, name), cwd: root };
  return { file: name, cwd: process.platform === 'win32' ? SSH_KEYGEN.cwd : root };
}

/** `notStarted` continues a sentence that starts with the program's name. */
type Result = { ok: boolean; stdout: string; complaint: string } | { notStarted: string };

export function runProgram({ file, cwd }: Program, args: string[], { mayPrompt = false } = {}): Promise<Result> {
  return new Promise((done) => {
    const stdin = mayPrompt && process.stdin.isTTY ? 'inherit' : 'ignore';
    const child = spawn(file, args, { cwd, stdio: [stdin, 'pipe', 'pipe'] });
    let [stdout, stderr] = ['', ''];
    child.stdout.setEncoding('utf8').on('data', (text) => {
      stdout += text;
    });
    child.stderr.setEncoding('utf8').on('data', (text) => {
      stderr += text;
      // This is where a security key asks to be touched.
      if (mayPrompt && process.stderr.isTTY) process.stderr.write(text);
    });
    child.on('error', (error) => {
      const missing = isAbsolute(file) ? 'was not found' : 'is not on PATH';
      done({ notStarted: errnoOf(error) === 'ENOENT' ? missing : `could not be started: ${messageOf(error)}` });
    });
    child.on('close', (status, signal) => {
      const said = truncate(stderr.replace(/@{3,}/g, '').replace(/\s+/g, ' ').trim(), 600).replace(/\.$/, '');
      done({ ok: status === 0, stdout, complaint: said || (signal ?? `exit status ${status}`) });
    });
  });
}
