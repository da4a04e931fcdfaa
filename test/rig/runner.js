import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DIST, start } from './processes.js';
import { Repo } from './repo.js';

/** Runs the Action's bundle as a runner does. By default the event is a push, and there is no token. */
export async function runAction(workspace, inputs = {}, { event = 'push', payload = {}, env } = {}) {
  const temporary = new Repo().write({ 'event.json': payload, output: '', summary: '' });
  const { code, output } = await start(process.execPath, [join(DIST, 'action/index.js')], {
    cwd: workspace.dir,
    env: {
      GITHUB_WORKSPACE: workspace.dir,
      GITHUB_REPOSITORY: 'example/project',
      GITHUB_SERVER_URL: 'https://github.example',
      GITHUB_API_URL: 'http://127.0.0.1:9',
      GITHUB_RUN_ID: '7',
      GITHUB_ACTION_REPOSITORY: 'example/stillgreen',
      GITHUB_ACTION_REF: 'v1',
      GITHUB_EVENT_NAME: event,
      GITHUB_EVENT_PATH: temporary.path('event.json'),
      GITHUB_OUTPUT: temporary.path('output'),
      GITHUB_STEP_SUMMARY: temporary.path('summary'),
      RUNNER_TEMP: temporary.dir,
      ...Object.fromEntries(Object.entries(inputs).map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
      ...env,
    },
  }).ended;
  const written = temporary.read('output').matchAll(/^(.+)<<(.+)\r?\n(.*)\r?\n\2/gm);
  const outputs = Object.fromEntries([...written].map(([, name, , value]) => [name, value]));
  const annotations = [...output.matchAll(/^::(error|warning|notice) (.*?)::(.*)/gm)].map(
    ([, level, properties, message]) => ({
      level,
      message: decodeURIComponent(message),
      ...Object.fromEntries(properties.split(',').map((pair) => pair.split(/=(.*)/, 2).map(decodeURIComponent))),
    }),
  );
  return {
    code,
    log: output,
    outputs,
    annotations,
    /** Those about the run itself, not about a finding. */
    warnings: annotations.filter(({ title }) => title === 'Stillgreen').map(({ message }) => message),
    summary: temporary.read('summary'),
    report: JSON.parse(readFileSync(outputs['report-path'], 'utf8')),
  };
}
