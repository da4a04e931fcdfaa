import { type ChildProcess, spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { livingProcesses, type ProcessEntry } from '../../store/process-status.js';
import { systemProgram } from './windows-command.js';

/** The time between SIGTERM and SIGKILL. */
const GRACE_MS = 3000;
const POLL_MS = 50;
const TASKKILL_MS = 10_000;

/** A command and everything it started: its process group if it has one, and descendants that have left the group. */
export class ProcessTree {
  private readonly leader: number;
  /** Remembered, because a process whose parent has exited can no longer be traced to the command. */
  private members: ProcessEntry[] = [];
  private readonly terminated = new Set<number>();

  /** With `sharesTerminal`, the command is in our own process group or console. */
  constructor(
    private readonly child: ChildProcess,
    private readonly sharesTerminal: boolean,
  ) {
    this.leader = child.pid as number;
  }

  /** Passes a signal on as a terminal would, and waits until the command exits or `isOverdue`. Then ends the rest. */
  async interrupt(signal: NodeJS.Signals, isOverdue: () => boolean): Promise<void> {
    this.refresh();
    const deliveredByTerminal = this.sharesTerminal && ['SIGINT', 'SIGQUIT', 'SIGBREAK'].includes(signal);
    if (process.platform === 'win32') {
      if (!deliveredByTerminal) return this.end();
    } else if (!deliveredByTerminal) {
      const targets = this.members.filter(({ group }) => this.sharesTerminal || group === this.leader);
      send(this.sharesTerminal ? targets.map(({ pid }) => pid) : [-this.leader], signal);
      if (signal === 'SIGTERM') for (const { pid } of targets) this.terminated.add(pid);
    }
    while (this.leaderIsAlive && !isOverdue()) await this.poll();
    await this.end(isOverdue);
  }

  /** Asks every process to stop, and kills those that are left after three seconds, or as soon as `isOverdue`. */
  async end(isOverdue: () => boolean = () => false): Promise<void> {
    if (process.platform === 'win32') return this.endOnWindows();
    this.refresh();
    const notYetAsked = this.pids.filter((pid) => !this.terminated.has(pid));
    // Without `ps` we know of no member, but can still signal the group.
    if (!isOverdue()) send(this.members.length > 0 ? notYetAsked : this.group, 'SIGTERM');
    const deadline = performance.now() + GRACE_MS;
    while ((this.leaderIsAlive || this.members.length > 0) && performance.now() < deadline && !isOverdue()) {
      await this.poll();
    }
    send([...this.group, ...this.pids], 'SIGKILL');
    this.child.kill('SIGKILL');
  }

  private endOnWindows(): void {
    // Windows reuses process ids quickly, so an id is safe to use only while the process lives.
    if (!this.leaderIsAlive) return;
    const args = ['/pid', String(this.leader), '/T', '/F'];
    spawnSync(systemProgram('taskkill.exe'), args, { stdio: 'ignore', timeout: TASKKILL_MS });
    // If taskkill is missing or blocked, at least the command itself ends, and with it the run.
    this.child.kill('SIGKILL');
  }

  private get leaderIsAlive(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  private get pids(): number[] {
    return this.members.map(({ pid }) => pid);
  }

  private get group(): number[] {
    return this.sharesTerminal ? [] : [-this.leader];
  }

  private async poll(): Promise<void> {
    await sleep(POLL_MS);
    this.refresh();
  }

  private refresh(): void {
    const living = livingProcesses();
    const known = new Set(this.leaderIsAlive ? [this.leader, ...this.pids] : this.pids);
    const members = new Set(living.filter(({ pid, group }) => known.has(pid) || group === this.leader));
    for (const { pid } of members) for (const entry of living) if (entry.parent === pid) members.add(entry);
    this.members = [...members];
  }
}

/** A negative target is a process group. */
function send(targets: readonly number[], signal: NodeJS.Signals): void {
  for (const target of targets) {
    try {
      process.kill(target, signal);
    } catch {
      // It has already exited, or belongs to another user.
    }
  }
}
