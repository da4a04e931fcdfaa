import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { newFolder, start } from '../../test/rig/processes.js';
import { Repo } from '../../test/rig/repo.js';

const TIME_LIMIT_MS = 120_000;

/**
 * Runs one headless session against a mock model, which gives `replies` in order and calls each one's `before` first.
 * Gives the body of each request to the model.
 */
export async function runSession(client, repo, replies) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const sent = await text(request);
    if (!client.isForModel(request.url)) return response.writeHead(404).end();
    const reply = replies[requests.length] ?? { text: 'Done.' };
    requests.push(sent);
    reply.before?.();
    const { type, body } = client.encode(reply, requests.length, request.url);
    response.writeHead(200, { 'content-type': type }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    const url = `http://127.0.0.1:${server.address().port}`;
    const home = new Repo().write(client.homeFiles(url, repo.dir));
    const env = { HOME: home.dir, TMPDIR: newFolder(), ...client.env(url) };
    const { code, output } = await start(client.agent, client.args, { cwd: repo.dir, env, timeout: TIME_LIMIT_MS })
      .ended;
    assert.equal(code, 0, `${client.agent} failed:\n${output}`);
    return requests;
  } finally {
    server.close();
  }
}
