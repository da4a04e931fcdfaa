import { messageOf } from '../core/text/errors.js';
import { ApiError } from './api-error.js';
import { Authorship } from './authorship.js';
import type { Client } from './client.js';
import type { WorkflowEvent } from './event.js';
import { PullRequest } from './pull-request.js';

/** One run's calls to GitHub. Failures are collected for a single warning instead of being thrown. */
export class Connection {
  readonly authorship: Authorship;
  readonly pull: PullRequest | undefined;
  private wasForbidden = false;
  /** What could not be done, by cause. */
  private readonly failures = new Map<string, Set<string>>();

  constructor(
    readonly client: Client,
    event: WorkflowEvent,
  ) {
    this.authorship = new Authorship(this.client);
    this.pull = event.kind === 'pull-request' ? new PullRequest(this.client, event) : undefined;
  }

  async attempt<T>(what: string, work: () => Promise<T>): Promise<{ value: T } | { cause: string; error: unknown }> {
    try {
      return { value: await work() };
    } catch (error) {
      const cause = messageOf(error);
      this.wasForbidden ||= error instanceof ApiError && error.kind === 'refused' && error.status === 403;
      this.failures.set(cause, new Set(this.failures.get(cause)).add(what));
      return { cause, error };
    }
  }

  warning(): string | undefined {
    const sentences = [...this.failures].map(([cause, actions]) => `Could not ${[...actions].join(' or ')}: ${cause}.`);
    const { isFromFork, trigger } = this.pull?.event ?? {};
    if (this.wasForbidden && isFromFork && trigger === 'pull_request')
      sentences.push(
        "To comment on pull requests from forks, add Stillgreen's examples/comment-on-forks.yml to your workflows.",
      );
    return sentences.length > 0 ? `${sentences.join(' ')} The job summary has the whole report.` : undefined;
  }
}
