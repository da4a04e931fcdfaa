// How to start each real client with no account, and how its model answers. A reply is `{ text }` or `{ callsTool }`,
// and may report `tokens` to make the context look full.

const SUMMARY = 'A summary of the work so far.';
const events = (...list) => ({
  type: 'text/event-stream',
  body: list.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''),
});

const codex = {
  agent: 'codex',
  // The flag stands in for the review in /hooks.
  args: ['exec', '--dangerously-bypass-hook-trust', 'hello'],
  env: () => ({ MOCK_KEY: 'made-up' }),
  homeFiles: (url, project) => ({
    '.codex/config.toml': `model = "mock"
model_provider = "mock"
model_auto_compact_token_limit = 50000
[analytics]
enabled = false
[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
[projects.${JSON.stringify(project)}]
trust_level = "trusted"
`,
  }),
  isForModel: (path) => path === '/v1/responses',
  encode({ text, callsTool, tokens = 10 }, number) {
    const item = callsTool
      ? { type: 'function_call', call_id: `c${number}`, name: 'exec_command', arguments: '{"cmd":"true"}' }
      : { type: 'message', role: 'assistant', id: `m${number}`, content: [{ type: 'output_text', text }] };
    const usage = { input_tokens: tokens, output_tokens: 1, total_tokens: tokens + 1 };
    return events(
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id: `r${number}`, usage } },
    );
  },
  repliesThatCompact: [{ callsTool: true, tokens: 90_000 }, { text: SUMMARY }],
};

const gemini = {
  agent: 'gemini',
  args: ['-m', 'gemini-2.5-flash', '-p', 'hello'],
  env: (url) => ({
    GEMINI_API_KEY: 'made-up',
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
    GEMINI_CLI_NO_RELAUNCH: 'true',
  }),
  homeFiles: () => ({
    '.gemini/settings.json': {
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
    },
  }),
  isForModel: (path) => /:(?:streamG|g)enerateContent/.test(path),
  encode({ text, callsTool, tokens = 10 }, _, path) {
    const part = callsTool ? { functionCall: { name: 'read_file', args: { file_path: 'long.txt' } } } : { text };
    const answer = {
      candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
      usageMetadata: { promptTokenCount: tokens, totalTokenCount: tokens },
    };
    return path.includes(':stream') ? events(answer) : { type: 'application/json', body: JSON.stringify(answer) };
  },
  // It compacts only a long history, and only before a prompt, here the block. It asks for the summary twice.
  repliesThatCompact: [{ callsTool: true }, { text: 'Done.', tokens: 700_000 }, { text: SUMMARY }, { text: SUMMARY }],
};

export const CLIENTS = [codex, gemini];
export { SUMMARY };
