import { fail } from '../core/text/errors.js';
import { quoted } from '../core/text/format.js';

export const PLACEHOLDER_ACTION = 'OWNER/stillgreen@v2';

/** `OWNER/REPO` or `OWNER/REPO@REF`, as `uses:` wants it. */
export function actionReference(given: string): string {
  if (!/^[\w-]+\/[\w.-]+(?:@[\w./-]+)?$/.test(given)) {
    fail(
      'USAGE',
      `${quoted(given)} is not a valid --action. Name the repository that holds this Action: OWNER/REPO or OWNER/REPO@REF.`,
    );
  }
  return given.includes('@') ? given : `${given}@v2`;
}

/** Each project of a repository gets a file and a job name of its own, so that each can be a required check. */
export function workflowFor(action: string, prefix: string, suffix = ''): { path: string; text: string } {
  const name = ['stillgreen', ...(prefix.match(/[\w-]+/g) ?? []), suffix].filter(Boolean).join('-');
  const directory = prefix === '' ? '' : `        with:\n          directory: ${JSON.stringify(prefix)}\n`;
  const text = `name: ${name}
on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  merge_group:
permissions:
  contents: read
  pull-requests: write
jobs:
  ${name}:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
      - uses: ${action}
${directory}`;
  return { path: `.github/workflows/${name}.yml`, text };
}
