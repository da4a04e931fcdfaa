import { spawnSync } from 'node:child_process';
import { timed } from './measure.js';

/** Each sets a workload up for its tool, and gives the run to time. Exit code 0 means "all up to date" for both. */
const PEERS = {
  task(repo) {
    const tasks = Object.fromEntries(repo.ids.map((id) => [id, { sources: [`pkg/${id}/**/*`], cmds: ['true'] }]));
    timed(repo.write({ 'Taskfile.yml': { version: '3', method: 'checksum', tasks } }), ['task', ...repo.ids]);
    return ['`task --status`', () => timed(repo, ['task', '--status', ...repo.ids])];
  },
  dvc(repo) {
    const env = { DVC_NO_ANALYTICS: '1', DVC_SITE_CACHE_DIR: repo.path('.git/dvc-cache') };
    const dvc = (args) => timed(repo, ['dvc', ...args.split(' ')], env);
    repo.write({
      'dvc.yaml': { stages: Object.fromEntries(repo.ids.map((id) => [id, { cmd: 'true', deps: [`pkg/${id}`] }])) },
    });
    for (const args of [
      'init -q',
      'config core.analytics false',
      'config core.check_update false',
      'commit -q --force',
    ])
      dvc(args);
    // Cold, as in a fresh checkout: with its cache DVC trusts timestamps and reads no file.
    return ['`dvc status -q`, cold', () => repo.remove('.git/dvc-cache') && dvc('status -q')];
  },
};

export function* installedPeers(repo) {
  for (const [program, setUp] of Object.entries(PEERS)) {
    const { status } = spawnSync(program, ['--version'], { env: { ...process.env, DVC_NO_ANALYTICS: '1' } });
    if (status === 0) yield setUp(repo);
    else console.error(`${program} is not installed, so it is left out.`);
  }
}
