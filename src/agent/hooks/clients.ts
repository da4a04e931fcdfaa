// All that differs between coding agents. Three of them run the command in `.claude/settings.json`, so a flag in that
// command could not say who is calling. The payload does.

import * as z from 'zod/mini';

const lenient = <T extends z.ZodMiniType>(schema: T) => z.catch(z.optional(schema), undefined);

export const payloadSchema = z.object({
  hook_event_name: z.string(),
  session_id: lenient(z.string()),
  conversation_id: lenient(z.string()),
  turn_id: lenient(z.string()),
  timestamp: z.optional(z.unknown()),
  cwd: lenient(z.string().check(z.minLength(1))),
  workspace_roots: lenient(z.array(z.string().check(z.minLength(1)))),
  source: lenient(z.string()),
  status: lenient(z.string()),
  stop_hook_active: lenient(z.boolean()),
  loop_count: lenient(z.number()),
});
type Payload = z.output<typeof payloadSchema>;

/** What an event is to us. `prompt` comes before every prompt, and stands in for `start`. */
export type Moment = 'start' | 'prompt' | 'subagent' | 'stop';

export interface Client {
  name: string;
  /** The first client in the table that claims a payload is its sender. */
  claims(payload: Payload): boolean;
  events: Readonly<Record<string, Moment>>;
  sessionId(payload: Payload): string | undefined;
  directories(payload: Payload): readonly string[];
  /** Whether the user or an error cut the response short. */
  wasAborted(payload: Payload): boolean;
  /** Whether a hook sent the agent back just before this stop. Undefined if the client cannot tell. */
  wasSentBack(payload: Payload): boolean | undefined;
  briefReply(text: string, event: string): object;
  blockReply(reason: string): object;
  /** Tells the user something, if the client has a way to. */
  noticeReply(text: string): object | undefined;
  /** Absent if the client runs Claude Code's file. A file of its own would run each hook twice. */
  settings?: Settings;
}

export interface Settings {
  /** Relative to the repository's root. */
  file: string;
  /** Another file whose hooks the client runs too. */
  localFile?: string;
  /** 1 if the client counts `timeout` in seconds. */
  timeoutUnitsPerSecond: number;
  /** Whether the client takes the shell's "command not found" for a block. */
  blocksOnAnyFailure?: true;
  /** Events where an import of Claude Code's settings leaves our hook, and where it does not belong. */
  wrongEvents?: readonly string[];
  /** The setting that turns all hooks off, and the value that does it. */
  offSwitch?: { key: readonly string[]; value: boolean };
  /** Whether the client finds the file when it is started below the root. */
  isFoundFromBelow?: true;
  howToTrust: string;
}

const nestedBrief = (additionalContext: string, hookEventName: string) => ({
  hookSpecificOutput: { hookEventName, additionalContext },
});

/** The others differ from this in a few points each. Add no key to these replies: Codex CLI fails on an unknown one. */
const CLAUDE_PROTOCOL = {
  events: { SessionStart: 'start', SubagentStart: 'subagent', Stop: 'stop' },
  sessionId: ({ session_id }) => session_id,
  directories: ({ cwd }) => (cwd === undefined ? [] : [cwd]),
  wasAborted: () => false,
  wasSentBack: ({ stop_hook_active = false }) => stop_hook_active,
  briefReply: nestedBrief,
  blockReply: (reason) => ({ decision: 'block', reason }),
  noticeReply: (systemMessage) => ({ systemMessage }),
} satisfies Omit<Client, 'name' | 'claims'>;

export const CLIENTS = {
  cursor: {
    name: 'Cursor',
    claims: ({ conversation_id }) => conversation_id !== undefined,
    events: { sessionStart: 'start', stop: 'stop' },
    sessionId: ({ conversation_id }) => conversation_id,
    directories: ({ workspace_roots = [] }) => workspace_roots.map(withoutSlashBeforeDrive),
    wasAborted: ({ status = 'completed' }) => status !== 'completed',
    wasSentBack: ({ loop_count }) => (loop_count === undefined ? undefined : loop_count > 0),
    briefReply: (text) => ({ additional_context: text }),
    blockReply: (reason) => ({ followup_message: reason }),
    noticeReply: () => undefined,
  },
  gemini: {
    ...CLAUDE_PROTOCOL,
    name: 'Gemini CLI',
    claims: ({ hook_event_name }) => ['BeforeAgent', 'AfterAgent'].includes(hook_event_name),
    // Context from SessionStart is lost in a compaction, and makes `--resume` drop the user's prompt.
    events: { BeforeAgent: 'prompt', AfterAgent: 'stop' },
    // The flag is false again after any tool call.
    wasSentBack: ({ stop_hook_active }) => stop_hook_active || undefined,
    settings: {
      file: '.gemini/settings.json',
      timeoutUnitsPerSecond: 1000,
      blocksOnAnyFailure: true,
      wrongEvents: ['SessionStart', 'SubagentStart'],
      offSwitch: { key: ['hooksConfig', 'enabled'], value: false },
      howToTrust:
        'Trust the folder when Gemini CLI asks. For a headless run, set GEMINI_CLI_TRUST_WORKSPACE=true: --skip-trust loads no hooks.',
    },
  },
  copilot: {
    ...CLAUDE_PROTOCOL,
    name: 'Copilot CLI',
    claims: ({ timestamp }) => timestamp !== undefined,
    // Before 1.0.72 there is no flag.
    wasSentBack: ({ stop_hook_active }) => stop_hook_active,
    // Gemini CLI's SessionStart looks the same, and reads the nested key.
    briefReply: (text, event) => ({ additionalContext: text, ...nestedBrief(text, event) }),
  },
  codex: {
    ...CLAUDE_PROTOCOL,
    name: 'Codex CLI',
    // Its SessionStart has no turn, and is answered as Claude Code's.
    claims: ({ turn_id }) => turn_id !== undefined,
    settings: {
      file: '.codex/hooks.json',
      timeoutUnitsPerSecond: 1,
      isFoundFromBelow: true,
      howToTrust:
        'Trust the project in Codex CLI, then trust each hook in /hooks. It skips a new or edited hook until you do.',
    },
  },
  claude: {
    ...CLAUDE_PROTOCOL,
    name: 'Claude Code',
    claims: () => true,
    settings: {
      file: '.claude/settings.json',
      localFile: '.claude/settings.local.json',
      timeoutUnitsPerSecond: 1,
      offSwitch: { key: ['disableAllHooks'], value: true },
      howToTrust: 'Trust the folder when Claude Code asks.',
    },
  },
} satisfies Record<string, Client>;

export type InstallableClient = Client & { settings: Settings };

/** By the name that `install-hooks --agent` takes. */
export const INSTALLABLE = new Map(
  Object.entries<Client>(CLIENTS).filter((row): row is [string, InstallableClient] => row[1].settings !== undefined),
);

export function senderOf(payload: Payload): Client {
  return Object.values<Client>(CLIENTS).find((client) => client.claims(payload)) ?? CLIENTS.claude;
}

/** On Windows, Cursor writes `D:\src` as `/d:/src`. */
function withoutSlashBeforeDrive(root: string): string {
  return process.platform === 'win32' ? root.replace(/^\/(?=[a-z]:)/i, '') : root;
}
