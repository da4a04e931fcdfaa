import { buffer } from 'node:stream/consumers';
import { offPathInvocation } from '../../agent/hooks/hook-command.js';
import { answerHook } from '../../agent/hooks/hook-events.js';
import { decode } from '../../core/text/encoding.js';
import { fail } from '../../core/text/errors.js';
import type { Register } from '../session.js';

export const register: Register = (program) => {
  program
    .command('hook')
    .description("answer a coding agent's hook event on standard input; always exits with 0")
    .addHelpText('after', `\nExample:\n  echo '{"hook_event_name":"SessionStart","cwd":"."}' | stillgreen hook`)
    .action(async () => {
      const reply = await answerHook(await readEvent(), offPathInvocation(process.argv[1] ?? ''));
      if (reply) process.stdout.write(`${JSON.stringify(reply)}\n`);
    });
};

async function readEvent(): Promise<unknown> {
  try {
    return JSON.parse(process.stdin.isTTY ? '' : decode(await buffer(process.stdin)));
  } catch {
    return fail('USAGE', 'Standard input holds no hook event in JSON.', {
      fixes: [{ purpose: 'To set an agent up to send one', args: ['install-hooks'] }],
    });
  }
}
