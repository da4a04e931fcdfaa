import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { errnoOf } from '../core/text/errors.js';

/** From Linux's `/proc`; undefined elsewhere, or if the process is gone. */
export function processStatus(
  pid: number,
): { parent: number; group: number; started: string; zombie: boolean } | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return {
      zombie: fields[0] === 'Z',
      parent: Number(fields[1]),
      group: Number(fields[2]),
      started: fields[19] ?? '',
    };
  } catch {
    return undefined;
  }
}

/** When a process started, to the second, as `ps` gives it. Undefined on Windows, or if the process is gone. */
export function processStartTime(pid: number): number | undefined {
  if (process.platform === 'win32') return undefined;
  const { stdout } = spawnSync('ps', ['-o', 'etime=', '-p', String(pid)], { encoding: 'utf8' });
  const age = /(?:(?:(\d+)-)?(\d+):)?(\d+):(\d+)/.exec(stdout ?? '');
  if (!age) return undefined;
  const [days = 0, hours = 0, minutes = 0, seconds = 0] = age.slice(1).map((part) => Number(part ?? 0));
  return Date.now() - (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000;
}

export interface ProcessEntry {
  pid: number;
  parent: number;
  group: number;
}

/** Empty on Windows. */
export function livingProcesses(): ProcessEntry[] {
  if (process.platform === 'win32') return [];
  if (process.platform === 'linux') {
    return readdirSync('/proc').flatMap((name) => {
      const status = /^\d+$/.test(name) ? processStatus(Number(name)) : undefined;
      return status && !status.zombie ? { pid: Number(name), ...status } : [];
    });
  }
  const table = spawnSync('ps', ['-A', '-o', 'pid=,ppid=,pgid=,stat='], { encoding: 'utf8' }).stdout ?? '';
  return [...table.matchAll(/(\d+) +(\d+) +(\d+) +[^Z\s]/g)].map(([, pid, parent, group]) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
  }));
}

/** A living process of the group that `leader` started, once the leader itself has gone. */
export function survivorOf(leader: number): number | undefined {
  try {
    process.kill(-leader, 0);
  } catch (error) {
    if (errnoOf(error) !== 'EPERM') return undefined;
  }
  const living = livingProcesses();
  // A process that has the leader's id now is a new one, and so is its group.
  return living.some(({ pid }) => pid === leader) ? undefined : living.find(({ group }) => group === leader)?.pid;
}
