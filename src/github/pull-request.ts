import * as z from 'zod/mini';
import type { Call, Client } from './client.js';
import type { PullRequestEvent } from './event.js';

export const changedFile = z.object({
  filename: z.string(),
  status: z.string(),
  previous_filename: z.nullish(z.string()),
});
export type ChangedFile = z.output<typeof changedFile>;

const pullSchema = z.object({
  head: z.object({ sha: z.string() }),
  changed_files: z.int(),
  state: z.optional(z.string()),
});

/** The pull request as GitHub has it now. Each fact is fetched once. */
export class PullRequest {
  private details: Promise<z.output<typeof pullSchema>> | undefined;
  private fileList: Promise<ChangedFile[]> | undefined;

  constructor(
    readonly client: Client,
    readonly event: PullRequestEvent,
  ) {}

  async hasMovedOn(): Promise<boolean> {
    return (await this.fetchDetails()).head.sha !== this.event.head;
  }

  /** Merged counts as closed. */
  async isClosed(): Promise<boolean> {
    return (await this.fetchDetails()).state === 'closed';
  }

  async changedFileCount(): Promise<number> {
    return (await this.fetchDetails()).changed_files;
  }

  /** GitHub lists the first 3,000 only. */
  files(): Promise<ChangedFile[]> {
    this.fileList ??= this.client.list(pullRequestCall(this.event.number, '/files'), changedFile);
    return this.fileList;
  }

  private fetchDetails() {
    this.details ??= this.client.get(pullRequestCall(this.event.number), pullSchema);
    return this.details;
  }
}

export function pullRequestCall(number: number, suffix = ''): Call {
  const route = `GET /repos/{owner}/{repo}/pulls/{pull_number}${suffix}`;
  return { route, permission: 'pull-requests: write', parameters: { pull_number: number } };
}
