import { inProject } from '../../core/text/paths.js';
import { openForEditing, saveFiles } from '../../store/save-files.js';
import type { Location } from '../../workspace/project.js';
import type { InstallableClient, Moment, Settings } from './clients.js';
import { callsHook, isGeneratedHook } from './hook-command.js';
import { type Hook, HookSettings } from './hook-settings.js';

const TIMEOUT_SECONDS = 30;

interface Installation {
  path: string;
  changed: boolean;
  /** What was done besides adding hooks, and what the user still has to do. */
  notes: string[];
}

/** Leaves exactly one of our hooks on each of the client's events. A user's own wrapper around it stays as it is. */
export async function installHooks(
  location: Location,
  client: InstallableClient,
  command: string,
): Promise<Installation> {
  const { settings } = client;
  const { file, bytes } = openForEditing(location, settings.file);
  const events = Object.keys(client.events);
  const { wrongEvents = [] } = settings;
  const shared = new HookSettings(inProject(location.prefix, settings.file), bytes, [...events, ...wrongEvents]);
  const local = readLocalSettings(location, settings, events);
  const installer = new Installer(shared, settings, command);
  for (const event of wrongEvents) installer.removeFrom(event);
  for (const [event, moment] of Object.entries(client.events)) installer.addTo(event, moment, local);
  if (shared.isChanged) await saveFiles(location, new Map([[file, shared.text]]));

  const { root } = location.repository;
  const notes = [
    ...installer.notes,
    ...[shared, local].flatMap((one) => (one ? offSwitchNote(one, settings) : [])),
    settings.howToTrust,
    ...(settings.isFoundFromBelow
      ? []
      : [`Start ${client.name} in ${root}. It does not find the hooks from a subdirectory.`]),
  ];
  return { path: shared.path, changed: shared.isChanged, notes };
}

class Installer {
  readonly notes: string[] = [];

  constructor(
    private readonly file: HookSettings,
    private readonly settings: Settings,
    private readonly command: string,
  ) {}

  removeFrom(event: string): void {
    if (this.removeGenerated(event, () => true))
      this.notes.push(`Removed the hook from ${event}, where it does not belong.`);
    if (this.oursIn(this.file, event).length > 0) {
      this.notes.push(`Remove your own Stillgreen hook from ${event}, where it does not belong.`);
    }
  }

  addTo(event: string, moment: Moment, local: HookSettings | undefined): void {
    // Clients ignore a matcher on the other events.
    const isNarrowed = ({ matcher }: Hook) =>
      (moment === 'start' || moment === 'subagent') && Boolean(matcher) && matcher !== '*' && matcher !== '.*';
    if (this.removeGenerated(event, isNarrowed)) {
      this.notes.push(`Took the ${event} hook out of a group with a "matcher", so that it runs every time.`);
    }
    const ours = this.oursIn(this.file, event);
    const hook = ours.find(({ command }) => command === this.command) ?? ours[0];
    const timeout = TIMEOUT_SECONDS * this.settings.timeoutUnitsPerSecond;
    if (hook) {
      if (ours.every(isNarrowed))
        this.notes.push(`Remove the "matcher" from your ${event} hook, so that it runs every time.`);
      this.update(hook, event, timeout);
    } else if (local && this.oursIn(local, event).length > 0) {
      this.notes.push(`${local.path} has the ${event} hook. To share it, remove it there and run this again.`);
    } else {
      this.file.set(['hooks', event, -1], { hooks: [{ type: 'command', command: this.command, timeout }] });
    }
  }

  private update(hook: Hook, event: string, timeout: number): void {
    // An import of another client's settings copies seconds as milliseconds.
    if (typeof hook.timeout === 'number' && hook.timeout < this.settings.timeoutUnitsPerSecond) {
      this.file.set([...hook.at, 'timeout'], timeout);
    }
    if (hook.command === this.command) return;
    if (this.isGenerated(hook)) this.file.set([...hook.at, 'command'], this.command);
    else if (this.settings.blocksOnAnyFailure && !/\|\|\s*(?:exit [01]|true)\b/.test(hook.command)) {
      this.notes.push(`End your ${event} command with "|| exit 1". Otherwise a missing program blocks the agent.`);
    }
  }

  /** Gives whether there were any. Each removal moves the hooks after it, so they are looked up afresh. */
  private removeGenerated(event: string, isUnwanted: (hook: Hook) => boolean): boolean {
    const hook = this.oursIn(this.file, event).find((one) => this.isGenerated(one) && isUnwanted(one));
    if (!hook) return false;
    this.file.set(hook.extent, undefined);
    this.removeGenerated(event, isUnwanted);
    return true;
  }

  private isGenerated({ command, hasArgs }: Hook): boolean {
    return !hasArgs && (command === this.command || isGeneratedHook(command));
  }

  private oursIn(file: HookSettings, event: string): Hook[] {
    return file.hooksOf(event).filter(({ command }) => command === this.command || callsHook(command));
  }
}

/** We never edit this file, so a fault in it is the client's to report. */
function readLocalSettings(location: Location, { localFile }: Settings, events: string[]): HookSettings | undefined {
  if (localFile === undefined) return undefined;
  try {
    return new HookSettings(inProject(location.prefix, localFile), openForEditing(location, localFile).bytes, events);
  } catch {
    return undefined;
  }
}

function offSwitchNote(file: HookSettings, { offSwitch }: Settings): string[] {
  if (!offSwitch || file.valueAt(offSwitch.key) !== offSwitch.value) return [];
  return [`Unset "${offSwitch.key.join('.')}" in ${file.path}. No hook runs while it is ${offSwitch.value}.`];
}
