import { readlinkSync } from 'node:fs';
import { preciseStats } from '../../workspace/disk.js';
import { walkLinks } from '../../workspace/links.js';
import { Renames } from './renames.js';
import { type PathArgument, parseLine, type TraceLine } from './strace-line.js';

/** Inside a PID namespace, forks return ids that the log never uses, so a wait for one must end. */
const MAX_WAITING_LINES = 10_000;
const MAX_REMEMBERED_LINKS = 50_000;
const GIT_PROGRAM = /(?:^|\/)(?:git|git-lfs|git-core\/git-[^/]+)$/;
const PYTHON_CACHE = /(^|\/)__pycache__\/([^/.]+)\.[^/]+\.pyc$/;

interface TracedProcess {
  /** Threads share this object. */
  directory: { path: string | undefined };
  isGit: boolean;
}

/** Repository paths, spelled as on disk. */
export interface Reads {
  files: ReadonlySet<string>;
  /** Files that the check wrote from scratch before it read them. */
  overwritten: ReadonlySet<string>;
}

/** Takes strace's log a line at a time, and keeps only the distinct paths inside the repository. */
export class ReadCollector {
  /** How far the log has followed the check's first process. */
  progress: 'not-started' | 'started' | 'exited' = 'not-started';
  private firstPid: number | undefined;
  private readonly files = new Set<string>();
  private readonly overwritten = new Set<string>();
  private readonly processes = new Map<number, TracedProcess>();
  /** A child can be logged before the fork that made it. Its lines wait here for that fork. */
  private readonly waiting = new Map<number, TraceLine[]>();
  private waitingLines = 0;
  private readonly linkTargets = new Map<string, string | undefined>();
  private readonly renames = new Renames();
  private readonly prefix: string;

  /** Both paths are absolute, and `root` has no link in it. */
  constructor(
    root: string,
    private readonly startDirectory: string,
  ) {
    this.prefix = root.replace(/\/?$/, '/');
  }

  add(text: string): void {
    const line = parseLine(text);
    if (!line) return;
    if (this.progress === 'not-started' && line.event.kind === 'exec') {
      this.progress = 'started';
      this.firstPid = line.pid;
      const path = this.resolve(this.startDirectory, true, this.noteRead);
      this.processes.set(line.pid, { directory: { path }, isGit: false });
    }
    this.dispatch(line);
    if (this.waitingLines > MAX_WAITING_LINES) this.stopWaiting();
  }

  finish(): Reads {
    this.stopWaiting();
    return { files: this.files, overwritten: this.overwritten };
  }

  private dispatch(line: TraceLine): void {
    const process = this.processes.get(line.pid);
    if (process) {
      this.apply(process, line);
      return;
    }
    const lines = this.waiting.get(line.pid) ?? [];
    this.waiting.set(line.pid, lines);
    lines.push(line);
    this.waitingLines++;
  }

  private admit(pid: number, process: TracedProcess): void {
    const lines = this.waiting.get(pid) ?? [];
    this.waiting.delete(pid);
    this.waitingLines -= lines.length;
    this.processes.set(pid, process);
    for (const line of lines) this.dispatch(line);
  }

  private stopWaiting(): void {
    for (const pid of this.waiting.keys()) this.admit(pid, { directory: { path: undefined }, isGit: false });
  }

  private apply(process: TracedProcess, { pid, event, cwd }: TraceLine): void {
    const { directory, isGit } = process;
    if (cwd !== undefined) directory.path = cwd;
    // Git reads files to compare them with its index, which does not make them inputs.
    const note = isGit ? () => {} : this.noteRead;
    const absolute = ({ from = directory.path, name }: PathArgument) => {
      if (name.startsWith('/')) return name;
      return from === undefined || name === '' ? from : `${from}/${name}`;
    };
    const resolve = (asked: PathArgument, followLast = true) => {
      const path = absolute(asked);
      return path === undefined ? undefined : this.resolve(path, followLast, note);
    };
    switch (event.kind) {
      case 'read':
        note(event.opened);
        if (!isGit && absolute(event.asked) !== event.opened) resolve(event.asked);
        break;
      case 'overwrite': {
        this.renames.forget(event.opened);
        const path = this.inRepository(event.opened);
        if (path !== undefined && !this.files.has(path)) this.overwritten.add(path);
        break;
      }
      case 'exec':
        this.noteRead(resolve(event.asked));
        process.isGit = GIT_PROGRAM.test(event.asked.name);
        break;
      case 'refer':
        note(resolve(event.asked, event.follows));
        break;
      case 'chdir':
        directory.path = resolve(event.asked);
        break;
      case 'rename': {
        const [from, to] = [resolve(event.asked, false), resolve(event.to, false)];
        if (from !== undefined && to !== undefined) this.renames.move(from, to, event);
        break;
      }
      case 'superseded':
        this.processes.set(pid, this.processes.get(event.thread) ?? process);
        this.processes.delete(event.thread);
        break;
      case 'fork':
        this.admit(event.child, { directory: event.sharesDirectory ? directory : { ...directory }, isGit });
        break;
      case 'exit':
        this.processes.delete(pid);
        if (pid === this.firstPid) this.progress = 'exited';
    }
  }

  /** Undefined for a loop, and for a path through /proc, whose links differ for each process. */
  private resolve(path: string, followLast: boolean, onLink: (link: string) => void): string | undefined {
    const known = this.linkTargets;
    if (known.size >= MAX_REMEMBERED_LINKS) known.clear();
    const targetOf = (link: string, isLast: boolean) => {
      if (isLast && !followLast) return undefined;
      // The disk is read after the run, when a link that was renamed is usually back in its place.
      const origin = this.renames.originOf(link);
      const file = origin !== link && preciseStats(origin) ? origin : link;
      if (!known.has(file)) known.set(file, preciseStats(file)?.isSymbolicLink() ? readlinkSync(file) : undefined);
      if (known.get(file) !== undefined) onLink(link);
      return known.get(file);
    };
    const reached = walkLinks(path, { root: '/', barrier: '/proc', targetOf });
    return reached === '/proc' ? undefined : reached;
  }

  private readonly noteRead = (absolute: string | undefined): void => {
    const path = this.inRepository(absolute && this.renames.originOf(absolute));
    // With a fresh cache, Python never opens the source.
    if (path !== undefined) this.files.add(path.replace(PYTHON_CACHE, '$1$2.py'));
  };

  private inRepository(absolute: string | undefined): string | undefined {
    if (!absolute?.startsWith(this.prefix)) return undefined;
    const path = absolute.slice(this.prefix.length);
    return /(?:^|\/)\.git(?:\/|$)/.test(path) ? undefined : path;
  }
}
